package chart

import (
	"cmp"
	"slices"
	"strconv"

	"toolcount/cmd/internal/address"
	"toolcount/cmd/internal/inventory"
	"toolcount/cmd/internal/tally"
)

// deletes shows, within each server's writes, the tools that delete and those marked destructive.
func (b Builder) deletes(report *tally.Report) *Chart {
	counted := report.Counted
	ranked := rankIfMany(counted.Servers, mostDeletesFirst)
	drawn := ends(ranked, maxRows)
	longest := 0
	for _, server := range drawn {
		longest = max(longest, server.Count.Write, withDestructiveHint(server).Count.Write)
	}
	deleting := b.rows(ranked, drawn, func(server *tally.Server) Row { return b.deletesRow(server, longest) })
	destructive := b.rows(ranked, drawn, func(server *tally.Server) Row { return b.destructiveRow(server, longest) })
	c := &Chart{
		Form:     Bars,
		Title:    b.deletesTitle(counted.Count),
		Subtitle: b.T("chart.deletes.subtitle"),
		Legend: []Key{
			{permanent, b.T("deletes.permanent")}, {trash, b.T("deletes.trash")}, {unspecified, b.T("deletes.unspecified")},
			{neutral, b.T("column.destructive")}, {otherWrite, b.T("chart.deletes.rest")}, {unknown, b.T("unknown")},
		},
		Panels: []Panel{panel(Bars, &Scale{}, deleting), panel(Bars, &Scale{}, destructive)},
		Table:  b.deletesTable(counted.Servers),
	}
	for i, server := range counted.Servers {
		// Only the servers that are drawn get entries, which keeps the figures' page light.
		if slices.Contains(drawn, server) {
			for j, ending := range []string{"deletes.permanent", "deletes.trash", "deletes.unspecified", "destructive"} {
				c.explain(&c.Table.Rows[i].Cells[j], server.ID+"."+ending)
			}
		}
		if state := withDestructiveHint(server); state != server.State {
			c.Figures = append(c.Figures, figureOn(server, state, "destructive"), figureOn(server, state, "write"))
		}
	}
	c.Panels[0].Heading, c.Panels[1].Heading = b.T("chart.deletes.deleting"), b.T("chart.deletes.destructive")
	return b.finish(c, append(currentStates(counted.Servers), mapped(counted.Servers, withDestructiveHint)...))
}

