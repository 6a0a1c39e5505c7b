package chart

import (
	"toolcount/cmd/internal/inventory"
	"toolcount/cmd/internal/tally"
)

// shares puts every server's read share on one scale, the counted ones first unless the group is ranked.
func (b Builder) shares(group tally.Group) *Chart {
	var counted, others []*tally.Server
	for _, server := range group.Servers {
		if server.Counted {
			counted = append(counted, server)
		} else {
			others = append(others, server)
		}
	}
	above, below := counted, others
	if group.RankedBy() != "" {
		above, below = group.Servers, nil
	}
	// Each part gets half of the rows, and those that the other does not need.
	drawn := ends(above, max(maxRows/2, maxRows-len(below)))
	rows := b.rows(above, drawn, b.dot)
	otherRows := b.rows(below, ends(below, maxRows-len(drawn)), b.dot)
	if len(rows) > 0 && len(otherRows) > 0 {
		otherRows[0].Apart = true
	}
	tick := func(share tally.Percent) Tick { return Tick{X: Position(share), Label: b.Format(share)} }
	c := &Chart{
		Form:     Dots,
		Title:    b.sharesTitle(group),
		Subtitle: b.T("chart.shares.subtitle"),
		Rows:     append(rows, otherRows...),
		Scale:    Scale{Ticks: []Tick{tick(0), b.halfwayTick(), tick(100)}},
		Table:    b.accessTable(group.Servers),
	}
	if len(others) > 0 {
		keys := []Key{{read, b.T("chart.shares.counted")}, {uncounted, b.T("chart.shares.uncounted")}}
		c.Legend = usedKeys(c.Rows, keys)
	}
	if low, high := (tally.Group{Servers: counted}).Range(); len(others) > 0 && low < high {
		c.Scale.Band = &Mark{X: Position(low), Width: Position(high - low)}
		c.Legend = append(c.Legend, Key{band, b.T("chart.shares.band")})
	}
	return b.finish(c, currentLists(group.Servers))
}

func (b Builder) sharesTitle(group tally.Group) string {
	switch low, high := group.Range(); {
	case len(group.Servers) == 1:
		return b.splitTitle(group)
	case low == high:
		return b.T("chart.shares.equal_title", "share", low)
	default:
		return b.T("chart.shares.title", "low", low, "high", high)
	}
}

func (b Builder) dot(server *tally.Server) Row {
	subject, share := subjectOf(server), server.Count.ReadShare()
	tip := b.tip(inventory.Read, subject, server.Count)
	dot := Mark{Tone: read, X: Position(share), Y: 50, Label: b.Format(share), Tip: tip, Href: linksOf(server).read}
	if !server.Counted {
		dot.Tone = uncounted
	}
	// Labels point away from the line at 50%, and stay inside the track.
	dot.AtEnd = share >= tally.Even && share < 80 || share < 25
	return Row{Subject: subject, Marks: []Mark{dot}}
}
