package main

import (
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/unicode/norm"

	"toolcount/cmd/internal/sitetest"
	"toolcount/cmd/internal/support/diag"
)

func manyTools(n int) string {
	var text strings.Builder
	for i := range n {
		text.WriteString(tool(fmt.Sprint("get_", i)))
	}
	return text.String()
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
		"read that deletes":   {fern + tool("a", "readOnlyHint = true", `deletes = "trash"`), `:6: tool "a" counts as a read but has deletes = "trash"`},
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
			p := sitetest.Fixture(t)
			p.Write("data/servers/fern.toml", c.text)
			if said := stopped(t, p, "data/servers/fern.toml"+c.want); strings.Count(said, "\n") > 1 {
				t.Errorf("one mistake gave several messages:\n%s", said)
			}
		})
	}
}

func TestOtherBadFilesAreStopped(t *testing.T) {
	t.Parallel()
	inventory := fern + tool("a")
	for _, c := range []struct{ path, text, want string }{
		{"data/servers/total.toml", inventory, `:1: the id "total" would clash with the figures`},
		{"data/servers/my app.toml", inventory, `:1: the id "my app" is not safe in an address`},
		{"data/servers/a.b.toml", inventory, `:1: the id "a.b" is not safe in an address`},
		{"data/servers/nul.toml", inventory, `:1: the id "nul" is not a safe file name on Windows`},
		{"data/snapshots/acme/2026-10-01.toml", inventory, `:3: "checked" is 2026-10-28, but the file is named for 2026-10-01`},
		{"data/snapshots/acme/old.toml", inventory, `:1: a snapshot is named for its day`},
		{"data/snapshots/acme/2026-10-28.toml", inventory + "hint = 1\n", `:7: unknown key "hint"`},
		{"data/report.toml", "languages = [\"en\"]\nlicense = \"x\"\n", `:2: unknown key "license"; did you mean "licence"?`},
		{"data/report.toml", "languages = [\"en\", \"../x\"]\n", `:1: "../x" is not a language code`},
		{"data/report.toml", "languages = [\"en\"]\nbase_url = \"example.org\"\n", `:2: "example.org" is not the http(s) address of a folder`},
		{"data/report.toml", "languages = [\"en\"]\n[original]\ndate = 2026-10-28\ntools = 1\nread = 2\n", `:5: "read" is 2, but there are 1 tools`},
		{"templates/rows.html", "\n{{define \"verdict\"}}{{nope}}{{end}}", `:2: function "nope" not defined`},
		{"templates/_head.html", "\n{{define \"head\"}}{{.Nope}}{{end}}", `:2: executing "head" at <.Nope>`},
		{"templates/_head.html", "\n{{define \"head\"}}<link href=\"{{.Root}}gone.css\">{{end}}", `:2: dead link "../gone.css"`},
		{"static/en/index.html", "mine", `:1: the build makes en/index.html itself`},
	} {
		t.Run(c.path, func(t *testing.T) {
			t.Parallel()
			p := englishOnly(t)
			p.Write(c.path, c.text)
			stopped(t, p, c.path+c.want)
		})
	}
}

func TestIDsThatDifferOnlyInCase(t *testing.T) {
	t.Parallel()
	p := englishOnly(t)
	if _, err := os.Stat(p.Path("DATA")); err == nil {
		t.Skip("this file system ignores letter case")
	}
	p.Write("data/servers/Fern.toml", fern+tool("a"))
	p.Write("data/servers/fern.toml", fern+tool("a"))
	stopped(t, p, `data/servers/fern.toml:1: this name and "Fern.toml" differ only in letter case`)
}

func TestTooManyToolsInAll(t *testing.T) {
	t.Parallel()
	p := englishOnly(t)
	for i := range 26 {
		p.Write(fmt.Sprintf("data/servers/s%d.toml", i), fern+"[unlisted]\nread = 20000\n")
	}
	stopped(t, p, "data/servers:1: the servers are past the limit of 500,000 tools in all")
}

