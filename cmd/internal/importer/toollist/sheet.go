package toollist

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"

	"toolcount/cmd/internal/diag"
	"toolcount/cmd/internal/sheet"
	"toolcount/cmd/internal/textfile"
)

// scoreHeader counts the known columns in a row that heads a column of names.
func scoreHeader(cells []string) int {
	if h := newHeader(cells); h.hasNames() {
		return len(h.columns)
	}
	return 0
}

// findHeader reports whether text is CSV or TSV. A single column is a plain list of names.
func findHeader(text string) (sheet.Layout, bool) {
	layout, found := sheet.FindLayout(text, func(cells []string) int {
		if len(cells) < 2 || markdownSyntax.MatchString(cells[0]) {
			return 0
		}
		return scoreHeader(cells)
	})
	// One known word between commas may be a document's prose.
	return layout, found && (layout.Score > 1 || !markdownSyntax.MatchString(text))
}

func (f *file) readSheet(text string, layout sheet.Layout) {
	var diags diag.List
	s := sheet.FromText(f.path, text, layout, &diags)
	if f.diags = diags.Sorted(); !diags.Failed() {
		f.readRows(s)
	}
}

// readWorkbook reads the only worksheet that has a column of tools, or else those that the editor chooses.
func (f *file) readWorkbook(input io.Reader) {
	data, err := io.ReadAll(io.LimitReader(input, textfile.MaxSize+1))
	if err != nil {
		f.errorf(1, "cannot read this: %v", err)
		return
	}
	if len(data) > textfile.MaxSize {
		f.errorf(1, "the file is larger than the limit of %d MiB; shorten it", textfile.MaxSize>>20)
		return
	}
	var diags diag.List
	sheets, others := sheet.FromWorkbook(f.path, data, scoreHeader, &diags)
	var names []string
	for _, s := range sheets {
		names = append(names, s.Name)
	}
	switch chosen := f.options.Sections; {
	case diags.Failed():
		f.diags = diags.Sorted()
	case len(sheets) == 0:
		f.errorf(1, `no worksheet has a column of tools; head their names "Tool"`)
	case len(chosen) > 0:
		for _, name := range chosen {
			if i := slices.IndexFunc(names, func(n string) bool { return strings.EqualFold(n, name) }); i >= 0 {
				f.readRows(sheets[i])
			} else {
				f.errorf(1, "no worksheet %q has a column of tools; give -section one of these: %s", name, quoted(names))
			}
		}
	case len(sheets) > 1:
		f.errorf(1, "%d worksheets may hold tools: %s; choose with -section NAME, which may be repeated",
			len(sheets), quoted(names))
	default:
		for _, name := range others {
			f.warnf(1, `the worksheet %q is left out, since it has no column "Tool"`, name)
		}
		f.readRows(sheets[0])
	}
}

func quoted(names []string) string {
	const maxShown = 20
	var parts []string
	for _, name := range names {
		parts = append(parts, fmt.Sprintf("%q", diag.Excerpt(name)))
	}
	return diag.JoinFirst(parts, maxShown)
}

func (f *file) readRows(s *sheet.Sheet) {
	cells, line := slices.Clone(s.Header.Cells), s.Header.Number
	for i, cell := range cells {
		cells[i] = cmp.Or(cell, fmt.Sprint("column ", i+1))
	}
	t := table{file: f, header: newHeader(cells, f.options.IgnoreColumns...)}
	if !t.hasNames() || t.isOfServers() {
		f.errorf(line, `this looks like a table of servers; if its rows are tools, head their names "Tool"`)
	}
	f.checkHeader(t.header, line)
	if len(f.diags) > 0 {
		return
	}
	// A header may be repeated further down.
	rows := slices.DeleteFunc(s.Rows, func(row sheet.Row) bool { return slices.Equal(row.Cells, s.Header.Cells) })
	unread := t.checkUnreadColumns(rows, line)
	var stated total
	for _, row := range s.Above {
		stated = stated.max(statedTotal(strings.Join(row.Cells, " "), row.Number))
		if name := t.cell(row.Cells, nameColumn); isName(name) && strings.Contains(name, "_") {
			f.warnSkipped(row.Number, name, "it is above the header")
		}
	}
	for _, row := range rows {
		if len(f.diags) == 0 {
			t.readRow(row.Cells, row.Number)
		}
	}
	if len(f.lists) != 1 {
		return
	}
	list := f.lists[0]
	list.total = list.total.max(stated)
	if !list.isNamed && len(unread) > 0 {
		list.Notices = append(list.Notices, "these columns are not read: "+quoted(unread))
	}
}

// checkUnreadColumns returns the headers of the filled columns that are not known. It refuses one that may say which
// tools write, since without it a write would pass for a read.
func (t *table) checkUnreadColumns(rows []sheet.Row, line int) (unread []string) {
	marks, others := make([]int, len(t.cells)), make([]int, len(t.cells))
	for _, row := range rows {
		isSum := isTotal(filledCells(row.Cells))
		for i, cell := range row.Cells {
			if t.isKnown(i) || cell == "" {
				continue
			}
			if isMark(cell) {
				marks[i]++
			} else if !placeholder.MatchString(cell) && !isSum {
				others[i]++
			}
		}
	}
	for i, name := range t.cells {
		if marks[i] > 0 && others[i] == 0 {
			t.errorf(line, `the column %q is not known, and may say which tools write; `+
				`head it "Read only", with yes for each tool that only reads, or add -ignore-column %[1]q`, name)
		} else if others[i] > 0 {
			unread = append(unread, name)
		}
	}
	return unread
}
