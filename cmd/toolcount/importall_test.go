package main

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"toolcount/cmd/internal/cli"
	"toolcount/cmd/internal/sitetest"
)

const pantryPath, shedPath = "data/servers/pantry.toml", "data/servers/tool-shed.toml"

// importAll saves a catalogue and imports it.
func importAll(p *sitetest.Project, text string, args ...string) sitetest.Result {
	p.Write("catalogue", text)
	return p.Run(importCommand, append([]string{"-all", p.Path("catalogue")}, args...)...)
}

func TestImportAllReadsEachKindOfCatalogue(t *testing.T) {
	t.Parallel()
	for kind, text := range map[string]string{
		"JSON":        `{"servers": [{"name": "pantry", "tools": ["get_jar", "add_jar"]}, {"name": "Tool Shed", "tools": ["get_saw"]}]}`,
		"JSON lines":  `{"server": "pantry", "name": "get_jar", "readOnlyHint": true}` + "\n" + `{"server": "Tool Shed", "name": "get_saw", "readOnlyHint": true}` + "\n" + `{"server": "pantry", "name": "add_jar", "readOnlyHint": false}`,
		"spreadsheet": "Server;Tool\npantry;get_jar\n;add_jar\nTool Shed;get_saw\n",
	} {
		t.Run(kind, func(t *testing.T) {
			t.Parallel()
			p := sitetest.Fixture(t)
			exits(t, importAll(p, text, "-dry-run"), cli.Done, "2 new", "Nothing was written")
			exits(t, importAll(p, text), cli.Done, "1/2 pantry: new, 2 tools, 1 read", "2/2 tool-shed: new, 1 tool, 1 read")
			contains(t, p.Read(shedPath), `"Tool Shed"`, "counted      = true", "Saved tool list catalogue")
			lacks(t, p.Read(shedPath), "config_name")
			exits(t, importAll(p, text), cli.Done, "0 new, 0 updated, 2 unchanged")
		})
	}
}

func TestImportAllReadsAFolder(t *testing.T) {
	t.Parallel()
	p := sitetest.Fixture(t)
	for name, text := range map[string]string{
		"saved.json":   `{"name": "pantry", "tools": ["get_jar"]}`,
		"several.csv":  "Server,Tool\nTool Shed,get_saw\nloft,get_box\n",
		"export.csv":   "Server,Tool\ncellar,get_wine\n",
		"README.md":    "- `get_example`: An example\n",
		"package.json": `{"name": "lists", "private": true}`,
		"notes.md":     "# Notes\n\nAsk the vendor.\n",
		"logo.png":     "\x89PNG",
		"old/a.json":   `["get_a"]`,
	} {
		p.Write("lists/"+name, text)
	}
	all := "-all=" + p.Path("lists")
	exits(t, p.Run(importCommand, all), cli.Done, "5 new", " a: new", " pantry: new", " cellar: new", " loft: new",
		"README.md is left out", "package.json is left out", "notes.md is left out", "logo.png is left out")

	p.Write("lists/cut.json", `{"tools": [`)
	p.Write("lists/empty.json", "")
	p.Write("lists/page.md", "# Page\n\n## One\n- `get_a`: A\n\n## Two\n| Name | Use |\n|-|-|\n| `a_key` | B |\n")
	p.Write("lists/old/odd.csv", "Aktion;Zweck\nget_a;Holt\n")
	p.Write("lists/old/book.xls", "\xd0\xcf\x11\xe0")
	p.Write("lists/loft.txt", "get_box\nadd_box\n")
	exits(t, p.Run(importCommand, all), cli.BadInput, "4 unchanged", "page.md:", "odd.csv:1: ", "book.xls:1: ", "cut.json:1: this is not valid JSON", "empty.json:1: the list has no tools",
		"loft.txt:1 and ", "several.csv:3 have a list of this name", "7 of 11 servers failed")
	exits(t, p.Run(importCommand, all, "pantry"), cli.Done, "1/1 pantry")
}

func TestImportAllGoesOnAfterAFailure(t *testing.T) {
	t.Parallel()
	p := sitetest.Fixture(t)
	const sheet = "Server,Tool,Category\n,get_stray,\nbad,not a name,\npart,get_a,\npart,...,\nodd,get_a,c++\npantry,get_jar,\n"
	exits(t, importAll(p, sheet), cli.BadInput, "pantry: new", "catalogue:2: this list names no server",
		`catalogue:3: "not a name"`, "catalogue:5: the list is incomplete", `catalogue:6: "c++" cannot name a category`, "4 of 5")
	exits(t, importAll(p, sheet, "-incomplete", "part"), cli.Done, "part: new")
	const catalogue = `[{"name": "a", "tools": ["get_a"]}, {"name": "b", "tools": []}, {"name": "c"}]`
	exits(t, importAll(p, catalogue), cli.Done, "a: new", "list no tools, and are left out: 2 (b, c)")
	exits(t, importAll(p, catalogue, "b"), cli.BadInput, "the list has no tools", "1 of 1")
	exits(t, importAll(p, sheet, "-name", "X"), cli.WrongUsage, "does not go with -all")
}