func TestAllFaultsComeInOneRun(t *testing.T) {
	t.Parallel()
	p := englishOnly(t)
	p.Write("data/servers/fern.toml", fern+tool("a", "x = 1")+tool("a"))
	p.Replace("data/servers/dune.toml", "idempotent", "idempotnet")
	p.Replace("content/en/article.md", "{{original.date}}", "{{original.daet}}")
	result := p.Run(checkCommand, "-json")
	var faults []diag.Diagnostic
	if err := json.Unmarshal([]byte(result.Stdout), &faults); err != nil || result.Status != 1 {
		t.Fatal(err, result)
	}
	var places []string
	for _, fault := range faults {
		places = append(places, fmt.Sprint(fault.Severity, " ", fault.Pos))
	}
	want := "error content/en/article.md:6, error data/servers/dune.toml:13, error data/servers/fern.toml:7, error data/servers/fern.toml:9"
	if got := strings.Join(places, ", "); got != want {
		t.Errorf("got %s\nwant %s\n%s", got, want, result.Stdout)
	}
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	t.Parallel()
	reference := sitetest.Fixture(t)
	reference.Build()
	want := reference.Files("site")

	everyFile := func(change func(string) string) func(*sitetest.Project) {
		return func(p *sitetest.Project) {
			for _, folder := range []string{"data", "content"} {
				for name, text := range p.Files(folder) {
					p.Write(folder+"/"+name, change(text))
				}
			}
		}
	}
	for name, change := range map[string]func(*sitetest.Project){
		"BOM and CRLF":       everyFile(func(text string) string { return "\ufeff" + strings.ReplaceAll(text, "\n", "\r\n") }),
		"decomposed accents": everyFile(norm.NFD.String),
		"UTF-16": everyFile(func(text string) string {
			encoded, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text)
			return encoded
		}),
		"letter case of names": func(p *sitetest.Project) {
			for old, renamed := range map[string]string{
				"data/servers/acme.toml": "data/servers/Acme.TOML", "data/report.toml": "data/Report.toml", "content/de/article.md": "content/de/Article.MD",
			} {
				text := p.Read(old)
				p.Remove(old)
				p.Write(renamed, text)
			}
		},
		"spellings": func(p *sitetest.Project) {
			p.Replace("data/servers/elm.toml", "readOnlyHint = true", `readonlyhint = "TRUE"`)
			p.Replace("data/servers/elm.toml", "readOnlyHint = false", `readOnlyHint = "false"`)
			p.Replace("data/servers/elm.toml", `"get_note"`, `"  get_note\u00a0"`)
			p.Replace("data/servers/birch.toml", `"verbs"`, `"Verbs"`)
			p.Replace("data/servers/acme.toml", `group = "view"`, `group = "View "`)
			p.Replace("data/servers/dune.toml", "= 2026-03-10", `= "10.03.2026"`)
			p.Replace("data/servers/cedar.toml", "= 2026-03-10", `= "2026-03-10"`)
			p.Replace("data/servers/birch.toml", "= 2026-03-10", "= 2026-03-10T00:30:00+14:00")
			p.Replace("data/report.toml", `"de"`, `" DE"`)
			p.Replace("data/servers/dune.toml", "[unlisted]", "[Unlisted]")
			p.Replace("content/de/article.md", "{{total.read_share}}", "{{ Total.Read_Share }}")
			p.Replace("content/en/article.md", "\n+++\n", "\n+++  \n\n\n")
		},
		"droppings": func(p *sitetest.Project) {
			for _, name := range []string{"data/servers/.DS_Store", "data/servers/acme.toml~", "data/servers/.acme.toml.swp", "content/de/#article.md#", "static/.DS_Store"} {
				p.Write(name, "\x00")
			}
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			p := sitetest.Fixture(t)
			change(p)
			p.Build("-strict")
			if !maps.Equal(p.Files("site"), want) {
				t.Error("the site differs from that of the clean files")
			}
		})
	}
}

func TestStrayFilesGetWarnings(t *testing.T) {
	t.Parallel()
	p := englishOnly(t)
	p.Write("data/servers/fern.toml.txt", fern)
	p.Write("data/snapshots/gone/2026-10-28.toml", fern)
	p.Write("content/en/servers/gone.md", "Gone.")
	p.Write("data/claim.toml", "")
	p.Write("data/snapshots/acme/2026-03-20.toml", p.Read("data/servers/elm.toml"))
	p.Write("data/servers/elm-copy.toml", p.Read("data/servers/elm.toml"))
	warned(t, p,
		`data/snapshots/acme/2026-03-20.toml:1: warning: this snapshot is of "Elm", and shares no tool with "Acme"`,
		`data/servers/elm-copy.toml:1: warning: the name "Elm" is also that of data/servers/elm.toml`,
		"data/servers/fern.toml.txt:1: warning: this is not read; an inventory is named <id>.toml",
		`rename or remove it (also at data/snapshots/gone:1)`,
		`content/en/servers/gone.md:1: warning: this note is of "gone", which is not in data/servers`,
		"data/claim.toml:1: warning: this is not read")
}
