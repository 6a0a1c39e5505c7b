package toollist

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"toolcount/cmd/internal/diag"
	"toolcount/cmd/internal/inventory"

	"pgregory.net/rapid"
)

func TestEntries(t *testing.T) {
	t.Parallel()
	const definitions = `[{"name": "a", "annotations": {"readOnlyHint": true}}, {"name": "b", "inputSchema": {}}]`
	for _, c := range []savedCase{
		{"a server's key on a tool", `{"tools": [{"name": "a"}, {"name": "b", "image": "b.png"}]}`, "", "a b"},
		{"a server's key in a bare array", `[{"name": "get_a"}, {"name": "get_b", "repository": "x"}]`, "", "get_a get_b"},
		{"names beside definitions", `{"tools": ["a", "b"], "details": ` + definitions + `}`, "", "a+ b"},
		{"definitions further down", `{"tools": ["a", "b"], "_meta": {"tools/list": {"tools": ` + definitions + `}}}`, "", "a+ b"},
		{"a definition with no name beside it", `{"tools": ["a"], "all": ` + definitions + `}`, "", `a+ warning 1: "b" is left out, since it is in a second list…`},
		{"hints in a tool's metadata", `{"get_a": {"description": "x", "meta": {"annotations": {"readOnlyHint": false}}}}`, "", "get_a…"},
		{"hints by name beside names", `{"tools": ["a", "b"], "annotations": {"a": {"readOnlyHint": true}}}`, "", "a+ b"},
		{"the second list", `{"tools": ["a"], "all": ` + definitions + `}`, "all", "a+ b"},
		{"a group under any key", `{"tools": ["c", {"name": "Jars", "children": ` + definitions + `}]}`, "", "c a+ b"},
		{"groups of tools by name", `{"tools": {"jars": {"get_a": {"description": "x"}, "b": {"readOnlyHint": false}}, "saws": {"get-c": {"inputSchema": {}}}}}`, "", "get_a b- get-c"},
		{"a tool's parameters by name", `{"tools": {"find": {"jar_id": {"type": "string", "description": "x"}}, "get_a": {"id": {"description": "x"}}}}`, "", "find get_a"},
		{"a tool's parts by name", `{"tools": {"a": {"function": {"name": "a", "description": "x"}}, "b": {"input_schema": {"description": "x"}}}}`, "", "a b"},
		{"plain names at both levels", `{"tools": {"jars": {"find": {"description": "x"}}}}`, "", `error 1: "jars" may be a tool or a group…`},
		{"tools' names at both levels", `{"tools": {"get_a": {"jar_id": {"description": "x"}}}}`, "", `error 1: "get_a" may be a tool or a group…`},
		{"a name under tool_name", `[{"tool_name": "get_a", "title": "Jar reader"}]`, "", "get_a"},
		{"some of a dynamic list", `{"tools": {"dynamic": true, "common": ["a"]}}`, "", `a gap 1: it says "dynamic"…`},
		{"paths of files", `{"tools": ["jars/get.all", "jars/manifest.json"]}`, "", "error 1: this is not a tool with a name…"},
		{"a hint in other words", `[{"name": "get_a", "mutating": true}, {"name": "get_b", "readOnly": true}]`, "",
			`get_a get_b warning 1: "mutating" is left out, since no hint is known by that key in that place; if it says whether a tool only reads, give each tool a "readOnlyHint" beside its name`},
		{"a hint in another place", `[{"name": "get_a", "meta": {"hints": {"readOnlyHint": false}}}]`, "", `get_a warning 1: "readOnlyHint" is left out…`},
		{"flags that hide no hint", `[{"name": "a", "readOnlyHint": true, "mutating": false}, {"name": "b", "beta": true, "inputSchema": {"readOnly": true}}]`, "", "a+ b"},
		{"a hint in two places", `[{"name": "a", "readOnlyHint": true, "annotations": {"readOnlyHint": true}}]`, "", "a+"},
		{"hints that contradict each other", `[{"name": "a", "readOnlyHint": false, "annotations": {"readOnlyHint": true}}]`, "", `error 1: "readOnlyHint" of tool "a" differs…`},
		{"names under an unknown key", `{"tools": [{"name": "Jars", "items": [{"name": "get_a"}]}]}`, "", `Jars warning 1: "Jars" is counted as one tool, and "get_a" under it is not…`},
		{"names by access in a group", `{"tools": {"jars": {"read": ["get_a"], "write": ["add_a"]}}}`, "", `jars warning 1: "jars" is counted as one tool…`},
		{"a tool's parameters and tags", `{"tools": [{"name": "find", "args": [{"name": "jar_id", "type": "string"}], "tags": ["jars"]}]}`, "", "find"},
		{"a second list of names", `{"tools": ["get_a"], "write_tools": ["add_a"]}`, "", `get_a warning 1: "add_a" is left out, since it is in a second list…`},
		{"a log beside the list", `{"tools": ["a", "b"], "called_tools": ["a", "a", 3]}`, "", "a b"},
		{"an empty cell beside the annotations", `[{"name": "a", "readOnlyHint": "", "annotations": {"readOnlyHint": true}}]`, "", "a+"},
		{"a group that is only a name", `{"toolsets": ["saws", {"name": "jars", "tools": ["a"]}]}`, "", `a gap 1: the group "saws" has no list of tools`},
		{"a tool in a group named like a schema", `{"tools": {"jars": {"get_schema": {"description": "x"}, "get_b": {}}}}`, "", "get_schema get_b"},
		{"a folded group", `{"tools": ["a", {"name": "Jars", "toolCount": 4}]}`, "", `a gap 1: the group "Jars" has no list of tools`},
		{"a folded row", "Tool,Description\na,Gets\nJars (4 tools),All jars\n", "", `a gap 3: the group "Jars (4 tools)" has no list of tools`},
		{"a lone catalogue entry", `{"name": "pantry", "description": "Kitchen stock"}`, "", noJSONList},
		{"a server with no list", `[{"name": "shed", "tools": ["a"]}, {"name": "pond"}]`, "", `a warning 1: "pond" is left out…`},
		{"a server with a schema", `{"name": "shed", "inputSchema": {}, "tools": ["a"]}`, "", "a"},
		{"a no-break space in a key", "[{\"name\": \"a\", \"readOnlyHint\u00a0\": false}]", "", "a-"},
		{"no-break spaces as indent", "{\n\u00a0\"tools\": []}", "", "error 2: this is not valid JSON: it has a no-break space…"},
		{"too many entries", `{"tools": [` + strings.Repeat("{},", inventory.MaxTools) + "{}]}", "", "error 1: " + tooManyTools},
	} {
		t.Run(c.name, c.run)
	}
}

