package sheet

import (
	"bytes"
	"reflect"
	"testing"

	"github.com/xuri/excelize/v2"
)

func TestAWorkbookOpensWithItsHeaderFrozen(t *testing.T) {
	t.Parallel()
	form := Form{
		Name: "Tools", Frozen: 1, Lines: 1, Rows: [][]string{{"a", ""}, {"b"}},
		Columns: []Column{{Heading: "Tool"}, {Heading: "Why"}, {Heading: "Access", Prompt: "Decide."}},
	}
	data, err := form.Workbook()
	if err != nil {
		t.Fatal(err)
	}
	book, err := excelize.OpenReader(bytes.NewReader(data))
	if err != nil {
		t.Fatal(err)
	}
	want := excelize.Panes{
		Freeze: true, XSplit: 1, YSplit: 1, TopLeftCell: "B2", ActivePane: "bottomRight",
		Selection: []excelize.Selection{{Pane: "bottomRight", ActiveCell: "B2", SQRef: "B2"}},
	}
	if got, err := book.GetPanes("Tools"); !reflect.DeepEqual(got, want) {
		t.Errorf("the panes are %+v, %v", got, err)
	}
	if got, err := book.GetSheetDimension("Tools"); got != "A1:C3" {
		t.Errorf("the used cells are %q, %v", got, err)
	}
	if got, err := book.GetCellType("Tools", "B2"); got != excelize.CellTypeUnset || err != nil {
		t.Errorf("an empty cell has the type %v, %v", got, err)
	}
}
