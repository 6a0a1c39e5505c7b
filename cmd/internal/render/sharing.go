package render

import (
	"encoding/xml"

	"toolcount/cmd/internal/address"
	"toolcount/cmd/internal/card"
	"toolcount/cmd/internal/civil"
	"toolcount/cmd/internal/download"
	"toolcount/cmd/internal/edition"
)

func (p *press) cards() error {
	painter, err := card.NewPainter()
	if err != nil {
		return err
	}
	count := p.site.Report.Counted.Count
	return p.inEachLanguage(func() error {
		c := card.Card{Title: p.Texts[edition.Article].Title, Count: count}
		if count.Tools > 0 {
			c.Read, c.Write = p.Locale.T("count.read", "n", count.Read), p.Locale.T("count.write", "n", count.Write)
			c.ReadShare, c.WriteShare = p.Locale.Format(count.ReadShare()), p.Locale.Format(count.WriteShare())
		}
		picture, err := painter.PNG(c)
		if err != nil {
			return err
		}
		return p.site.writeFile(p.Code+"/"+address.Card, picture)
	})
}

// Schema is the article and its data in schema.org's terms.
type Schema struct {
	Context string  `json:"@context"`
	Graph   []thing `json:"@graph"`
}

type thing struct {
	Type         string     `json:"@type"`
	Name         string     `json:"name,omitempty"`
	Headline     string     `json:"headline,omitempty"`
	Description  string     `json:"description,omitempty"`
	Language     string     `json:"inLanguage,omitempty"`
	Modified     civil.Date `json:"dateModified,omitzero"`
	URL          string     `json:"url,omitempty"`
	Image        string     `json:"image,omitempty"`
	Publisher    *thing     `json:"publisher,omitempty"`
	License      string     `json:"license,omitempty"`
	Distribution []thing    `json:"distribution,omitempty"`
	Format       string     `json:"encodingFormat,omitempty"`
	ContentURL   string     `json:"contentUrl,omitempty"`
}

func (l *language) schema(page Page) *Schema {
	s := l.site
	shared := thing{Description: page.Description, Language: l.Code, Modified: s.Report.All.Last, License: s.Settings.LicenceURL}
	if s.Settings.Publisher != "" {
		shared.Publisher = &thing{Type: "Organization", Name: s.Settings.Publisher}
	}
	article, dataset := shared, shared
	article.Type, article.Headline, article.URL, article.Image = "Article", page.Title, page.Canonical, page.Frame.Card
	dataset.Type, dataset.Name, dataset.URL = "Dataset", page.Title, l.url(address.Explorer)
	if s.Settings.BaseURL != "" {
		dataset.Distribution = []thing{
			{Type: "DataDownload", Format: "text/csv", ContentURL: s.url(download.CSVPath)},
			{Type: "DataDownload", Format: "application/json", ContentURL: s.url(download.JSONPath)},
		}
	}
	return &Schema{"https://schema.org", []thing{article, dataset}}
}

type urlSet struct {
	XMLName xml.Name     `xml:"http://www.sitemaps.org/schemas/sitemap/0.9 urlset"`
	URLs    []sitemapURL `xml:"url"`
}

type sitemapURL struct {
	Location string `xml:"loc"`
}

// sitemap needs whole addresses, and so is left out with no base URL.
func (p *press) sitemap() error {
	if p.site.Settings.BaseURL == "" {
		return nil
	}
	pages := []string{address.Article, address.Method, address.Explorer, address.Changes}
	for _, server := range p.site.Report.All.Servers {
		pages = append(pages, address.Server(server.ID))
	}
	set := urlSet{URLs: []sitemapURL{{p.site.url(rootPath)}}}
	for _, page := range pages {
		for _, l := range p.site.languages {
			set.URLs = append(set.URLs, sitemapURL{l.url(page)})
		}
	}
	const protocolLimit = 50_000
	set.URLs = set.URLs[:min(len(set.URLs), protocolLimit)]
	text, err := xml.MarshalIndent(set, "", " ")
	if err != nil {
		return err
	}
	return p.site.writeFile("sitemap.xml", append([]byte(xml.Header), text...))
}
