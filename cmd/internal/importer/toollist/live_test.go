package toollist

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"toolcount/cmd/internal/inventory"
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
		{`"name": "b", ` + reads, inventory.False, "second name"},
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
		strings.Repeat("[", 40) + strings.Repeat("]", 40): "levels of nesting",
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
