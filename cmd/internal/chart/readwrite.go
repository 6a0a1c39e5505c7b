package chart

import (
	"toolcount/cmd/internal/address"
	"toolcount/cmd/internal/inventory"
	"toolcount/cmd/internal/tally"
)

// readWrite sets reads against writes, for each server and for all.
func (m Maker) readWrite(counted tally.Group) *Chart {
	drawn := firstRows(counted.Servers)
	var rows []Row
	for _, server := range drawn {
		rows = append(rows, m.splitBar(subjectOf(server), server.Count, linksOf(server)))
	}
	filtered := func(class inventory.Access) string { return address.Filter{Server: "counted", Access: class}.Href() }
	all := Subject{Name: m.T("chart.all"), Href: filtered("")}
	toAll := classLinks{filtered(inventory.Read), filtered(inventory.Write)}
	sum := m.splitBar(all, counted.Count, toAll)
	sum.Apart = true

	c := m.splitChart(counted.Count, append(rows, sum))
	c.Subtitle = m.T("chart.read_write.subtitle")
	c.Modes = []string{m.T("chart.mode.share"), m.T("chart.mode.count")}
	c.Table = m.classTable(counted.Servers)
	c.Table.Rows = append(c.Table.Rows, m.classRow(all, counted.Count, toAll))
	return m.credit(c, currentStates(counted.Servers), len(counted.Servers)-len(drawn))
}

// Server is the chart on a server's own page.
func (m Maker) Server(server *tally.Server) *Chart {
	subject := Subject{Name: server.Name, Inferred: server.Inferred}
	onPage := classLinks{"#" + string(inventory.Read), "#" + string(inventory.Write)}
	c := m.splitChart(server.Count, []Row{m.splitBar(subject, server.Count, onPage)})
	c.ID, c.Title = "server-"+server.ID, m.tip(inventory.Read, subject, server.Count)
	c.Table = Table{m.classColumns(), []TableRow{m.classRow(subject, server.Count, onPage)}}
	return m.credit(c, []*tally.State{server.State}, 0)
}

func (m Maker) splitChart(sum tally.Counts, rows []Row) *Chart {
	return &Chart{
		Form:   Bars,
		Title:  m.splitTitle(sum),
		Legend: m.classLegend(),
		Panels: []Panel{panel(Bars, &Scale{Ticks: []Tick{m.evenTick()}}, rows)},
	}
}

func (m Maker) splitTitle(sum tally.Counts) string {
	return m.T("chart.read_write.title", "n", sum.Read, "tools", sum.Tools)
}

func (m Maker) splitBar(subject Subject, c tally.Counts, to classLinks) Row {
	split := position(c.Read, c.Tools)
	return Row{Subject: subject, Note: m.T("noun.tool", "n", c.Tools), Marks: []Mark{{
		Tone: read, Width: split, Href: to.read, Tip: m.tip(inventory.Read, subject, c),
		Label: m.Format(c.ReadShare()), count: c.Read, countLabel: m.Format(c.Read),
	}, {
		Tone: write, X: split, Width: 100 - split, AtEnd: true, Href: to.write,
		Tip:   m.tip(inventory.Write, subject, c),
		Label: m.Format(c.WriteShare()), count: c.Write, countLabel: m.Format(c.Write),
	}}}
}
