package render

import (
	"cmp"
	"html/template"
	"slices"

	"toolcount/cmd/internal/address"
	"toolcount/cmd/internal/chart"
	"toolcount/cmd/internal/content"
	"toolcount/cmd/internal/content/article"
	"toolcount/cmd/internal/project/settings"
	"toolcount/cmd/internal/tally"
)

// TextPage is the article, the page on the method, or a page of the project's own.
type TextPage struct {
	Page       Page
	Standfirst template.HTML
	StaleFront bool
	// Counted is empty on a page of the project's own that shows no data.
	Counted tally.Group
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
	page.Corrections, page.Schema = r.note(content.Corrections), r.schema(page.Page)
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
		Standfirst: text.Standfirst, StaleFront: r.IsStale(name + "/" + article.Front),
		Counted: counted, Inferred: text.Inferred, Quoted: text.Quoted, ECharts: r.site.echartsHref(),
	}
	if update := r.site.update(); update != nil {
		page.UpdatedSince, page.Edition = update.Original, r.editionOf(update.Original)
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
		section := PageSection{Heading: part.Heading, Stale: l.IsStale(name + "/" + part.ID)}
		for _, block := range part.Blocks {
			if !isGenerated(block) {
				section.Blocks = append(section.Blocks, Block{HTML: block.HTML})
			} else {
				section.Blocks = append(section.Blocks, place(block))
			}
		}
		sections = append(sections, section)
	}
	return sections
}

func (l *language) list(block article.Block) Block {
	switch block.List {
	case "descriptions":
		return Block{List: block.List, Authors: l.site.authorships()}
	case "deletes":
		group, _ := l.site.Figures.Group(cmp.Or(block.Group, tally.Total)) // loading has refused an unknown one
		return Block{List: block.List, Servers: group.Servers}
	}
	return Block{List: block.List, Servers: l.site.Report.All.Servers}
}

func (l *language) chartOf(block article.Block) (*chart.Chart, error) {
	if block.Group == "" {
		return l.charts.Build(block.Chart, l.site.Report)
	}
	group, err := l.site.Figures.Group(block.Group)
	if err != nil {
		return nil, err
	}
	return l.charts.BuildOf(block.Chart, group)
}

// placeChart gives each further page that has the chart files of its own, since the picture carries the page's title.
func (r *renderer) placeChart(page string, block article.Block) (*Figure, error) {
	model, err := r.chartOf(block)
	if err != nil {
		r.site.diags.Errorf(block.Pos, "%v", err)
		return nil, errReported
	}
	model.Title = cmp.Or(block.Title, model.Title)
	if page != r.FirstPageWith(model.ID) {
		return r.figureNamed(model.ID+"."+page, model)
	}
	return r.figure(model)
}
