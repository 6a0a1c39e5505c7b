package toollist

import (
	"encoding/csv"
	"errors"
	"io"
	"regexp"
	"slices"
	"strings"

	"toolcount/cmd/internal/spelling"
)

// sheetLayout is how a CSV or TSV file is laid out.
type sheetLayout struct {
	header
	separator rune
	line      int // of the header
}

func newRows(text string, separator rune) *csv.Reader {
	rows := csv.NewReader(strings.NewReader(text))
	rows.Comma, rows.FieldsPerRecord, rows.LazyQuotes, rows.TrimLeadingSpace = separator, -1, true, separator != '\t'
	return rows
}

// formulaGuard is the apostrophe that keeps a spreadsheet from taking text for a formula.
var formulaGuard = regexp.MustCompile(`^'([=+\-@\s])`)

func cleanCells(row []string) []string {
	for i, cell := range row {
		row[i] = spelling.Trim(formulaGuard.ReplaceAllString(cell, "$1"))
	}
	return row
}

// findHeader looks at the first rows, by each separator, for the one that heads the most known columns.
func findHeader(text string) (best sheetLayout, found bool) {
	const maxTitleRows, maxColumns = 30, 16_384 // as many columns as Excel has
	for _, separator := range ",;\t" {
		rows := newRows(text, separator)
		for range maxTitleRows {
			row, err := rows.Read()
			if err != nil || len(row) > maxColumns {
				break
			}
			if len(row) < 2 || markdownSyntax.MatchString(row[0]) {
				continue
			}
			if h := newHeader(cleanCells(row)); h.hasNames() && len(h.columns) > len(best.columns) {
				line, _ := rows.FieldPos(0)
				best, found = sheetLayout{h, separator, line}, true
			}
		}
	}
	// One known word between commas may be a document's prose.
	return best, found && (len(best.columns) > 1 || !markdownSyntax.MatchString(text))
}

func (f *file) readSheet(text string, layout sheetLayout) {
	if layout.isOfServers() {
		f.refuseAsOther(layout.line, `this looks like a table of servers; if its rows are tools, head their names "Tool"`)
	}
	f.checkHeader(layout.header, layout.line)
	f.checkQuotes(text, layout.separator)
	t, rows := table{file: f, header: layout.header}, newRows(text, layout.separator)
	var stated total
	for len(f.diags) == 0 {
		row, err := rows.Read()
		if err != nil {
			break // the end, since lazy quotes leave no other error
		}
		line, _ := rows.FieldPos(0)
		switch row = cleanCells(row); {
		case line <= layout.line:
			stated = stated.max(statedTotal(strings.Join(row, " "), line))
			if name := t.cell(row, nameColumn); line < layout.line && isName(name) && toolStyle.MatchString(name) {
				f.warnSkipped(line, name, "it is above the header")
			}
		case len(row) > len(t.cells) && slices.ContainsFunc(row[len(t.cells):], func(cell string) bool { return cell != "" }):
			f.errorf(line, `this row has more cells than the header on line %d; put text that holds %q in "quotes"`, layout.line, layout.separator)
		default:
			t.readRow(row, line)
		}
	}
	if len(f.lists) == 1 {
		f.lists[0].total = f.lists[0].total.max(stated)
	}
}

// checkQuotes refuses a quote that is left open, since it would swallow the rows below. One inside a cell is just text.
func (f *file) checkQuotes(text string, separator rune) {
	rows := newRows(text, separator)
	rows.LazyQuotes = false
	for {
		_, err := rows.Read()
		if errors.Is(err, io.EOF) {
			return
		}
		if diagnostic, is := errors.AsType[*csv.ParseError](err); is && errors.Is(err, csv.ErrQuote) {
			f.errorf(diagnostic.StartLine, `a cell opens with a quote, but does not end with one; close it, and write a quote inside it as ""`)
			return
		}
	}
}
