package render

import (
	"encoding/xml"
	"fmt"
	"html/template"
	"net/url"
	"slices"

	"toolcount/cmd/internal/address"
	"toolcount/cmd/internal/content"
	"toolcount/cmd/internal/content/article"
)

const (
	rootPath     = "index.html"
	notFoundPath = "404.html"
	sitemapPath  = "sitemap.xml"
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

// newRootPage takes the path from the page to the site's root.
func (s *site) newRootPage(root, kind, title string) *RootPage {
	source := s.languages[0]
	frame := source.newFrame(root + source.Code + "/")
	frame.Root, frame.Edition = root, s.banner(root, rootPath)
	description := source.Texts[content.Article].Description
	page := &RootPage{Page: source.newPageIn(frame, address.Article, kind, title, description)}
	page.Page.Canonical = page.Page.DefaultURL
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
	return r.execute(rootPath, "index.html", r.site.newRootPage("", "root", r.Texts[content.Article].Title))
}

// notFoundPage is shown at any depth, so it alone cannot have relative links.
func (r *renderer) notFoundPage() error {
	base, err := url.Parse(r.site.Settings.BaseURL)
	if err != nil {
		return err
	}
	page := r.site.newRootPage(base.EscapedPath(), "404", r.Locale.T("not_found"))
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

type sitemapIndex struct {
	XMLName  xml.Name     `xml:"http://www.sitemaps.org/schemas/sitemap/0.9 sitemapindex"`
	Sitemaps []sitemapURL `xml:"sitemap"`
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
	urls := []sitemapURL{{r.site.url(rootPath)}}
	for _, page := range paths {
		for _, l := range r.site.languages {
			urls = append(urls, sitemapURL{l.url(page)})
		}
	}
	return r.site.writeSitemap(urls)
}

// maxSitemapURLs is the protocol's limit for one file.
const maxSitemapURLs = 50_000

// writeSitemap writes one file or, past the limit, several and their index.
func (s *site) writeSitemap(urls []sitemapURL) error {
	if len(urls) <= maxSitemapURLs {
		return s.writeXML(sitemapPath, urlSet{URLs: urls})
	}
	var index sitemapIndex
	for part := range slices.Chunk(urls, maxSitemapURLs) {
		name := fmt.Sprintf("sitemap-%d.xml", len(index.Sitemaps)+1)
		if err := s.writeXML(name, urlSet{URLs: part}); err != nil {
			return err
		}
		index.Sitemaps = append(index.Sitemaps, sitemapURL{s.url(name)})
	}
	return s.writeXML(sitemapPath, index)
}
