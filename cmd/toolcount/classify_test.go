package main

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"toolcount/cmd/internal/cli"
	"toolcount/cmd/internal/sitetest"
)

// exits checks a command's status, and that its two streams hold the texts between them.
func exits(t *testing.T, result sitetest.Result, status int, wanted ...string) {
	t.Helper()
	if result.Status != status {
		t.Fatalf("exited with %d, not %d:\n%s%s", result.Status, status, result.Stdout, result.Stderr)
	}
	contains(t, result.Stdout+result.Stderr, wanted...)
}

// classifyText classifies standard input in an empty folder.
func classifyText(t *testing.T, text string, args ...string) sitetest.Result {
	var stdout, stderr strings.Builder
	call := cli.Call{Stdin: strings.NewReader(text), Stdout: &stdout, Stderr: &stderr}
	status := classifyCommand.Execute(t.Context(), "toolcount classify", append(args, "-root", t.TempDir(), "-"), call)
	return sitetest.Result{Status: status, Stdout: stdout.String(), Stderr: stderr.String()}
}

func TestClassifyReadsEachShape(t *testing.T) {
	t.Parallel()
	const (
		peek   = `{"name": "peek", "annotations": {"readOnlyHint": true}}`
		both   = `[` + peek + `, {"name": "get_jar", "annotations": null}]`
		hinted = "peek read hint, get_jar write default"
		named  = "get_jar read name, add_jar write name"
	)
	deep := strings.Repeat(`{"a":`, 100) + "1" + strings.Repeat("}", 100)
	for name, c := range map[string]struct{ text, want string }{
		"array":  {both, hinted},
		"object": {`{"name": "Pantry", "tools": ` + both + `, "nextCursor": null}`, hinted},
		"reply":  {`{"jsonrpc": "2.0", "id": 1, "result": {"tools": ` + both + `}}`, hinted},
		"events": {": hello\r\nevent: message\r\ndata: {\"result\":\r\ndata: {\"tools\": " + both + "}}\r\n\r\n", hinted},
		"session": {`{"jsonrpc": "2.0", "result": {"serverInfo": {"name": "x"}, "protocolVersion": "1"}}` + "\n" +
			`{"result": {"tools": [` + peek + `], "nextCursor": "2"}}` + "\n" + `{"result": {"tools": ["get_jar"]}}`, hinted},
		"fenced":      {"```json\n" + both + "\n```", hinted},
		"one tool":    {peek, "peek read hint"},
		"keyed":       {`{"peek": {"annotations": {"readOnlyHint": true}}, "get_jar": {"description": "Gets"}}`, hinted},
		"docker":      {`[{"name": "get_jar", "arguments": [{"name": "id"}]}, {"name": "add_jar", "annotations": {"title": "Add"}}]`, named},
		"quoted hint": {`[{"name": "a", "annotations": {"readOnlyHint": "True"}}, {"name": "b", "annotations": {"read_only_hint": "false"}}]`, "a read hint, b write hint"},
		"deep schema": {`{"name": "get_jar", "inputSchema": ` + deep + `}`, "get_jar read name"},
		"names":       {"\ufeffget_jar\r\n\r\n  add_jar  ", named},
		"bullets":     {"```text\n- `get_jar`\n2. add_jar\n```\n", named},
		"capitals":    {"Search\nAddJar\n", "Search read name, AddJar write name"},
	} {
		t.Run(name, func(t *testing.T) {
			result := classifyText(t, c.text, "-json")
			exits(t, result, cli.Done)
			var tools []classifiedTool
			if err := json.Unmarshal([]byte(result.Stdout), &tools); err != nil {
				t.Fatal(err)
			}
			var got []string
			for _, tool := range tools {
				got = append(got, fmt.Sprint(tool.Name, " ", tool.Access, " ", tool.Basis))
			}
			if !slices.Equal(got, strings.Split(c.want, ", ")) {
				t.Errorf("got %q, want %q", got, c.want)
			}
		})
	}
}

