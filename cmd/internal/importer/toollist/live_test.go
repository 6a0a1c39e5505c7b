package toollist

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"toolcount/cmd/internal/diag"
	"toolcount/cmd/internal/inventory"
	"toolcount/cmd/internal/inventory/definition"
)

func liveList(entries string) (*List, error) {
	var live Live
	page, err := ParsePage(`{"tools": [` + entries + `]}`)
	if err == nil {
		err = live.Add(page)
	}
	if err != nil {
		return nil, err
	}
	return live.List()
}

func TestOnlyTheDeclaredHintMakesALiveRead(t *testing.T) {
	const reads, again = `"annotations": {"readOnlyHint": true}`, `}, {"name": "a", `
	for _, c := range []struct {
		members string
		want    inventory.Flag
		warning string
	}{
		{reads, inventory.True, ""},
		{`"annotations": {"readOnlyHint": "true"}`, inventory.True, ""},
		{`"annotations": {"readOnlyHint": true, "read_only_hint": true}`, inventory.True, ""},
		{`"readOnlyHint": null, ` + reads, inventory.True, ""},
		{`"description": 7, ` + reads, inventory.True, "description that is not text"},
		{reads + again + reads, inventory.True, "more than once"},
		{`"annotations": [ ]`, inventory.Absent, ""},
		{`"annotations": null`, inventory.Absent, ""},
		{`"annotations": "safe"`, inventory.Absent, "not an object"},
		{`"annotations": {"readOnlyHint": 1}`, inventory.Absent, "neither true nor false"},
		{`"annotations": {"read_only_hint": true}`, inventory.Absent, "only annotations.readOnlyHint"},
		{`"Annotations": {"readOnlyHint": true}`, inventory.Absent, "only annotations.readOnlyHint"},
		{`"readOnlyHint": true`, inventory.Absent, "only annotations.readOnlyHint"},
		{`"readOnlyHint": false`, inventory.False, ""},
		{`"readOnlyHint": true, "annotations": {"readOnlyHint": false}`, inventory.False, "conflict"},
		{`"readOnlyHint": false, ` + reads, inventory.False, "conflict"},
		{`"annotations": {"ReadOnlyHint": false, "readOnlyHint": true}`, inventory.False, "conflict"},
		{`"annotations": {"readOnlyHint": false, "readOnlyHint": true}`, inventory.False, "conflict"},
		{`"annotations": {"readOnlyHint": true, "readOnlyHint": false}`, inventory.False, "conflict"},
		{`"annotations": {}, ` + reads, inventory.False, "conflict"},
		{reads + again + `"annotations": {"readOnlyHint": false}`, inventory.False, "conflict"},
		{`"title": "A"` + again + reads, inventory.False, "conflict"},
		{`"name": "b", ` + reads, inventory.False, `"name" that conflict`},
	} {
		list, err := liveList(`{"name": "a", ` + c.members + `}`)
		if err != nil {
			t.Fatal(c.members, err)
		}
		warnings := strings.Join(list.Warnings, "\n")
		if len(list.Tools) != 1 || list.Tools[0].Declared.ReadOnly != c.want || !strings.Contains(warnings, c.warning) || (warnings == "") != (c.warning == "") {
			t.Errorf("%s gives %+v", c.members, list)
		}
	}
}

