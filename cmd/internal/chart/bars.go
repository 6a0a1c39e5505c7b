package chart

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"toolcount/cmd/internal/diag"
	"toolcount/cmd/internal/figure"
	"toolcount/cmd/internal/tally"
)

// maxBars keeps a ranking on one screen.
const maxBars = 12

// bar is one number of a ranking.
type bar struct {
	subject Subject
	// name is that of the figure.
	name   string
	figure figure.Figure
	// lists are those that the number comes from.
	lists []*tally.List
}

// size is the bar's number as it is printed, so that "<1%" is more than none.
func (b bar) size() float64 {
	if share, isShare := b.figure.Value.(tally.Percent); isShare {
		return float64(share)
	}
	n, _ := b.figure.Number()
	return float64(n)
}

func longestFirst(a, b bar) int { return cmp.Compare(b.size(), a.size()) }

// bars draws any number that the servers have. Those that lack it are only in the table, as unknown.
func (b Builder) bars(group tally.Group, value string) (*Chart, error) {
	bars, lacking, err := b.serverBars(group, value)
	if err != nil {
		return nil, err
	}
	// A selection that is ranked by another number would give the bars an order that no reader could see.
	if !strings.EqualFold(group.RankedBy(), value) {
		slices.SortStableFunc(bars, longestFirst)
	}
	about := b.Figures.Explain(bars[0].name)
	if _, isNumber := bars[0].figure.Number(); about == nil || !isNumber {
		return nil, fmt.Errorf(`%q is not a number that each server has; use one such as "tools" or "facts.tokens"`,
			diag.Excerpt(value))
	}
	isFact := about.Measure == "fact"
	for i := range bars {
		// The source line says once that no fact is counted.
		bars[i].subject.Quoted = bars[i].subject.Quoted && !isFact
	}
	measure := b.Capitalize(b.measureName(about))
	c := b.ranking(bars, "chart.more")
	c.Title, c.Subtitle = b.barsTitle(bars), b.T("chart.bars.subtitle", "measure", measure)
	if _, isShare := about.Value.(tally.Percent); isShare {
		measure += ", %"
	}
	c.Table.Columns = []string{b.T("column.server"), measure}
	for _, server := range lacking {
		c.Table.Rows = append(c.Table.Rows, TableRow{
			Subject: linkTo(server), Cells: []Cell{{Text: b.T("unknown")}}, csvValues: []string{"", ""},
		})
	}
	if len(lacking) > 0 {
		c.Notes = append(c.Notes, b.T("chart.bars.lacking", "n", len(lacking)))
	}
	if isFact {
		// The day and the method of the list are not those of a fact.
		c.Table.csvColumns = nil
		for i := range c.Table.Rows {
			c.Table.Rows[i].csvValues = nil
		}
		b.arrange(c)
		c.Source = b.T("chart.source.facts")
		return c, nil
	}
	lists := slices.Concat(mapped(bars, func(bar bar) []*tally.List { return bar.lists })...)
	return b.finishMarked(c, lists, marksOf(bars)), nil
}

// marksOf returns a subject with every mark that any of the bars has.
func marksOf(bars []bar) (all Subject) {
	for _, bar := range bars {
		all.Inferred, all.Quoted = all.Inferred || bar.subject.Inferred, all.Quoted || bar.subject.Quoted
	}
	return all
}

// serverBars returns the bars, and the servers that lack the number. It is an error if all do.
func (b Builder) serverBars(group tally.Group, value string) (bars []bar, lacking []*tally.Server, err error) {
	for _, server := range group.Servers {
		found, failure := b.Figures.LookupOn(server.ID, value)
		if failure != nil {
			lacking, err = append(lacking, server), cmp.Or(err, failure)
			continue
		}
		subject := linkTo(server)
		subject.Inferred, subject.Quoted = found.Inferred, found.Quoted
		name := server.ID + "." + value
		bars = append(bars, bar{subject, name, found, b.Figures.ListsBehind(name)})
	}
	switch {
	case len(bars) > 0:
		return bars, lacking, nil
	case errors.Is(err, figure.ErrUnknownValue):
		return nil, nil, fmt.Errorf("none of the chart's servers has the number %q; record it, or choose another",
			diag.Excerpt(value))
	}
	return nil, nil, err
}

// measureName says what a figure counts. A fact without a label goes by the name that the editor gave it.
func (b Builder) measureName(e *figure.Explanation) string {
	if e.Measure == "fact" {
		return e.InWords(b.Locale)
	}
	return e.MeasureName(b.Locale)
}

// barsTitle tells of the first bar's value. It names a server that alone has it.
func (b Builder) barsTitle(bars []bar) string {
	key, end := "chart.bars.highest", bars[0]
	if end.size() < bars[len(bars)-1].size() {
		key = "chart.bars.lowest"
	}
	tied := slices.DeleteFunc(slices.Clone(bars), func(other bar) bool { return other.size() != end.size() })
	switch {
	case len(bars) == 1:
		return b.barTip(end)
	case len(tied) > 1:
		return b.T(key+"_tied", "n", len(tied), "value", end.figure.Value)
	}
	return b.T(key, "name", b.inSentence(end.subject), "value", end.figure.Value)
}

func (b Builder) barTip(bar bar) string {
	return b.T("chart.bars.tip", "name", b.inSentence(bar.subject), "value", bar.figure.Value)
}

// ranking draws the first of the bars, each with its number at its end, and has a row of the table for all.
// The label more says how many are not drawn.
func (b Builder) ranking(bars []bar, more string) *Chart {
	c := &Chart{Form: Bars, IsRanking: true, Table: Table{csvColumns: b.originColumns()}}
	drawn := bars[:min(len(bars), maxBars)]
	low, high, widest := 0, 0, 0
	for _, bar := range drawn {
		n, _ := bar.figure.Number()
		low, high = min(low, n), max(high, n)
		widest = max(widest, textWidth(b.Format(bar.figure.Value), boldSize))
	}
	const padding = 14
	room := 1 - position(widest+padding, narrowTrack)/100 // what the labels leave of the track
	for i, bar := range bars {
		n, _ := bar.figure.Number()
		cell := Cell{Text: b.Format(bar.figure.Value), Value: strconv.Itoa(n), Href: bar.figure.Href}
		if i < len(drawn) {
			c.explain(&cell, bar.name)
			c.Rows = append(c.Rows, Row{Subject: bar.subject, Marks: []Mark{{
				Tone: plainBar, X: room * position(min(n, 0)-low, high-low),
				Width: room * position(max(n, -n), high-low),
				Label: cell.Text, IsOutside: true, AtEnd: true, Tip: b.barTip(bar), Href: cell.Href,
			}}})
		}
		c.Table.Rows = append(c.Table.Rows, TableRow{
			Subject: bar.subject, Cells: []Cell{cell}, csvValues: origin(bar.lists...),
		})
	}
	if omitted := len(bars) - len(drawn); omitted > 0 {
		c.Rows = append(c.Rows, Row{IsGap: true, Note: b.T(more, "n", omitted)})
	}
	return c
}
