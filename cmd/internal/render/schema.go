package render

import (
	"toolcount/cmd/internal/address"
	"toolcount/cmd/internal/civil"
	"toolcount/cmd/internal/render/download"
)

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
