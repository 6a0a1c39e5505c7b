package main

import (
	"fmt"
	"io/fs"
	"strings"
	"testing"

	"toolcount/cmd/internal/cli"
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

// editTemplate returns the project a copy of a built-in template with one change, and returns the place of that.
func editTemplate(t *testing.T, p *sitetest.Project, name, old, replacement string) string {
	t.Helper()
	text := builtinTemplate(t, name)
	p.Write("templates/"+name, text)
	p.Replace("templates/"+name, old, replacement)
	before, _, _ := strings.Cut(text, old)
	return fmt.Sprintf("templates/%s:%d: ", name, strings.Count(before, "\n")+1)
}

// onlyTemplateError checks the project, which must fail with one diagnostic that begins as given.
func onlyTemplateError(t *testing.T, p *sitetest.Project, want string) {
	t.Helper()
	output := stopped(t, p)
	if lines := strings.Split(strings.TrimSpace(output), "\n"); len(lines) != 1 || !strings.HasPrefix(lines[0], want) {
		t.Errorf("want only %q, got:\n%s", want, output)
	}
	lacks(t, output, "context", "html/template", "state")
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
				`{{define "server-tool"}}<tr id="{{.Anchor}}"><th>server-tool`+c.use+`</th>{{end}}`+
				`{{define "explorer-tool"}}<tr><th>explorer-tool`+c.use+`</th>{{end}}`+
				`{{define "server-anchor"}}server-anchor`+c.use+`{{end}}`)
			p.Build("-strict")
			for page, part := range map[string]string{"servers/acme.html": "server-tool", "tools.html": "explorer-tool", "method.html": "server-anchor"} {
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

func TestAMistakeInAProjectsOwnTemplateIsToldOnceAtItsLine(t *testing.T) {
	t.Parallel()
	for _, c := range []struct{ define, line, want string }{
		{"head", `{{t "nav.skip}}`, `a quote between {{ and }} is not closed`},
		{"head", `{{t "nav.artcle"}}`, `unknown label "nav.artcle"; did you mean "nav.article"?`},
		{"server-tool", `{{t (print "nav." "artcle")}}`, `unknown label "nav.artcle"; did you mean "nav.article"?`},
		{"head", `{{t "count.read"}}`, `the label "count.read" needs a value for {n}`},
		{"head", `{{template "stars" true}}`, `unknown template "stars"; did you mean "star"?`},
		{"head", `{{once "stars" true}}`, `unknown template "stars"; did you mean "star"?`},
		{"head", `{{once "head" .}}`, `this template calls itself without end`},
		{"head", `{{template "chart" .}}`, `the template "chart" cannot use what it is given here`},
		{"head", `{{once "method" "guess"}}`, `the template "method" cannot use what it is given here (unknown label "method.guess")`},
	} {
		t.Run(c.line, func(t *testing.T) {
			t.Parallel()
			p := sitetest.Fixture(t)
			p.Write("templates/Own.html", fmt.Sprintf("{{define %q -}}\n<meta name=\"fine\">\n%s\n{{end}}\n", c.define, c.line))
			onlyTemplateError(t, p, "templates/Own.html:3: "+c.want)
		})
	}
}

func TestAMistakeInACopyOfABuiltinTemplateIsToldOnceAtItsLine(t *testing.T) {
	t.Parallel()
	for _, c := range []struct{ file, old, replacement, want string }{
		{"layout.html", `"footer.promise"`, `"footer.promis"`, `unknown label "footer.promis"; did you mean "footer.promise"?`},
		{"server.html", `"chart" .Chart`, `"chart" .Server`, `the template "chart" cannot use what it is given here`},
	} {
		t.Run(c.file+c.replacement, func(t *testing.T) {
			t.Parallel()
			p := sitetest.Fixture(t)
			onlyTemplateError(t, p, editTemplate(t, p, c.file, c.old, c.replacement)+c.want)
		})
	}
}

func TestBrokenHTMLIsToldOnceInTheTemplateThatHasIt(t *testing.T) {
	t.Parallel()
	const want = "a quote, tag, comment or script in %q is not closed"
	for _, c := range []struct{ define, line string }{
		{"head", `<link rel="stylesheet href="own.css">`},
		{"head", `<script>let a = 1;`},
		{"star", `<abbr title="x>*</abbr>`},
		{"chart-script", `<script src="x.js">`},
		{"server-tool", `<tr id="{{.Anchor}}><th>`},
	} {
		p := sitetest.Fixture(t)
		p.Write("templates/Own.html", fmt.Sprintf("\n{{define %q -}}\n%s\n{{end}}\n", c.define, c.line))
		onlyTemplateError(t, p, "templates/Own.html:2: "+fmt.Sprintf(want, c.define))
	}
	for _, c := range []struct{ file, old, replacement, define string }{
		{"layout.html", `<main id="main">`, `<main id="main>`, "top"},
		{"layout.html", `languages.js" defer></script>`, `languages.js" defer>`, "masthead"},
		{"layout.html", `charset="utf-8"`, `charset="utf-8`, "html"},
		{"layout.html", `</title>`, ``, "meta"},
		{"server.html", `<p class="kicker">`, `<p class="kicker>`, "server.html"},
		{"chart.svg", `<title>{{.Title}}</title>`, `<title>{{.Title}}`, "chart.svg"},
	} {
		p := sitetest.Fixture(t)
		editTemplate(t, p, c.file, c.old, c.replacement)
		onlyTemplateError(t, p, "templates/"+c.file+":")
		contains(t, stopped(t, p), fmt.Sprintf(want, c.define))
	}
}

func TestAnOverrideThatLacksWhatOthersNeedIsBlamed(t *testing.T) {
	t.Parallel()
	for file, name := range map[string]string{"layout.html": "star", "rows.html": "server-tool", "lists.html": "group"} {
		p := sitetest.Fixture(t)
		editTemplate(t, p, file, `{{define "`+name+`"`, `{{define "renamed"`)
		messages := stopped(t, p, fmt.Sprintf("templates/%s:1: this file replaces the built-in %[1]s but lacks its {{define %q}}", file, name),
			`notice: this {{define "renamed"}} is not used`)
		if strings.Count(messages, "\n") != 2 {
			t.Errorf("want the error and the notice alone, got:\n%s", messages)
		}
	}
	p := sitetest.Fixture(t)
	p.Write("templates/own.html", "\n"+`{{define "server-tool"}}<tr><th>{{.Name}}</th>{{end}}`)
	onlyTemplateError(t, p, `templates/own.html:2: links lead to the id="{{.Anchor}}"`)

	p.Write("templates/own.html", `{{define "allow-list"}}<p>Ask us.</p>{{end}}`)
	stopped(t, p, "en/servers/acme.html has no anchor #allow-list")
}

func TestValidTemplatesGetNoMessage(t *testing.T) {
	t.Parallel()
	p := sitetest.Fixture(t)
	p.Write("templates/own.html", `{{define "open"}}<script>{{end}}{{define "head"}}{{template "open"}}let a = "<b>", c = 1 < 2;</script>`+
		`<meta name=a content='b="c" > d'{{if .Root}} lang="en"{{end}}><!-- it's <b> -->{{end}}`)
	if result := p.Run(checkCommand, "-strict"); result.Status != cli.Done || result.Stderr != "" {
		t.Errorf("check -strict exited with %d:\n%s", result.Status, result.Stderr)
	}
}

func TestAMistypedLabelThatNoPageShowsGetsANotice(t *testing.T) {
	t.Parallel()
	for _, use := range []string{`{{t "nav.artcle"}}`, `{{template "heading-link" (t "nav.artcle")}}`, `{{with t "nav.artcle"}}{{.}}{{end}}`} {
		p := sitetest.Fixture(t)
		p.Write("templates/own.html", "{{define \"head\"}}{{if false}}\n"+use+"{{end}}{{end}}")
		contains(t, p.Build("-strict").Stderr, `templates/own.html:2: notice: unknown label "nav.artcle"; did you mean "nav.article"?`)
	}
}

func TestAnUnclosedScriptThatStillBuildsGetsAWarning(t *testing.T) {
	t.Parallel()
	p := sitetest.Fixture(t)
	p.Write("templates/own.html", `{{define "allow-details"}}<script src="https://example.org/a.js">{{end}}`)
	editTemplate(t, p, "server.html", `"allow-details" .Allow}}`, `"allow-details" .Allow}}<script>let a;</script>`)
	warned(t, p, `templates/own.html:1: warning: a quote, tag, comment or script in "allow-details" is not closed`)
}

func TestADefineInAFileOfItsOwnWins(t *testing.T) {
	t.Parallel()
	for _, own := range []string{"a.html", "z.html"} {
		p := sitetest.Fixture(t)
		p.Write("templates/"+own, `{{define "footer"}}<footer>mine</footer>{{end}}`)
		editTemplate(t, p, "layout.html", `class="skip"`, `class="skip edited"`)
		lacks(t, p.Build("-strict").Stderr, "templates/")
		contains(t, p.Read("site/en/index.html"), "<footer>mine</footer>", "skip edited")

		place := editTemplate(t, p, "layout.html", `{{define "footer" -}}`, `{{define "footer" -}}<hr>`)
		contains(t, p.Build("-strict").Stderr, place+`notice: this {{define "footer"}} is not used, because the one at templates/`+own+":1 wins")
		contains(t, p.Read("site/en/index.html"), "<footer>mine</footer>")
	}
}

func TestOfTwoOwnFilesTheLastByNameWins(t *testing.T) {
	t.Parallel()
	p := sitetest.Fixture(t)
	p.Write("templates/a.html", `{{define "head"}}<meta name="a">{{end}}`+"\n"+`{{define "footer"}}{{end}}`)
	p.Write("templates/b.html", `{{define "head"}}<meta name="b">{{end}}`)
	contains(t, p.Build("-strict").Stderr,
		`templates/a.html:1: notice: this {{define "head"}} is not used, because the one at templates/b.html:1 wins`,
		`templates/a.html:2: notice: an empty {{define "footer"}} replaces nothing`)
	contains(t, p.Read("site/en/index.html"), `<meta name="b">`, "<footer")
}
