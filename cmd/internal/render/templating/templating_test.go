package templating_test

import (
	"errors"
	"html/template"
	"slices"
	"strings"
	"testing"

	"toolcount/cmd/internal/diag"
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
	set   *templating.Set
	diags diag.List
	// ticks counts the calls of the template function "tick".
	ticks int
}

func parse(own string) *project {
	p := &project{}
	files := []theme.Template{builtin, {Name: "own.html", Path: "templates/own.html", Text: own, Own: true}}
	tick := func() string { p.ticks++; return "" }
	p.set = templating.Parse(&theme.Theme{Templates: files}, []*locale.Locale{english, german}, template.FuncMap{"tick": tick}, &p.diags)
	return p
}

func (p *project) page(l *locale.Locale) (string, error) {
	var out strings.Builder
	_, err := p.set.NewRunner().Run(&out, l, "page.html", server{"A&B"})
	return out.String(), err
}

func messages(diags []diag.Diagnostic) string {
	var lines []string
	for _, diagnostic := range diags {
		lines = append(lines, diagnostic.String())
	}
	return strings.Join(slices.Compact(lines), "\n")
}

func wantOneMessage(t *testing.T, input string, diags []diag.Diagnostic, want string) {
	t.Helper()
	if got := messages(diags); !strings.HasPrefix(got, want) || strings.Contains(got, "\n") {
		t.Errorf("%s\n got %s\nwant %s", input, got, want)
	}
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

func TestAFailedRunIsExplainedInTheProjectsFile(t *testing.T) {
	for line, want := range map[string]string{
		`{{t "nav.artcle"}}`:       `2: unknown label "nav.artcle"; did you mean "nav.article"?`,
		`{{t "count.read"}}`:       `2: the label "count.read" needs a value for {n}`,
		`{{template "names" .}}`:   `2: unknown template "names"; did you mean "name"?`,
		`{{once "names" .}}`:       `2: unknown template "names"; did you mean "name"?`,
		`{{once "head" .}}`:        `2: this template calls itself without end`,
		`{{template "name" 1}}`:    `2: the template "name" cannot use what it is given here`,
		`{{.Name | html | print}}`: `2: templates escape their values themselves`,
		`<a href="own.css>`:        `1: a quote, tag, comment or script in "head" is not closed`,
	} {
		p := parse("{{define \"head\"}}\n" + line + "{{end}}")
		if _, err := p.page(english); !errors.Is(err, templating.ErrFailed) {
			t.Errorf("%s gives the error %v", line, err)
		}
		wantOneMessage(t, line, p.set.Failures(), "templates/own.html:"+want)
	}
}

func TestATemplateThatDoesNotParse(t *testing.T) {
	for line, want := range map[string]string{
		`{{t "nav.skip}}`: `a quote between {{ and }} is not closed`,
		`{{/* later`:      `this comment is not closed`,
		`{{if .}}`:        `the file ends inside an {{if}}`,
		`{{tock}}`:        `function "tock" not defined`,
	} {
		p := parse("\n" + line)
		if p.set != nil {
			t.Errorf("%s was parsed", line)
		}
		wantOneMessage(t, line, p.diags.Sorted(), "templates/own.html:2: "+want)
	}
}

func TestBrokenHTML(t *testing.T) {
	const open = `a quote, tag, comment or script in "head" is not closed`
	for line, want := range map[string]string{
		`<link rel="stylesheet href="own.css">`: "2: " + open,
		`<link href="{{.Name}}own.css>`:         "2: " + open,
		`<link href='own.css>`:                  "2: " + open,
		`<link href=own.css">`:                  "2: " + open,
		`<link href="own.css"`:                  "2: " + open,
		`<script>let a = 1;`:                    "2: " + open,
		`<script>let a = "b;</script>`:          "2: " + open,
		`<style>p { color: red }`:               "2: " + open,
		`<!-- later`:                            "2: " + open,
		`{{if .Name}}<script>{{end}}`:           "3: " + open + " in each branch",
		`<link href="a{{if .Name}}">{{end}}`:    "3: " + open + " in each branch",
		"{{template \"part\"}}{{end}}\n{{define \"part\"}}<a href=\"x>": `4: a quote, tag, comment or script in "part" is not closed`,
	} {
		wantOneMessage(t, line, parse("\n{{define \"head\"}}\n"+line+"{{end}}").set.BrokenHTML(), "templates/own.html:"+want)
	}
}

func TestAProjectsOwnPartMayOpenWhatItsCallerCloses(t *testing.T) {
	p := parse(`{{define "open"}}<script>{{end}}{{define "head"}}{{template "open"}}let a = "<b>";</script>{{end}}`)
	if got := messages(p.set.BrokenHTML()); got != "" {
		t.Error(got)
	}
}

func TestUnknownLabelsAreFoundWithoutARun(t *testing.T) {
	const own = "{{define \"head\"}}{{if false}}{{else}}\n{{t \"nav.article\"}}{{t \"nav.artcle\"}}{{end}}{{end}}"
	wantOneMessage(t, own, parse(own).set.UnknownLabels(), `templates/own.html:2: notice: unknown label "nav.artcle"`)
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
