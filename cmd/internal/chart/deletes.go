package chart

import (
	"slices"

	"toolcount/cmd/internal/address"
	"toolcount/cmd/internal/inventory"
	"toolcount/cmd/internal/tally"
)

// deletes shows, within each server's writes, the tools that delete and those marked destructive.
func (b Builder) deletes(report *tally.Report) *Chart {
	counted := report.Counted
	drawn := drawnServers(counted.Servers)
	longest, shown := 0, currentStates(counted.Servers)
	for _, server := range drawn {
		hinted := withDestructiveHint(server)
		longest, shown = max(longest, server.Count.Write, hinted.Count.Write), append(shown, hinted)
	}
	var deleting, destructive []Row
	for _, server := range drawn {
		deleting, destructive = append(deleting, b.deletesRow(server, longest)), append(destructive, b.destructiveRow(server, longest))
	}
	c := &Chart{
		Form:     Bars,
		Title:    b.T("chart.deletes.unknown_title"),
		Subtitle: b.T("chart.deletes.subtitle"),
		Legend: []Key{
			{permanent, b.T("deletes.permanent")}, {trash, b.T("deletes.trash")}, {unspecified, b.T("deletes.unspecified")},
			{otherWrite, b.T("chart.deletes.rest")}, {unknown, b.T("unknown")},
		},
		Panels: []Panel{panel(Bars, &Scale{}, deleting), panel(Bars, &Scale{}, destructive)},
		Table:  b.deletesTable(counted.Servers),
	}
	if sum := counted.Count; sum.DeletesKnown() {
		c.Title = b.T("chart.deletes.title", "n", sum.Deletes(), "writes", sum.NamedWrites())
	}
	c.Panels[0].Heading, c.Panels[1].Heading = b.T("chart.deletes.deleting"), b.T("chart.deletes.destructive")
	return b.addFooter(c, shown, len(counted.Servers)-len(drawn))
}

// withDestructiveHint is the current state or, if that lacks the hint, the latest one that has it.
func withDestructiveHint(server *tally.Server) *tally.State {
	for _, state := range slices.Backward(append(slices.Clone(server.States), server.State)) {
		if state.Count.Destructive.Known {
			return state
		}
	}
	return server.State
}

type segment struct {
	tone  Tone
	count int
}

func stack(longest int, segments ...segment) []Mark {
	var marks []Mark
	start := 0
	for _, s := range segments {
		if s.count > 0 {
			marks = append(marks, Mark{Tone: s.tone, X: position(start, longest), Width: position(s.count, longest)})
		}
		start += s.count
	}
	return marks
}

func (b Builder) deletesRow(server *tally.Server, longest int) Row {
	c := server.Count
	kinds := []segment{{permanent, c.Permanent}, {trash, c.Trash}, {unspecified, c.Unspecified}}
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
	case c.Deletes() == 0:
		parts = []string{b.T("deletes.none")}
	}
	rest := []segment{{otherWrite, c.NamedWrites() - c.Deletes()}, {unknown, c.UnlistedWrite}}
	return Row{Subject: subjectOf(server), Note: b.Series(parts), Marks: stack(longest, slices.Concat(kinds, rest)...)}
}

func (b Builder) destructiveRow(server *tally.Server, longest int) Row {
	state := withDestructiveHint(server)
	c := state.Count
	row := Row{Subject: subjectOf(server), Note: b.T("hint.unrecorded"), Marks: stack(longest, segment{unknown, c.Write})}
	if c.Destructive.Known {
		row.Subject.Inferred = state.Inferred
		row.Note = b.dated(b.T("chart.deletes.of", "n", c.Destructive.N, "writes", c.Write), state, server)
		row.Marks = stack(longest, segment{neutral, c.Destructive.N}, segment{otherWrite, c.Write - c.Destructive.N})
	}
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
	table := Table{Columns: []string{
		b.T("column.server"), b.T("deletes.permanent"), b.T("deletes.trash"), b.T("deletes.unspecified"), b.T("column.destructive"),
	}}
	for _, server := range servers {
		c := server.Count
		deleting := func(n int, kind inventory.Deletes) Cell {
			return b.amountCell(inventory.Amount{N: n, Known: c.DeletesKnown()}, address.Filter{Server: server.ID, Deletes: string(kind)}.Href())
		}
		state := withDestructiveHint(server)
		destructive := b.amountCell(state.Count.Destructive, address.Filter{Server: server.ID, Hint: "destructive"}.Href())
		if state != server.State {
			text := b.dated(destructive.Text, state, server)
			destructive = Cell{Text: text, Value: text, Href: address.History(server.ID)}
		}
		table.Rows = append(table.Rows, TableRow{subjectOf(server), []Cell{
			deleting(c.Permanent, inventory.Permanent), deleting(c.Trash, inventory.Trash),
			deleting(c.Unspecified, inventory.Unspecified), destructive,
		}})
	}
	return table
}
