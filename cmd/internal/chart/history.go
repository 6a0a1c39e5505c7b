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

// Limits for the lines of a history of many lists.
const (
	maxPoints        = 144
	maxPointsPerLine = 12
)

func isIncomplete(list *tally.List) bool { return list.Incomplete }

// whole returns the lists that were seen, less those whose count is only a minimum.
func whole(server *tally.Server) []*tally.List {
	return slices.DeleteFunc(slices.Clone(server.Seen), isIncomplete)
}

// daily returns the last whole list of each day, since a day has one place on a line.
func daily(server *tally.Server) []*tally.List {
	var lists []*tally.List
	all := whole(server)
	for i, list := range all {
		if i+1 == len(all) || all[i+1].Checked != list.Checked {
			lists = append(lists, list)
		}
	}
	return lists
}

// span adds up the servers' tools on their first days and on their last.
func span(servers ...*tally.Server) (first, last int) {
	for _, server := range servers {
		lists := daily(server)
		first += lists[0].Count.Tools
		last += lists[len(lists)-1].Count.Tools
	}
	return first, last
}

func growth(server *tally.Server) int {
	first, last := span(server)
	return last - first
}

// sizeRange returns zeros for a server of which no whole list was seen.
func sizeRange(server *tally.Server) (fewest, most int) {
	sizes := mapped(daily(server), func(list *tally.List) int { return list.Count.Tools })
	if len(sizes) == 0 {
		return 0, 0
	}
	return slices.Min(sizes), slices.Max(sizes)
}

// movement is the history without its level lines.
func (b Builder) movement(group tally.Group, _ string) (*Chart, error) {
	servers := slices.DeleteFunc(slices.Clone(group.Servers), func(server *tally.Server) bool {
		fewest, most := sizeRange(server)
		return fewest == most
	})
	if len(servers) == 0 {
		return nil, errors.New("the number of tools has not changed from one day to another on any of the chart's " +
			"servers; import a later list, or begin the paragraph with a {{when …}}")
	}
	c := b.History(servers)
	if omitted := len(group.Servers) - len(servers); omitted > 0 {
		c.Notes = append(c.Notes, b.T("chart.history.unmoved", "n", omitted))
	}
	return c, nil
}

// History shows how many tools each server had on each known day. It is nil unless a server has two whole lists.
func (b Builder) History(all []*tally.Server) *Chart {
	servers := slices.DeleteFunc(slices.Clone(all), func(server *tally.Server) bool { return len(whole(server)) < 2 })
	if len(servers) == 0 {
		return nil
	}
	growths := make(map[*tally.Server]int, len(servers)) // each takes a pass over the server's lists
	for _, server := range servers {
		growths[server] = growth(server)
	}
	ranked := rankIfMany(servers, func(a, b *tally.Server) int { return growths[b] - growths[a] })
	drawn := ends(ranked, maxRows)
	axes, limit := newAxes(drawn), min(maxPointsPerLine, maxPoints/len(drawn))
	c := &Chart{
		ID: History, Form: Timeline,
		Title:    b.historyTitle(servers),
		Subtitle: b.T("chart.history.subtitle"),
		Scale:    Scale{Ticks: b.dateTicks(axes)},
		Table: Table{
			Columns:    append([]string{b.T("column.server"), b.T("column.date")}, b.countColumns()...),
			csvColumns: []string{b.T("inferred.mark")},
		},
	}
	var drawnRows []TableRow
	c.Rows = b.rows(ranked, drawn, func(server *tally.Server) Row {
		points := thinned(daily(server), limit)
		drawnRows = append(drawnRows, b.historyRows(server, points)...)
		return b.line(server, points, axes)
	})
	var lists []*tally.List
	for _, server := range servers {
		days := daily(server)
		lists = append(lists, days...)
		c.Table.Rows = append(c.Table.Rows, b.historyRows(server, days)...)
	}
	c.Table = b.abridged(c.Table, drawnRows)
	b.finish(c, lists)
	if slices.ContainsFunc(all, func(server *tally.Server) bool { return slices.ContainsFunc(server.Seen, isIncomplete) }) {
		c.Notes = append(c.Notes, b.T("chart.history.incomplete"))
	}
	if slices.ContainsFunc(drawn, func(server *tally.Server) bool { return len(daily(server)) > limit }) {
		c.Notes = append(c.Notes, b.T("chart.history.thinned", "n", limit))
	}
	return c
}

// thinned returns at most n of the lists: the first, the last, and some evenly between them.
func thinned(lists []*tally.List, n int) []*tally.List {
	if len(lists) <= n {
		return lists
	}
	kept := make([]*tally.List, n)
	for i := range kept {
		kept[i] = lists[i*(len(lists)-1)/(n-1)]
	}
	return kept
}

func (b Builder) historyRows(server *tally.Server, lists []*tally.List) []TableRow {
	return mapped(lists, func(list *tally.List) TableRow {
		day := Cell{Text: b.Format(list.Checked), Value: list.Checked.String()}
		return TableRow{
			Subject:   Subject{Name: server.Name}.markedLike(list),
			Cells:     append([]Cell{day}, b.countCells(list.Count, accessLinks{})...),
			csvValues: []string{strconv.FormatBool(list.Inferred)},
		}
	})
}

func (b Builder) historyTitle(servers []*tally.Server) string {
	before, after := span(servers...)
	switch {
	case !slices.ContainsFunc(servers, func(server *tally.Server) bool { return len(daily(server)) > 1 }):
		return b.T("chart.history.one_day_title", "n", after)
	case before == after:
		return b.T("chart.history.level_title", "n", after)
	case len(servers) > 1:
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
	if days == 0 {
		return []Tick{{X: a.x(a.first), Label: b.Day(a.first)}}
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

func (b Builder) line(server *tally.Server, points []*tally.List, axes axes) Row {
	row := Row{
		Subject: Subject{Name: server.Name, Href: address.History(server.ID)},
		Note:    b.Signed(growth(server)),
		Marks:   make([]Mark, len(points)),
	}
	fewest, _ := sizeRange(server)
	for i, list := range points {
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
		lists := daily(server)
		a.first = civil.Earlier(a.first, lists[0].Checked)
		a.last = civil.Later(a.last, lists[len(lists)-1].Checked)
		fewest, most := sizeRange(server)
		a.rise = max(a.rise, most-fewest)
	}
	return a
}

// x and y leave a margin for the points' labels.
func (a axes) x(day civil.Date) Position {
	return 6 + 0.88*position(day.DaysSince(a.first), a.last.DaysSince(a.first))
}

func (a axes) y(aboveFewest int) Position { return 82 - 0.48*position(aboveFewest, a.rise) }
