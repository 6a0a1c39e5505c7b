package chart

import (
	"slices"
	"strconv"

	"toolcount/cmd/internal/address"
	"toolcount/cmd/internal/classify"
	"toolcount/cmd/internal/inventory"
	"toolcount/cmd/internal/tally"
)

func (b Builder) deletesTable(group tally.Group) Table {
	vague, destructive, write := b.T("deletes.unspecified"), b.T("column.destructive"), b.T("column.write")
	columns := func(third string) []string {
		return []string{b.T("column.server"), b.T("deletes.permanent"), b.T("deletes.trash"), third, destructive, write}
	}
	table := Table{
		Columns: columns(b.unspecifiedLabel(group.Count)), csvNames: columns(vague),
		csvColumns: append([]string{write + ": " + b.T("column.unlisted")}, b.originColumns()...),
	}
	// The hint may come from a snapshot, which has a total, a date and an origin of its own.
	for _, column := range slices.Concat([]string{write}, b.originColumns(), []string{b.T("column.declared"), b.T("column.assumed"), b.T("column.quoted")}) {
		table.csvColumns = append(table.csvColumns, destructive+": "+column)
	}
	table.csvColumns = append(table.csvColumns, vague+": "+b.T("deletes.unchecked"))
	for _, server := range group.Servers {
		table.Rows = append(table.Rows, b.deletesTableRow(server, group.Count))
	}
	return table
}

func (b Builder) deletesTableRow(server *tally.Server, sum tally.Counts) TableRow {
	c, hinted := server.Count, withDestructiveHint(server)
	unchecked := c.DeletesOf(classify.Unchecked)
	var cells []Cell
	for _, kind := range b.deleteSegments(server) {
		mayBeMore := c.UnlistedWrite > 0 || unchecked > 0 && kind.tone != unspecified
		cell := b.deletesCell(kind.count, mayBeMore, kind.href)
		if kind.tone == unspecified && unchecked > 0 && sum.DeletesOf(inventory.Unspecified) > 0 { // the heading names both kinds
			cell.Text += " (" + b.T("count.unchecked", "n", unchecked) + ")"
		}
		cells = append(cells, cell)
	}
	csvValues := slices.Concat([]string{strconv.Itoa(c.UnlistedWrite)}, origin(server.List), []string{strconv.Itoa(hinted.Count.Write)}, origin(hinted))
	declared, assumed, quoted := hinted.DestructiveOrigins()
	for _, n := range []int{declared, assumed, quoted} {
		csvValues = append(csvValues, b.amountCell(inventory.Amount{N: n, Known: hinted.Count.Destructive().Known}, "").Value)
	}
	return TableRow{
		Subject: subjectOf(server), Cells: append(cells, b.destructiveCell(server, hinted), b.countCell(c.Write, linksOf(server).write)),
		csvValues: append(csvValues, b.deletesCell(unchecked, c.UnlistedWrite > 0, "").Value),
	}
}

// deletesCell allows for unnamed writes and unchecked deletes, which may be of any kind:
// the count is then a minimum, and zero says nothing.
func (b Builder) deletesCell(n int, mayBeMore bool, href string) Cell {
	cell := b.amountCell(inventory.Amount{N: n, Known: n > 0 || !mayBeMore}, href)
	if n == 0 {
		cell.Href = "" // there is no tool to lead to
	} else if mayBeMore {
		cell.Text = "≥\u00a0" + cell.Text
	}
	return cell
}

// destructiveCell says how many of a list's writes are destructive, and how we know.
func (b Builder) destructiveCell(server *tally.Server, list *tally.List) Cell {
	if !list.Count.Destructive().Known {
		recorded := list.Select(func(tool *classify.Tool) bool { return tool.Hints.Destructive.Known() })
		if len(recorded) > 0 || list.Unlisted.Destructive.Known && list.Unlisted.Write > 0 {
			return Cell{Text: b.T("hint.partly_recorded")}
		}
		return Cell{Text: b.T("hint.unrecorded")}
	}
	cell := b.amountCell(list.Count.Destructive(), address.Filter{Server: server.ID, Hint: "destructive"}.Href())
	var parts []string
	add := func(label string, n int) {
		if n > 0 {
			parts = append(parts, b.T(label, "n", n))
		}
	}
	declared, assumed, quoted := list.DestructiveOrigins()
	add("count.declared", declared)
	add("count.assumed", assumed)
	add("count.quoted", quoted)
	if len(parts) == 1 {
		cell.Text = parts[0]
	} else if len(parts) > 1 {
		cell.Text += " (" + b.Series(parts) + ")"
	}
	if list != server.List { // the explorer knows no snapshots
		cell.Href = address.Figure(figureOn(server, list, "destructive"))
		cell.Text = b.T("chart.dated", "value", cell.Text+Subject{Inferred: list.Inferred && !server.Inferred}.marks(), "date", b.Day(list.Checked))
	}
	return cell
}
