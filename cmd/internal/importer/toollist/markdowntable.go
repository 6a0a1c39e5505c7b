package toollist

import (
	"iter"
	"slices"

	"github.com/yuin/goldmark/ast"
	tableast "github.com/yuin/goldmark/extension/ast"

	"toolcount/cmd/internal/inventory"
)

// findInTable finds the names in a table's column of names, or else in its first column.
func (d *document) findInTable(block *tableast.Table) {
	head := block.FirstChild()
	h, l := newHeader(d.cells(head)), &listing{form: rowForm, section: d.sectionOf(block), table: block}
	isOfParameters := h.has("required", "default")
	for line, cells := range d.rows(block) {
		isOfParameters = isOfParameters || h.has("type") && slices.ContainsFunc(cells, parameterType.MatchString)
		for _, name := range namesInCell(cells[h.columns[nameColumn]]) {
			if isName(name) && (h.hasNames() || isCompound(name)) {
				l.entries = append(l.entries, entry{Tool: inventory.Tool{Name: name, Line: line}})
			}
		}
	}
	switch {
	case !h.hasNames() || h.isOfServers() || isOfParameters && (!h.saysTool() || h.has("parameter", "argument")):
		l.subject = aboutDetails
	case !h.saysTool() || l.section.subject == aboutChanges:
	case l.section.subject <= aboutAnything || most(l.names(), isSnakeCase):
		l.subject = aboutTools
	default:
		l.subject = perhapsTools
	}
	d.listings = append(d.listings, l)
}

func (d *document) addRows(l *listing) {
	head := l.table.FirstChild()
	t := table{file: d.file, header: newHeader(d.cells(head)), server: l.section.server}
	d.checkHeader(t.header, d.line(head))
	for line, cells := range d.rows(l.table) {
		d.list(t.server, line).startGroup()
		t.readRow(cells, min(line, len(d.lineStarts)))
	}
}

// rows returns the line and the cells of each row below the header.
func (d *document) rows(block *tableast.Table) iter.Seq2[int, []string] {
	return func(yield func(int, []string) bool) {
		head := block.FirstChild()
		line := d.line(head) + 2 // past the rule
		for row := head.NextSibling(); row != nil && yield(line, d.cells(row)); row = row.NextSibling() {
			line++
		}
	}
}

func (d *document) cells(row ast.Node) (cells []string) {
	for cell := row.FirstChild(); cell != nil; cell = cell.NextSibling() {
		cells = append(cells, plain(d.markup(cell)))
	}
	return cells
}
