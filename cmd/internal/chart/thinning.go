package chart

import "slices"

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
func (b Builder) ShortenTable(c *Chart) {
	all := c.Table.Rows
	if len(all) <= maxHistoryRows {
		return
	}
	var kept []TableRow
	for i, row := range all {
		if name := row.Subject.Name; i == 0 || i == len(all)-1 || all[i-1].Subject.Name != name || all[i+1].Subject.Name != name {
			kept = append(kept, row)
		}
	}
	c.Table.Rows = slices.Clip(kept[:min(len(kept), maxHistoryRows)])
	c.Notes = append(c.Notes, b.T("chart.history.short_table", "rows", len(c.Table.Rows), "n", len(all)))
}
