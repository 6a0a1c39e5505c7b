package chart

import (
	"slices"

	"toolcount/cmd/internal/tally"
)

// Limits for a history of many lists. Its CSV has them all.
const (
	maxPoints        = 144
	maxPointsPerLine = 12
	maxHistoryRows   = 200
)

// ThinLines leaves each line of a history its first and its last point, and some evenly between them.
func (b Builder) ThinLines(c *Chart) *Chart {
	rows := c.Panels[0].Rows
	limit, thinned := max(2, min(maxPointsPerLine, maxPoints/len(rows))), false
	for i, row := range rows {
		if len(row.Marks) <= limit {
			continue
		}
		kept := make([]Mark, limit)
		for j := range kept {
			if kept[j] = row.Marks[j*(len(row.Marks)-1)/(limit-1)]; j > 0 {
				kept[j].From = &kept[j-1]
			}
		}
		rows[i].Marks, thinned = kept, true
	}
	if thinned {
		c.Notes = append(c.Notes, b.T("chart.history.thinned", "n", limit))
	}
	return c
}

// ShortenTable leaves a long history's table the first and the last list of each server, as far as they fit.
// The servers are those that History was given.
func (b Builder) ShortenTable(c *Chart, servers []*tally.Server) {
	all := c.Table.Rows
	if len(all) <= maxHistoryRows {
		return
	}
	var kept []TableRow
	first := 0
	for _, server := range servers {
		last := first + len(server.Seen) - 1
		kept, first = append(kept, all[first], all[last]), last+1
	}
	c.Table.Rows = slices.Clip(kept[:min(len(kept), maxHistoryRows)])
	c.Notes = append(c.Notes, b.T("chart.history.short_table", "rows", len(c.Table.Rows), "n", len(all)))
}
