package render

import (
	"bytes"
	"html/template"
	"path"

	"toolcount/cmd/internal/support/visible"
)

// renderer is a set of templates that one job uses at a time, in one language
// after another. Preparing a set costs more than a small site's pages do, so
// there is one for each core, and not for each language.
type renderer struct {
	*language // the language being rendered
	templates *template.Template
	page      bytes.Buffer
	// usedLanguage is set once the running template has used the language.
	usedLanguage bool
	// depth counts the templates that are running.
	depth int
	// refusal is set once the escaper has refused a template. It drops that one, and would panic at the next call of it.
	refusal *template.Error
}

func (s *site) newRenderer() *renderer {
	r := &renderer{language: s.languages[0]}
	r.templates = instantiate(s.templates.sorted(), r.functions())
	return r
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
	r.site.links.AddPage(name, text)
	return r.site.sink(name, text)
}

// write is execute for a file in the language's folder.
func (r *renderer) write(name, templateName string, data any) error {
	return r.execute(r.Code+"/"+name, templateName, data)
}
