package chart

import (
	"toolcount/cmd/internal/inventory"
	"toolcount/cmd/internal/tally"
)

// shares puts every server's read share on one scale, the counted ones first.
func (b Builder) shares(report *tally.Report) *Chart {
	servers := report.All.Servers
	drawn := drawnServers(servers)
	var rows []Row
	for i, server := range drawn {
		subject, share := subjectOf(server), server.Count.ReadShare()
		dot := Mark{Tone: read, X: Position(share), Y: 50, Label: b.Format(share), Tip: b.tip(inventory.Read, subject, server.Count), Href: subject.Href}
		if !server.Counted {
			dot.Tone = uncounted
		}
		// Labels point away from the line at 50%, and stay inside the track.
		dot.AtEnd = share >= tally.Even && share < 80 || share < 20
		rows = append(rows, Row{Subject: subject, Apart: i > 0 && i == len(report.Counted.Servers), Marks: []Mark{dot}})
	}
	scale := &Scale{Ticks: []Tick{{X: 0, Label: b.Format(tally.Percent(0))}, b.halfwayTick(), {X: 100, Label: b.Format(tally.Percent(100))}}}
	lowest, highest := report.All.Range()
	c := &Chart{
		Form:     Dots,
		Title:    b.T("chart.shares.title", "low", lowest, "high", highest),
		Subtitle: b.T("chart.shares.subtitle"),
		Panels:   []Panel{panel(Dots, scale, rows)},
		Table:    b.accessTable(servers),
	}
	if len(report.Uncounted.Servers) > 0 {
		c.Legend = []Key{{read, b.T("chart.shares.counted")}, {uncounted, b.T("chart.shares.uncounted")}}
	}
	if len(report.Uncounted.Servers) > 0 && len(report.Counted.Servers) > 1 {
		low, high := report.Counted.Range()
		scale.Band = &Mark{X: Position(low), Width: Position(high - low)}
		c.Legend = append(c.Legend, Key{band, b.T("chart.shares.band")})
	}
	return b.addFooter(c, currentStates(servers), len(servers)-len(drawn))
}
