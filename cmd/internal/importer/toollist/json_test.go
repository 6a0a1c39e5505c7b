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

const (
	catalogue = `{"total": 70, "nextCursor": "2", "servers": [{"name": "Shed", "tools": ["get_saw", "add_saw"]},
		{"name": "pond", "tools": [{"name": "get_eel"}]}, {"name": "attic", "description": "No list"}]}`
	definitions = `[{"name": "a", "annotations": {"readOnlyHint": true}}, {"name": "b", "inputSchema": {}}]`
	noJSONList  = "error 1: this holds no list of tools…"
)

// multiplied returns YAML in which each of 60 anchors has the one before it twice.
func multiplied() string {
	parts := []string{"&a0 {get_saw_and_sharpen_it: once_in_a_while}"}
	for i := range 60 {
		parts = append(parts, fmt.Sprintf("&a%d [*a%[2]d, *a%[2]d]", i+1, i))
	}
	return "tools: [" + strings.Join(parts, ", ") + "]"
}

var jsonCases = []savedCase{
	{"catalogue", catalogue, "", `error 2: the file holds 2 lists: "Shed" (2), "pond" (1); choose one with -server NAME`},
	{"catalogue's server", catalogue, "shed", "get_saw add_saw"},
	{"server with no list", catalogue, "attic", `error 2: "attic" may be a server…`},
	{"servers by name", `{"shed": {"description": "x", "tools": ["a"]}, "pond": {"description": "y", "tools": [1]}}`, "shed", "a"},
	{"replies by name", `{"a": {"reply": {"tools": ["x"]}}, "b": {"reply": {"tools": ["y"]}}}`, "", `error 1: the file holds 2 lists: "a" (1), "b" (1)…`},
	{"a server a line", `{"name": "a", "tools": ["x"]}` + "\n" + `{"name": "b", "tools": ["y"]}`, "b", "y"},
	{"servers in categories", `{"categories": [{"name": "c", "servers": [{"name": "a", "tools": ["x"]}, {"name": "b", "tools": ["y"]}]}]}`, "b", "y"},
	{"tools that name servers", `[{"server": "a", "name": "x"}, {"server": "b", "name": "x"}, {"server": "b", "unlisted": true}]`, "b", "x gap 1: it counts unlisted…"},
	{"one server", `[{"name": "shed", "tools": ["a", "b"]}]`, "", "a b"},
	{"no server named", `["a"]`, "shed", "error 1: the file holds one list, and names no server…"},
	{"entries with no list", `[{"name": "shed", "description": "x", "url": "https://shed.example"}]`, "", `error 1: "shed" may be a server…`},
	{"entry by name with no list", `{"shed": {"description": "x", "image": "shed:1"}}`, "", `error 1: "shed" may be a server…`},
	{"entry that calls itself a server", `{"name": "tool_shed", "description": "An MCP server for sheds"}`, "", `error 1: "tool_shed" may be a server…`},
	{"entry that may be either", `{"shed": {"description": "Saws and nails"}}`, "", `error 1: "shed" may be a server…`},
	{"anything under tools", `{"tools": [{"name": "about", "description": "The MCP server"}]}`, "", "about"},
	{"registry entry", `{"server": {"name": "x/shed", "description": "x", "packages": []}, "_meta": {}}`, "", `error 1: "x/shed" may be a server…`},
	{"entry with null", `[{"name": "shed", "tools": null}]`, "", `error 1: "shed" may be a server…`},
	{"capability", `{"capabilities": {"tools": {"listChanged": true}}}`, "", noJSONList},
	{"dynamic", `{"name": "shed", "tools": "dynamic"}`, "", `error 1: "dynamic" is no tool…`},
	{"dynamic in an array", `{"tools": [ "dynamic" ]}`, "", `error 1: "dynamic" is no tool…`},
	{"deep", `{"a": {"b": [{"c": {"tools": ["x"]}}]}, "prompts": [{"name": "p"}]}`, "", "x"},
	{"under any key", `{"items": [{"name": "x", "inputSchema": {"tools": ["y"]}}]}`, "", noJSONList},
	{"a parameter with a server's key", `[{"name": "x", "parameters": {"image": "string"}}]`, "", "x"},
	{"functions", `[{"type": "function", "function": {"name": "x", "parameters": {}}}]`, "", "x"},
	{"declarations", `{"tools": [{"functionDeclarations": [{"name": "x"}, {"name": "y"}]}]}`, "", "x y"},
	{"toolsets", `{"toolsets": [{"name": "A", "tools": ["x", "y"]}, {"name": "B", "tools": ["z"]}]}`, "", `error 1: "toolsets" holds groups of tools…`},
	{"toolsets beside the list", `{"tools": ["x", "y"], "toolsets": [{"name": "A", "tools": ["x"]}]}`, "", "x y"},
	{"a longer list inside the entry", `{"tools": ["x"], "servers": [{"name": "b", "tools": ["y"]}]}`, "", `error 1: "y" is in a second list…`},
	{"groups under tools", `{"tools": {"A": ["x"], "B": [{"name": "y"}]}}`, "", `error 1: "A" stands for several tools…`},
	{"named groups", `[{"category": "A", "tools": ["x"]}, {"category": "B", "tools": ["y"]}]`, "", `error 1: the file holds 2 lists: "1" (1), "2" (1)…`},
	{"generated", "{\"tools\": [\"x\"],\n\"tools_generated\": true}", "", `x gap 2: it says "tools_generated"`},
	{"not truncated", `{"tools": ["x"], "truncated": false, "hasMore": false, "total": 1}`, "", "x"},
	{"more, further out", `{"data": {"tools": ["x"]}, "pagination": {"has_more": true}}`, "", `x gap 1: it ends in "has_more"`},
	{"pages add up", `[{"tools": ["x"], "total": 2, "nextCursor": "2"}, {"tools": ["y"], "total": 2}]`, "", "x y"},
	{"total", `{"result": {"tools": ["x"], "total": 9}}`, "", "x gap 1: it speaks of 9 tools and names 1"},
	{"placeholders", `["x", "...", {"name": "TBD"}, "+ 3 more", "get_*", "todo"]`, "", `x todo gap 1: "..." stands for…`},
	{"only placeholders", `{"tools": ["*"]}`, "", `error 1: the list names no tools: "*" stands for…`},
	{"for the app only", `[{"name": "x", "_meta": {"ui": {"visibility": ["app"]}}}, {"name": "y"}]`, "", `y`},
	{"a server's key on a tool", `{"tools": [{"name": "a"}, {"name": "b", "image": "b.png"}]}`, "", "a b"},
	{"a server's key in a bare array", `[{"name": "get_a"}, {"name": "get_b", "repository": "x"}]`, "", `error 1: "get_b" may be a server…`},
	{"names beside definitions", `{"tools": ["a", "b"], "details": ` + definitions + `}`, "", "a+ b"},
	{"definitions further down", `{"tools": ["a", "b"], "_meta": {"tools/list": {"tools": ` + definitions + `}}}`, "", "a+ b"},
	{"a definition with no name beside it", `{"tools": ["a"], "all": ` + definitions + `}`, "", `a+ warning 1: "b" is left out, since it is not under "tools"`},
	{"hints by name beside names", `{"tools": ["a", "b"], "annotations": {"a": {"readOnlyHint": true}}}`, "", "a+ b"},
	{"a group under any key", `{"tools": ["c", {"name": "Jars", "children": ` + definitions + `}]}`, "", `error 1: "Jars" stands for several tools…`},
	{"groups of tools by name", `{"tools": {"jars": {"get_a": {"description": "x"}, "b": {"readOnlyHint": false}}, "saws": {"get-c": {"inputSchema": {}}}}}`, "", `error 1: "jars" stands for several tools…`},
	{"a tool's parts by name", `{"tools": {"a": {"function": {"name": "a", "description": "x"}}, "b": {"input_schema": {"description": "x"}}}}`, "", "a b"},
	{"plain names at both levels", `{"tools": {"jars": {"find": {"description": "x"}}}}`, "", `error 1: "jars" stands for several tools…`},
	{"a name under tool_name", `[{"tool_name": "get_a", "title": "Jar reader"}]`, "", "get_a"},
	{"paths of files", `{"tools": ["jars/get.all", "jars/manifest.json"]}`, "", "error 1: this is not a tool with a name…"},
	{"a hint in other words", `[{"name": "get_a", "mutating": true}, {"name": "get_b", "readOnly": true}]`, "", `error 1: "mutating" may say whether a tool only reads…`},
	{"a hint in another place", `[{"name": "get_a", "meta": {"hints": {"readOnlyHint": false}}}]`, "", `error 1: "readOnlyHint" may say…`},
	{"flags that hide no hint", `[{"name": "a", "readOnlyHint": true, "mutating": false}, {"name": "b", "beta": true, "inputSchema": {"readOnly": true}}]`, "", "a+ b"},
	{"a hint in two places", `[{"name": "a", "readOnlyHint": true, "annotations": {"readOnlyHint": true}}]`, "", "a+"},
	{"hints that contradict each other", `[{"name": "a", "readOnlyHint": false, "annotations": {"readOnlyHint": true}}]`, "", `error 1: tool "a" has values of readOnlyHint that conflict; correct it`},
	{"names under an unknown key", `{"tools": [{"name": "Jars", "items": [{"name": "get_a"}]}]}`, "", `error 1: "Jars" stands for several tools…`},
	{"names by access in a group", `{"tools": {"jars": {"read": ["get_a"], "write": ["add_a"]}}}`, "", `error 1: "jars" stands for several tools…`},
	{"a tool's parameters and tags", `{"tools": [{"name": "find", "args": [{"name": "jar_id", "type": "string"}], "tags": ["jars"]}]}`, "", "find"},
	{"a second list of names", `{"tools": ["get_a"], "write_tools": ["add_a"]}`, "", `get_a warning 1: "add_a" is left out…`},
	{"a log beside the list", `{"tools": ["a", "b"], "called_tools": ["a", "a", 3]}`, "", "a b"},
	{"an empty cell beside the annotations", `[{"name": "a", "readOnlyHint": "", "annotations": {"readOnlyHint": true}}]`, "", "a+"},
	{"a folded group", `{"tools": ["a", {"name": "Jars", "toolCount": 4}]}`, "", `error 1: "Jars" stands for several tools…`},
	{"a lone catalogue entry", `{"name": "pantry", "description": "Kitchen stock"}`, "", `error 1: "pantry" may be a server…`},
	{"a server with no list", `[{"name": "shed", "tools": ["a"]}, {"name": "pond"}]`, "", `a warning 1: "pond" is left out…`},
	{"a server with a schema", `{"name": "shed", "inputSchema": {}, "tools": ["a"]}`, "", "a"},
	{"a no-break space in a key", "[{\"name\": \"a\", \"readOnlyHint\u00a0\": false}]", "", "a-"},
	{"no-break spaces as indent", "{\n\u00a0\"tools\": []}", "", "error 2: this is not valid JSON: it has a no-break space…"},
	{"too many entries", `{"tools": [` + strings.Repeat("{},", inventory.MaxTools) + "{}]}", "", "error 1: " + tooManyTools},

	{"definitions that disagree", `{"tools": [{"name": "x", "readOnlyHint": true}], "all": [{"name": "x", "readOnlyHint": false}]}`, "", `error 1: tool "x" has other hints…`},
	{"an entry of the type group", `{"tools": [{"type": "group", "name": "saws."}, "oil"]}`, "", `error 1: "saws." stands for several tools…`},
	{"an entry with a list", `{"tools": ["get_a", {"name": "add_up", "functions": ["sum"]}]}`, "", `error 1: "add_up" stands for several tools…`},
	{"a tool beside a list", `[{"name": "a", "inputSchema": {}}, {"name": "b", "tools": ["c"]}]`, "", `error 1: tool "a" stands beside lists…`},
	{"two lists without names", `{"repo": "a", "tools": ["x"]}` + "\n" + `{"repo": "b", "tools": ["y"]}`, "2", "y"},
	{"two lists of one name", `[{"name": "a", "tools": ["x"]}, {"name": "a", "tools": ["y"]}]`, "a/2", "y"},
	{"a cursor after tools that name servers", `{"tools": [{"server": "a", "name": "x"}], "nextCursor": "2"}`, "", `x gap 1: it ends in "nextCursor"`},
	{"one list of several servers", `{"tools": [{"server": "a", "name": "x"}, {"server": "b", "name": "y"}]}`, "b", "error 1: these tools name several servers…"},
	{"a server's name in two cases", `[{"server": "Shed", "name": "x"}, {"server": "shed", "name": "y"}]`, "", "x y"},

	{"YAML", "name: shed\ntools:\n  - get_saw\n  - name: oil\n    annotations: {readOnlyHint: True}\n", "", "get_saw oil+"},
	{"YAML's lines", "# Shed\ntools:\n  - name: a\n    description: |\n      Two\n      lines\n    readOnlyHint: maybe\n", "", `error 7: tool "a" has a hint "readOnlyHint" that is neither…`},
	{"YAML's documents", "---\nname: a\ntools: [x]\n---\nname: b\ntools: [y]\n---\n", "b", "y"},
	{"a YAML array", "- name: a\n  description: Gets\n- name: b\n", "", "a b"},
	{"aliases", "x: &safe {readOnlyHint: true}\ntools:\n- {name: a, annotations: *safe}\n- {name: b, 1: c}\n", "", "a+ b"},
	{"a merge key", "x: &safe {readOnlyHint: true}\ntools:\n- name: a\n  <<: *safe\n", "", `error 4: the merge key "<<" is not read…`},
	{"an alias in itself", "tools: &a [*a]", "", "error 1: this YAML is past the limit…"},
	{"aliases that multiply", multiplied(), "", "error 1: this YAML is past the limit…"},
	{"a long text with many aliases", "a: &a " + strings.Repeat("x", 1<<20) + "\ntools: [" + strings.Repeat("*a,", 20) + "]", "", "error 2: this YAML is past the limit…"},
	{"a map of tools keeps its order", "tools:\n  z: {description: x}\n  a: {description: y}\n", "", "z a"},
	{"one document between rules", "---\nname: a\ntools: [x]\n---\n", "", "x"},
	{"a lone YAML entry", "name: shed\ndescription: Saws\n", "", `error 1: "shed" may be a server…`},
	{"bullets that are valid YAML", "- get_saw\n- add_saw\n", "", "get_saw add_saw"},
}

