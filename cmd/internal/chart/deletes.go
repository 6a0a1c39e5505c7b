package chart

import (
	"cmp"
	"slices"
	"strconv"

	"toolcount/cmd/internal/address"
	"toolcount/cmd/internal/classify"
	"toolcount/cmd/internal/inventory"
	"toolcount/cmd/internal/tally"
	"toolcount/cmd/internal/visible"
)

// deletes shows, within each server's writes, the tools that delete. The destructive hint is in its table only.
func (b Builder) deletes(group tally.Group) *Chart {
	ranked := group.Servers
	if group.RankedBy() == "" {
		ranked = rankIfMany(ranked, mostDeletesFirst)
	}
	drawn := ends(ranked, maxRows)
	longest := 0
	for _, server := range drawn {
		longest = max(longest, server.Count.Write)
	}
	rows := b.rows(ranked, drawn, func(server *tally.Server) Row { return b.deletesRow(server, longest) })
	c := &Chart{
		Form:     Bars,
		Title:    b.deletesTitle(group.Count),
		Subtitle: b.T("chart.deletes.subtitle"),
		Legend: usedKeys(rows, []Key{
			{permanent, b.T("deletes.permanent")}, {trash, b.T("deletes.trash")},
			{unspecified, b.unspecifiedLabel(group.Count)},
			{otherWrite, b.T("chart.deletes.rest")}, {unknown, b.T("unknown")},
		}),
		Rows:  rows,
		Table: b.deletesTable(group),
	}
	c.Notes = b.laterDeletes(drawn)
	lists := currentLists(group.Servers)
	for i, server := range group.Servers {
		// Only the servers that are drawn get entries, which keeps the figures' page light.
		if slices.Contains(drawn, server) {
			for j, ending := range []string{"deletes.permanent", "deletes.trash", "deletes.unspecified", "destructive"} {
				c.explain(&c.Table.Rows[i].Cells[j], server.ID+"."+ending)
			}
		} else if len(group.Servers) > maxTableRows {
			continue // It is only in the CSV.
		}
		if list := withDestructiveHint(server); list != server.List {
			c.Figures = append(c.Figures, figureOn(server, list, "destructive"))
			if list.Inferred { // its star in the table needs the note
				lists = append(lists, list)
			}
		}
	}
	return b.finish(c, lists)
}

// laterDeletes says what later lists tell of deleting, since the bars are of the counted lists alone.
func (b Builder) laterDeletes(servers []*tally.Server) []string {
	const maxNotes = 3
	var notes []string
	for _, server := range servers {
		if later := server.LaterDeletes(); len(later) > 0 {
			kinds := b.Series(b.deletionCounts(tally.Deletions(later)))
			name, date := visible.String(server.Name), server.Newest().Checked
			notes = append(notes, b.T("chart.deletes.later", "name", name, "date", date, "kinds", kinds))
		}
	}
	if len(notes) > maxNotes {
		return []string{b.T("chart.deletes.later_many", "n", len(notes))}
	}
	return notes
}

func (b Builder) deletionCounts(deletions []*tally.Deletion) []string {
	return mapped(deletions, func(d *tally.Deletion) string { return b.T("count."+string(d.Kind), "n", len(d.Tools)) })
}

// unspecifiedLabel names what the measure "deletes.unspecified" holds of these tools.
func (b Builder) unspecifiedLabel(c tally.Counts) string {
	switch {
	case c.DeletesOf(classify.Unchecked) == 0:
		return b.T("deletes.unspecified")
	case c.DeletesOf(inventory.Unspecified) == 0:
		return b.T("deletes.unchecked")
	}
	return b.T("deletes.unspecified_or_unchecked")
}

// mostDeletesFirst puts a server whose unnamed writes may delete above one that is known to delete as little.
func mostDeletesFirst(a, b *tally.Server) int {
	x, y := &a.Count, &b.Count
	return cmp.Or(y.Deletes()-x.Deletes(), y.UnlistedWrite-x.UnlistedWrite, y.Write-x.Write)
}

