package render

import (
	"cmp"

	"toolcount/cmd/internal/address"
	"toolcount/cmd/internal/content/article"
	"toolcount/cmd/internal/figure"
	"toolcount/cmd/internal/inventory"
)

// FiguresPage explains each figure that the text quotes. It is where their links lead without scripts.
type FiguresPage struct {
	Page    Page
	Entries []FigureEntry
}

// FigureEntry is one figure in one language.
type FigureEntry struct {
	Anchor  string
	Caption article.Caption
	Mark    string
	Formula string
	Terms   []FigureTerm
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
		page := &FiguresPage{Page: r.newPage(spec.path, spec.kind, r.Locale.T("figure.title"), r.Locale.T("figure.standfirst"))}
		for _, e := range explanations {
			page.Entries = append(page.Entries, r.figureEntry(e))
		}
		return r.write(spec.path, "figures.html", page)
	})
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
	for seen := map[string]bool{}; len(names) > 0; names = names[1:] {
		if e := s.Figures.Explain(names[0]); e != nil && !seen[e.Name] {
			seen[e.Name], explanations, names = true, append(explanations, e), append(names, e.Inputs...)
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

// nonEmpty gives a pointer, by which the cache knows a list again in the next language.
func nonEmpty[S ~[]E, E any](list *S) *S {
	if len(*list) == 0 {
		return nil
	}
	return list
}

func (l *language) figureEntry(e *figure.Explanation) FigureEntry {
	entry := FigureEntry{
		Anchor: address.FigureAnchor(e.Name), Caption: article.NewCaption(l.Locale, e), Mark: e.Mark(),
		Tools: nonEmpty(&e.Tools), Sources: nonEmpty(&e.Sources),
	}
	if len(e.Terms) > maxTerms {
		entry.Terms = []FigureTerm{{Name: l.Locale.T("nav.tools"), Href: cmp.Or(e.View, address.Explorer)}}
		return entry
	}
	for i, term := range e.Terms {
		entry.Terms = append(entry.Terms, FigureTerm{term.Server.Text, term.Server.Href, article.FormatMarked(l.Locale, term.Figure), nonEmpty(&e.Terms[i].Tools)})
	}
	for _, name := range e.Inputs {
		entry.Formula = e.Word
		entry.Terms = append(entry.Terms, FigureTerm{Name: name, Href: "#" + address.FigureAnchor(name), Value: article.FormatMarked(l.Locale, l.site.Figures.Explain(name).Figure)})
	}
	return entry
}
