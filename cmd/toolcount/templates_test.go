package main

import (
	"io/fs"
	"os"
	"path"
	"strings"
	"testing"

	"toolcount/cmd/internal/sitetest"
	"toolcount/templates"
)

func builtinTemplate(t *testing.T, name string) string {
	t.Helper()
	text, err := fs.ReadFile(templates.Files, name)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

// editTemplate puts a copy of a built-in template, with one change, into the project.
func editTemplate(t *testing.T, p *sitetest.Project, name, old, replacement string) {
	t.Helper()
	p.Write("templates/"+name, builtinTemplate(t, name))
	p.Replace("templates/"+name, old, replacement)
}

func TestOverridesComeOutInEachPagesLanguage(t *testing.T) {
	t.Parallel()
	const (
		word  = `{{define "word"}}[{{language}}]{{end}}`
		outer = `{{define "outer"}}{{once "word" 1}}{{end}}`
	)
	for name, c := range map[string]struct{ use, english, german string }{
		"label":             {`[{{t "language"}}]`, "[English]", "[Deutsch]"},
		"number":            {`[{{format 1234}}]`, "[1,234]", "[1.234]"},
		"list":              {`[{{separator 1 2}}]`, "[ and ]", "[ und ]"},
		"included":          {`{{template "word"}}`, "[en]", "[de]"},
		"cached":            {`{{once "word" 1}}`, "[en]", "[de]"},
		"cached twice over": {`{{once "outer" 1}}`, "[en]", "[de]"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			p := sitetest.Fixture(t)
			p.Write("templates/own.html", word+outer+`{{define "head"}}<meta name="x" content="{{once "word" 1}}">{{end}}`+
				`{{define "explorer-server"}}explorer-server`+c.use+`{{end}}`+
				`{{define "server-anchor"}}server-anchor`+c.use+`{{end}}`)
			p.Build("-strict")
			for page, part := range map[string]string{"tools.html": "explorer-server", "method.html": "server-anchor"} {
				english, german := p.Read("site/en/"+page), p.Read("site/de/"+page)
				contains(t, english, part+c.english)
				contains(t, german, part+c.german)
				lacks(t, english, part+c.german)
				lacks(t, german, part+c.english)
			}
		})
	}
}

func TestCachedTemplatesTakeAnyValue(t *testing.T) {
	t.Parallel()
	p := sitetest.Fixture(t)
	editTemplate(t, p, "tools.html", "<h1>", `{{once "size" .Servers}}{{once "size" .Verdicts | len | lt 0}}`+
		`{{once "lang" .Page}}{{once "page" .}}{{once "page" .}}{{once "nothing" nil}}<h1>`)
	p.Write("templates/own.html", `{{define "size"}}[{{len .}}]{{end}}{{define "lang"}}[{{.Frame.Lang}}]{{end}}`+
		`{{define "page"}}({{.Page.Frame.Lang}}){{end}}{{define "nothing"}}.{{end}}`)
	p.Build("-strict")
	contains(t, p.Read("site/en/tools.html"), "[5]true[en](en)(en).")
	contains(t, p.Read("site/de/tools.html"), "[5]true[de](de)(de).")
}

func TestTheHooksReachEveryPage(t *testing.T) {
	t.Parallel()
	p := sitetest.Fixture(t)
	p.Write("static/own.css", "")
	p.Write("content/en/strings.toml", `nav.articles = "By the desk"`) // one letter from a built-in key
	p.Write("content/de/strings.toml", `nav.articles = "Vom Ressort"`)
	p.AcceptTranslations()
	p.Write("templates/own.html", `{{define "head"}}<link rel="stylesheet" href="{{.Root}}own.css">{{end}}
{{define "page-start"}}<p id="start">{{.Lang}}|{{.Dir}}|{{.Root}}|{{.Kind}}|{{.Title}}</p>{{end}}
{{define "page-end"}}<p id="end">{{t (print "nav." "articles")}}</p>{{end}}`)
	lacks(t, p.Build("-strict", "-base-url", "http://localhost/report/").Stderr, "nav.articles")
	site := p.Files("site")
	for name, text := range site {
		if path.Ext(name) == ".html" {
			contains(t, text, "own.css\">\n</head>", `><p id="start">`, `<p id="end">`)
		}
	}
	contains(t, site["index.html"], `href="own.css"`, ">en|ltr||root|")
	contains(t, site["404.html"], `href="/report/own.css"`, ">en|ltr|/report/|404|", "By the desk")
	contains(t, site["de/servers/acme.html"], ">de|ltr|../../|server|Acme", "Vom Ressort</p>\n</body>")
	contains(t, site["de/servers/dune.html"], "|server|Dune")

	p.Write("templates/own.html", `{{define "head"}}{{if eq .Kind "root"}}<link href="../own.css">{{end}}{{end}}`)
	stopped(t, p, `templates/own.html:1: the link "../own.css" leads nowhere from the root page; begin it with {{.Root}}`,
		`content/de/strings.toml:1: notice: no page shows the label "nav.articles"; did you mean "nav.article"?`)
}

func TestABrokenTemplateStopsTheBuildWithOneErrorThatNamesIt(t *testing.T) {
	t.Parallel()
	for line, want := range map[string]string{
		`{{t "nav.skip}}`:        "templates/Own.html:2: unterminated quoted string",
		`{{.Titel}}`:             `templates/Own.html:2: executing "head" at <.Titel>`,
		`{{template "chart" .}}`: "own templates: templates/Own.html",
		`<link href="own.css>`:   "own templates: templates/Own.html",
		`<script>let a = 1;`:     "own templates: templates/Own.html",
	} {
		p := sitetest.Fixture(t)
		p.Write("templates/Own.html", "{{define \"head\"}}\n"+line+"{{end}}")
		if said := stopped(t, p, want); strings.Count(said, "\n") != 1 {
			t.Errorf("%s: want one error, got:\n%s", line, said)
		}
	}
}

func TestADeadLinkThatNobodyTypedNamesTheProjectsTemplates(t *testing.T) {
	t.Parallel()
	p := sitetest.Fixture(t)
	p.Write("templates/own.html", `{{define "allow-list"}}<p></p>{{end}}`)
	stopped(t, p, "has no anchor #", "own templates: templates/own.html")
}

func TestADefineInAFileOfItsOwnWinsOverACopy(t *testing.T) {
	t.Parallel()
	p := sitetest.Fixture(t)
	p.Write("templates/a.html", `{{define "footer"}}<footer>mine</footer>{{end}}{{define "head"}}<meta name="a">{{end}}`)
	p.Write("templates/b.html", `{{define "head"}}<meta name="b">{{end}}`)
	editTemplate(t, p, "layout.html", `class="skip"`, `class="skip edited"`)
	p.Build("-strict")
	contains(t, p.Read("site/en/index.html"), "<footer>mine</footer>", "skip edited", `<meta name="b">`)
}

func TestACopyOfTheBuiltinTemplatesIsNotTheProjectsOwn(t *testing.T) {
	t.Parallel()
	p := englishOnly(t)
	if err := os.CopyFS(p.Path("templates"), templates.Files); err != nil {
		t.Fatal(err)
	}
	p.Write("templates/own.html", `{{define "head"}}<script>{{end}}`)
	stopped(t, p, "own templates: templates/own.html\n")
}