func (b Builder) deletesTitle(sum tally.Counts) string {
	switch {
	case !sum.DeletesKnown():
		return b.T("chart.deletes.unknown_title")
	case sum.Write == 0:
		return b.T("chart.deletes.no_writes")
	case sum.NamedWrites() == 1 && sum.Deletes() == 1:
		return b.T("chart.deletes.sole_deletes")
	case sum.NamedWrites() == 1:
		return b.T("chart.deletes.sole_other")
	}
	return b.T("chart.deletes.title", "n", sum.Deletes(), "writes", sum.NamedWrites())
}

// withDestructiveHint is the current list or, if that lacks the hint, the latest one that has it.
func withDestructiveHint(server *tally.Server) *tally.List {
	for _, list := range slices.Backward(append(slices.Clone(server.Lists), server.List)) {
		if list.Count.Of("destructive").Known {
			return list
		}
	}
	return server.List
}

// figureOn is the name of a server's figure on the day of a snapshot.
func figureOn(server *tally.Server, list *tally.List, ending string) string {
	return server.ID + ".on." + list.Checked.String() + "." + ending
}

// segment is the writes of one kind.
type segment struct {
	tone       Tone
	count      int
	kind, href string
}

// stack draws a server's writes as one bar.
func (b Builder) stack(server *tally.Server, longest int, segments ...segment) []Mark {
	var marks []Mark
	name, start := b.inSentence(subjectOf(server)), 0
	for _, s := range segments {
		if s.count > 0 {
			marks = append(marks, Mark{
				Tone: s.tone, X: position(start, longest), Width: position(s.count, longest), Href: s.href,
				Tip: b.T("chart.deletes.tip", "name", name, "kind", s.kind, "part", s.count, "n", server.Count.Write),
			})
		}
		start += s.count
	}
	return marks
}

// deleteSegments are a server's named tools that delete.
func (b Builder) deleteSegments(server *tally.Server) []segment {
	of := func(kind inventory.Deletes, count int, label string) segment {
		return segment{Tone(kind), count, label, address.Filter{Server: server.ID, Deletes: string(kind)}.Href()}
	}
	c := server.Count
	return []segment{
		of(inventory.Permanent, c.Of("deletes.permanent").N, b.T("deletes.permanent")),
		of(inventory.Trash, c.Of("deletes.trash").N, b.T("deletes.trash")),
		of(inventory.Unspecified, c.Of("deletes.unspecified").N, b.unspecifiedLabel(c)),
	}
}

func (b Builder) deletesRow(server *tally.Server, longest int) Row {
	c := server.Count
	parts := b.deletionCounts(server.Deletions())
	switch {
	case !c.DeletesKnown() && server.Deletion != "":
		parts = []string{b.T("deletes." + string(server.Deletion)), b.T("chart.deletes.number_unknown")}
	case !c.DeletesKnown(), server.Incomplete && c.Deletes() == 0:
		parts = []string{b.T("unknown")}
	case c.UnlistedWrite > 0:
		parts = append(parts, b.T("chart.deletes.unknown", "n", c.UnlistedWrite))
	case c.Deletes() == 0:
		parts = []string{b.T("deletes.none")}
	}
	segments := append(b.deleteSegments(server),
		segment{otherWrite, c.NamedWrites() - c.Deletes(), b.T("chart.deletes.rest"), linksOf(server).write},
		segment{unknown, c.UnlistedWrite, b.T("chart.squares.unlisted"), address.Unlisted(server.ID, inventory.Write)})
	return Row{
		Subject: subjectOf(server), Note: b.T("chart.deletes.total", "value", b.Series(parts), "n", c.Write),
		Marks: b.stack(server, longest, segments...),
	}
}

func (b Builder) deletesTable(group tally.Group) Table {
	rows := mapped(group.Servers, func(server *tally.Server) TableRow { return b.deletesTableRow(server, group.Count) })
	columns := []string{
		b.T("column.server"), b.T("deletes.permanent"), b.T("deletes.trash"), b.unspecifiedLabel(group.Count),
		b.T("column.destructive"), b.T("column.write"),
	}
	return Table{Columns: columns, Rows: rows, csv: &Table{Columns: b.deletesCSVColumns(), Rows: rows}}
}

