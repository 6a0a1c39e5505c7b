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
	"toolcount/cmd/internal/inventory"
	"toolcount/cmd/internal/support/civil"
	"toolcount/cmd/internal/support/diag"
	"toolcount/cmd/internal/support/visible"
)

// press is a set of templates that one job uses at a time, in one language
// after another. Preparing a set costs more than a small site's pages do, so
// there is one for each core, and not for each language.
type press struct {
	*language // the one that the templates' functions speak now
	templates *template.Template
	page      bytes.Buffer
}

// newPress also reports whether the templates parse.
func (s *site) newPress() (p *press, parses bool) {
	p, parses = &press{language: s.languages[0]}, true
	p.templates = template.New("").Funcs(p.functions())
	for _, file := range s.Theme.Templates {
		if _, err := p.templates.New(file.Name).Parse(file.Text); err != nil {
			s.faults.Add(templateDiagnostic(err))
			parses = false
		}
	}
	return p, parses
}

func (p *press) functions() template.FuncMap {
	return template.FuncMap{
		"t":            func(key string, pairs ...any) string { return p.Locale.T(key, pairs...) },
		"format":       func(value any) string { return p.Locale.Format(value) },
		"period":       func(first, last civil.Date) string { return p.Locale.Period(first, last) },
		"separator":    func(i, n int) string { return p.Locale.Separator(i, n) },
		"capitalize":   func(text string) string { return p.Locale.Capitalize(text) },
		"language":     func() string { return p.Code },
		"dataLanguage": func() string { return p.site.Settings.DataLanguage },
		"hintKeys":     func() [4]string { return inventory.HintKeys },
		"once":         p.once,
		"shared":       p.shared,
		"anchor":       address.Anchor,
		"toolHref":     address.Tool,
	}
}

// inEachLanguage leaves the press in the source language, in which every job starts.
func (p *press) inEachLanguage(work func() error) error {
	defer func() { p.language = p.site.languages[0] }()
	for _, p.language = range p.site.languages {
		if err := work(); err != nil {
			return err
		}
	}
	return nil
}

// repeat is a template with its data, which must be comparable.
type repeat struct {
	name string
	data any
}

// once runs a template once for each distinct value, however many pages and rows show it.
func (p *press) once(name string, data any) (template.HTML, error) {
	return p.remember(&p.repeats, repeat{name, data})
}

// shared is once for a template that has no label, and so serves all languages.
func (p *press) shared(name string, data any) (template.HTML, error) {
	defer func(current *language) { p.language = current }(p.language)
	p.language = p.site.languages[0]
	return p.remember(&p.site.repeats, repeat{name, data})
}

func (p *press) remember(outputs *sync.Map, r repeat) (template.HTML, error) {
	if html, done := outputs.Load(r); done {
		return html.(template.HTML), nil
	}
	var out strings.Builder
	if err := p.templates.ExecuteTemplate(&out, r.name, r.data); err != nil {
		return "", err
	}
	outputs.Store(r, template.HTML(out.String()))
	return template.HTML(out.String()), nil
}

// execute writes a file of the site from a template.
func (p *press) execute(name, templateName string, data any) error {
	p.page.Reset()
	if err := p.templates.ExecuteTemplate(&p.page, templateName, data); err != nil {
		return p.site.templateFault(err)
	}
	text := visible.Bytes(p.page.Bytes())
	if path.Ext(name) != ".html" || name == notFoundPath {
		return p.site.writeFile(name, text)
	}
	p.site.links.AddPage(name, text)
	return p.site.sink(name, text)
}

// write is execute for a file in the language's folder.
func (p *press) write(name, templateName string, data any) error {
	return p.execute(p.Code+"/"+name, templateName, data)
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
