package main

import (
	"encoding/csv"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"toolcount/cmd/internal/cli"
	"toolcount/cmd/internal/sitetest"
)

// toReview is the fixture with a server whose tools are judged by their names.
func toReview(t *testing.T) *sitetest.Project {
	p := sitetest.Fixture(t)
	p.Write(fernPath, strings.Replace(fern, "annotations", "verbs", 1)+tool("get_task")+
		"# Ask the vendor.\n"+tool("frobnicate", `description = "=1+1"`)+tool("delete_task")+tool("zork"))
	return p
}

func reviewed(t *testing.T, p *sitetest.Project, args ...string) string {
	t.Helper()
	result := p.Run(reviewCommand, args...)
	if result.Status != cli.Done {
		t.Fatalf("review %v exited with %d:\n%s", args, result.Status, result.Stderr)
	}
	return result.Stdout
}

func applySheet(t *testing.T, p *sitetest.Project, text string) string {
	t.Helper()
	p.Write("filled.csv", text)
	return reviewed(t, p, "-in", p.Path("filled.csv"))
}

func queuedTools(t *testing.T, p *sitetest.Project, args ...string) (names []string) {
	t.Helper()
	reviewed(t, p, append([]string{"-out", p.Path("queue.csv")}, args...)...)
	rows, err := csv.NewReader(strings.NewReader(p.Read("queue.csv"))).ReadAll()
	if err != nil {
		t.Fatal(err)
	}
	for _, row := range rows[1:] {
		names = append(names, row[1])
	}
	return names
}

func TestReviewWorkbookRoundTrip(t *testing.T) {
	t.Parallel()
	p := toReview(t)
	path := p.Path("review.xlsx")
	reviewed(t, p, "-out", path, "fern")
	book, err := excelize.OpenFile(path)
	if err != nil {
		t.Fatal(err)
	}
	formula, _ := book.GetCellFormula("Tools", "C3")
	if text, _ := book.GetCellValue("Tools", "C3"); text != "=1+1" || formula != "" {
		t.Errorf("the description is %q, with the formula %q", text, formula)
	}
	cells := map[string]string{"I2": "Trash", "G3": "read", "K3": "It only looks.", "G4": "write", "J4": "sends, pays"}
	for cell, text := range cells {
		if err := book.SetCellStr("Tools", cell, text); err != nil {
			t.Fatal(err)
		}
	}
	if err := book.Save(); err != nil {
		t.Fatal(err)
	}
	contains(t, p.Run(reviewCommand, "-out", path).Stderr, "would be lost")

	before := p.Read(fernPath)
	contains(t, reviewed(t, p, "-in", path, "-dry-run"), fernPath+": 3 tools (frobnicate, delete_task")
	if p.Read(fernPath) != before {
		t.Error("a dry run changed the file")
	}
	reviewed(t, p, "-in", path)
	contains(t, strings.Join(strings.Fields(p.Read(fernPath)), " "), "# Ask the vendor.",
		`"=1+1" access = "read" reason = "It only looks."`, `"delete_task" deletes = "trash"`, `["pays", "sends"]`)
	contains(t, reviewed(t, p, "-in", path), "Nothing changes")
	if left := queuedTools(t, p, "fern"); left != nil {
		t.Errorf("still in the queue: %v", left)
	}
	reviewed(t, p, "-out", path)
}

func TestReviewOrder(t *testing.T) {
	t.Parallel()
	p := toReview(t)
	p.Write("data/servers/gum.toml", "name = \"Gum\"\nmethod = \"verbs\"\nchecked = 2026-10-28\n"+tool("frobnicate"))
	want := []string{"delete_task", "frobnicate", "frobnicate", "zork", "get_task"}
	if got := queuedTools(t, p, "-all", "gum", "fern"); !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
	contains(t, p.Read("queue.csv"), ",'=1+1,", "the name rule is unsure")
	contains(t, reviewed(t, p, "-in", p.Path("queue.csv")), "Nothing changes")
}

