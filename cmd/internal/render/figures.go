package render

import (
	"cmp"
	"strings"

	"toolcount/cmd/internal/address"
	"toolcount/cmd/internal/content/article"
	"toolcount/cmd/internal/figure"
	"toolcount/cmd/internal/inventory"
)

// FiguresPage explains each figure that the text quotes. It is where their links lead without scripts.
type FiguresPage struct {
	Page    Page
	Entries []FigureEntry
	// Inferred is set if the page has a figure with the star, and Quoted if it has one with the dagger.
	Inferred, Quoted bool
}

// FigureEntry is one figure in one language.
type FigureEntry struct {
	Anchor  string
	Caption article.Caption
	// Heading is the figure with its arithmetic and its mark.
	Heading string
	Terms   []FigureTerm
	// HasInputs says that the terms are figures, not servers.
	HasInputs bool
	// Tools is nil where the entry names none.
	Tools   *figure.Names
	Sources *[]inventory.Source
}

// FigureTerm is a server's part in a figure, or a figure that a formula uses.
type FigureTerm struct {
	Name, Href, Value string
	Tools             *figure.Names
}

// maxTerms keeps the page light. The explorer has every server.
const maxTerms = 50

func (r *renderer) figuresPages(spec pageSpec) error {
	explanations := r.site.explanations()
	return r.inEachLanguage(func() error {
		page := &FiguresPage{
			Page: r.newPage(spec.path, spec.kind, r.Locale.T("figure.title"), r.Locale.T("figure.standfirst")),
		}
		for _, e := range explanations {
			page.Entries = append(page.Entries, r.figureEntry(e))
			page.noteMark(e.Figure)
			for _, term := range e.Terms {
				page.noteMark(term.Figure)
			}
		}
		return r.write(spec.path, "figures.html", page)
	})
}

func (p *FiguresPage) noteMark(f figure.Figure) {
	p.Inferred, p.Quoted = p.Inferred || f.Inferred, p.Quoted || f.Quoted
}

// explanations are those of every figure that a page links to, and of the figures that their formulas use.
func (s *site) explanations() []*figure.Explanation {
	var names []string
	for _, l := range s.languages {
		for _, text := range l.SortedTexts() {
			names = append(names, text.Explained...)
		}
	}
	names = append(names, s.chartFigures()...)
	var explanations []*figure.Explanation
	seen := map[string]bool{}
	for ; len(names) > 0; names = names[1:] {
		if e := s.Figures.Explain(names[0]); e != nil && !seen[e.Name] {
			seen[e.Name] = true
			explanations = append(explanations, e)
			for _, input := range e.Inputs {
				names = append(names, input.Name)
			}
		}
	}
	return explanations
}

// chartFigures asks the source language, since every language places the same charts.
func (s *site) chartFigures() []string {
	var names []string
	source := s.languages[0]
	for _, text := range source.SortedTexts() {
		for _, part := range text.Parts {
			for _, block := range part.Blocks {
				if block.Chart == "" {
					continue
				}
				// The page that places the chart reports its error.
				if model, err := source.chartOf(block); err == nil {
					names = append(names, model.Figures...)
				}
			}
		}
	}
	return names
}

// nonEmpty returns a pointer, by which the cache knows a list again in the next language.
func nonEmpty[S ~[]E, E any](list *S) *S {
	if len(*list) == 0 {
		return nil
	}
	return list
}

func (l *language) figureEntry(e *figure.Explanation) FigureEntry {
	entry := FigureEntry{
		Anchor: address.FigureAnchor(e.Name), Caption: article.NewCaption(l.Locale, e),
		Tools: nonEmpty(&e.Tools), Sources: nonEmpty(&e.Sources), HasInputs: len(e.Inputs) > 0,
	}
	entry.Heading = entry.Caption.How + e.Mark()
	if len(e.Operands) > 0 { // at the end, the mark would seem to be the last operand's
		entry.Heading = strings.Replace(entry.Caption.How, " = ", e.Mark()+" = ", 1)
	}
	if len(e.Terms) > maxTerms && !e.HasOwnTerms {
		entry.Terms = []FigureTerm{
			{Name: l.Locale.T("nav.tools"), Href: cmp.Or(e.View, address.Filter{Server: e.Group.Filter}.Href())},
		}
		return entry
	}
	for i, term := range e.Terms {
		entry.Terms = append(entry.Terms, FigureTerm{
			term.Server.Text, term.Server.Href, article.FormatMarked(l.Locale, term.Figure), nonEmpty(&e.Terms[i].Tools),
		})
	}
	for _, input := range e.Inputs {
		entry.Terms = append(entry.Terms, FigureTerm{
			Name: article.InputName(l.Locale, input), Href: "#" + address.FigureAnchor(input.Name),
			Value: article.FormatMarked(l.Locale, input.Figure),
		})
	}
	return entry
}