// deletesCSVColumns must be clear without the chart, and must not change with the data.
func (b Builder) deletesCSVColumns() []string {
	keys := []string{
		"column.server", "figure.measure.deletes_permanent", "figure.measure.deletes_trash", "chart.deletes.no_way_back",
		"figure.measure.destructive", "figure.measure.write", "figure.measure.unlisted_write",
		"column.date", "inferred.mark",
		// The hint may come from a snapshot, which has a total, a date and an origin of its own.
		"chart.deletes.hinted_writes", "chart.deletes.hinted_date", "chart.deletes.hinted_inferred",
		"figure.measure.destructive_declared", "chart.deletes.assumed", "chart.deletes.quoted",
		"figure.measure.deletes_unchecked",
	}
	return mapped(keys, func(key string) string { return b.Capitalize(b.T(key)) })
}

func (b Builder) deletesTableRow(server *tally.Server, sum tally.Counts) TableRow {
	c, hinted := server.Count, withDestructiveHint(server)
	unchecked := c.DeletesOf(classify.Unchecked)
	lacksNames := c.UnlistedWrite > 0 || server.Incomplete
	var cells []Cell
	for _, kind := range b.deleteSegments(server) {
		mayBeMore := lacksNames || unchecked > 0 && kind.tone != unspecified
		cell := b.deletesCell(kind.count, mayBeMore, kind.href)
		// the heading names both kinds
		if kind.tone == unspecified && unchecked > 0 && sum.DeletesOf(inventory.Unspecified) > 0 {
			cell.Text += " (" + b.T("count.unchecked", "n", unchecked) + ")"
		}
		cells = append(cells, cell)
	}
	cells = append(cells, b.destructiveCell(server, hinted), b.countCell(c.Write, linksOf(server).write))
	csvValues := slices.Concat(
		[]string{strconv.Itoa(c.UnlistedWrite)}, origin(server.List),
		[]string{strconv.Itoa(hinted.Count.Write)}, origin(hinted),
	)
	declared, assumed, quoted := hinted.DestructiveOrigins()
	for _, n := range []int{declared, assumed, quoted} {
		amount := inventory.Amount{N: n, Known: hinted.Count.Of("destructive").Known}
		csvValues = append(csvValues, b.amountCell(amount, "").Value)
	}
	csvValues = append(csvValues, b.deletesCell(unchecked, lacksNames, "").Value)
	return TableRow{Subject: subjectOf(server), Cells: cells, csvValues: csvValues}
}

// deletesCell allows for missing names and unchecked deletes, which may be of any kind:
// the count is then a minimum, and zero says nothing.
func (b Builder) deletesCell(n int, mayBeMore bool, href string) Cell {
	cell := b.amountCell(inventory.Amount{N: n, Known: n > 0 || !mayBeMore}, href)
	if n == 0 {
		cell.Href = "" // there is no tool to lead to
	} else if mayBeMore {
		cell.Text, cell.Value = "≥\u00a0"+cell.Text, "≥ "+cell.Value
	}
	return cell
}

// destructiveCell says how many of a list's writes are destructive, and how we know.
func (b Builder) destructiveCell(server *tally.Server, list *tally.List) Cell {
	if !list.Count.Of("destructive").Known {
		recorded := list.Select(func(tool *classify.Tool) bool { return tool.Hints.Destructive.Known() })
		if len(recorded) > 0 || list.Unlisted.Destructive.Known && list.Unlisted.Write > 0 {
			return Cell{Text: b.T("hint.partly_recorded")}
		}
		return Cell{Text: b.T("hint.unrecorded")}
	}
	cell := b.amountCell(list.Count.Of("destructive"), address.Filter{Server: server.ID, Hint: "destructive"}.Href())
	var parts []string
	add := func(label string, n int) {
		if n > 0 {
			parts = append(parts, b.T(label, "n", n))
		}
	}
	declared, assumed, quoted := list.DestructiveOrigins()
	add("count.declared", declared)
	add("count.assumed", assumed)
	add("count.quoted", quoted)
	if len(parts) == 1 {
		cell.Text = parts[0]
	} else if len(parts) > 1 {
		cell.Text += " (" + b.Series(parts) + ")"
	}
	if list != server.List { // the explorer knows no snapshots
		cell.Href = address.Figure(figureOn(server, list, "destructive"))
		star := Subject{Inferred: list.Inferred && !server.Inferred}.marks()
		cell.Text = b.T("chart.dated", "value", cell.Text+star, "date", b.Day(list.Checked))
	}
	return cell
}