func TestJSONAndYAML(t *testing.T) {
	t.Parallel()
	for _, c := range jsonCases {
		t.Run(c.name, c.run)
	}
}

func TestWhichFilesAreYAML(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		path, text string
		want       bool
	}{
		{"a.yml", "# Saws\n- name: get_saw\n", true},
		{"a.YAML", "tools: [a\nb: c", true},
		{"a.yaml", "get_saw\nadd_saw\n", false},
		{"a.md", "tools:\n- get_saw\n", false},
		{"-", "## get_saw\n- name: string\n", false},
		{"-", "---\ntools: [grep]\n---\nA page about saws.\n", false},
		{"-", "- get_saw: Gets\n", false},
	} {
		f := &file{reporter: reporter{&diag.List{}, c.path}, byName: map[string]*Server{}}
		if got := f.readYAML(c.text); got != c.want {
			t.Errorf("%s with %q: got %t", c.path, c.text, got)
		}
	}
}

func TestBrokenYAMLNamesItsLineAndCause(t *testing.T) {
	t.Parallel()
	var diags diag.List
	ParseServer("a.yaml", strings.NewReader("name: a\ntools:\n\t- b\n"), Options{}, &diags)
	if got := fmt.Sprint(diags.Sorted()); !strings.Contains(got, "a.yaml:3: this is not valid YAML: a tab") {
		t.Error(got)
	}
}