// mostDeletesFirst puts a server whose unnamed writes may delete above one that is known to delete as little.
func mostDeletesFirst(a, b *tally.Server) int {
	return cmp.Or(b.Count.Deletes()-a.Count.Deletes(), b.Count.UnlistedWrite-a.Count.UnlistedWrite, b.Count.Write-a.Count.Write)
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

// withDestructiveHint is the current state or, if that lacks the hint, the latest one that has it.
func withDestructiveHint(server *tally.Server) *tally.State {
	for _, state := range slices.Backward(append(slices.Clone(server.States), server.State)) {
		if state.Count.Destructive().Known {
			return state
		}
	}
	return server.State
}

// figureOn is the name of a server's figure on the day of a snapshot.
func figureOn(server *tally.Server, state *tally.State, ending string) string {
	return server.ID + ".on." + state.Checked.String() + "." + ending
}

// hintLinks lead to a state's destructive tools and to all its writes. The explorer knows no snapshots.
func hintLinks(server *tally.Server, state *tally.State) (destructive, writes string) {
	if state == server.State {
		return address.Filter{Server: server.ID, Hint: "destructive"}.Href(), linksOf(server).write
	}
	return address.Figure(figureOn(server, state, "destructive")), address.Figure(figureOn(server, state, "write"))
}

// segment is the writes of one kind.
type segment struct {
	tone       Tone
	count      int
	kind, href string
}

// stack draws a state's writes as one bar.
func (b Builder) stack(server *tally.Server, state *tally.State, longest int, segments ...segment) []Mark {
	var marks []Mark
	name, start := b.inSentence(Subject{Name: server.Name, Inferred: state.Inferred}), 0
	for _, s := range segments {
		if s.count > 0 {
			tip := b.T("chart.deletes.tip", "name", name, "kind", s.kind, "part", s.count, "n", state.Count.Write)
			marks = append(marks, Mark{
				Tone: s.tone, X: position(start, longest), Width: position(s.count, longest),
				Tip: b.dated(tip, state, server), Href: s.href,
			})
		}
		start += s.count
	}
	return marks
}

// deleteSegments are a server's named tools that delete.
func (b Builder) deleteSegments(server *tally.Server) []segment {
	of := func(kind inventory.Deletes, count int) segment {
		return segment{Tone(kind), count, b.T("deletes." + string(kind)), address.Filter{Server: server.ID, Deletes: string(kind)}.Href()}
	}
	c := server.Count
	return []segment{of(inventory.Permanent, c.Permanent()), of(inventory.Trash, c.Trash()), of(inventory.Unspecified, c.Unspecified())}
}

func (b Builder) deletesRow(server *tally.Server, longest int) Row {
	c, kinds := server.Count, b.deleteSegments(server)
	var parts []string
	for _, kind := range kinds {
		if kind.count > 0 {
			parts = append(parts, b.T("count."+string(kind.tone), "n", kind.count))
		}
	}
	switch {
	case !c.DeletesKnown() && server.Deletion != "":
		parts = []string{b.T("deletes." + string(server.Deletion)), b.T("chart.deletes.number_unknown")}
	case !c.DeletesKnown():
		parts = []string{b.T("unknown")}
	case c.UnlistedWrite > 0:
		parts = append(parts, b.T("chart.deletes.unknown", "n", c.UnlistedWrite))
	case c.Deletes() == 0:
		parts = []string{b.T("deletes.none")}
	}
	segments := append(slices.Clone(kinds),
		segment{otherWrite, c.NamedWrites() - c.Deletes(), b.T("chart.deletes.rest"), linksOf(server).write},
		segment{unknown, c.UnlistedWrite, b.T("chart.squares.unlisted"), address.Unlisted(server.ID, inventory.Write)})
	return Row{
		Subject: subjectOf(server), Note: b.T("chart.deletes.total", "value", b.Series(parts), "n", c.Write),
		Marks: b.stack(server, server.State, longest, segments...),
	}
}

func (b Builder) destructiveRow(server *tally.Server, longest int) Row {
	state := withDestructiveHint(server)
	c := state.Count
	toDestructive, toWrites := hintLinks(server, state)
	row := Row{Subject: subjectOf(server)}
	if !c.Destructive().Known {
		row.Note = b.T("chart.deletes.total", "value", b.T("hint.unrecorded"), "n", c.Write)
		row.Marks = b.stack(server, state, longest, segment{unknown, c.Write, b.T("hint.unrecorded"), toWrites})
		return row
	}
	row.Subject.Inferred = state.Inferred
	row.Note = b.dated(b.T("chart.deletes.of", "n", c.Destructive().N, "writes", c.Write), state, server)
	row.Marks = b.stack(server, state, longest,
		segment{neutral, c.Destructive().N, b.T("column.destructive"), toDestructive},
		segment{otherWrite, c.Write - c.Destructive().N, b.T("chart.deletes.rest"), toWrites})
	return row
}

// dated adds the day to a text that comes from a snapshot.
func (b Builder) dated(text string, state *tally.State, server *tally.Server) string {
	if state == server.State {
		return text
	}
	return b.T("chart.dated", "value", text, "date", b.Day(state.Checked))
}

func (b Builder) deletesTable(servers []*tally.Server) Table {
	destructive, write := b.T("column.destructive"), b.T("column.write")
	table := Table{
		Columns:    []string{b.T("column.server"), b.T("deletes.permanent"), b.T("deletes.trash"), b.T("deletes.unspecified"), destructive, write},
		csvColumns: append([]string{write + ": " + b.T("column.unlisted")}, b.originColumns()...),
	}
	// The hint may come from a snapshot, which has a total, a date and an origin of its own.
	for _, column := range append([]string{write}, b.originColumns()...) {
		table.csvColumns = append(table.csvColumns, destructive+": "+column)
	}
	for _, server := range servers {
		table.Rows = append(table.Rows, b.deletesTableRow(server))
	}
	return table
}

func (b Builder) deletesTableRow(server *tally.Server) TableRow {
	c, hinted := server.Count, withDestructiveHint(server)
	var cells []Cell
	for _, kind := range b.deleteSegments(server) {
		// A write without a name may delete too: the count is then a minimum, and zero says nothing.
		cell := b.amountCell(inventory.Amount{N: kind.count, Known: kind.count > 0 || c.UnlistedWrite == 0}, kind.href)
		if kind.count == 0 {
			cell.Href = "" // there is no tool to lead to
		} else if c.UnlistedWrite > 0 {
			cell.Text = "≥\u00a0" + cell.Text
		}
		cells = append(cells, cell)
	}
	toDestructive, _ := hintLinks(server, hinted)
	destructive := b.amountCell(hinted.Count.Destructive(), toDestructive)
	destructive.Text = b.dated(star(destructive.Text, hinted.Inferred && !server.Inferred), hinted, server)
	return TableRow{
		subjectOf(server), append(cells, destructive, b.countCell(c.Write, linksOf(server).write)),
		slices.Concat([]string{strconv.Itoa(c.UnlistedWrite)}, origin(server.State), []string{strconv.Itoa(hinted.Count.Write)}, origin(hinted)),
	}
}
