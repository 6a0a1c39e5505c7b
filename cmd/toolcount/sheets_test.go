package main

import (
	"testing"

	"github.com/xuri/excelize/v2"

	"toolcount/cmd/internal/cli"
	"toolcount/cmd/internal/sitetest"
)

func TestAColumnThatMaySayWhatWritesStopsTheImport(t *testing.T) {
	t.Parallel()
	p := sitetest.Fixture(t)
	path := p.Path("tools.csv")
	for column, text := range map[string]string{
		"Mutates":  "Tool,Mutates\nget_pin,1\nlist_pins,0\n",
		"Access":   "Tool;Access\nget_pin;Read/Write\nlist_pins;read-only\n",
		"Changes?": "Tool\tChanges?\nget_pin\tYes (rotates it)\nlist_pins\t-\nTotal\t2\n",
		"Beta":     "Tool,Read only,Beta\nget_pin,yes,✅\nlist_pins,yes,\n",
		"column 2": "Tool,\nget_pin,x\nlist_pins,\n",
	} {
		p.Write("tools.csv", text)
		exits(t, p.Run(classifyCommand, path), cli.BadInput, `tools.csv:1: the column "`+column+`"`)
		exits(t, p.Run(importCommand, "pins", path), cli.BadInput, `-ignore-column "`+column+`"`)
		exits(t, p.Run(classifyCommand, path, "-ignore-column", "Other", "-ignore-column", column), cli.Done, "2 tools, 2 read")
	}
	p.Write("tools.csv", "Tool,Parameters\nget_pin,1\nlist_pins,3\n")
	exits(t, p.Run(classifyCommand, path), cli.Done, "2 tools", `not read: "Parameters"`)
	p.Write("tools.csv", "Tool,Mutates\nget_pin,yes\nlist_pins,sometimes\n")
	exits(t, p.Run(classifyCommand, path), cli.Done, `not read: "Mutates"`)
	exits(t, p.Run(classifyCommand, "-ignore-column", "a", "--", "true"), cli.WrongUsage, "saved FILE")
}

// writeWorkbook saves each table on a worksheet of that name.
func writeWorkbook(t *testing.T, path string, tables map[string][][]any) {
	t.Helper()
	book := excelize.NewFile()
	for name, rows := range tables {
		if _, err := book.NewSheet(name); err != nil {
			t.Fatal(err)
		}
		for i, row := range rows {
			cell, _ := excelize.CoordinatesToCellName(1, i+1)
			if err := book.SetSheetRow(name, cell, &row); err != nil {
				t.Fatal(err)
			}
		}
	}
	if err := book.SaveAs(path); err != nil {
		t.Fatal(err)
	}
}

func TestAWorkbookIsReadOrAskedAbout(t *testing.T) {
	t.Parallel()
	p := sitetest.Fixture(t)
	path := p.Path("tools.xlsx")
	tables := map[string][][]any{
		"May":   {{"Server", "Tool", "Read only"}, {"pantry", "get_jar", false}, {"", "oil", true}},
		"Notes": {{"Ask the vendor"}},
	}
	writeWorkbook(t, path, tables)
	exits(t, p.Run(importCommand, "-all", path), cli.Done, "pantry: new, 2 tools, 1 read", "by annotations", `"Notes" is left out`)
	tables["June"] = [][]any{{"Tool"}, {"get_jar"}}
	writeWorkbook(t, path, tables)
	exits(t, p.Run(classifyCommand, path), cli.BadInput, "2 worksheets may hold tools", `"May"`, `"June"`)
	exits(t, p.Run(classifyCommand, path, "-section", "june"), cli.Done, "1 tool, 1 read")
	exits(t, p.Run(classifyCommand, path, "-section", "July"), cli.BadInput, `no worksheet "July"`)
	exits(t, p.Run(importCommand, "-all", path, "-section", "May"), cli.Done, "1 unchanged")
}

func TestImportAllTakesASheetAsItIsTyped(t *testing.T) {
	t.Parallel()
	p := sitetest.Fixture(t)
	const sheet = "Server;Tool;Beta;Category\npantry;get_jar;no;Home (kitchen), Food\n"
	exits(t, importAll(p, sheet, "-ignore-column", "beta"), cli.Done, "added to Home (kitchen), Food")
	p.Write("latin.csv", "Tool;Description\nget_jar;Gr\xf6\xdfe\n")
	exits(t, p.Run(classifyCommand, p.Path("latin.csv")), cli.BadInput, "latin.csv:2: ", "UTF-8, or as .xlsx")
	p.Write("old.xls", "\xd0\xcf\x11\xe0")
	exits(t, p.Run(classifyCommand, p.Path("old.xls")), cli.BadInput, "old format")
}
