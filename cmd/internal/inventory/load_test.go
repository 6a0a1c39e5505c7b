package inventory_test

import (
	"fmt"
	"strings"
	"testing"
	"testing/fstest"

	"toolcount/cmd/internal/diag"
	"toolcount/cmd/internal/inventory"
	"toolcount/cmd/internal/textfile"
)

// fern is the head of a small inventory, four lines long.
const fern = "name = \"Fern\"\nmethod = \"annotations\"\nchecked = 2026-10-28\ncounted = false\n"

// tool is a [[tools]] table: two lines, and one more for each of the rest.
func tool(name string, rest ...string) string {
	return strings.Join(append([]string{"[[tools]]", `name = "` + name + `"`}, rest...), "\n") + "\n"
}

func manyTools(n int) string {
	var text strings.Builder
	for i := range n {
		text.WriteString(tool(fmt.Sprint("get_", i)))
	}
	return text.String()
}

// files are a project's texts, by their paths.
type files map[string]string

func load(project files) (inventory.Set, *diag.List) {
	fsys, diags := fstest.MapFS{}, &diag.List{}
	for path, text := range project {
		fsys[path] = &fstest.MapFile{Data: []byte(text)}
	}
	return inventory.Load(fsys, textfile.List(fsys, "data", diags), diags), diags
}

// stopped loads the files, which must fail with the message. It returns all messages.
func stopped(t *testing.T, project files, want string) []diag.Diagnostic {
	t.Helper()
	_, diags := load(project)
	said := diags.Sorted()
	if !diags.Failed() || !strings.Contains(fmt.Sprint(said), want) {
		t.Errorf("want the error %q, got %q", want, said)
	}
	return said
}

func TestABrokenServerLeavesTheOthers(t *testing.T) {
	t.Parallel()
	set, _ := load(files{"data/servers/fern.toml": fern + tool("a"), "data/servers/moss.toml": fern + tool("a", "x = 1")})
	if len(set.Servers) != 1 || set.Servers[0].ID != "fern" || fmt.Sprint(set.Broken) != "[moss]" {
		t.Errorf("got %+v", set)
	}
}

