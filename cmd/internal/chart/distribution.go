package chart

import (
	"slices"
	"strconv"

	"toolcount/cmd/internal/address"
	"toolcount/cmd/internal/inventory"
	"toolcount/cmd/internal/locale"
	"toolcount/cmd/internal/tally"
)

// The layout of the distribution, in percent of its track. The column of servers without writes stands
// apart, before the scale, and the top is kept for the median's label and the columns' counts.
const (
	scaleStart  Position = 11
	columnWidth Position = (100 - scaleStart) * tally.BinWidth / 100
	columnGap   Position = 0.6
	plotHeight  Position = 83
)

const (
	// maxStack is the most servers in a column that still get a mark each.
	maxStack = 20
	// minStack keeps the marks of a few servers from growing tall.
	minStack = 5
	// maxNamesInTip is how many servers a plain column's tooltip names.
	maxNamesInTip = 5
)

// distribution is a histogram of the servers' shares of writes, with their median.
func (b Builder) distribution(group tally.Group) *Chart {
	bins := group.WriteBins()
	tallest := minStack
	for _, bin := range bins {
		tallest = max(tallest, len(bin.Servers))
	}
	c := &Chart{
		Form:     Columns,
		Title:    b.distributionTitle(group, len(bins[0].Servers)),
		Subtitle: b.T("chart.distribution.stacks"),
		Table: Table{
			Columns: []string{b.T("chart.distribution.share"), b.T("chart.column.servers"), b.T("chart.distribution.names")},
			csv:     b.distributionCSV(bins),
		},
	}
	if tallest > maxStack {
		c.Subtitle = b.T("chart.distribution.counts")
	}
	var marks []Mark
	for _, bin := range bins {
		if len(bin.Servers) == 0 {
			continue
		}
		row := TableRow{
			ID:      "distribution-" + group.Name + "-" + strconv.Itoa(int(bin.High)),
			Subject: Subject{Name: b.binName(bin)},
			Cells:   []Cell{b.countCell(len(bin.Servers), "")},
			Servers: mapped(bin.Servers, subjectOf),
		}
		if omitted := len(bin.Servers) - maxStack; omitted > 0 && len(group.Servers) > maxTableRows {
			more := Subject{Name: b.T("group.more", "n", omitted), Href: address.Servers}
			row.Servers = append(largest(bin, maxStack), more)
		}
		c.Table.Rows = append(c.Table.Rows, row)
		unit := plotHeight / Position(tallest)
		if tallest > maxStack {
			marks = append(marks, b.plainColumn(bin, unit, "#"+row.ID))
		} else {
			marks = append(marks, b.stackedColumn(bin, unit)...)
		}
	}
	c.Rows = []Row{{Marks: marks}}
	c.Scale = b.distributionScale(group.MedianWriteShare())
	if hasTone(c.Rows, read) && hasTone(c.Rows, write) {
		c.Legend = []Key{{read, b.T("chart.distribution.none")}, {write, b.T("chart.distribution.some")}}
	}
	return b.finish(c, currentLists(group.Servers))
}

func (b Builder) distributionTitle(group tally.Group, withoutWrites int) string {
	switch servers := len(group.Servers); {
	case servers == 1:
		return b.splitTitle(group)
	case 2*withoutWrites > servers:
		return b.T("chart.distribution.none_title", "n", withoutWrites, "servers", servers)
	}
	return b.T("chart.distribution.title", "share", group.MedianWriteShare())
}

func (b Builder) binName(bin tally.Bin) string {
	switch bin.High {
	case 0:
		return b.T("chart.distribution.none")
	case tally.BinWidth:
		return b.T("chart.distribution.up_to", "high", bin.High)
	}
	return b.T("chart.distribution.range", "low", bin.High-tally.BinWidth+1, "high", bin.High)
}

// shareX is the place of a share on the scale. Zero is the middle of the column that stands apart.
func shareX(share tally.Percent) Position {
	if share == 0 {
		return columnWidth / 2
	}
	return scaleStart + (100-scaleStart)*Position(share)/100
}

func (b Builder) distributionScale(median tally.Percent) Scale {
	line := Mark{X: shareX(median), AtEnd: median <= tally.Even, Label: b.T("chart.distribution.median", "share", median)}
	if b.isRightToLeft() { // A track is laid out from the left.
		line.Label = locale.Isolate(line.Label)
	}
	scale := Scale{Title: b.T("chart.distribution.share"), Median: &line}
	for share := tally.Percent(0); share <= 100; share += tally.BinWidth {
		isMinor := share.Whole()%tally.Even.Whole() != 0
		scale.Ticks = append(scale.Ticks, Tick{X: shareX(share), Label: b.Format(share), IsMinor: isMinor})
	}
	return scale
}

// columnMark is a mark in a bin's column, which reaches up to top.
func columnMark(bin tally.Bin, top, height Position) Mark {
	mark := Mark{Tone: read, X: columnGap / 2, Y: 100 - top, Width: columnWidth - columnGap, Height: height}
	if bin.High > 0 {
		mark.Tone, mark.X = write, mark.X+shareX(bin.High)-columnWidth
	}
	return mark
}

// stackedColumn has a mark for each server, and the count on the top one.
func (b Builder) stackedColumn(bin tally.Bin, unit Position) []Mark {
	marks := make([]Mark, len(bin.Servers))
	for i, server := range bin.Servers {
		subject := subjectOf(server)
		marks[i] = columnMark(bin, Position(i+1)*unit, unit)
		marks[i].Href, marks[i].Tip = subject.Href, b.tip(inventory.Write, subject, server.Count)
	}
	marks[len(marks)-1].Label = b.Format(len(marks))
	return marks
}

// largest returns at most n of a bin's servers, those with the most tools first.
func largest(bin tally.Bin, n int) []Subject {
	largestFirst := func(x, y *tally.Server) int { return y.Count.Tools - x.Count.Tools }
	servers := slices.SortedStableFunc(slices.Values(bin.Servers), largestFirst)
	return mapped(servers[:min(n, len(servers))], subjectOf)
}

// plainColumn is one mark, which names its largest servers and leads to its row of the table.
func (b Builder) plainColumn(bin tally.Bin, unit Position, href string) Mark {
	const minHeight = 1 // so that one server among thousands can be seen
	n := len(bin.Servers)
	names := mapped(largest(bin, maxNamesInTip), b.inSentence)
	if n > maxNamesInTip {
		names = append(names, "…")
	}
	height := max(Position(n)*unit, minHeight)
	mark := columnMark(bin, height, height)
	mark.Label, mark.Href = b.Format(n), href
	mark.Tip = b.T("chart.distribution.tip", "range", b.binName(bin), "n", n, "names", b.Series(names))
	return mark
}

// distributionCSV has a row for each server, where the page's table has one for each column.
func (b Builder) distributionCSV(bins []tally.Bin) *Table {
	table := &Table{
		Columns:    b.serverColumns(b.T("chart.column.write_share"), b.T("chart.distribution.share")),
		csvColumns: b.originColumns(),
	}
	for _, bin := range bins {
		name := Cell{Value: b.binName(bin)}
		for _, server := range bin.Servers {
			table.Rows = append(table.Rows, b.serverRow(server, b.shareCell(server.Count.WriteShare()), name))
		}
	}
	return table
}
