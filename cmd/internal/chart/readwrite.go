package chart

import (
	"strconv"

	"toolcount/cmd/internal/address"
	"toolcount/cmd/internal/inventory"
	"toolcount/cmd/internal/tally"
)

// readWrite sets reads against writes, for each server and for all.
func (b Builder) readWrite(report *tally.Report) *Chart {
	counted := report.Counted
	drawn := drawnServers(counted.Servers)
	var rows []Row
	for _, server := range drawn {
		rows = append(rows, b.splitBar(subjectOf(server), server.Count, linksOf(server)))
	}
	filtered := func(access inventory.Access) string { return address.Filter{Server: "counted", Access: access}.Href() }
	all := Subject{Name: b.T("chart.all"), Href: filtered("")}
	toAll := accessLinks{filtered(inventory.Read), filtered(inventory.Write)}
	sum := b.splitBar(all, counted.Count, toAll)
	sum.Apart = true

	c := b.splitChart(counted.Count, append(rows, sum))
	c.Subtitle = b.T("chart.read_write.subtitle")
	c.Modes = []string{b.T("chart.mode.share"), b.T("chart.mode.count")}
	c.Table = b.accessTable(counted.Servers)
	c.Table.Rows = append(c.Table.Rows, b.accessRow(all, counted.Count, toAll, origin(currentStates(counted.Servers)...)))
	// A last column marks the sum, so that nobody adds it to the servers.
	c.Table.csvColumns = append(c.Table.csvColumns, all.Name)
	for i := range c.Table.Rows {
		row := &c.Table.Rows[i]
		row.csvValues = append(row.csvValues, strconv.FormatBool(i == len(counted.Servers)))
	}
	return b.addFooter(c, currentStates(counted.Servers), len(counted.Servers)-len(drawn))
}

// Server is the chart on a server's own page.
func (b Builder) Server(server *tally.Server) *Chart {
	subject := Subject{Name: server.Name, Inferred: server.Inferred}
	onPage := accessLinks{"#" + string(inventory.Read), "#" + string(inventory.Write)}
	c := b.splitChart(server.Count, []Row{b.splitBar(subject, server.Count, onPage)})
	c.ID, c.Title = "server-"+server.ID, b.tip(inventory.Read, subject, server.Count)
	c.Table = Table{Columns: b.accessColumns(), Rows: []TableRow{b.accessRow(subject, server.Count, onPage, nil)}}
	return b.addFooter(c, []*tally.State{server.State}, 0)
}

func (b Builder) splitChart(sum tally.Counts, rows []Row) *Chart {
	return &Chart{
		Form:   Bars,
		Title:  b.splitTitle(sum),
		Legend: b.accessLegend(),
		Panels: []Panel{panel(Bars, &Scale{Ticks: []Tick{b.halfwayTick()}}, rows)},
	}
}

func (b Builder) splitTitle(sum tally.Counts) string {
	return b.T("chart.read_write.title", "n", sum.Read, "tools", sum.Tools)
}

func (b Builder) splitBar(subject Subject, c tally.Counts, to accessLinks) Row {
	split := position(c.Read, c.Tools)
	return Row{Subject: subject, Note: b.T("noun.tool", "n", c.Tools), Marks: []Mark{{
		Tone: read, Width: split, Href: to.read, Tip: b.tip(inventory.Read, subject, c),
		Label: b.Format(c.ReadShare()), count: c.Read, countLabel: b.Format(c.Read),
	}, {
		Tone: write, X: split, Width: 100 - split, AtEnd: true, Href: to.write,
		Tip:   b.tip(inventory.Write, subject, c),
		Label: b.Format(c.WriteShare()), count: c.Write, countLabel: b.Format(c.Write),
	}}}
}
