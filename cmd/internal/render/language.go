package render

import (
	"bytes"
	"html/template"
	"path"
	"regexp"
	"strconv"
	"strings"
	"sync"

	"toolcount/cmd/internal/address"
	"toolcount/cmd/internal/chart"
	"toolcount/cmd/internal/diag"
	"toolcount/cmd/internal/edition"
	"toolcount/cmd/internal/inventory"
	"toolcount/cmd/internal/visible"
)

// language renders one edition, with templates whose functions speak its language.
type language struct {
	site *site
	*edition.Edition
	templates *template.Template
	charts    chart.Maker
	frames    [2]*Frame // by the depth of the page

	// repeats has the output of the templates that many pages share.
	repeats sync.Map
}

func (s *site) prepareLanguages() bool {
	parsed := template.New("").Option("missingkey=error").Funcs(s.functions(&language{Edition: s.Editions[0]}))
	for _, file := range s.Theme.Templates {
		if _, err := parsed.New(file.Name).Parse(file.Text); err != nil {
			s.faults.Add(templateDiagnostic(err))
		}
	}
	if s.faults.Failed() {
		return false
	}
	for _, e := range s.Editions {
		l := &language{site: s, Edition: e, charts: chart.Maker{Locale: e.Locale}}
		// Clone fails only after a template has run.
		l.templates = template.Must(parsed.Clone()).Funcs(s.functions(l))
		l.frames = [2]*Frame{l.newFrame(""), l.newFrame("../")}
		s.languages = append(s.languages, l)
	}
	return true
}

func (s *site) functions(l *language) template.FuncMap {
	return template.FuncMap{
		"t":            l.Locale.T,
		"format":       l.Locale.Format,
		"period":       l.Locale.Period,
		"separator":    l.Locale.Separator,
		"capitalize":   l.Locale.Capitalize,
		"once":         l.once,
		"shared":       s.shared,
		"anchor":       address.Anchor,
		"toolHref":     address.Tool,
		"hintKeys":     func() [4]string { return inventory.HintKeys },
		"language":     func() string { return l.Code },
		"dataLanguage": func() string { return s.Settings.DataLanguage },
	}
}

// repeat is a template with its data, which must be comparable.
type repeat struct {
	name string
	data any
}

// once runs a template once for each distinct value, however many pages and rows show it.
func (l *language) once(name string, data any) (template.HTML, error) {
	return l.remember(&l.repeats, repeat{name, data})
}

// shared is once for a template that has no label, and so serves all languages.
func (s *site) shared(name string, data any) (template.HTML, error) {
	return s.languages[0].remember(&s.repeats, repeat{name, data})
}

func (l *language) remember(outputs *sync.Map, r repeat) (template.HTML, error) {
	if html, done := outputs.Load(r); done {
		return html.(template.HTML), nil
	}
	var out strings.Builder
	if err := l.templates.ExecuteTemplate(&out, r.name, r.data); err != nil {
		return "", err
	}
	outputs.Store(r, template.HTML(out.String()))
	return template.HTML(out.String()), nil
}

// execute writes a file of the site from a template.
func (l *language) execute(name, templateName string, data any) error {
	out := buffers.Get().(*bytes.Buffer)
	defer buffers.Put(out)
	out.Reset()
	if err := l.templates.ExecuteTemplate(out, templateName, data); err != nil {
		return l.site.templateFault(err)
	}
	text := visible.Bytes(out.Bytes())
	if path.Ext(name) != ".html" || name == notFoundPath {
		return l.site.writeFile(name, text)
	}
	l.site.links.AddPage(name, text)
	return l.site.sink(name, text)
}

// write is execute for a file in the language's folder.
func (l *language) write(name, templateName string, data any) error {
	return l.execute(l.Code+"/"+name, templateName, data)
}

// templatePlace finds the innermost "template: file:line:" in an error, with the cause after it.
var templatePlace = regexp.MustCompile(`(?s)^.*template: ?([^:]+):(\d+)(?::\d+)?: (.*)$`)

// templateFault ends a job whose template failed.
func (s *site) templateFault(err error) error {
	s.faults.Add(templateDiagnostic(err))
	return errFault
}

func templateDiagnostic(err error) diag.Diagnostic {
	pos, cause := diag.File("templates"), err.Error()
	if match := templatePlace.FindStringSubmatch(cause); match != nil {
		pos.Path, cause = "templates/"+match[1], match[3]
		pos.Line, _ = strconv.Atoi(match[2])
	}
	return diag.Diagnostic{Pos: pos, Severity: diag.Error, Message: cause + "; correct the template"}
}