func TestImportAllKnowsServersInAnyOrder(t *testing.T) {
	t.Parallel()
	rows := []string{"F#,get_a", "F++,get_b", "F,get_c", "仓库,get_d", "地窖,get_e", "total,get_f", "a.b,get_g", "a b,get_h"}
	sheet := func(rows []string) string { return "Server,Tool\n" + strings.Join(rows, "\n") }
	ids := func(p *sitetest.Project) []string {
		paths, _ := filepath.Glob(p.Path("data/servers/*.toml"))
		for i, path := range paths {
			paths[i] = filepath.Base(path)
		}
		return paths
	}
	together, singly := sitetest.Fixture(t), sitetest.Fixture(t)
	exits(t, importAll(together, sheet(rows)), cli.Done, "8 new", `its id is a-b-2, since "a b" has a-b`, "its id is total-mcp")
	slices.Reverse(rows)
	exits(t, importAll(together, sheet(rows)), cli.Done, "0 new, 0 updated, 8 unchanged")
	exits(t, importAll(singly, sheet(rows[:2])), cli.Done, "2 new")
	for _, row := range rows[2:] {
		exits(t, importAll(singly, sheet([]string{row})), cli.Done, "1 new")
	}
	exits(t, importAll(singly, sheet(rows)), cli.Done, "8 unchanged")
	if !slices.Equal(ids(together), ids(singly)) {
		t.Errorf("the ids are %v when imported together, and %v singly", ids(together), ids(singly))
	}
}

func TestImportAllTakesNamesInAnyCaseForOneServer(t *testing.T) {
	t.Parallel()
	p := sitetest.Fixture(t)
	exits(t, importAll(p, "Server,Tool\nTool Shed,get_saw\npantry,get_jar\nＴOOL  shed.,add_saw\n"), cli.Done, "2 new", "tool-shed: new, 2 tools")
	p.Replace(pantryPath, `"pantry"`, `"The Larder"`)
	exits(t, importAll(p, "Server,Tool\nthe larder,get_jar\n"), cli.Done, "pantry: 1 tool", "1 unchanged", "this import lacks: ", "tool-shed")
}

func TestImportAllAsksAboutColumns(t *testing.T) {
	t.Parallel()
	p := sitetest.Fixture(t)
	exits(t, importAll(p, "Maker;Tool\npantry;get_jar\nloft;get_box\n"), cli.BadInput, `no column names the servers`, `"Maker"`)
	exits(t, importAll(p, "Server;Tool;Mutates\npantry;get_jar;1\n"), cli.BadInput, `add -ignore-column "Mutates"`)
	exits(t, importAll(p, "Server;Tool\n#REF!;get_a\n;get_b\npantry;get_jar\n"), cli.BadInput, "1 new", `catalogue:2: "#REF!" under "Server"`, "1 of 2")
	p.Write("lists/loft.csv", "Maker;Tool\nAcme;get_box\n")
	exits(t, p.Run(importCommand, "-all", p.Path("lists")), cli.Done, "loft: new", `not read: "Maker"`)
}

func TestImportAllRefreshes(t *testing.T) {
	t.Parallel()
	p := sitetest.Fixture(t)
	const sheet = "Server,Tool\nTool Shed,get_saw\npantry,get_jar\n"
	exits(t, importAll(p, sheet, "-date", "2026-01-01", "-counted=false"), cli.Done)
	before := p.Read(pantryPath)
	exits(t, importAll(p, sheet+"pantry,add_jar\n", "-date", "2026-02-01", "-snapshot", "-fail-on", "new-write"), cli.Changed, "pantry: 1 new write", "1 updated, 1 unchanged")
	if p.Read(pantryPath) != before {
		t.Error("-snapshot changed the inventory")
	}
	contains(t, p.Read("data/snapshots/pantry/2026-02-01.toml"), "add_jar", "counted      = false")
}