func TestClassifyRefusesWhatIsNoList(t *testing.T) {
	t.Parallel()
	var many strings.Builder
	for i := range 20_001 {
		fmt.Fprintf(&many, "get_%d\n", i)
	}
	for _, c := range []struct{ text, want string }{
		{"", "1: the list has no tools"},
		{`{"tools": []}`, "1: the list has no tools"},
		{"<!DOCTYPE html>\n<title>502</title>", "1: this is an HTML or XML page"},
		{"get_jar\nThese are our tools", `2: "These are our tools" is not a tool's name`},
		{"// saved today\n[]", "1: this is not valid JSON: invalid character '/'"},
		{"null\n", `1: "null" is not a tool's name`},
		{"Unauthorized", `1: "Unauthorized" looks like a heading or a message`},
		{"get_jar\n\nWriting\nadd_jar", `3: "Writing" looks like a heading`},
		{"get_jar\n\nget_jar", `3: tool "get_jar" is listed twice; the first is on line 1`},
		{"{\"a\": {\"description\": \"\"},\n\"a\": {}}", `2: tool "a" is listed twice`},
		{"[\n\"a\",\n]", "3: this is not valid JSON: invalid character ']'"},
		{"[\"a\"]\n[\"b\"]\n[\"c\"]\n[\nx\n]", "5: this is not valid JSON"},
		{"[\n{\"name\": \"a\"},\n", "2: this is not valid JSON: it breaks off"},
		{"[\"a\",\n{\"title\": \"b\"}]", "2: this is not a tool with a name"},
		{"{\"name\": \"a\", \"annotations\":\n{\"readOnlyHint\": 1}}", `2: tool "a" has a hint "readOnlyHint" that is neither true nor false`},
		{`{"error": {"message": "Sign in", "description": "x"}}`, `1: this is the server's error "Sign in"`},
		{`{"name": "a-package", "version": "1.0.0"}`, "1: this holds no list of tools"},
		{`{"mcpServers": {"fern": {"command": "npx"}}}`, "1: this holds no list of tools"},
		{`{"tools": ["a"], "nextCursor": "2"}`, `1: the list is incomplete, since it ends in "nextCursor"`},
		{strings.Repeat("[", 33) + strings.Repeat("]", 33), "1: this is past the limit of 32 levels"},
		{strings.Repeat("[", 100_000), "1: this is past the limit of 32 levels"},
		{strings.Repeat("{\"tools\": []}\n", 1001), "1001: the list is past the limit of 1,000 pages"},
		{many.String(), "20001: the list is past the limit of 20,000 tools"},
	} {
		t.Run(c.want, func(t *testing.T) { exits(t, classifyText(t, c.text), cli.BadInput, "standard input:"+c.want) })
	}
}

func TestClassifyPrints(t *testing.T) {
	t.Parallel()
	const list = `[{"name": "get_jar", "annotations": {"readOnlyHint": false}}, {"name": "oven\u001b"}]`
	exits(t, classifyText(t, list), cli.Done, "2 tools, 0 read (0%), 2 write (100%), by annotations\n")
	exits(t, classifyText(t, list, "-method", "verbs"), cli.Done, `TOOL      ACCESS  BASIS
get_jar   read    name "get"
oven\x1b  write   unsure

2 tools, 1 read (50%), 1 write (50%), by verbs; 1 unsure, counted as write
`)
	exits(t, classifyText(t, "oven", "-json"), cli.Done, `"name": "oven",
    "access": "write",
    "basis": "unsure",
    "sure": false`)
	exits(t, classifyText(t, list, "-method", "groups"), cli.WrongUsage, `use "verbs" or "annotations"`)
}

func TestClassifyUsesTheProjectsVerbs(t *testing.T) {
	t.Parallel()
	p := sitetest.Fixture(t)
	p.Write("data/verbs.toml", `read = ["ogle"]`)
	p.Write("list.txt", "ogle_jar")
	exits(t, p.Run(classifyCommand, p.Path("list.txt")), cli.Done, `read    name "ogle"`)
}

func TestClassifyPicksAServer(t *testing.T) {
	t.Parallel()
	const list = `{"shed": {"tools": ["get_saw", "add_saw"]}, "pond": {"tools": ["get_eel"], "hasMore": true}}`
	exits(t, classifyText(t, list), cli.BadInput, `2 lists: "shed" (2), "pond" (1); choose one with -server`)
	exits(t, classifyText(t, list, "-server", "shed"), cli.Done, "2 tools, 1 read")
	exits(t, classifyText(t, list, "-server", "pond"), cli.BadInput, `it ends in "hasMore"`, "-incomplete")
	exits(t, classifyText(t, list, "-server", "pond", "-incomplete"), cli.Done, "1 tool, 1 read")
}

func TestImportRecordsAPartialSpreadsheet(t *testing.T) {
	t.Parallel()
	p := sitetest.Fixture(t)
	const sheet = "Server;Tool\nshed;get_saw\nshed;TBD\npond;get_eel\n"
	exits(t, importText(p, "shed", sheet, "-server", "shed"), cli.BadInput, `:3: the list is incomplete, since "TBD"`)
	exits(t, importText(p, "shed", sheet, "-server", "shed", "-incomplete"), cli.Done)
	contains(t, p.Read("data/servers/shed.toml"), "get_saw", "Incomplete: the server has further tools.")
}
