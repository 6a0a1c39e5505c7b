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

// renderer is a set of templates that one job uses at a time, in one language
// after another. Preparing a set costs more than a small site's pages do, so
// there is one for each core, and not for each language.
type renderer struct {
	*language // the language being rendered
	templates *template.Template
	page      bytes.Buffer
}

// newRenderer also reports whether the templates parse.
func (s *site) newRenderer() (r *renderer, parses bool) {
	r, parses = &renderer{language: s.languages[0]}, true
	r.templates = template.New("").Funcs(r.functions())
	for _, file := range s.Theme.Templates {
		if _, err := r.templates.New(file.Name).Parse(file.Text); err != nil {
			s.faults.Add(templateDiagnostic(err))
			parses = false
		}
	}
	return r, parses
}

func (r *renderer) functions() template.FuncMap {
	return template.FuncMap{
		"t":            func(key string, pairs ...any) string { return r.Locale.T(key, pairs...) },
		"format":       func(value any) string { return r.Locale.Format(value) },
		"period":       func(first, last civil.Date) string { return r.Locale.Period(first, last) },
		"separator":    func(i, n int) string { return r.Locale.Separator(i, n) },
		"capitalize":   func(text string) string { return r.Locale.Capitalize(text) },
		"language":     func() string { return r.Code },
		"dataLanguage": func() string { return r.site.Settings.DataLanguage },
		"hintKeys":     func() [4]string { return inventory.HintKeys },
		"once":         r.once,
		"shared":       r.shared,
		"anchor":       address.Anchor,
		"toolHref":     address.Tool,
	}
}

// inEachLanguage leaves the renderer in the source language, in which every job starts.
func (r *renderer) inEachLanguage(work func() error) error {
	defer func() { r.language = r.site.languages[0] }()
	for _, r.language = range r.site.languages {
		if err := work(); err != nil {
			return err
		}
	}
	return nil
}

// cacheKey is a template with its data, which must be comparable.
type cacheKey struct {
	name string
	data any
}

// once runs a template once for each distinct value, however many pages and rows show it.
func (r *renderer) once(name string, data any) (template.HTML, error) {
	return r.cached(&r.cache, cacheKey{name, data})
}

// shared is once for a template that has no label, and so serves all languages.
func (r *renderer) shared(name string, data any) (template.HTML, error) {
	defer func(current *language) { r.language = current }(r.language)
	r.language = r.site.languages[0]
	return r.cached(&r.site.cache, cacheKey{name, data})
}

func (r *renderer) cached(outputs *sync.Map, key cacheKey) (template.HTML, error) {
	if html, done := outputs.Load(key); done {
		return html.(template.HTML), nil
	}
	var out strings.Builder
	if err := r.templates.ExecuteTemplate(&out, key.name, key.data); err != nil {
		return "", err
	}
	outputs.Store(key, template.HTML(out.String()))
	return template.HTML(out.String()), nil
}

// execute writes a file of the site from a template.
func (r *renderer) execute(name, templateName string, data any) error {
	r.page.Reset()
	if err := r.templates.ExecuteTemplate(&r.page, templateName, data); err != nil {
		return r.site.templateFault(err)
	}
	text := visible.Bytes(r.page.Bytes())
	if path.Ext(name) != ".html" || name == notFoundPath {
		return r.site.writeFile(name, text)
	}
	r.site.links.AddPage(name, text)
	return r.site.sink(name, text)
}

// write is execute for a file in the language's folder.
func (r *renderer) write(name, templateName string, data any) error {
	return r.execute(r.Code+"/"+name, templateName, data)
}

// templatePos finds the innermost "template: file:line:" in an error, with the cause after it.
var templatePos = regexp.MustCompile(`(?s)^.*template: ?([^:]+):(\d+)(?::\d+)?: (.*)$`)

// templateFault ends a job whose template failed.
func (s *site) templateFault(err error) error {
	s.faults.Add(templateDiagnostic(err))
	return errFault
}

func templateDiagnostic(err error) diag.Diagnostic {
	pos, cause := diag.File("templates"), err.Error()
	if match := templatePos.FindStringSubmatch(cause); match != nil {
		pos.Path, cause = "templates/"+match[1], match[3]
		pos.Line, _ = strconv.Atoi(match[2])
	}
	return diag.Diagnostic{Pos: pos, Severity: diag.Error, Message: cause + "; correct the template"}
}
