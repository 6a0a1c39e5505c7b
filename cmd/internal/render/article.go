package render

import (
	"cmp"
	"html/template"
	"slices"

	"toolcount/cmd/internal/address"
	"toolcount/cmd/internal/civil"
	"toolcount/cmd/internal/classify/verbs"
	"toolcount/cmd/internal/content"
	"toolcount/cmd/internal/content/article"
	"toolcount/cmd/internal/project/settings"
	"toolcount/cmd/internal/render/download"
	"toolcount/cmd/internal/tally"
)

// TextPage is the article, the page on the method, or a page of the project's own.
type TextPage struct {
	Page       Page
	Standfirst template.HTML
	StaleFront bool
	// Counted is empty on a page of the project's own that shows no data.
	Counted tally.Group
	// Decided is, on the method page, how many counted tools have their access from an editor.
	Decided int
	// UpdatedSince is the original count, once the totals differ from it.
	UpdatedSince *settings.Original
	// Edition is the archived edition to which the notice of that leads, if there is one.
	Edition     *Edition
	Sections    []PageSection
	Corrections []PageSection
	// AddsDownloads is set if the method page's text has no section on the downloads. Editions end that page.
	AddsDownloads bool
	Editions      []Edition
	// Inferred is set if the text has a figure with the star, and Quoted if it has one with the dagger.
	Inferred, Quoted bool
	// ECharts is the library's address. It is empty where the charts stay static.
	ECharts string
	Schema  *Schema
}

// PageSection is a heading with its blocks.
type PageSection struct {
	Heading template.HTML
	Stale   bool
	Blocks  []Block
}

// Block is prose, a chart, or a generated list of servers.
type Block struct {
	HTML    template.HTML
	Chart   *Figure
	List    string
	Servers []*tally.Server
	// Authors are for the list "descriptions".
	Authors []Authorship
}

func (r *renderer) articlePage(spec pageSpec) error {
	page, err := r.textPage(content.Article, spec)
	if err != nil {
		return err
	}
	page.Corrections = r.note(content.Corrections)
	page.Schema = r.schema(page.Page)
	return r.write(spec.path, "article.html", page)
}

func (r *renderer) methodPage(spec pageSpec) error {
	page, err := r.textPage(content.Method, spec)
	if err != nil {
		return err
	}
	// The guide to the downloads ends the editors' own section on them, if they have one.
	at := slices.IndexFunc(r.Texts[content.Method].Parts, func(part article.Part) bool { return part.ID == "downloads" })
	if at >= 0 {
		page.Sections[at].Blocks = append(page.Sections[at].Blocks, Block{List: "downloads"})
	}
	page.AddsDownloads = at < 0
	page.Decided = page.Counted.Count.Of("decided").N
	page.Editions = r.linkedEditions()
	return r.write(spec.path, "article.html", page)
}

// ownPage dates a page only if it shows data, which an imprint does not.
func (r *renderer) ownPage(spec pageSpec) error {
	name := spec.texts[0]
	page, err := r.textPage(name, spec)
	if err != nil {
		return err
	}
	frame := *page.Page.Frame
	frame.Card = r.url(address.PageCard(name))
	page.Page.Frame = &frame
	if text := r.Texts[name]; !text.HasFigures && !text.Has(isGenerated) {
		page.Counted, page.UpdatedSince, page.ECharts = tally.Group{}, nil, ""
	}
	return r.write(spec.path, "article.html", page)
}

func isGenerated(block article.Block) bool { return block.Chart != "" || block.List != "" }

func (r *renderer) textPage(name string, spec pageSpec) (*TextPage, error) {
	text, counted := r.Texts[name], r.site.Report.Counted
	page := &TextPage{
		Page:       r.newPage(spec.path, spec.kind, text.Title, text.Description),
		Standfirst: r.relinkProse(name, text.Standfirst), StaleFront: r.IsStale(name + "/" + article.Front),
		Counted: counted, Inferred: text.Inferred, Quoted: text.Quoted, ECharts: r.site.echartsHref(),
	}
	page.Page.Byline = r.Byline(name)
	if update := r.site.update(); update != nil {
		page.UpdatedSince = update.Original
		page.Edition = r.editionOf(update.Original)
	}
	var err error
	page.Sections = r.sections(name, func(block article.Block) Block {
		if block.List != "" {
			return r.list(block)
		}
		figure, failure := r.placeChart(name, block)
		err = cmp.Or(err, failure)
		return Block{Chart: figure}
	})
	// With no heading between them, the first section's notice would stand right under the same one.
	if len(page.Sections) > 0 && page.Sections[0].Heading == "" && page.Sections[0].Stale {
		page.StaleFront, page.Sections[0].Stale = true, false
	}
	return page, err
}

// note returns the sections of a text that is part of another page, if there is such a text.
func (l *language) note(name string) []PageSection {
	return l.sections(name, nil) // loading has refused charts and lists in notes
}

func (l *language) sections(name string, place func(article.Block) Block) []PageSection {
	text := l.Texts[name]
	if text == nil {
		return nil
	}
	var sections []PageSection
	for _, part := range text.Parts {
		section := PageSection{Heading: l.relinkProse(name, part.Heading), Stale: l.IsStale(name + "/" + part.ID)}
		for _, block := range part.Blocks {
			if !isGenerated(block) {
				section.Blocks = append(section.Blocks, Block{HTML: l.relinkProse(name, block.HTML)})
			} else {
				section.Blocks = append(section.Blocks, place(block))
			}
		}
		sections = append(sections, section)
	}
	return sections
}

// NameRuleNote says how much of the count rests on the name rule, and how often that rule errs.
type NameRuleNote struct {
	// Sorted of the Counted tools got their access from the rule.
	Sorted, Counted int
	Score           verbs.Score
	WrongShare      tally.Percent
}

// NameRule returns nil if no counted tool rests on the name rule.
func (p *TextPage) NameRule() *NameRuleNote {
	count, score := p.Counted.Count, verbs.HeldOut
	sorted := count.Of("by_verbs").N
	if sorted == 0 {
		return nil
	}
	return &NameRuleNote{
		Sorted: sorted, Counted: count.Tools, Score: score, WrongShare: tally.Share(score.Wrong, score.Tools),
	}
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
	Author       *thing     `json:"author,omitempty"`
	Published    civil.Date `json:"datePublished,omitzero"`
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
	shared := thing{
		Description: page.Description, Language: l.Code, Modified: s.Report.All.Last, License: s.Settings.LicenceURL,
	}
	if s.Settings.Publisher != "" {
		shared.Publisher = &thing{Type: "Organization", Name: s.Settings.Publisher}
	}
	article, dataset := shared, shared
	article.Type, article.Headline = "Article", page.Title
	article.URL, article.Image = page.Canonical, page.Frame.Card
	article.Published, article.Modified = page.Byline.Date, civil.Later(article.Modified, page.Byline.Date)
	if page.Byline.Author != "" {
		article.Author = &thing{Type: "Person", Name: page.Byline.Author}
	}
	dataset.Type, dataset.Name, dataset.URL = "Dataset", page.Title, l.url(address.Explorer)
	if s.Settings.BaseURL != "" {
		dataset.Distribution = []thing{
			{Type: "DataDownload", Format: "text/csv", ContentURL: s.url(download.CSVPath)},
			{Type: "DataDownload", Format: "application/json", ContentURL: s.url(download.JSONPath)},
		}
	}
	return &Schema{"https://schema.org", []thing{article, dataset}}
}
