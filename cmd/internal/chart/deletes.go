package chart

import (
	"slices"

	"toolcount/cmd/internal/address"
	"toolcount/cmd/internal/inventory"
	"toolcount/cmd/internal/tally"
)

// deletes shows, within each server's writes, the tools that delete and those marked destructive.
func (m Maker) deletes(counted tally.Group) *Chart {
	drawn := firstRows(counted.Servers)
	longest, shown := 0, currentStates(counted.Servers)
	for _, server := range drawn {
		hinted := withDestructiveHint(server)
		longest, shown = max(longest, server.Count.Write, hinted.Count.Write), append(shown, hinted)
	}
	var deleting, destructive []Row
	for _, server := range drawn {
		deleting, destructive = append(deleting, m.deletesRow(server, longest)), append(destructive, m.destructiveRow(server, longest))
	}
	c := &Chart{
		Form:     Bars,
		Title:    m.T("chart.deletes.unknown_title"),
		Subtitle: m.T("chart.deletes.subtitle"),
		Legend: []Key{
			{permanent, m.T("deletes.permanent")}, {trash, m.T("deletes.trash")}, {unspecified, m.T("deletes.unspecified")},
			{otherWrite, m.T("chart.deletes.rest")}, {unknown, m.T("unknown")},
		},
		Panels: []Panel{panel(Bars, &Scale{}, deleting), panel(Bars, &Scale{}, destructive)},
		Table:  m.deletesTable(counted.Servers),
	}
	if sum := counted.Count; sum.DeletesKnown() {
		c.Title = m.T("chart.deletes.title", "n", sum.Deletes(), "writes", sum.NamedWrites())
	}
	c.Panels[0].Heading, c.Panels[1].Heading = m.T("chart.deletes.deleting"), m.T("chart.deletes.destructive")
	return m.credit(c, shown, len(counted.Servers)-len(drawn))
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

type stretch struct {
	tone  Tone
	count int
}

func stack(longest int, stretches ...stretch) []Mark {
	var marks []Mark
	start := 0
	for _, s := range stretches {
		if s.count > 0 {
			marks = append(marks, Mark{Tone: s.tone, X: position(start, longest), Width: position(s.count, longest)})
		}
		start += s.count
	}
	return marks
}

func (m Maker) deletesRow(server *tally.Server, longest int) Row {
	c := server.Count
	kinds := []stretch{{permanent, c.Permanent}, {trash, c.Trash}, {unspecified, c.Unspecified}}
	var parts []string
	for _, kind := range kinds {
		if kind.count > 0 {
			parts = append(parts, m.T("count."+string(kind.tone), "n", kind.count))
		}
	}
	switch {
	case !c.DeletesKnown() && server.Deletion != "":
		parts = []string{m.T("deletes." + string(server.Deletion)), m.T("chart.deletes.number_unknown")}
	case !c.DeletesKnown():
		parts = []string{m.T("unknown")}
	case c.Deletes() == 0:
		parts = []string{m.T("deletes.none")}
	}
	rest := []stretch{{otherWrite, c.NamedWrites() - c.Deletes()}, {unknown, c.UnlistedWrite}}
	return Row{Subject: subjectOf(server), Note: m.Series(parts), Marks: stack(longest, slices.Concat(kinds, rest)...)}
}

func (m Maker) destructiveRow(server *tally.Server, longest int) Row {
	state := withDestructiveHint(server)
	c := state.Count
	row := Row{Subject: subjectOf(server), Note: m.T("hint.unrecorded"), Marks: stack(longest, stretch{unknown, c.Write})}
	if c.Destructive.Known {
		row.Subject.Inferred = state.Inferred
		row.Note = m.dated(m.T("chart.deletes.of", "n", c.Destructive.N, "writes", c.Write), state, server)
		row.Marks = stack(longest, stretch{neutral, c.Destructive.N}, stretch{otherWrite, c.Write - c.Destructive.N})
	}
	return row
}

// dated adds the day to a text that comes from a snapshot.
func (m Maker) dated(text string, state *tally.State, server *tally.Server) string {
	if state == server.State {
		return text
	}
	return m.T("chart.dated", "value", text, "date", m.Day(state.Checked))
}

func (m Maker) deletesTable(servers []*tally.Server) Table {
	table := Table{Columns: []string{
		m.T("column.server"), m.T("deletes.permanent"), m.T("deletes.trash"), m.T("deletes.unspecified"), m.T("column.destructive"),
	}}
	for _, server := range servers {
		c := server.Count
		deleting := func(n int, kind inventory.Deletes) Cell {
			return m.amountCell(inventory.Amount{N: n, Known: c.DeletesKnown()}, address.Filter{Server: server.ID, Deletes: string(kind)}.Href())
		}
		state := withDestructiveHint(server)
		destructive := m.amountCell(state.Count.Destructive, address.Filter{Server: server.ID, Hint: "destructive"}.Href())
		if state != server.State {
			text := m.dated(destructive.Text, state, server)
			destructive = Cell{Text: text, Value: text, Href: address.History(server.ID)}
		}
		table.Rows = append(table.Rows, TableRow{subjectOf(server), []Cell{
			deleting(c.Permanent, inventory.Permanent), deleting(c.Trash, inventory.Trash),
			deleting(c.Unspecified, inventory.Unspecified), destructive,
		}})
	}
	return table
}
