package render

import (
	"bytes"
	"html/template"
	"path"
	"strings"

	"toolcount/cmd/internal/address"
	"toolcount/cmd/internal/inventory"
	"toolcount/cmd/internal/project/palette"
	"toolcount/cmd/internal/project/theme"
	"toolcount/cmd/internal/render/templating"
	"toolcount/cmd/internal/visible"
)

// renderer does one job at a time, in one language after another. Each core has one.
type renderer struct {
	*language // the language being rendered
	runner    *templating.Runner
	page      bytes.Buffer
}

func (s *site) newRenderer() *renderer {
	return &renderer{language: s.languages[0], runner: s.templates.NewRunner()}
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
	if err := r.runner.Run(&r.page, r.Locale, templateName, data); err != nil {
		return err
	}
	text := visible.Bytes(r.page.Bytes())
	if path.Ext(name) != ".html" || name == notFoundPath {
		return r.site.writeFile(name, text)
	}
	return r.site.writePage(name, text)
}

// part renders a template for Go code to place.
func (r *renderer) part(templateName string, data any) (template.HTML, error) {
	var out strings.Builder
	err := r.runner.Run(&out, r.Locale, templateName, data)
	return template.HTML(out.String()), err
}

// write is execute for a file in the language's folder.
func (r *renderer) write(name, templateName string, data any) error {
	return r.execute(r.Code+"/"+name, templateName, data)
}

// functions are the template functions that are the same in every language. Package templating has the others.
func (s *site) functions() template.FuncMap {
	return template.FuncMap{
		"redline":       sharedRedlines(),
		"reveal":        visible.Reveal,
		"dataLanguage":  func() string { return s.Settings.DataLanguage },
		"dataDirection": func() string { return s.dataDirection },
		"hintKeys":      func() [4]string { return inventory.HintKeys },
		"bars":          bars,
		"languageLinks": languageLinks,
		"anchor":        address.Anchor,
		"serverHref":    address.Server,
		"historyHref":   address.History,
		"toolLinks":     toolLinks,
		"rowAnchor":     rowAnchor,
		"toolHref":      address.Tool,
		"categoryHref":  address.Category,
		"byDeleting":    byDeleting,
		"byMethod":      byMethod,
		"bySource":      bySource,
		"colours":       func() *palette.Palette { return s.Settings.Colours },
		"logo":          func() *theme.Logo { return s.Theme.Logo },
		"darkLogo":      func() *theme.Logo { return s.Theme.DarkLogo },
	}
}
