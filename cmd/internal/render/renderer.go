package render

import (
	"bytes"
	"html/template"
	"path"

	"toolcount/cmd/internal/support/visible"
)

// renderer runs templates for one job at a time, in one language after another.
// Preparing the templates costs more than a small site's pages do, so there is
// one renderer for each core, and not for each language.
type renderer struct {
	*language // the language being rendered
	// prepared has the templates that have been run, by name.
	prepared map[string]*template.Template
	page     bytes.Buffer
	// usedLanguage is set once the running template has used the language.
	usedLanguage bool
	// depth counts the templates that are running.
	depth int
}

func (s *site) newRenderer() *renderer {
	return &renderer{language: s.languages[0], prepared: map[string]*template.Template{}}
}

// prepare gives a template in a set of its own, with only those that it includes.
// In one set for all, the escaper would go over the whole set again for each name that is run.
func (r *renderer) prepare(name string) *template.Template {
	if r.prepared[name] == nil {
		r.prepared[name] = instantiate(r.site.templates.withIncluded(name), r.functions()).Lookup(name)
	}
	return r.prepared[name]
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

// execute writes a file of the site from a template.
func (r *renderer) execute(name, templateName string, data any) error {
	r.page.Reset()
	if _, err := r.run(&r.page, templateName, data); err != nil {
		return r.site.templates.fail(templateName, err)
	}
	text := visible.Bytes(r.page.Bytes())
	if path.Ext(name) != ".html" || name == notFoundPath {
		return r.site.writeFile(name, text)
	}
	return r.site.writePage(name, text)
}

// part renders a template for Go code to place.
func (r *renderer) part(templateName string, data any) (template.HTML, error) {
	text, _, err := r.fragment(templateName, data)
	if err != nil {
		return "", r.site.templates.fail(templateName, err)
	}
	return text, nil
}

// write is execute for a file in the language's folder.
func (r *renderer) write(name, templateName string, data any) error {
	return r.execute(r.Code+"/"+name, templateName, data)
}
