package render

import (
	"encoding/xml"
	"html/template"
	"net/url"

	"toolcount/cmd/internal/address"
	"toolcount/cmd/internal/content"
	"toolcount/cmd/internal/content/article"
)

const (
	rootPath     = "index.html"
	notFoundPath = "404.html"
)

// RootPage is index.html or 404.html in the site's root. It links to each language.
type RootPage struct {
	Page      Page
	Entrances []LanguageLink
	// Probe is a script that finds the site's root from any depth. It is empty if there is a base URL.
	Probe template.JS
}

// LanguageLink is a link to the article in one language.
type LanguageLink struct {
	Code, Dir, Name    string
	Href               string
	Title, Description string
	NotFound           string
	// Pages are the project's own that are in a menu.
	Pages []MenuLink
}

func (s *site) newRootPage(root string) *RootPage {
	source := s.languages[0]
	text := source.Texts[content.Article]
	page := &RootPage{Page: source.newPage(address.Article, "root", text.Title, text.Description)}
	page.Page.Canonical = page.Page.DefaultURL
	// The logo and the hook "head" take their paths from the menu.
	frame := source.newFrame(root + source.Code + "/")
	frame.Root = root
	page.Page.Menu.Frame, page.Page.Menu.Root = frame, root
	for _, l := range s.languages {
		text := l.Texts[content.Article]
		page.Entrances = append(page.Entrances, LanguageLink{
			Code: l.Code, Dir: l.Locale.Direction(), Name: l.Locale.Name(), Href: root + l.Code + "/" + address.Article,
			Title: text.Title, Description: text.Description, NotFound: l.Locale.T("not_found"),
			Pages: l.ownLinks(root+l.Code+"/", article.MainMenu, article.FooterMenu),
		})
	}
	return page
}

func (r *renderer) rootPage() error {
	return r.execute(rootPath, "index.html", r.site.newRootPage(""))
}

// notFoundPage is shown at any depth, so it alone cannot have relative links.
func (r *renderer) notFoundPage() error {
	base, err := url.Parse(r.site.Settings.BaseURL)
	if err != nil {
		return err
	}
	page := r.site.newRootPage(base.EscapedPath())
	for _, file := range r.site.Theme.Templates {
		if file.Name == "find-root.js" && r.site.Settings.BaseURL == "" {
			page.Probe = template.JS(file.Text)
		}
	}
	return r.execute(notFoundPath, "404.html", page)
}

type urlSet struct {
	XMLName xml.Name     `xml:"http://www.sitemaps.org/schemas/sitemap/0.9 urlset"`
	URLs    []sitemapURL `xml:"url"`
}

type sitemapURL struct {
	Location string `xml:"loc"`
}

// sitemap needs whole addresses, and so is left out with no base URL.
func (r *renderer) sitemap() error {
	if r.site.Settings.BaseURL == "" {
		return nil
	}
	var paths []string
	for _, spec := range r.site.allPages() {
		paths = append(paths, spec.path)
	}
	for _, server := range r.site.Report.All.Servers {
		paths = append(paths, address.Server(server.ID))
		if len(server.Steps) > 0 {
			paths = append(paths, address.History(server.ID))
		}
	}
	set := urlSet{URLs: []sitemapURL{{r.site.url(rootPath)}}}
	for _, page := range paths {
		for _, l := range r.site.languages {
			set.URLs = append(set.URLs, sitemapURL{l.url(page)})
		}
	}
	const protocolLimit = 50_000
	set.URLs = set.URLs[:min(len(set.URLs), protocolLimit)]
	return r.site.writeXML("sitemap.xml", set)
}
