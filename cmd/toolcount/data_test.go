package main

import (
	"encoding/json"
	"fmt"
	"maps"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/unicode/norm"

	"toolcount/cmd/internal/diag"
	"toolcount/cmd/internal/sitetest"
)

func manyTools(n int) string {
	var text strings.Builder
	for i := range n {
		text.WriteString(tool(fmt.Sprint("get_", i)))
	}
	return text.String()
}

// Package inventory tests each mistake. These stand for the stages that can find one, and must bring no other message.
func TestABadInventoryIsStoppedWithOneMessage(t *testing.T) {
	t.Parallel()
	for text, want := range map[string]string{
		tool("a", "readOnlyHnit = true"):                      `:7: unknown key "readOnlyHnit"`,
		tool("a", "readOnlyHint = yes"):                       `:7: this is not valid TOML`,
		tool("a", "readOnlyHint = true", `deletes = "trash"`): `:6: tool "a" counts as a read but has deletes = "trash"`,
	} {
		p := sitetest.Fixture(t)
		p.Write(fernPath, fern+text)
		if said := stopped(t, p, fernPath+want); strings.Count(said, "\n") > 1 {
			t.Errorf("one mistake gave several messages:\n%s", said)
		}
	}
}

func TestOtherBadFilesAreStopped(t *testing.T) {
	t.Parallel()
	for _, c := range []struct{ path, text, want string }{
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

func TestAllErrorsComeInOneRun(t *testing.T) {
	t.Parallel()
	p := englishOnly(t)
	p.Write("data/servers/fern.toml", fern+tool("a", "x = 1")+tool("a"))
	p.Replace("data/servers/dune.toml", "idempotent", "idempotnet")
	p.Replace("content/en/article.md", "{{original.date}}", "{{original.daet}}")
	result := p.Run(checkCommand, "-json")
	var diags []diag.Diagnostic
	if err := json.Unmarshal([]byte(result.Stdout), &diags); err != nil || result.Status != 1 {
		t.Fatal(err, result)
	}
	var places []string
	for _, diagnostic := range diags {
		places = append(places, fmt.Sprint(diagnostic.Severity, " ", diagnostic.Pos))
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
		`content/en/servers/gone.md:1: notice: this note is of "gone", which is not in data/servers`,
		"data/claim.toml:1: warning: this is not read")
}
