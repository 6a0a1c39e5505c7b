package templating_test

import (
	"html/template"
	"strings"
	"testing"

	"toolcount/cmd/internal/locale"
	"toolcount/cmd/internal/project/theme"
	"toolcount/cmd/internal/render/templating"
)

var english, german = locale.Builtin("en"), locale.Builtin("de")

// builtin stands in for the program's templates.
var builtin = theme.Template{Name: "page.html", Path: "templates/page.html", Text: `<p>{{template "head" .}}{{template "name" .}}</p>
{{- define "head"}}{{end}}
{{- define "name"}}<b id="name">{{.Name}}</b>{{end}}`}

type server struct{ Name string }

// project is the built-in page with a project's own templates.
type project struct {
	set *templating.Set
	err error
	// ticks counts the calls of the template function "tick".
	ticks int
}

func parse(own string) *project {
	p := &project{}
	files := []theme.Template{builtin, {Name: "own.html", Path: "templates/own.html", Text: own, Own: true}}
	tick := func() string { p.ticks++; return "" }
	p.set, p.err = templating.Parse(&theme.Theme{Templates: files}, []*locale.Locale{english, german}, template.FuncMap{"tick": tick})
	return p
}

func (p *project) page(l *locale.Locale) (string, error) {
	var out strings.Builder
	err := p.set.NewRunner().Run(&out, l, "page.html", server{"A&B"})
	return out.String(), err
}

func TestOutput(t *testing.T) {
	const name = `<b id="name">A&amp;B</b>`
	for own, want := range map[string]string{
		``:                               name,
		`{{define "name"}}mine{{end}}`:   "mine",
		`{{define "name"}}{{end}}`:       name,
		`{{define "name"}}{{""}}{{end}}`: "",
		`{{define "head"}}<hr>{{end}}`:   "<hr>" + name,
		`{{define "name"}}{{t "language"}} {{format 1234}}{{end}}`:           "Deutsch 1.234",
		`{{define "head"}}{{once "name" .}}{{end}}`:                          name + name,
		`{{define "name"}}{{once "dot" nil}}{{end}}{{define "dot"}}.{{end}}`: ".",
	} {
		if got, err := parse(own).page(german); err != nil || got != "<p>"+want+"</p>" {
			t.Errorf("%s gives %q, %v; want %q in a paragraph", own, got, err, want)
		}
	}
}

func TestOutputIsCachedForEachLanguageOnlyIfItUsesTheLanguage(t *testing.T) {
	for _, c := range []struct {
		part, german string
		runs         int
	}{
		{`same`, "same", 1},
		{`{{language}}`, "de", 2},
		{`{{template "code"}}`, "de", 2},
		{`{{once "code" 1}}`, "de", 2},
	} {
		// "code" is in the cache before "part" asks for it.
		p := parse(`{{define "head"}}{{$_ := once "code" 1}}{{end}}{{define "code"}}{{language}}{{end}}` +
			`{{define "name"}}{{once "part" .}}{{end}}{{define "part"}}{{tick}}` + c.part + `{{end}}`)
		var got string
		for _, l := range []*locale.Locale{english, german, english, german} {
			got, _ = p.page(l)
		}
		if got != "<p>"+c.german+"</p>" || p.ticks != c.runs {
			t.Errorf("%s gives %q after %d runs; want %q after %d", c.part, got, p.ticks, c.german, c.runs)
		}
	}
}

func TestAnErrorIsAtTheProjectsLineOrNamesItsFiles(t *testing.T) {
	const names = "; check the project's own templates: templates/own.html"
	for _, c := range []struct{ line, start, end string }{
		{`{{tock}}`, "templates/own.html:2: ", `function "tock" not defined`},
		{`{{t "nav.artcle"}}`, "templates/own.html:2: ", `unknown label "nav.artcle"; did you mean "nav.article"?`},
		{`{{template "names" .}}`, "templates/own.html:2: ", `no such template "names"`},
		{`{{once "names" .}}`, "templates/own.html:2: ", `no such template "names"`},
		{`{{once "head" .}}`, "templates/own.html:2: ", `calls itself without end; remove the call`},
		{`{{template "name" 1}}`, "templates:1: template: templates/page.html:3:", "field Name in type int" + names},
		{`<script>`, "templates:1: html/template:page.html: ends in a non-text context", names},
	} {
		p := parse("{{define \"head\"}}\n" + c.line + "{{end}}")
		if p.err == nil {
			_, p.err = p.page(english)
		}
		if p.err == nil || !strings.HasPrefix(p.err.Error(), c.start) || !strings.HasSuffix(p.err.Error(), c.end) {
			t.Errorf("%s\n got %v\nwant %s…%s", c.line, p.err, c.start, c.end)
		}
	}
}

func TestMarkEnglish(t *testing.T) {
	marks := strings.NewReplacer("[", locale.EnglishStart, "]", locale.EnglishEnd)
	for _, c := range []struct{ file, text, want string }{
		{"a.html", `<p>Hej [one] [two]</p>`, `<p>Hej <bdi lang="en" dir="ltr">one two</bdi></p>`},
		{"a.html", `<a title="[one]">x</a>`, `<a title="one">x</a>`},
		{"a.html", `<title>[one]</title>`, `<title lang="en">one</title>`},
		{"a.svg", `<text>[one</text><text>two]</text>`, `<text><tspan lang="en">one</tspan></text><text><tspan lang="en">two</tspan></text>`},
		{"a.csv", `[one],två`, `one,två`},
	} {
		if got := string(templating.MarkEnglish(c.file, []byte(marks.Replace(c.text)))); got != c.want {
			t.Errorf("%s in %s gives %s; want %s", c.text, c.file, got, c.want)
		}
	}
}
