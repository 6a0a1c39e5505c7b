package sheet

import (
	"archive/zip"
	"bytes"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"toolcount/cmd/internal/diag"
)

func hasTool(cells []string) int {
	if slices.Contains(cells, "Tool") {
		return 1
	}
	return 0
}

func describe(s *Sheet) string {
	var lines []string
	for _, row := range append([]Row{s.Header}, s.Rows...) {
		lines = append(lines, fmt.Sprint(row.Number, ":", strings.Join(row.Cells, "/")))
	}
	return strings.Join(lines, " ")
}

func TestFromText(t *testing.T) {
	for text, want := range map[string]string{
		"Saws, 2026;\n;\nTool;Note\n a ; \"b;\nc\" \n\nd;'=1;;": "3:Tool/Note 4:a/b;\nc 7:d/=1",
		"sep=:\nTool:Note\na:b,c\n":                             "2:Tool/Note 3:a/b,c",
		"\"sep=,\",,\nTool,Note\na,\"\"\"b\"\"\"\n":             `2:Tool/Note 3:a/"b"`,
		"Tool\tNote\na\t\"Dry\" wood\nb\ta 5\" saw\nc\t\"\"":    `1:Tool/Note 2:a/"Dry" wood 3:b/a 5" saw 4:c/`,
		"Tool,Note\na,\"open\nb,\"c\"\n":                        "2: a cell opens with a quote",
		"Tool,Note,Hint\na 5\",\"open\nb,c\n":                   "2: a cell opens with a quote",
		"Tool,Note\na,b\nc,d,e\n":                               "3: this row has more cells",
	} {
		layout, found := FindLayout(text, hasTool)
		if !found {
			t.Fatalf("%q has no header", text)
		}
		var diags diag.List
		got := describe(FromText("f", text, layout, &diags))
		if diags.Failed() {
			first := diags.Sorted()[0]
			got = fmt.Sprintf("%d: %s", first.Line, first.Message)[:len(want)]
		}
		if got != want {
			t.Errorf("%q:\ngot  %q\nwant %q", text, got, want)
		}
	}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestFromWorkbook(t *testing.T) {
	book := excelize.NewFile()
	must(t, book.SetCellStr("Sheet1", "A1", "Notes"))
	_, err := book.NewSheet("Saws")
	must(t, err)
	for cell, row := range map[string][]any{
		"B1": {"Our saws"}, "B3": {"Tool", "Safe"}, "B4": {"a", true}, "B6": {" b "}, "B7": {"c", nil, 1},
	} {
		must(t, book.SetSheetRow("Saws", cell, &row))
	}
	must(t, book.MergeCell("Saws", "B1", "C1"))
	must(t, book.MergeCell("Saws", "C4", "C6"))
	data, err := book.WriteToBuffer()
	must(t, err)
	var diags diag.List
	sheets, others := FromWorkbook("f", data.Bytes(), hasTool, &diags)
	if len(sheets) != 1 || !slices.Equal(others, []string{"Sheet1"}) {
		t.Fatalf("got %v, %v, %v", sheets, others, diags.Sorted())
	}
	if got, want := describe(sheets[0]), "3:/Tool/Safe/ 4:/a/TRUE 6:/b/TRUE 7:/c//1"; got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

func TestFromWorkbookRefuses(t *testing.T) {
	zipped := func(size int) []byte {
		var data bytes.Buffer
		archive := zip.NewWriter(&data)
		file, err := archive.Create("content.xml")
		must(t, err)
		_, err = file.Write(make([]byte, size))
		must(t, err)
		must(t, archive.Close())
		return data.Bytes()
	}
	for want, data := range map[string][]byte{
		"no .xlsx workbook": zipped(1), "size exceeds": zipped(maxUnzipped + 1), "not a valid zip": zipped(1)[:40],
		"old format": []byte("\xd0\xcf\x11\xe0"),
	} {
		var diags diag.List
		FromWorkbook("f", data, hasTool, &diags)
		if got := fmt.Sprint(diags.Sorted()); !IsWorkbook(data) || !strings.Contains(got, want) {
			t.Errorf("got %s, want %q in it", got, want)
		}
	}
}
