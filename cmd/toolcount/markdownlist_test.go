package main

import (
	"os"
	"testing"

	"toolcount/cmd/internal/cli"
	"toolcount/cmd/internal/sitetest"
)

func TestSectionAndExpectSettleAList(t *testing.T) {
	t.Parallel()
	const page = "## Tools\n- `get_saw`\n## Nails\n- `get_nail`\n- `get_tack`\n"
	exits(t, classifyText(t, page), 1,
		"set of 2 in bullets (get_nail, get_tack): toolcount classify - -section Nails -expect 2")
	exits(t, classifyText(t, page, "-expect", "2"), 0, "get_tack", "2 tools")
	exits(t, classifyText(t, page, "-section", "Tools", "-section", "Nails", "-expect", "3"), 0, `2 under "Nails"`)
	exits(t, classifyText(t, page, "-section", "Nails", "-expect", "3"), 1, "-expect is 3, but the list has 2")
	exits(t, classifyText(t, `["get_saw"]`, "-expect", "2"), 1, "-expect is 2, but the list has 1")
	exits(t, classifyText(t, `["get_saw"]`, "-expect", "0"), 2, "1 or more")
}

func TestAnImportThatAsksWritesNothing(t *testing.T) {
	t.Parallel()
	p := sitetest.Fixture(t)
	p.Write("my page.md", "Our tools.\n## Ann's $aws\n- `get_saw`\n")
	exits(t, p.Run(importCommand, "fern", p.Path("my page.md")), 1, `my page.md' -section 'Ann'\''s $aws' -expect 1`)
	if _, err := os.Stat(p.Path(fernPath)); err == nil {
		t.Error("an import that asked wrote an inventory")
	}
	exits(t, p.Run(importCommand, "fern", p.Path("my page.md"), "-section", "Ann's $aws", "-expect", "1"), 0)
	contains(t, p.Read(fernPath), "get_saw")
}

func TestAPageThatPromisesMoreIsIncomplete(t *testing.T) {
	t.Parallel()
	exits(t, classifyText(t, "## Tools\n- `get_saw`\n\nand 20 more\n"), 1, `"and 20 more" stands for tools`)
}

func TestExpectChecksALiveServer(t *testing.T) {
	t.Parallel()
	address := listen(t, func(e exchange) {
		switch e.Method {
		case "initialize":
			e.result(`{"protocolVersion": "2025-06-18", "capabilities": {"tools": {}}, "serverInfo": {"name": "shed", "version": "1"}}`)
		case "tools/list":
			e.result(`{"tools": [{"name": "get_saw"}, {"name": "add_saw"}]}`)
		default:
			e.fail("no such method")
		}
	})
	p := sitetest.Fixture(t)
	exits(t, p.Run(classifyCommand, "-url", address, "-expect", "3"), 1, "-expect is 3, but the list has 2")
	exits(t, p.Run(importCommand, "fern", "-url", address, "-expect", "3"), 1, "-expect is 3, but the list has 2")
	if _, err := os.Stat(p.Path(fernPath)); err == nil {
		t.Error("a refused import wrote an inventory")
	}
	exits(t, p.Run(importCommand, "fern", "-url", address, "-expect", "2"), 0)
	contains(t, p.Read(fernPath), "get_saw", "add_saw")
}

func TestCommasInAPageMakeNoSheet(t *testing.T) {
	t.Parallel()
	p := sitetest.Fixture(t)
	const table = "| Tool | Description |\n| --- | --- |\n| `list_jars` | By size, name, lid |\n| `get_jar` | By id, url, path |\n"
	const bullets = "- `list_jars`: by size, name, lid\n- `get_jar`: by id, url, path\n"
	for name, text := range map[string]string{"table.md": table, "table.txt": table, "bullets.md": bullets, "bullets": bullets} {
		p.Write(name, text)
		exits(t, p.Run(classifyCommand, p.Path(name)), cli.Done, "list_jars", "2 tools, 2 read")
	}
}

func TestASectionShowsWhatItTookOrAsks(t *testing.T) {
	t.Parallel()
	p := sitetest.Fixture(t)
	const tools = "## Tools\n- `get_saw`: Gets\n- `add_saw`: Adds\n\nThey need:\n\n"
	p.Write("page.md", tools+"- `api_key`: Your key\n")
	exits(t, p.Run(importCommand, "fern", p.Path("page.md"), "-section", "Tools", "-dry-run"), cli.Done,
		"page.md: 3\n", `2 under "Tools": get_saw, add_saw`, `1 under "Tools": api_key`)
	exits(t, p.Run(importCommand, "-all", p.Path("page.md"), "-section", "Tools"), cli.Done, `1 under "Tools": api_key`)
	for _, other := range []string{"- **api_key**: Your key\n", "| Name |\n|-|\n| `api_key` |\n", "### `api_key`\n"} {
		page := tools + other + "## Nails\n- `get_nail`\n"
		exits(t, classifyText(t, page, "-section", "Tools"), cli.BadInput, "sets of names under", "set of 2 in", "set of 1 in")
		exits(t, classifyText(t, page, "-section", "Tools", "-section", "Nails"), cli.BadInput, "sets of names under")
	}
}