func TestImportAddsCategoriesAndASheetReplacesThem(t *testing.T) {
	t.Parallel()
	p := sitetest.Fixture(t)
	has := func(names string) {
		t.Helper()
		contains(t, p.Read(pantryPath), "categories   = ["+names+"]")
	}
	exits(t, importAll(p, "Serveur;Outil;Catégorie\npantry;get_jar;Food, Home Life\npantry;get_tin;food\n", "-date", "2026-01-01", "-category", "A"), cli.Done)
	has(`"Food", "Home Life", "A"`)
	p.Replace(pantryPath, `"Food", "Home Life", "A"`, `"mine"`)

	const sheet = "Server,Tool,Category\npantry,get_jar,\npantry,get_tin,\n"
	exits(t, importAll(p, sheet, "-date", "2026-01-02", "-category", "b"), cli.Done, "unchanged", "added to b")
	has(`"mine", "b"`)
	exits(t, importAll(p, sheet+"pantry,add_jar,c\n", "-date", "2026-01-03", "-snapshot"), cli.Done)
	has(`"c"`)
	exits(t, importAll(p, sheet+"pantry,add_jar,d\n", "-date", "2026-01-04", "-snapshot"), cli.Done, "unchanged")
	has(`"d"`)
	exits(t, p.Run(promoteCommand, "pantry"), cli.Done)
	has(`"d"`)

	p.Write("names.txt", "get_jar\nget_tin\nadd_jar\nadd_tin\n")
	exits(t, p.Run(importCommand, "pantry", p.Path("names.txt"), "-category", "e", "-category", "D"), cli.Done)
	has(`"d", "e"`)
	exits(t, p.Run(importCommand, "pantry", p.Path("names.txt"), "-category", "a, b"), cli.WrongUsage, "cannot name a category")

	var many strings.Builder
	for n := range 1000 {
		fmt.Fprintf(&many, "c%d;", n)
	}
	exits(t, importAll(p, "Server,Tool,Category\npantry,get_jar,"+many.String(), "-snapshot", "-force"), cli.BadInput, "past the limit")
	has(`"d", "e"`)
}

// manyServers is a sheet of servers s0, s1 and so on, which each have the tools.
func manyServers(n int, tools ...string) string {
	var sheet strings.Builder
	sheet.WriteString("Server,Tool\n")
	for i := range n {
		for _, tool := range tools {
			fmt.Fprintf(&sheet, "s%d,%s\n", i, tool)
		}
	}
	return sheet.String()
}

func TestImportAllOfSomeServersAdvisesNoRemoval(t *testing.T) {
	t.Parallel()
	p := sitetest.Fixture(t)
	exits(t, importAll(p, manyServers(40, "get_a")), cli.Done)
	result := importAll(p, manyServers(1, "get_a"))
	exits(t, result, cli.Done, "this import lacks: ", "s1, s10, ", " more; they stay as they are\n")
	lacks(t, result.Stderr, "remove", "s0")
}

func TestImportAllKeepsTheOrderOfManyServers(t *testing.T) {
	t.Parallel()
	const n = 210 // more than are written together
	p := sitetest.Fixture(t)
	exits(t, importAll(p, manyServers(n, "get_a"), "-date", "2026-01-01"), cli.Done)
	p.Write("data/snapshots/s7/.2026-01-02.toml.toolcount.tmp/obstacle", "")
	p.Append("data/servers/s8.toml", "broken")
	result := importAll(p, manyServers(n, "get_a", "add_a"), "-date", "2026-01-02", "-snapshot")
	exits(t, result, cli.BadInput, "s7: data/snapshots/s7/2026-01-02.toml: cannot write", "data/servers/s8.toml:", "2 of 210")
	lines := strings.Split(result.Stdout, "\n")
	for i := 9; i < n; i++ {
		contains(t, lines[i-2], fmt.Sprintf("%d/%d s%d: updated", i-1, n, i))
	}

	p.Write("data/snapshots/s1/.2026-01-01.toml.toolcount.tmp/obstacle", "")
	exits(t, p.Run(promoteCommand, "s1", "s2"), cli.BadInput, "s1/2026-01-01.toml: cannot write", "wrote data/servers/s2.toml")
	lacks(t, p.Read("data/servers/s1.toml"), "add_a")
}

func TestImportAllSaysWhatToDoWithASheetThatIsNoList(t *testing.T) {
	t.Parallel()
	for text, cause := range map[string]string{
		"server\tlicence\ttools\npantry\tMIT\t9\nloft\tMIT\t4\n": `no cell under "tools" is one tool's name`,
		"file\tlicence\npantry.json\tMIT\n":                      `no column is headed "Tool"`,
		"name\turl\npantry\thttps://pantry.example\n":            "this looks like a table of servers",
	} {
		p := sitetest.Fixture(t)
		p.Write("lists/pantry.json", `["get_jar"]`)
		p.Write("lists/sources.tsv", text)
		exits(t, p.Run(importCommand, "-all", p.Path("lists")), cli.BadInput, "1 of 2 servers failed", "sources.tsv:1: "+cause,
			`head the column of the tools' names "Tool", or move the file out of the folder if it is no list of tools`)
	}
}
