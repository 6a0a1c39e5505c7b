package chart

import (
	"slices"
	"strconv"
	"strings"

	"toolcount/cmd/internal/inventory"
	"toolcount/cmd/internal/tally"
)

// readWrite sets reads against writes, for each server and for all.
func (b Builder) readWrite(group tally.Group) *Chart {
	rows := b.rows(group.Servers, ends(group.Servers, maxRows), func(server *tally.Server) Row {
		return b.splitBar(subjectOf(server), server.Count, linksOf(server))
	})
	href, toAll := explorerLinks(group)
	all := Subject{Name: b.T("chart.all"), Href: href}
	byCount := rankingCount(group)
	if len(group.Servers) > 1 && byCount == "" {
		sum := b.splitBar(all, group.Count, toAll)
		sum.Apart = true
		sum.sum = b.Series([]string{b.T("count.read", "n", group.Count.Read), b.T("count.write", "n", group.Count.Write)})
		rows = append(rows, sum)
	}

	c := b.splitChart(b.splitTitle(group), rows)
	c.Subtitle = b.T("chart.read_write.subtitle")
	c.Modes = []string{b.T("chart.mode.share"), b.T("chart.mode.count")}
	if byCount != "" {
		b.openOnCounts(c, byCount != "tools" && byCount != "read")
	}
	c.Table = b.accessTable(group.Servers)
	total := b.accessRow(all, group.Count, toAll)
	total.csvValues = origin(currentLists(group.Servers)...)
	c.explain(&total.Cells[1], group.Name+".read")
	c.explain(&total.Cells[2], group.Name+".write")
	c.Table.Rows = append(c.Table.Rows, total)
	// A last column marks the sum, so that nobody adds it to the servers.
	c.Table.csvColumns = append(c.Table.csvColumns, all.Name)
	for i := range c.Table.Rows {
		row := &c.Table.Rows[i]
		row.csvValues = append(row.csvValues, strconv.FormatBool(i == len(group.Servers)))
	}
	if len(group.Servers) == 1 { // The sum would repeat the server. A program that reads the CSV still finds it.
		c.Table.csv = new(c.Table)
		c.Table.Rows = c.Table.Rows[:1]
	}
	return b.finish(c, currentLists(group.Servers))
}

// rankingCount is the figure that ranks a group. It is empty if that is a share, or if there is none.
func rankingCount(group tally.Group) string {
	if strings.HasSuffix(group.RankedBy(), "_share") {
		return ""
	}
	return group.RankedBy()
}

// openOnCounts redraws the bars of shares as counts.
// With writesFirst, the writes share a baseline, so that their ranking shows.
func (b Builder) openOnCounts(c *Chart, writesFirst bool) {
	rows := c.Rows
	c.opensOnCounts, c.Scale.Ticks = true, nil
	slices.Reverse(c.Modes)
	if writesFirst {
		slices.Reverse(c.Legend)
	}
	most := mostTools(rows)
	for i, row := range rows {
		if row.IsGap {
			continue
		}
		if writesFirst {
			slices.Reverse(row.Marks)
		}
		var counts []string
		start := 0
		for j := range row.Marks {
			mark := &row.Marks[j]
			mark.X, mark.Width = position(start, most), position(mark.count, most)
			mark.AtEnd, mark.Label = j > 0, ""
			counts = append(counts, b.T("count."+string(mark.Tone), "n", mark.count))
			start += mark.count
		}
		rows[i].Note = b.Series(counts)
	}
}

// Summary says in a sentence how many of a server's tools only read.
func (b Builder) Summary(server *tally.Server) string {
	return b.tip(inventory.Read, subjectOf(server), server.Count)
}

func (b Builder) splitChart(title string, rows []Row) *Chart {
	return &Chart{
		Form:   Bars,
		Title:  title,
		Legend: b.accessLegend(),
		Rows:   rows,
		Scale:  Scale{Ticks: []Tick{b.halfwayTick()}},
	}
}

func (b Builder) splitTitle(group tally.Group) string {
	if len(group.Servers) == 1 {
		return b.tip(inventory.Read, subjectOf(group.Servers[0]), group.Count)
	}
	return b.T("chart.read_write.title", "n", group.Count.Read, "tools", group.Count.Tools)
}

func (b Builder) splitBar(subject Subject, c tally.Counts, to accessLinks) Row {
	split := position(c.Read, c.Tools)
	return Row{Subject: subject, Note: b.T("noun.tool", "n", c.Tools), Marks: mapped([]Mark{{
		Tone: read, Width: split, Href: to.read, Tip: b.tip(inventory.Read, subject, c),
		shareLabel: b.Format(c.ReadShare()), count: c.Read, countLabel: b.Format(c.Read),
	}, {
		Tone: write, X: split, Width: 100 - split, AtEnd: true, Href: to.write,
		Tip:        b.tip(inventory.Write, subject, c),
		shareLabel: b.Format(c.WriteShare()), count: c.Write, countLabel: b.Format(c.Write),
	}}, Mark.labelled)}
}

// The least widths of a bar's track in pixels: on a phone, and on a wide screen or in the standalone picture.
const (
	narrowTrack = 310
	wideTrack   = 430
)

// labelled returns the segment with its share as a label, if that fits.
// The other segment's label implies one that does not.
func (m Mark) labelled() Mark {
	const padding = 13 // with what a percent sign is wider than a digit
	needed := textWidth(m.shareLabel, boldSize) + padding
	if m.Width >= position(needed, wideTrack) {
		m.Label, m.IsTight = m.shareLabel, m.Width < position(needed, narrowTrack)
	}
	return m
}
