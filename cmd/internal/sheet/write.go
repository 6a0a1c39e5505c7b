package sheet

import (
	"bytes"
	"cmp"
	"encoding/csv"
	"regexp"
	"slices"

	"github.com/xuri/excelize/v2"
)

// Form is a table for a person to fill in.
type Form struct {
	// Name is the worksheet's.
	Name    string
	Columns []Column
	// Rows may end before the columns do.
	Rows [][]string
	// Frozen is the number of columns that stay in view, and Lines the height of a row in lines of text.
	Frozen, Lines int
}

// Column is one column of a form. A CSV file has only its heading.
type Column struct {
	Heading string
	Width   float64 // in characters
	// Prompt is shown with the selected cell, in up to 255 characters. A column that has one is for filling in.
	Prompt  string
	Choices []string
}

// formulaStart matches what a spreadsheet would run, and what reading would take for a formulaGuard.
var formulaStart = regexp.MustCompile(`^'?[=+\-@\s]`)

// CSV returns the form in UTF-8, with the byte order mark by which Excel knows that.
func (f *Form) CSV() ([]byte, error) {
	var records [][]string
	for _, row := range slices.Concat([][]string{f.headings()}, f.Rows) {
		record := make([]string, len(f.Columns))
		for i, cell := range row {
			record[i] = formulaStart.ReplaceAllString(cell, "'$0")
		}
		records = append(records, record)
	}
	out := bytes.NewBufferString("\ufeff")
	err := csv.NewWriter(out).WriteAll(records)
	return out.Bytes(), err
}

func (f *Form) headings() []string {
	var headings []string
	for _, column := range f.Columns {
		headings = append(headings, column.Heading)
	}
	return headings
}

// Workbook returns the form as an .xlsx file in which every cell is text.
func (f *Form) Workbook() ([]byte, error) {
	book := excelize.NewFile()
	defer book.Close()
	if err := f.layOut(book); err != nil {
		return nil, err
	}
	for i, column := range f.Columns {
		if err := f.formatColumn(book, columnName(i), column); err != nil {
			return nil, err
		}
	}
	for i, row := range slices.Concat([][]string{f.headings()}, f.Rows) {
		for j, text := range row {
			if text == "" { // which formulas would not count as blank
				continue
			}
			if err := book.SetCellStr(f.Name, cellName(j, i), text); err != nil {
				return nil, err
			}
		}
	}
	out, err := book.WriteToBuffer()
	if err != nil {
		return nil, err
	}
	return out.Bytes(), nil
}

// layOut names the worksheet, and sets its row height, its frozen panes and its filters.
func (f *Form) layOut(book *excelize.File) error {
	const lineHeight = 15.0 // points
	firstScrolled, area := cellName(f.Frozen, 1), "A1:"+cellName(len(f.Columns)-1, len(f.Rows))
	return cmp.Or(
		book.SetSheetName(book.GetSheetName(0), f.Name),
		book.SetSheetDimension(f.Name, area),
		book.SetSheetProps(f.Name, &excelize.SheetPropsOptions{
			DefaultRowHeight: new(lineHeight*float64(f.Lines) + 3), CustomHeight: new(true),
		}),
		book.SetRowHeight(f.Name, 1, 2*lineHeight),
		book.SetPanes(f.Name, &excelize.Panes{
			Freeze: true, XSplit: f.Frozen, YSplit: 1, TopLeftCell: firstScrolled, ActivePane: "bottomRight",
			Selection: []excelize.Selection{{Pane: "bottomRight", ActiveCell: firstScrolled, SQRef: firstScrolled}},
		}),
		book.AutoFilter(f.Name, area, nil),
	)
}

func (f *Form) formatColumn(book *excelize.File, name string, column Column) error {
	const textFormat = 49 // keeps what is typed from becoming a formula or a date
	body := excelize.Style{Alignment: &excelize.Alignment{Vertical: "top", WrapText: true}}
	bold := &excelize.Font{Family: "Calibri", Size: 11, Bold: true} // with no family, Calc takes a serif
	heading := excelize.Style{Alignment: body.Alignment, Font: bold, Fill: fill("E4E7EB")}
	if column.Prompt != "" {
		body.NumFmt, body.Fill, heading.Fill = textFormat, fill("FFFBE8"), fill("FFE9A0")
		body.Border = []excelize.Border{
			{Type: "bottom", Color: "D9D9D9", Style: 1}, {Type: "right", Color: "D9D9D9", Style: 1},
		}
		if err := f.addPrompt(book, name, column); err != nil {
			return err
		}
	}
	bodyID, bodyErr := book.NewStyle(&body)
	headingID, headingErr := book.NewStyle(&heading)
	return cmp.Or(bodyErr, headingErr,
		book.SetColWidth(f.Name, name, name, column.Width),
		book.SetColStyle(f.Name, name, bodyID),
		book.SetCellStyle(f.Name, name+"1", name+"1", headingID),
	)
}

func (f *Form) addPrompt(book *excelize.File, name string, column Column) error {
	last, err := excelize.JoinCellName(name, max(len(f.Rows), 1)+1)
	if err != nil {
		return err
	}
	validation := excelize.NewDataValidation(true)
	validation.SetSqref(name + "2:" + last)
	validation.SetInput("", column.Prompt)
	if column.Choices != nil {
		if err := validation.SetDropList(column.Choices); err != nil {
			return err
		}
	}
	return book.AddDataValidation(f.Name, validation)
}

func fill(colour string) excelize.Fill {
	return excelize.Fill{Type: "pattern", Pattern: 1, Color: []string{colour}}
}

// columnName and cellName count from 0. Past a workbook's limits they return "", which excelize refuses in turn.
func columnName(column int) string {
	name, _ := excelize.ColumnNumberToName(column + 1)
	return name
}

func cellName(column, row int) string {
	name, _ := excelize.CoordinatesToCellName(column+1, row+1)
	return name
}