func TestReviewAsSaved(t *testing.T) {
	t.Parallel()
	tidy, saved := toReview(t), toReview(t)
	applySheet(t, tidy, "Server,Tool,Access,Allow,Tags,Reason\nfern,get_task,,no,,Costs money.\nfern,zork,write,,\"a, b\",\n")
	applySheet(t, saved, "\ufeffreason;TOOL;Tags;server;Allow;Access;Mine\r\n;zork;a, b;Fern;; Write;x\r\n;;;;;\r\n"+
		"Costs money.;get_task;;fern;FALSE\r\n")
	contains(t, tidy.Read(fernPath), "Costs money.", `["a", "b"]`)
	if got, want := saved.Read(fernPath), tidy.Read(fernPath); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func TestReviewDecidesAndClearsInSnapshots(t *testing.T) {
	t.Parallel()
	p := toReview(t)
	const snapshot = "data/snapshots/fern/2026-10-29.toml"
	decided := tool("blorp", `access = "read"`, `reason = "It looks."`)
	p.Write(snapshot, strings.Replace(p.Read(fernPath), "10-28", "10-29", 1)+decided+tool("quux"))
	p.Append(fernPath, decided)
	applySheet(t, p, "Server,Tool,Access\nfern,blorp,-\nfern,quux,write\n")
	lacks(t, p.Read(fernPath)+p.Read(snapshot), `"read"`, "It looks.")
	if got := queuedTools(t, p, "fern"); !slices.Contains(got, "blorp") || slices.Contains(got, "quux") {
		t.Errorf("the queue is %v", got)
	}
}

func TestReviewRefuses(t *testing.T) {
	t.Parallel()
	const tools, servers = "Server,Tool,Access,Deletes,Reason\nfern,zork,write\n", "Server,Counted,facts.n\nacme,no,1\n"
	p := toReview(t)
	before := p.Files("data")
	for text, want := range map[string]string{
		tools + "fern,frobnicate,maybe":         `:3: row 3: the cell Access has "maybe"`,
		tools + "fern,frobnicate,read":          `row 3: "read" puts a tool on the allow-list, so it needs a reason`,
		tools + "fern,frobnicate,,,Why":         `row 3: readers see a reason only beside a verdict; to keep it`,
		tools + "fern,delete_task,,no,Why":      `row 3: readers see a reason only beside a verdict; to keep it`,
		tools + "fern,frobnicate,read,trash,So": `row 3: "frobnicate" would count as a read that deletes`,
		tools + "fern,nothing,write":            `row 3: fern has no tool "nothing"`,
		tools + "fernn,zork,write":              `row 3: there is no server "fernn"`,
		tools + "fern,zork,read,,So":            `row 3: "zork" has another value for Access in row 2`,
		servers + "fern,,1.200":                 `row 3: the cell facts.n has "1.200"`,
		servers + "fern,perhaps":                `row 3: the cell Counted has "perhaps"`,
		"Server,Tool,Acess,Tags\nfern,zork,a":   `unknown column "Acess"`,
		"Server,Access\nfern,write":             `needs the column "Tool"`,
		"Tool,Access\nzork,write":               `no header with "Server"`,
	} {
		p.Write("filled.csv", text)
		result := p.Run(reviewCommand, "-in", p.Path("filled.csv"))
		contains(t, result.Stderr, want)
		if result.Status != cli.BadInput || !maps.Equal(p.Files("data"), before) {
			t.Fatalf("%q exited with %d, or changed a file", text, result.Status)
		}
	}
}

func TestReviewServers(t *testing.T) {
	t.Parallel()
	p := toReview(t)
	const filled = "Server,Name,Counted,Categories,facts.tokens\nfern,Fern Cloud,yes,\"Cloud, Developer tools\",1200\n"
	applySheet(t, p, filled)
	contains(t, applySheet(t, p, filled), "Nothing changes")
	reviewed(t, p, "-out", p.Path("servers.csv"), "-servers", "fern")
	contains(t, p.Read("servers.csv"), ",Name,Counted,Categories,facts.tokens\n",
		`fern,Fern Cloud,yes,"Cloud, Developer tools",1200,,,,`)
	applySheet(t, p, "Server,Name,Categories,facts.tokens\nfern,,-,-\n")
	contains(t, p.Read(fernPath), "Fern Cloud")
	lacks(t, p.Read(fernPath), "tokens", "categories")
}

func TestReviewKeepsTheReasonForDeletes(t *testing.T) {
	t.Parallel()
	p := toReview(t)
	applySheet(t, p, "Server,Tool,Access,Reason\nfern,zork,write,It logs.\nfern,frobnicate,read,It looks.\n")
	const filled = "Server,Tool,Deletes,Reason\n" +
		"fern,delete_task,trash,Kept for 30 days.\nfern,zork,permanent,I tried it.\nfern,frobnicate,no,It only hides.\n"
	applySheet(t, p, filled)
	contains(t, strings.Join(strings.Fields(p.Read(fernPath)), " "),
		`"delete_task" deletes = "trash" access = "write" reason = "Kept for 30 days."`,
		`access = "write" reason = "It logs. I tried it." deletes = "permanent"`,
		`access = "read" reason = "It looks. It only hides." deletes = "no"`)
	contains(t, applySheet(t, p, filled), "Nothing changes")
}

func TestReviewSumsUpManyFiles(t *testing.T) {
	t.Parallel()
	p := sitetest.Fixture(t)
	sheet := manyServers(21, "get_a", "add_a")
	exits(t, importAll(p, sheet), cli.Done)
	p.Write("filled.csv", strings.NewReplacer("Tool\n", "Tool,Tags\n", "_a\n", "_a,seen\n").Replace(sheet))
	contains(t, reviewed(t, p, "-in", p.Path("filled.csv"), "-dry-run"),
		"Would change data/servers/s20.toml: 2 tools (get_a, add_a)\n", "\nWould change 42 tools in 21 files.\n")
	if got := reviewed(t, p, "-in", p.Path("filled.csv")); got != "Changed 42 tools in 21 files.\n" {
		t.Errorf("got %q", got)
	}
}

func TestReviewNeedsOnlyTheServersToBeSound(t *testing.T) {
	t.Parallel()
	p := toReview(t)
	p.Write("data/selections.toml", "[paying]\nwhere = 'tagged.pays > 0'\n")
	exits(t, p.Run(checkCommand), cli.BadInput, "selections.toml")
	reviewed(t, p, "-out", p.Path("queue.csv"))
	p.Append(fernPath, "broken")
	exits(t, p.Run(reviewCommand, "-out", p.Path("other.csv")), cli.BadInput, fernPath+":")
}
