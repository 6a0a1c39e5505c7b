package chart

import (
	"iter"
	"slices"
	"strconv"
	"strings"

	"toolcount/cmd/internal/address"
	"toolcount/cmd/internal/tally"
	"toolcount/cmd/internal/visible"
)

// Table holds the numbers behind a chart.
type Table struct {
	Columns []string
	Rows    []TableRow
	// Note says so if the CSV has more rows.
	Note string

	// csvColumns follow Columns in the CSV. They hold what the page says with a star or in words.
	csvColumns []string
	// csv, if set, takes this table's place in the CSV.
	csv *Table
}

// maxTableRows keeps a page light. A longer table shows only what its chart draws, and leaves the rest to the CSV.
const maxTableRows = 200

// abridged returns the table with only the drawn rows, if it is too long.
func (b Builder) abridged(whole Table, drawn []TableRow) Table {
	if len(whole.Rows) <= maxTableRows {
		return whole
	}
	note := b.T("chart.short_table", "rows", len(drawn), "n", len(whole.Rows))
	return Table{Columns: whole.Columns, Rows: drawn, Note: note, csv: &whole}
}

// drawnTableRows returns the rows of the table whose subjects are drawn, in the chart's order.
func (c *Chart) drawnTableRows() []TableRow {
	var drawn []TableRow
	for _, row := range c.Rows {
		i := slices.IndexFunc(c.Table.Rows, func(other TableRow) bool { return other.Subject == row.Subject })
		if i >= 0 {
			drawn = append(drawn, c.Table.Rows[i])
		}
	}
	return drawn
}

// TableRow is a server and its numbers.
type TableRow struct {
	Subject Subject
	Cells   []Cell
	// A row that stands for several servers lists them in a last cell, and has an ID for its mark to lead to.
	Servers []Subject
	ID      string

	csvValues []string
}

// Cell has Text for readers and Value for the CSV. Value is empty if it is unknown.
type Cell struct {
	Text, Value, Href string
	// View takes the place of Href where scripts run.
	View string
}

// explain leads a cell to its figure's entry, since the explorer shows a filter's count only with scripts.
func (c *Chart) explain(cell *Cell, figure string) {
	if strings.HasPrefix(cell.Href, address.Explorer) {
		cell.Href, cell.View = address.Figure(figure), cell.Href
		c.Figures = append(c.Figures, figure)
	}
}

// Records returns the table as plain values, the columns' names first.
func (t Table) Records() iter.Seq[[]string] {
	if t.csv != nil {
		return t.csv.Records()
	}
	records := [][]string{slices.Concat(t.Columns, t.csvColumns)}
	for _, row := range t.Rows {
		record := []string{visible.String(row.Subject.Name)}
		for _, cell := range row.Cells {
			record = append(record, cell.Value)
		}
		records = append(records, append(record, row.csvValues...))
	}
	// Labels hold soft hyphens for narrow screens.
	for i, name := range records[0] {
		records[0][i] = strings.ReplaceAll(name, "\u00ad", "")
	}
	return slices.Values(records)
}

func (b Builder) originColumns() []string { return []string{b.T("column.date"), b.T("inferred.mark")} }

// origin goes under originColumns. Lists of several days have no date, and their sum is inferred if one of them is.
func origin(lists ...*tally.List) []string {
	date, inferred := lists[0].Checked.String(), false
	for _, list := range lists {
		if list.Checked != lists[0].Checked {
			date = ""
		}
		inferred = inferred || list.Inferred
	}
	return []string{date, strconv.FormatBool(inferred)}
}