func TestBadInventoriesAreStopped(t *testing.T) {
	t.Parallel()
	head := func(old, replacement string) string { return strings.Replace(fern, old, replacement, 1) }
	groups := head("annotations", "groups") + "[groups]\nread_fern = \"read\"\n"
	for name, c := range map[string]struct{ text, want string }{
		"misspelt key":        {fern + tool("a", "readOnlyHnit = true"), `:7: unknown key "readOnlyHnit"; did you mean "readOnlyHint"?`},
		"snake case":          {fern + tool("a", "read_only_hint = true"), `:7: unknown key "read_only_hint"; did you mean "readOnlyHint"?`},
		"misspelt table":      {fern + "[[tool]]\nname = \"a\"\n", `:5: unknown table "tool"; did you mean "tools"?`},
		"one bracket":         {fern + "[tools]\nname = \"a\"\n", `:5: "tools" must be a list of tables; write [[tools]]`},
		"key in wrong table":  {fern + tool("a", "counted = true"), `:7: "counted" is read as part of the table above it; move this line above the file's first [table]`},
		"key twice":           {fern + tool("a", `Name = "b"`), `:7: "Name" is given twice; the first is "name" on line 6`},
		"table twice":         {fern + tool("a") + "[[Tools]]\nname = \"b\"\n", `:7: "Tools" is given twice`},
		"40th table":          {fern + manyTools(39) + tool("a", "readOnlyHint = 3") + tool("b"), `:85: "readOnlyHint" must be true or false`},
		"inline tables":       {fern + "tools = [\n{name = \"a\"},\n{name = \"b\", hint = 1},\n]\n", `:7: unknown key "hint"`},
		"after a long string": {fern + tool("a", "description = \"\"\"\n[[tools]]\nx = 1\"\"\"\"", "x = 1"), `:10: unknown key "x"`},
		"unknown method":      {head("annotations", "verb") + tool("a"), `:2: unknown value "verb" for "method"; did you mean "verbs"?`},
		"no method":           {head(`method = "annotations"`, "") + tool("a"), `:1: "method" is missing`},
		"unknown group":       {groups + tool("a", `group = "raed_fern"`), `:9: unknown group "raed_fern"; did you mean "read_fern"?`},
		"no group":            {groups + tool("a"), `:8: tool "a" has no group`},
		"no groups":           {head("annotations", "groups") + tool("a"), `:2: the method "groups" needs the vendor's groups`},
		"tool twice":          {fern + tool("get_task") + tool(" get_task "), `:8: tool "get_task" is listed twice; the first is on line 6`},
		"blank name":          {fern + tool(" "), `:6: "name" is missing`},
		"no reason":           {fern + tool("a", `access = "read"`), `:7: tool "a" has "access" but no reason`},
		"no tools":            {fern, `:1: this server has no tools`},
		"negative":            {fern + "[unlisted]\nread = -1\n", `:6: "read" is -1, but a count cannot be negative`},
		"impossible":          {fern + "[unlisted]\nwrite = 2\ndestructive = 3\n", `:7: "destructive" is 3, but there are only 2 unlisted writes`},
		"German thousands":    {fern + "[unlisted]\nread = 2.000\n", `:6: "read" must be a whole number`},
		"future":              {head("2026-10-28", "2999-01-01") + tool("a"), `:3: "checked" is 2999-01-01, which is in the future`},
		"ambiguous date":      {head("2026-10-28", `"10/11/2026"`) + tool("a"), `:3: the date "10/11/2026" is ambiguous; write 2026-11-10 or 2026-10-11`},
		"no such day":         {head("2026-10-28", `"31.02.2026"`) + tool("a"), `:3: "31.02.2026" is not a date`},
		"bare German date":    {head("2026-10-28", "28.10.2026") + tool("a"), `:3: this is not valid TOML`},
		"quotes in quotes":    {head(`"Fern"`, `"The "Fern" app"`) + tool("a"), `:1: this is not valid TOML: expected a top-level item to end with a newline, comment, or EOF, but …; text that has "quotes" in it goes in 'single quotes'`},
		"curly quotes":        {head(`"Fern"`, "“Fern”") + tool("a"), `:1: this is not valid TOML`},
		"script as source":    {fern + "[[sources]]\ntitle = \"x\"\nurl = \"javascript:alert(1)\"\n" + tool("a"), `:7: "javascript:alert(1)" is not an http(s) address`},
		"Latin-1":             {fern + tool("gr\xf6\xdfe"), `:6: this line is not UTF-8 text`},
		"colour codes":        {fern + tool(`\u001b[31mx`) + tool(`\u001b[31mx`), `:8: tool "\x1b[31mx" is listed twice`},
		"long dotted key":     {fern + strings.Repeat("a.", 20_000) + "a = 1\n", `:5: this is past the limit of 32 levels`},
		"deep arrays":         {fern + "a = " + strings.Repeat("[", 100_000), `:5: this is past the limit of 32 levels`},
		"deep tables":         {fern + "a = " + strings.Repeat("{a=", 100_000), `:5: this is past the limit of 32 levels`},
		"too many tools":      {fern + manyTools(20_001), `:40005: "tools" is past the limit of 20,000`},
		"too many values":     {fern + "a = [" + strings.Repeat("["+strings.Repeat("1,", 10_000)+"],", 51) + "]", `:5: this is past the limit of 500,000 keys and values`},
		"too many unlisted":   {fern + "[unlisted]\nread = 20001\n", `:5: 20001 tools are past the limit of 20,000 a server`},
		"too large":           {strings.Repeat("#", 16<<20+1), `:1: the file is larger than the limit of 16 MiB`},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			if said := stopped(t, files{"data/servers/fern.toml": c.text}, "data/servers/fern.toml"+c.want); len(said) > 1 {
				t.Errorf("one mistake gave several messages: %q", said)
			}
		})
	}
}

func TestBadNamesAndSnapshotsAreStopped(t *testing.T) {
	t.Parallel()
	good := fern + tool("a")
	for _, c := range []struct{ path, text, want string }{
		{"data/servers/total.toml", good, `:1: the id "total" would clash with the figures`},
		{"data/servers/my app.toml", good, `:1: the id "my app" is not safe in an address`},
		{"data/servers/a.b.toml", good, `:1: the id "a.b" is not safe in an address`},
		{"data/servers/nul.toml", good, `:1: the id "nul" is not a safe file name on Windows`},
		{"data/snapshots/acme/2026-10-01.toml", good, `:3: "checked" is 2026-10-28, but the file is named for 2026-10-01`},
		{"data/snapshots/acme/old.toml", good, `:1: a snapshot is named for its day`},
		{"data/snapshots/acme/2026-10-28.toml", good + "hint = 1\n", `:7: unknown key "hint"`},
	} {
		stopped(t, files{"data/servers/acme.toml": good, c.path: c.text}, c.path+c.want)
	}
}

func TestIDsThatDifferOnlyInCase(t *testing.T) {
	t.Parallel()
	stopped(t, files{"data/servers/Fern.toml": fern + tool("a"), "data/servers/fern.toml": fern + tool("a")},
		`data/servers/fern.toml:1: this name and "Fern.toml" differ only in letter case`)
}

func TestTooManyToolsInAll(t *testing.T) {
	t.Parallel()
	project := files{}
	for i := range 26 {
		project[fmt.Sprintf("data/servers/s%d.toml", i)] = fern + "[unlisted]\nread = 20000\n"
	}
	stopped(t, project, "data/servers:1: the servers are past the limit of 500,000 tools in all")
}
