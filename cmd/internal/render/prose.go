package render

import (
	"cmp"
	"html/template"
	"maps"
	"slices"
	"strings"

	"toolcount/cmd/internal/address"
	"toolcount/cmd/internal/article"
	"toolcount/cmd/internal/diag"
	"toolcount/cmd/internal/edition"
	"toolcount/cmd/internal/links"
	"toolcount/cmd/internal/settings"
	"toolcount/cmd/internal/tally"
)

// TextPage is the article or the page on the method.
type TextPage struct {
	Page       Page
	Standfirst template.HTML
	StaleFront bool
	Counted    tally.Group
	// UpdatedSince is the original count, once the totals differ from it.
	UpdatedSince *settings.Original
	Sections     []Section
	Corrections  []Section
	// Inferred is set if the text has a figure with the star.
	Inferred bool
	// ECharts is the library's address. It is empty where the charts stay static.
	ECharts string
	Schema  *Schema
}

// Section is a heading with its blocks.
type Section struct {
	Heading template.HTML
	Stale   bool
	Blocks  []Block
}

// Block is prose, a chart, or a generated list of servers.
type Block struct {
	HTML    template.HTML
	Chart   *Figure
	List    string
	Servers []*Profile
}

func (l *language) articlePage() error {
	page, err := l.textPage(edition.Article, address.Article)
	if err != nil {
		return err
	}
	page.Corrections, page.Schema = l.note(edition.Corrections), l.schema(page.Page)
	return l.write(address.Article, "article.html", page)
}

func (l *language) methodPage() error {
	page, err := l.textPage(edition.Method, address.Method)
	if err != nil {
		return err
	}
	return l.write(address.Method, "article.html", page)
}

func (l *language) textPage(name, file string) (*TextPage, error) {
	text, counted := l.Texts[name], l.site.Report.Counted
	page := &TextPage{
		Page:       l.newPage(file, name, text.Title, text.Description),
		Standfirst: text.Standfirst, StaleFront: l.IsStale(name + "/" + article.Front),
		Counted: counted, Inferred: text.Inferred, ECharts: l.site.echartsHref(),
	}
	if original := l.site.Settings.Original; original != nil && (original.Tools != counted.Count.Tools || original.Read != counted.Count.Read) {
		page.UpdatedSince = original
	}
	var err error
	page.Sections = l.sections(name, func(block article.Block) Block {
		if block.List != "" {
			return l.list(block)
		}
		figure, failure := l.placeChart(block)
		err = cmp.Or(err, failure)
		return Block{Chart: figure}
	})
	return page, err
}

// note gives the sections of a text that is part of another page, if there is such a text.
func (l *language) note(name string) []Section {
	return l.sections(name, nil) // the edition lets no note place a chart or a list
}

func (l *language) sections(name string, place func(article.Block) Block) []Section {
	text := l.Texts[name]
	if text == nil {
		return nil
	}
	var sections []Section
	for _, part := range text.Parts {
		section := Section{Heading: part.Heading, Stale: l.IsStale(name + "/" + part.ID)}
		for _, block := range part.Blocks {
			if block.Chart == "" && block.List == "" {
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
	if block.List == "deletes" {
		return Block{List: block.List, Servers: l.site.profiles[:len(l.site.Report.Counted.Servers)]}
	}
	return Block{List: block.List, Servers: l.site.profiles}
}

func (l *language) placeChart(block article.Block) (*Figure, error) {
	model := l.charts.Build(block.Chart, l.site.Report)
	if model == nil {
		l.site.faults.Errorf(block.Pos, "the chart %q has no server to show; count one, or begin the paragraph with a {{when …}}", block.Chart)
		return nil, errFault
	}
	model.Title = cmp.Or(block.Title, model.Title)
	return l.figure(model)
}

// typedLink finds a dead link in the Markdown of the page that has it.
func (l *language) typedLink(dead links.Dead) (diag.Pos, bool) {
	if !strings.HasPrefix(dead.Page, l.Code+"/") {
		return diag.Pos{}, false
	}
	for _, name := range slices.Sorted(maps.Keys(l.Texts)) {
		if pos, typed := l.Texts[name].Links[dead.Href]; typed && l.Code+"/"+pageOf(name) == dead.Page {
			return pos, true
		}
	}
	return diag.Pos{}, false
}

func pageOf(text string) string {
	if text == edition.Article || text == edition.Corrections {
		return address.Article
	}
	return text + ".html"
}
