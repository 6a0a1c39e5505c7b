package chart

import (
	"errors"
	"slices"
	"strconv"

	"toolcount/cmd/internal/address"
	"toolcount/cmd/internal/civil"
	"toolcount/cmd/internal/inventory"
	"toolcount/cmd/internal/tally"
)

// History is the id of the chart that the Changes page has too.
const History = "history"

// moved returns the servers whose number of tools has not always been the same.
func moved(group tally.Group) []*tally.Server {
	return slices.DeleteFunc(slices.Clone(group.Servers), func(server *tally.Server) bool {
		differs := func(list *tally.List) bool { return list.Count.Tools != server.Seen[0].Count.Tools }
		return !slices.ContainsFunc(server.Seen, differs)
	})
}

func needMovement(group tally.Group) error {
	if len(moved(group)) == 0 {
		return errors.New("the number of tools has not changed on any of the chart's servers; " +
			"import a later list, or begin the paragraph with a {{when …}}")
	}
	return nil
}

// movement is the history without its level lines.
func (b Builder) movement(group tally.Group) *Chart {
	servers := moved(group)
	c := b.History(servers)
	if omitted := len(group.Servers) - len(servers); omitted > 0 {
		c.Notes = append(c.Notes, b.T("chart.history.unmoved", "n", omitted))
	}
	return c
}

// History shows how many tools each server had on each known day. It needs a server with a snapshot.
func (b Builder) History(servers []*tally.Server) *Chart {
	var lists []*tally.List
	table := Table{
		Columns:    append([]string{b.T("column.server"), b.T("column.date")}, b.countColumns()...),
		csvColumns: []string{b.T("inferred.mark")},
	}
	for _, server := range servers {
		lists = append(lists, server.Seen...)
		for _, list := range server.Seen {
			day := Cell{Text: b.Format(list.Checked), Value: list.Checked.String()}
			cells := append([]Cell{day}, b.countCells(list.Count, accessLinks{})...)
			subject := Subject{Name: server.Name}.markedLike(list)
			table.Rows = append(table.Rows, TableRow{
				Subject: subject, Cells: cells, csvValues: []string{strconv.FormatBool(list.Inferred)},
			})
		}
	}
	ranked := rankIfMany(servers, func(a, b *tally.Server) int { return b.Growth() - a.Growth() })
	drawn := ends(ranked, maxRows)
	axes := newAxes(drawn)
	rows := b.rows(ranked, drawn, func(server *tally.Server) Row { return b.line(server, axes) })
	return b.thinLines(b.finish(&Chart{
		ID: History, Form: Timeline,
		Title:    b.historyTitle(servers),
		Subtitle: b.T("chart.history.subtitle"),
		Rows:     rows,
		Scale:    Scale{Ticks: b.dateTicks(axes)},
		Table:    b.shortened(table, servers),
	}, lists))
}

func (b Builder) historyTitle(servers []*tally.Server) string {
	before, after := tally.Span(servers)
	if before == after {
		return b.T("chart.history.level_title", "n", after)
	}
	if len(servers) > 1 {
		return b.T("chart.history.title", "first", before, "n", after)
	}
	name := b.inSentence(Subject{Name: servers[0].Name})
	return b.T("chart.history.sole_title", "name", name, "first", before, "n", after)
}

// dateTicks mark the first and the last day, and two between them if there are enough days.
func (b Builder) dateTicks(a axes) []Tick {
	days, intervals := a.last.DaysSince(a.first), 3
	if days < intervals {
		intervals = 1
	}
	var ticks []Tick
	for i := range intervals + 1 {
		day := a.first.AddDays(days * i / intervals)
		tick := Tick{X: a.x(day), Label: b.Day(day), IsMinor: i%intervals != 0}
		if a.first.Year != a.last.Year {
			tick.Label = b.Format(day)
		}
		ticks = append(ticks, tick)
	}
	return ticks
}

func (b Builder) line(server *tally.Server, axes axes) Row {
	row := Row{
		Subject: Subject{Name: server.Name, Href: address.History(server.ID)},
		Note:    b.Signed(server.Growth()),
		Marks:   make([]Mark, len(server.Seen)),
	}
	fewest, _ := sizeRange(server)
	for i, list := range server.Seen {
		subject := Subject{Name: server.Name}.markedLike(list)
		row.Marks[i] = Mark{
			Tone: neutral, X: axes.x(list.Checked), Y: axes.y(list.Count.Tools - fewest), Href: row.Subject.Href,
			Label: b.Format(list.Count.Tools) + subject.marks(),
			Tip:   b.T("chart.dated", "value", b.tip(inventory.Read, subject, list.Count), "date", list.Checked),
		}
		if i > 0 {
			row.Marks[i].From = &row.Marks[i-1]
		}
	}
	return row
}

// axes are shared by the rows, so that equal slopes mean equal growth.
type axes struct {
	first, last civil.Date
	rise        int // the widest range of tool counts in any row
}

func newAxes(servers []*tally.Server) axes {
	var a axes
	for _, server := range servers {
		a.first = civil.Earlier(a.first, server.Seen[0].Checked)
		a.last = civil.Later(a.last, server.Seen[len(server.Seen)-1].Checked)
		fewest, most := sizeRange(server)
		a.rise = max(a.rise, most-fewest)
	}
	return a
}

func sizeRange(server *tally.Server) (fewest, most int) {
	fewest = server.Seen[0].Count.Tools
	for _, list := range server.Seen {
		fewest, most = min(fewest, list.Count.Tools), max(most, list.Count.Tools)
	}
	return fewest, most
}

// x and y leave a margin for the points' labels.
func (a axes) x(day civil.Date) Position {
	return 6 + 0.88*position(day.DaysSince(a.first), a.last.DaysSince(a.first))
}

func (a axes) y(aboveFewest int) Position { return 82 - 0.48*position(aboveFewest, a.rise) }

// Limits for a history of many lists. Its CSV has them all.
const (
	maxPoints        = 144
	maxPointsPerLine = 12
	maxHistoryRows   = 200
)

// thinLines leaves each line of a history its first and its last point, and some evenly between them.
func (b Builder) thinLines(c *Chart) *Chart {
	rows := c.Rows
	limit := max(2, min(maxPointsPerLine, maxPoints/len(rows)))
	thinned := false
	for i, row := range rows {
		if len(row.Marks) <= limit {
			continue
		}
		kept := make([]Mark, limit)
		for j := range kept {
			kept[j] = row.Marks[j*(len(row.Marks)-1)/(limit-1)]
			if j > 0 {
				kept[j].From = &kept[j-1]
			}
		}
		rows[i].Marks = kept
		thinned = true
	}
	if thinned {
		c.Notes = append(c.Notes, b.T("chart.history.thinned", "n", limit))
	}
	return c
}

// shortened leaves a long history's table the first and the last list of each server, as far as they fit.
func (b Builder) shortened(table Table, servers []*tally.Server) Table {
	all := table.Rows
	if len(all) <= maxHistoryRows {
		return table
	}
	var kept []TableRow
	first := 0
	for _, server := range servers {
		last := first + len(server.Seen) - 1
		kept = append(kept, all[first], all[last])
		first = last + 1
	}
	kept = kept[:min(len(kept), maxHistoryRows)]
	note := b.T("chart.history.short_table", "rows", len(kept), "n", len(all))
	return Table{Columns: table.Columns, Rows: kept, Note: note, csv: &table}
}
