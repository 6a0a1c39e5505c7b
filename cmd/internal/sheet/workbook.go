package sheet

import (
	"bytes"
	"errors"
	"slices"
	"sort"
	"strings"

	"github.com/xuri/excelize/v2"
	"golang.org/x/text/unicode/norm"

	"toolcount/cmd/internal/diag"
)

const (
	maxUnzipped = 64 << 20
	maxCells    = 5_000_000 // with the empty ones to the left of a filled one
)

var errTooManyCells = errors.New("it is past the limit of 5 million cells")

// IsWorkbook reports whether data is for FromWorkbook: a zip file, or Excel's older format, which it refuses by name.
func IsWorkbook(data []byte) bool {
	return bytes.HasPrefix(data, []byte("PK\x03\x04")) || isOldWorkbook(data)
}

// isOldWorkbook is also true of an .xlsx file with a password.
func isOldWorkbook(data []byte) bool { return bytes.HasPrefix(data, []byte("\xd0\xcf\x11\xe0")) }

// FromWorkbook reads an .xlsx file. It returns the worksheets that have a header, hidden ones too, and the names of
// the others that are not empty.
func FromWorkbook(path string, data []byte, score Score, diags *diag.List) (sheets []*Sheet, others []string) {
	const fix = "save it as .xlsx with no password, or as CSV in UTF-8"
	if isOldWorkbook(data) {
		diags.Errorf(diag.File(path), "this is in Excel's old format, or has a password; %s", fix)
		return nil, nil
	}
	// With equal limits, nothing is unpacked to the disk.
	limits := excelize.Options{UnzipSizeLimit: maxUnzipped, UnzipXMLSizeLimit: maxUnzipped}
	book, err := excelize.OpenReader(bytes.NewReader(data), limits)
	if err == nil {
		defer book.Close()
		sheets, others, err = readWorksheets(book, score)
	}
	if err != nil {
		diags.Errorf(diag.File(path), "this is no .xlsx workbook of at most %d MiB unpacked (%v); %s",
			maxUnzipped>>20, err, fix)
	}
	return sheets, others
}

func readWorksheets(book *excelize.File, score Score) (sheets []*Sheet, others []string, err error) {
	if book.SheetCount == 0 {
		return nil, nil, errors.New("it has no worksheet")
	}
	room := maxCells
	for _, name := range book.GetSheetList() {
		rows, err := readRows(book, name, &room)
		if err != nil {
			return nil, nil, err
		}
		header, best := findHeader(rows, score)
		if best == 0 {
			if len(rows) > 0 {
				others = append(others, name)
			}
			continue
		}
		s := newSheet(rows, header)
		s.Name = name
		for _, row := range s.Rows {
			s.Header.widen(len(row.Cells))
		}
		if len(s.Header.Cells)*len(s.Rows) > maxCells {
			return nil, nil, errTooManyCells
		}
		sheets = append(sheets, s)
	}
	dropCells(book)
	for _, s := range sheets {
		if err := s.fillMerged(book); err != nil {
			return nil, nil, err
		}
	}
	return sheets, others, nil
}

// dropCells empties the worksheets once their rows are read. To list merged cells, excelize loads every cell up to the
// last that is formatted, which takes 3 MB for a row that is coloured to its end.
func dropCells(book *excelize.File) {
	tag := []byte("sheetData>")
	for name, part := range book.Pkg.Range {
		xml, _ := part.([]byte)
		if first, last := bytes.Index(xml, tag), bytes.LastIndex(xml, tag); first < last {
			closing := max(bytes.LastIndexByte(xml[:last], '<'), first+len(tag))
			book.Pkg.Store(name, slices.Concat(xml[:first+len(tag)], xml[closing:]))
		}
	}
}

// readRows returns the rows that are not empty, and takes their cells from room.
func readRows(book *excelize.File, name string, room *int) (rows []Row, err error) {
	stream, err := book.Rows(name)
	if err != nil {
		return nil, err
	}
	defer stream.Close()
	for number := 1; stream.Next(); number++ {
		cells, err := stream.Columns()
		if err != nil {
			return nil, err
		}
		if *room -= max(len(cells), 1); *room < 0 {
			return nil, errTooManyCells
		}
		for i, cell := range cells {
			cells[i] = clean(norm.NFC.String(strings.ReplaceAll(cell, "\r\n", "\n")))
		}
		if !isEmpty(cells) {
			rows = append(rows, Row{number, cells})
		}
	}
	return rows, stream.Error()
}

// fillMerged repeats the text of a cell that spans rows in each of them.
func (s *Sheet) fillMerged(book *excelize.File) error {
	merged, err := book.GetMergeCells(s.Name, true)
	if err != nil {
		return err
	}
	for _, area := range merged {
		column, top, _ := excelize.CellNameToCoordinates(area.GetStartAxis())
		_, bottom, _ := excelize.CellNameToCoordinates(area.GetEndAxis())
		rows := s.Rows[sort.Search(len(s.Rows), func(i int) bool { return s.Rows[i].Number >= top }):]
		if len(rows) == 0 || rows[0].Number != top || len(rows[0].Cells) < column {
			continue
		}
		for i := 1; i < len(rows) && rows[i].Number <= bottom; i++ {
			rows[i].widen(column)
			rows[i].Cells[column-1] = rows[0].Cells[column-1]
		}
	}
	return nil
}

func (r *Row) widen(width int) {
	if missing := width - len(r.Cells); missing > 0 {
		r.Cells = slices.Concat(r.Cells, make([]string, missing))
	}
}
