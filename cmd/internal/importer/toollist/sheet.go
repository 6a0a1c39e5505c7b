package toollist

import (
	"cmp"
	"io"
	"regexp"
	"slices"
	"strings"

	"toolcount/cmd/internal/diag"
	"toolcount/cmd/internal/inventory"
	"toolcount/cmd/internal/sheet"
	"toolcount/cmd/internal/spelling"
	"toolcount/cmd/internal/textfile"
)

const headNames = `head the column of the tools' names "Tool"`

// scoreHeader counts the known columns in a row that heads a column of names.
func scoreHeader(cells []string) int {
	columns := findColumns(cells)
	if _, hasNames := columns[nameColumn]; hasNames {
		return len(columns)
	}
	return 0
}

// scoreTextHeader is scoreHeader for text, in which a single column is a plain list of names.
func scoreTextHeader(cells []string) int {
	if len(cells) < 2 || markdownSyntax.MatchString(cells[0]) {
		return 0
	}
	return scoreHeader(cells)
}

// readWorkbook reads the only worksheet that has a column of tools, or else those that the editor chooses.
func (f *file) readWorkbook(input io.Reader) {
	f.hasSections = true
	data, err := io.ReadAll(io.LimitReader(input, textfile.MaxSize+1))
	if err != nil {
		f.errorf(1, "cannot read this: %v", err)
		return
	}
	if len(data) > textfile.MaxSize {
		f.errorf(1, "the file is larger than the limit of %d MiB; shorten it", textfile.MaxSize>>20)
		return
	}
	sheets, others := sheet.FromWorkbook(f.path, data, scoreHeader, f.Diags)
	names := each(sheets, func(s *sheet.Sheet) string { return s.Name })
	switch chosen := f.options.Sections; {
	case f.Diags.Failed():
	case len(sheets) == 0:
		f.refuseAsOther(1, "no worksheet has a column of tools; "+headNames)
	case len(chosen) > 0:
		for _, name := range chosen {
			if i := slices.IndexFunc(names, func(n string) bool { return strings.EqualFold(n, name) }); i >= 0 {
				f.readSheet(sheets[i])
			} else {
				f.errorf(1, "no worksheet %q has a column of tools; give -section one of these: %s", name, quoted(names))
			}
		}
	case len(sheets) > 1:
		f.errorf(1, "%d worksheets may hold tools: %s; choose with -section NAME, which may be repeated",
			len(sheets), quoted(names))
	default:
		for _, name := range others {
			f.warnSkipped(1, name, `that worksheet has no column "Tool"`)
		}
		f.readSheet(sheets[0])
	}
}

// readSheet reads a table with one tool a row.
func (f *file) readSheet(s *sheet.Sheet) {
	t, line := f.newTable(s.Header), s.Header.Number
	// A header may be repeated further down.
	rows := slices.DeleteFunc(s.Rows, func(row sheet.Row) bool { return slices.Equal(row.Cells, s.Header.Cells) })
	hasName := func(row sheet.Row) bool { return isName(t.name(row)) }
	switch {
	case f.Diags.Failed():
		return
	case t.isOfServers():
		f.refuseAsOther(line, "this looks like a table of servers; if its rows are tools, "+headNames)
	case len(rows) > 0 && !slices.ContainsFunc(rows, hasName):
		f.refuseAsOther(line, "no cell under %q is one tool's name; "+headNames, diag.Excerpt(t.heading(nameColumn)))
	default:
		t.checkColumns(rows)
	}
	for _, row := range s.Above {
		if name := t.name(row); isName(name) && strings.Contains(name, "_") {
			f.warnSkipped(row.Number, name, "it is above the header")
		}
	}
	for i := 0; i < len(rows) && !f.Diags.Failed(); i++ {
		t.readRow(rows[i])
	}
	if len(f.servers) == 1 {
		for _, row := range s.Above {
			f.servers[0].noteTotal(statedTotal(strings.Join(row.Cells, " "), row.Number))
		}
	}
}

// isOfServers is true if the names, under a header such as "Name", stand beside what a server has.
func (t *table) isOfServers() bool {
	return !t.has(nameColumn) || !t.has(readOnlyColumn) &&
		slices.Contains([]string{"name", "nom", "nombre"}, foldHeader(t.heading(nameColumn))) &&
		slices.ContainsFunc(t.folded, func(heading string) bool { return slices.Contains(serverKeys, heading) })
}

func (t *table) readRow(row sheet.Row) {
	if stated := totalIn(row); stated.tools > 0 {
		if !t.has(serverColumn) {
			t.serverOf(row).noteTotal(stated)
		}
		return
	}
	list, name, line, filled := t.serverOf(row), t.name(row), row.Number, filledCells(row)
	if readMark(t.cell(row, incompleteColumn)) == inventory.True {
		list.noteGap(line, "it says %q", t.heading(incompleteColumn))
	}
	switch {
	case readMark(t.cell(row, unlistedColumn)) == inventory.True:
		list.noteGap(line, unlistedCause)
	case list.notePlaceholder(cmp.Or(name, filled[0]), line):
	case len(filled) == 1 && len(t.folded) > 1 && (name == "" || isHeading(name)):
		t.warnSkipped(line, filled[0], "it is alone in its row, like a heading or a note")
	case name == "":
		list.errorf(line, "this row has nothing under %q; name its tool, or remove the row",
			diag.Excerpt(t.heading(nameColumn)))
	case !isName(name):
		list.errorf(line, "%q is not a tool's name; put one name under %q, or remove the row",
			diag.Excerpt(name), diag.Excerpt(t.heading(nameColumn)))
	default:
		list.add(t.tool(name, row, list))
	}
}

// isHeading is true of "Jars" and "Jar tools", but not of "GetJar".
func isHeading(text string) bool {
	return capitalized.MatchString(text) || !isName(text) && !lowerCase.MatchString(text) && !strings.Contains(text, "_")
}

// category matches each of "Food (dry, tinned); Home".
var category = regexp.MustCompile(`(\([^()]*\)|[^,;|\n])+`)

// noteCategories is for a row that names its server. In any other, a category is a group of tools.
func (t *table) noteCategories(list *Server, row sheet.Row) {
	cell := t.cell(row, categoryColumn)
	texts := category.FindAllString(cell, -1)
	if t.isOurs {
		texts = strings.Fields(cell)
	}
	for _, text := range each(texts, spelling.Trim) {
		if text != "" && !placeholder.MatchString(text) {
			list.categories = append(list.categories, snippet{text, row.Number})
		}
	}
}

// checkCategories sets the categories of all the list's rows, as they are typed.
func (s *Server) checkCategories() {
	for _, c := range s.categories {
		if _, err := inventory.CategoryName(c.text); err != nil && !s.Diags.Failed() {
			s.errorf(c.line, "%v", err)
		}
		s.Categories = append(s.Categories, c.text)
	}
	s.Categories = unique(s.Categories)
}
