package chart

import (
	"cmp"
	"errors"
	"slices"
	"strconv"

	"toolcount/cmd/internal/inventory"
	"toolcount/cmd/internal/tally"
)

// categories sets reads against writes for each category, the one that writes most first, and for the whole group.
func (b Builder) categories(group tally.Group, _ string) (*Chart, error) {
	ranked := group.Categories()
	if len(ranked) == 0 {
		return nil, errors.New(`none of the chart's servers has a category; ` +
			`add a line such as categories = ["database"] to their files`)
	}
	slices.SortStableFunc(ranked, func(x, y tally.Group) int {
		return cmp.Compare(y.Count.WriteShare(), x.Count.WriteShare())
	})
	table := Table{
		Columns: slices.Concat(
			[]string{b.T("chart.column.category"), b.T("chart.column.servers")},
			b.countColumns(),
			[]string{b.T("chart.column.write_share")},
		),
		// The last column marks the sum, so that nobody adds it to the categories.
		csvColumns: append(b.originColumns(), b.T("chart.all")),
	}
	var rows []Row
	add := func(name string, g tally.Group, isSum bool) {
		href, to := explorerLinks(g)
		subject := Subject{Name: name, Href: href}
		if !isSum {
			subject = subject.markedLike(currentLists(g.Servers)...)
		}
		row := b.splitBar(subject, g.Count, to)
		row.Note = b.T("chart.categories.size", "n", len(g.Servers), "tools", row.Note)
		row.Apart = isSum
		rows = append(rows, row)
		cells := append([]Cell{b.countCell(len(g.Servers), "")}, b.countCells(g.Count, to)...)
		table.Rows = append(table.Rows, TableRow{
			Subject:   subject,
			Cells:     append(cells, b.shareCell(g.Count.WriteShare())),
			csvValues: append(origin(currentLists(g.Servers)...), strconv.FormatBool(isSum)),
		})
	}
	for _, category := range ranked {
		add(b.Category(category.Category), category, false)
	}
	if omitted := len(rows) - maxRows; omitted > 0 {
		gap := Row{IsGap: true, Note: b.T("chart.categories.more", "n", omitted)}
		rows = slices.Replace(rows, maxRows/2, maxRows/2+omitted, gap)
	}
	if len(ranked) > 1 || len(ranked[0].Servers) < len(group.Servers) {
		add(b.T("chart.all"), group, true)
	}
	c := b.splitChart(b.categoriesTitle(ranked), rows)
	c.Subtitle, c.Table, c.Notes = b.T("chart.categories.subtitle"), table, b.membershipNotes(group)
	return b.finish(c, currentLists(group.Servers)), nil
}

// categoriesTitle names a category only if it alone writes most.
func (b Builder) categoriesTitle(ranked []tally.Group) string {
	first := Subject{Name: b.Category(ranked[0].Category)}
	low, high := ranked[len(ranked)-1].Count.WriteShare(), ranked[0].Count.WriteShare()
	switch {
	case len(ranked) == 1:
		return b.tip(inventory.Write, first, ranked[0].Count)
	case low == high:
		return b.T("chart.categories.equal_title", "share", high)
	case ranked[1].Count.WriteShare() == high:
		return b.T("chart.categories.range_title", "low", low, "high", high)
	}
	return b.T("chart.categories.title", "name", b.inSentence(first), "share", high)
}

// membershipNotes say why the categories do not add up to the group.
func (b Builder) membershipNotes(group tally.Group) []string {
	several, none := 0, 0
	for _, server := range group.Servers {
		switch n := len(server.Categories); {
		case n > 1:
			several++
		case n == 0:
			none++
		}
	}
	var notes []string
	if several > 0 {
		notes = append(notes, b.T("chart.categories.several", "n", several))
	}
	if none > 0 {
		notes = append(notes, b.T("chart.categories.none", "n", none))
	}
	return notes
}
