package render

import (
	"slices"

	"toolcount/cmd/internal/address"
	"toolcount/cmd/internal/content"
)

// pageSpec describes a page that each language has once.
type pageSpec struct {
	// kind is Menu.Kind in the templates, and path the address in a language's folder.
	kind, path string
	// menuLabel is the key of the page's label in the menu, if it is there, and menuOrder its place there.
	menuLabel string
	menuOrder int
	// texts are the Markdown files that the page shows.
	texts []string
	// write renders the page in all languages.
	write func(*renderer, pageSpec) error
}

// pages is the one list from which the jobs, the sitemap and the menu are made.
// To add a page, add a row. Slow pages come first, so that the cores finish together.
var pages = []pageSpec{
	{"article", address.Article, "nav.article", 1, []string{content.Article, content.Corrections}, perLanguage((*renderer).articlePage)},
	{"method", address.Method, "nav.method", 5, []string{content.Method}, perLanguage((*renderer).methodPage)},
	{"tools", address.Explorer, "nav.tools", 3, nil, (*renderer).explorerPages},
	{"servers", address.Servers, "nav.servers", 2, nil, (*renderer).serverListPages},
	{"figures", address.Figures, "", 0, nil, (*renderer).figuresPages},
	{"changes", address.Changes, "nav.changes", 4, nil, (*renderer).changesPages},
}

func perLanguage(write func(*renderer, pageSpec) error) func(*renderer, pageSpec) error {
	return func(r *renderer, spec pageSpec) error {
		return r.inEachLanguage(func() error { return write(r, spec) })
	}
}

// allPages are the built-in pages and the project's own.
func (s *site) allPages() []pageSpec {
	all := slices.Clone(pages)
	for _, page := range s.ownPages {
		all = append(all, pageSpec{kind: ownKind(page), path: address.Page(page.Name), texts: []string{page.Name}, write: perLanguage((*renderer).ownPage)})
	}
	return all
}

// pageOf returns the address of the page that shows a text. A server's note and a project's own page have the name of their page.
func pageOf(text string) string {
	for _, spec := range pages {
		if slices.Contains(spec.texts, text) {
			return spec.path
		}
	}
	return address.Page(text)
}
