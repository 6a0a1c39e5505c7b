package render

import (
	"encoding/xml"

	"toolcount/cmd/internal/address"
)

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

func (s *site) writeXML(name string, document any) error {
	text, err := xml.MarshalIndent(document, "", " ")
	if err != nil {
		return err
	}
	return s.writeFile(name, append([]byte(xml.Header), text...))
}
