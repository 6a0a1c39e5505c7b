// Package sheet reads a spreadsheet, saved as CSV, TSV or .xlsx, as rows of text below a header, and writes forms
// to fill in. What the columns mean is for the caller to know.
package sheet

import (
	"regexp"
	"slices"

	"toolcount/cmd/internal/spelling"
)

// Sheet is one table. It has no empty rows, and no row below the header is wider than the header.
type Sheet struct {
	// Name is the worksheet's. It is empty for a text file.
	Name string
	// Above are the rows above the header, such as a title.
	Above  []Row
	Header Row
	Rows   []Row
}

// Row has the cells of a row, trimmed. It may end before the header does.
type Row struct {
	// Number counts from 1. In a text file it is the line on which the row starts.
	Number int
	Cells  []string
}

// Score returns how many of the cells head a column that the caller knows, or 0 if they cannot be its header.
type Score func(cells []string) int

const (
	maxTitleRows = 30     // how far down a header is looked for
	maxColumns   = 16_384 // as many as Excel has
)

// findHeader returns the index of the first row with the best score, and that score.
func findHeader(rows []Row, score Score) (index, best int) {
	for i, row := range rows[:min(len(rows), maxTitleRows)] {
		if len(row.Cells) > maxColumns {
			continue
		}
		if n := score(row.Cells); n > best {
			index, best = i, n
		}
	}
	return index, best
}

func newSheet(rows []Row, header int) *Sheet {
	return &Sheet{Above: rows[:header], Header: rows[header], Rows: rows[header+1:]}
}

// formulaGuard is the apostrophe that keeps a spreadsheet from taking text for a formula.
var formulaGuard = regexp.MustCompile(`^'[=+\-@\s]`)

func clean(cell string) string {
	if formulaGuard.MatchString(cell) {
		cell = cell[1:]
	}
	return spelling.Trim(cell)
}

func isFilled(cell string) bool { return cell != "" }

func isEmpty(cells []string) bool { return !slices.ContainsFunc(cells, isFilled) }
