package download

import (
	"bytes"
	"encoding/csv"
	"iter"
	"strings"
)

// CSV writes rows for a spreadsheet: with the byte-order mark by which Excel
// knows UTF-8, and an apostrophe before what it would take for a formula.
func CSV(rows iter.Seq[[]string]) ([]byte, error) { return appendCSV(nil, rows) }

func appendCSV(buffer []byte, rows iter.Seq[[]string]) ([]byte, error) {
	out := bytes.NewBuffer(append(buffer, "\ufeff"...))
	writer := csv.NewWriter(out)
	writer.UseCRLF = true
	for cells := range rows {
		for i, cell := range cells {
			if cell != "" && strings.IndexByte("=+-@\t\r", cell[0]) >= 0 {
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