func TestAnUnknownHintCanBeIgnored(t *testing.T) {
	t.Parallel()
	text, options := `[{"name": "get_a", "is_write": true}]`, Options{IgnoreColumns: []string{"is_write"}}
	var diags diag.List
	if ParseServer("f", strings.NewReader(text), options, &diags) == nil {
		t.Error(diags.Sorted())
	}
}

// TestServersOfACatalogue marks with ! a name that the entry gives, and with 0 an entry that has no tools.
func TestServersOfACatalogue(t *testing.T) {
	t.Parallel()
	for text, want := range map[string]string{
		`{"local": {"shed": {"tools": ["a"]}, "pond": {"tools": ["b"]}}, "remote": {"loft": {"tools": ["c"]}}}`:    "shed pond loft",
		`{"name": "All", "registry": {"shed": {"tools": ["a"]}, "x": {"name": "Pond", "tools": ["b"]}}}`:           "shed Pond!",
		`{"name": "All", "servers": {"shed": {"tools": ["a"]}}}`:                                                   "shed",
		`{"name": "@acme/shed", "_meta": {"acme/more": {"shed:1": {"tools": ["a"]}}}}`:                             "@acme/shed!",
		`{"name": "shed", "capabilities": {"tools": ["a"]}}`:                                                       "shed!",
		`{"meta": {"tools": ["a"]}, "json-schema": {"tools": ["b"]}, "prompts": {"tools": ["c"]}}`:                 "meta json-schema prompts",
		`[{"name": "a", "tools": ["x"]}, {"name": "b", "tools": []}, {"name": "c"}, {"name": "d", "tools": null}]`: "a! b!0 c0 d0",
		`{"a": {"tools": ["x"]}, "b": {"name": "B", "description": "No list"}, "c": {"image": "c:1"}}`:             "a B0 c0",
		`{"name": "a", "description": "No list"}`:                                                                  "a0",
		`{"name": "a", "tools": []}`: "a!0",
	} {
		var diags diag.List
		servers, _ := ParseAll("f", strings.NewReader(text), Options{}, &diags)
		var got []string
		for _, server := range servers {
			got = append(got, server.Name+map[bool]string{true: "!"}[server.IsNamed]+map[bool]string{true: "0"}[server.IsEmpty])
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%s: got %q and %v", text, got, diags.Sorted())
		}
	}
}

func TestWhatIsMeantAsAList(t *testing.T) {
	t.Parallel()
	for text, want := range map[string]bool{
		`{"name": "lists", "private": true}`:             false,
		`{"items": [{"name": "a", "inputSchema": {}}]}`:  true,
		`[{"name": "a", "version": "1"}, {"name": "b"}]`: true,
		`[]`: true,
	} {
		var diags diag.List
		if _, got := ParseAll("f.json", strings.NewReader(text), Options{}, &diags); got != want {
			t.Errorf("%s: got %t", text, got)
		}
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
		entry[rapid.SampledFrom([]string{"transport", "repository", "image", "url", "version"}).Draw(t, "key")] = "x"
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
	shapes := []any{entries, list, jsonObject{"result": list}, jsonObject{"servers": jsonObject{"shed": list}}}
	shape := rapid.IntRange(0, len(shapes)-1).Draw(t, "shape")
	text, err := json.MarshalIndent(shapes[shape], "", " ")
	if err != nil {
		t.Fatal(err)
	}
	s.text, s.mustBeRead = string(text), len(s.groups) == 0 && shape > 0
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
