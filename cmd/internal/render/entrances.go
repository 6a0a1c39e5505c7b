package render

import (
	"html/template"
	"net/url"

	"toolcount/cmd/internal/address"
	"toolcount/cmd/internal/content"
)

const (
	rootPath     = "index.html"
	notFoundPath = "404.html"
)

// EntrancePage is a page outside the languages' folders, which leads into each.
type EntrancePage struct {
	Page      Page
	Entrances []Entrance
	// Probe finds the site's root from any depth. It is set where no base URL tells it.
	Probe template.JS
}

// Entrance is the way into one language.
type Entrance struct {
	Code, Dir, Name    string
	Href               string
	Title, Description string
	NotFound           string
}

func (s *site) entrancePage(root string) *EntrancePage {
	source := s.languages[0]
	text := source.Texts[content.Article]
	page := &EntrancePage{Page: source.newPage(address.Article, "root", text.Title, text.Description)}
	page.Page.Canonical = page.Page.DefaultURL
	for _, l := range s.languages {
		text := l.Texts[content.Article]
		page.Entrances = append(page.Entrances, Entrance{
			Code: l.Code, Dir: l.Locale.Direction(), Name: l.Locale.Name(), Href: root + l.Code + "/" + address.Article,
			Title: text.Title, Description: text.Description, NotFound: l.Locale.T("not_found"),
		})
	}
	return page
}

func (p *press) rootPage() error {
	return p.execute(rootPath, "index.html", p.site.entrancePage(""))
}

// notFoundPage is shown at any depth, so it alone cannot have relative links.
func (p *press) notFoundPage() error {
	base, err := url.Parse(p.site.Settings.BaseURL)
	if err != nil {
		return err
	}
	page := p.site.entrancePage(base.EscapedPath())
	for _, file := range p.site.Theme.Templates {
		if file.Name == "find-root.js" && p.site.Settings.BaseURL == "" {
			page.Probe = template.JS(file.Text)
		}
	}
	return p.execute(notFoundPath, "404.html", page)
}