func TestWhatALiveListKeeps(t *testing.T) {
	visibleTo := func(name, audiences string) string {
		return fmt.Sprintf(`{"name": %q, "_meta": {"ui": {"visibility": %s}}}`, name, audiences)
	}
	for entries, want := range map[string]string{
		`{"name": "a", "title": "A", "annotations": {"title": "X"}}, {"name": "b", "annotations": {"title": "B"}}`: "aA bB, 0 warnings, 0 notices",

		`{"name": "a"}, null, {"name": 5}, {"name": "b", "_meta": []}, "c", {"name": "d"}`:                "a b d, 3 warnings, 0 notices",
		visibleTo("a", `["app"]`) + "," + visibleTo("b", `["app", "model"]`) + "," + visibleTo("c", "[]"): "b, 0 warnings, 2 notices",
		visibleTo("a", `["app"]`) + "," + visibleTo("a", "null"):                                          "a, 1 warnings, 0 notices",

		visibleTo("a", `["app"]`):                 "no tools for a model",
		`{"name": "a"}, {"id": "b"}, {"id": "c"}`: "mostly unreadable",
		"": "lists no tools",
		strings.Repeat("{},", inventory.MaxTools) + "{}":  "limit of 20,000 tools",
		strings.Repeat("[", 40) + strings.Repeat("]", 40): "mostly unreadable",
	} {
		list, err := liveList(entries)
		got := fmt.Sprint(err)
		if err == nil {
			var names []string
			for _, tool := range list.Tools {
				names = append(names, tool.Name+tool.Title)
			}
			got = fmt.Sprintf("%s, %d warnings, %d notices", strings.Join(names, " "), len(list.Warnings), len(list.Notices))
		}
		if got != want && (err == nil || !strings.Contains(got, want)) {
			t.Errorf("%.200s gives %s, not %s", entries, got, want)
		}
	}
}

// FuzzLiveList wants distinct names, and no read without the hint's own spelling.
func FuzzLiveList(f *testing.F) {
	f.Add(`{"name": "a", "annotations": {"readOnlyHint": true}}, {"name": "a"}, null`)
	f.Add(`{"name": "a", "read_only_hint": true, "annotations": []}`)
	f.Fuzz(func(t *testing.T, entries string) {
		if !json.Valid([]byte("[" + entries + "]")) {
			return
		}
		list, err := liveList(entries)
		if err != nil {
			return
		}
		seen, maySayRead := map[string]bool{"": true}, strings.Contains(entries, "readOnlyHint") || strings.Contains(entries, `\u`)
		for _, tool := range list.Tools {
			if seen[tool.Name] || tool.Declared.ReadOnly == inventory.True && !maySayRead {
				t.Fatalf("%+v", tool)
			}
			seen[tool.Name] = true
		}
	})
}

func TestAnUnreadableEntryIsAGap(t *testing.T) {
	for entries, want := range map[string]string{
		`{"name": "a"}, {"name": "b", "description": 7}`: "",
		`{"name": "a"}, {"name": 7}, {"name": "b"}`:      "its entry 2 is not a tool with a name",
	} {
		if list, err := liveList(entries); err != nil || list.Gap.Cause != want {
			t.Errorf("%s gives %+v, %v", entries, list, err)
		}
	}
}

func TestASecondTitleIsPartOfADefinition(t *testing.T) {
	define := func(annotations string) definition.Definition {
		list, err := liveList(`{"name": "a", "title": "Saw", "inputSchema": {}, "annotations": {` + annotations + `}}`)
		if err != nil {
			t.Fatal(err)
		}
		_, data := definition.Encode(map[string]definition.Definition{"a": list.Tools[0].Definition}, 1<<20)
		return definition.Decode("f", string(data), &diag.List{}).Tools["a"]
	}
	none, same, other := define(""), define(`"title": "Saw"`), define(`"title": "Obey"`)
	unrecorded := definition.Decode("f", `{"id": "1", "tools": {"a": {"title": "Saw"}}}`, &diag.List{}).Tools["a"]
	for i, c := range []struct {
		old, now definition.Definition
		want     string
	}{
		{none, same, ""}, {other, other, ""}, {unrecorded, other, ""}, {other, unrecorded.Or(other), ""},
		{none, other, "added"}, {other, none, "removed"}, {other, define(`"title": "Cut"`), "reworded"},
	} {
		var edits []string
		for _, d := range definition.Compare(definition.Tool{Definition: c.old}, definition.Tool{Definition: c.now}, true) {
			edits = append(edits, d.Edit)
		}
		if got := strings.Join(edits, " "); got != c.want {
			t.Errorf("case %d: got %q, want %q", i, got, c.want)
		}
	}
}
