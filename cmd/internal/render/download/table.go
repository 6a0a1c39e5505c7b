package download

import (
	"bytes"
	"encoding/csv"
	"iter"
	"strconv"
	"strings"
)

// column is a field of the data package's schema, with the function that returns its cell.
type column[Row any] struct {
	name, kind, description string
	cell                    func(Row) string
}

// table is the columns of a CSV file, from which both its text and its schema are made.
type table[Row any] []column[Row]

func (t table[Row]) csv(rows iter.Seq[Row]) ([]byte, error) { return CSV(t.lines(rows)) }

// lines returns the header and then each row's cells, which are valid until the next.
func (t table[Row]) lines(rows iter.Seq[Row]) iter.Seq[[]string] {
	return func(yield func([]string) bool) {
		cells := make([]string, len(t))
		for i, c := range t {
			cells[i] = c.name
		}
		if !yield(cells) {
			return
		}
		for row := range rows {
			for i, c := range t {
				cells[i] = c.cell(row)
			}
			if !yield(cells) {
				return
			}
		}
	}
}

func (t table[Row]) schema() schema {
	var s schema
	for _, c := range t {
		s.Fields = append(s.Fields, field{c.name, c.kind, c.description, constraints{enums[c.name]}})
	}
	return s
}

// CSV writes rows for a spreadsheet: with the byte-order mark by which Excel
// knows UTF-8, and an apostrophe before what it would take for a formula.
func CSV(rows iter.Seq[[]string]) ([]byte, error) { return appendCSV(nil, rows) }

func appendCSV(buffer []byte, rows iter.Seq[[]string]) ([]byte, error) {
	out := bytes.NewBuffer(append(buffer, "\ufeff"...))
	writer := csv.NewWriter(out)
	writer.UseCRLF = true
	for cells := range rows {
		for i, cell := range cells {
			if mayRun(cell) {
				cells[i] = "'" + cell
			}
		}
		if err := writer.Write(cells); err != nil {
			return nil, err
		}
	}
	writer.Flush()
	return out.Bytes(), writer.Error()
}

// mayRun reports whether a spreadsheet might take a cell for a formula. A negative whole number is none.
func mayRun(cell string) bool {
	if cell == "" || strings.IndexByte("=+-@\t\r", cell[0]) < 0 {
		return false
	}
	n, err := strconv.Atoi(cell)
	return err != nil || n >= 0
}