// sample is a generated file, with the tools and groups that were put in it.
type sample struct {
	text          string
	tools, groups []string
	mustBeRead    bool
}

type jsonObject = map[string]any

func (s *sample) drawEntries(t *rapid.T, depth int) (entries []any) {
	for range rapid.IntRange(1, 4).Draw(t, "entries") {
		name := fmt.Sprintf("get_%d_jar", len(s.tools)+len(s.groups))
		entry := jsonObject{"name": name}
		kind := rapid.SampledFrom([]string{"name", "plain", "plain", "hint", "schema", "group", "folded"}).Draw(t, "kind")
		if kind == "folded" || kind == "group" {
			s.groups, entry["tools"] = append(s.groups, name), 3
			if kind == "group" && depth < 2 {
				entry["tools"] = s.drawEntries(t, depth+1)
			}
			entries = append(entries, entry)
			continue
		}
		s.tools = append(s.tools, name)
		entry[rapid.SampledFrom(slices.Concat(serverKeys, sharedKeys, groupNameKeys)).Draw(t, "key")] = "x"
		switch kind {
		case "name":
			entries = append(entries, name)
			continue
		case "hint":
			entry["annotations"] = jsonObject{"readOnlyHint": true}
		case "schema":
			entry["inputSchema"] = jsonObject{}
		}
		entries = append(entries, entry)
	}
	return entries
}

var jsonSamples = rapid.Custom(func(t *rapid.T) (s sample) {
	entries := s.drawEntries(t, 0)
	list := jsonObject{"tools": entries}
	shapes := []any{entries, list, jsonObject{"result": list}, jsonObject{"servers": jsonObject{"shed": list}}, jsonObject{"toolsets": []any{list}}}
	shape := rapid.IntRange(0, len(shapes)-1).Draw(t, "shape")
	text, err := json.MarshalIndent(shapes[shape], "", " ")
	if err != nil {
		t.Fatal(err)
	}
	s.text, s.mustBeRead = string(text), len(s.tools) > 0 && (shape > 0 || len(s.groups) == 0)
	return s
})

var sheetSamples = rapid.Custom(func(t *rapid.T) (s sample) {
	s.text = "Tool;Description;Read only\n"
	for i := range rapid.IntRange(1, 8).Draw(t, "rows") {
		name := fmt.Sprintf("get_%d_jar", i)
		row := rapid.SampledFrom([]string{"%s;Gets;yes", "%s;;", ";;\n%s", ";%s;", ";%s;no", "%s;a;b;c", "\u00a0%s\u00a0;\"a\nb\";no", "%s;;maybe"}).Draw(t, "row")
		s.text, s.tools = s.text+fmt.Sprintf(row, name)+"\n", append(s.tools, name)
	}
	return s
})

func TestEveryEntryIsReadNamedOrRefused(t *testing.T) {
	t.Parallel()
	for seed := range 2000 {
		s := rapid.OneOf(jsonSamples, sheetSamples).Example(seed)
		var diags diag.List
		list := ParseServer("f", strings.NewReader(s.text), Options{}, &diags)
		if list == nil {
			if s.mustBeRead || !diags.Failed() {
				t.Fatalf("seed %d: refused with %v:\n%s", seed, diags.Sorted(), s.text)
			}
			continue
		}
		said, read := fmt.Sprint(diags.Sorted(), list.Notices), 0
		for _, name := range s.tools {
			if slices.ContainsFunc(list.Tools, func(tool inventory.Tool) bool { return tool.Name == name }) {
				read++
			} else if s.mustBeRead || !strings.Contains(said, name) {
				t.Fatalf("seed %d: %s is lost, with %s:\n%s", seed, name, said, s.text)
			}
		}
		if read != len(list.Tools) {
			t.Fatalf("seed %d: something that is no tool is among %v:\n%s", seed, list.Tools, s.text)
		}
	}
}

func BenchmarkRefuseEmptyEntries(b *testing.B) {
	text := `{"tools": [` + strings.Repeat("{},", 5_000_000) + "{}]}"
	b.ReportAllocs()
	for b.Loop() {
		if ParseServer("f", strings.NewReader(text), Options{}, &diag.List{}) != nil {
			b.Fatal("the list was read")
		}
	}
}

func TestAnEntryThatMayBeAToolOrAGroupIsRefused(t *testing.T) {
	t.Parallel()
	var diags diag.List
	list := ParseServer("list.json", strings.NewReader(`{"tools": [{"name": "get_jar"}, {"name": "add_up", "functions": ["sum"]}]}`), Options{}, &diags)
	if got := diags.Sorted(); list != nil || len(got) != 1 || !strings.Contains(got[0].Message, `"add_up" may be a tool or a group`) {
		t.Errorf("got %v and %v", list, got)
	}
}
