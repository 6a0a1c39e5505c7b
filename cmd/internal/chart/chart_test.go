package chart_test

import (
	"fmt"
	"strings"
	"testing"

	"toolcount/cmd/internal/chart"
	"toolcount/cmd/internal/locale"
	"toolcount/cmd/internal/tally/tallytest"
)

var builder = chart.Builder{Locale: locale.Builtin("en")}

func build(t *testing.T, id string, files tallytest.Files) *chart.Chart {
	t.Helper()
	c, err := builder.Build(id, "", tallytest.Report(t, files))
	if err != nil {
		t.Fatal(err)
	}
	return c
}

// table returns the rows of a chart's table, without the column names.
func table(c *chart.Chart) string {
	var rows []string
	for record := range c.Table.Records() {
		rows = append(rows, strings.Join(record, ","))
	}
	return strings.Join(rows[1:], " | ")
}

// drawing returns a panel's rows as "name (note): tone width label ...".
func drawing(c *chart.Chart) string {
	var rows []string
	for _, row := range c.Rows {
		text := fmt.Sprintf("%s (%s):", row.Subject.Name, row.Note)
		for _, mark := range row.Marks {
			text = strings.TrimSpace(fmt.Sprintf("%s %s %s %s", text, mark.Tone, mark.Width, mark.Label))
		}
		rows = append(rows, text)
	}
	return strings.Join(rows, " | ")
}

func expect(t *testing.T, got, want string) {
	t.Helper()
	if got != want {
		t.Errorf("\n got %s\nwant %s", got, want)
	}
}

func TestTables(t *testing.T) {
	for id, want := range map[string]string{
		"read-write": "Acme,5,3,2,60,2025-03-10,false,false | Birch,5,3,2,60,2025-03-12,true,false | " +
			"Cedar,271,120,151,44,2025-03-11,false,false | Together,281,126,155,45,,true,true",
		"squares": "Acme,5,3,2,0,2025-03-10,false | Birch,5,3,2,0,2025-03-12,true | Cedar,271,120,151,271,2025-03-11,false",
		"deletes": "Acme,1,0,0,1,2,0,2025-03-10,false,2,2025-03-10,false,0,1,0,0 | Birch,0,1,0,,2,0,2025-03-12,true,2,2025-03-12,true,,,,0 | " +
			"Cedar,,,,13,151,151,2025-03-11,false,151,2025-03-11,false,0,0,13,",
		"shares": "Acme,5,3,2,60,2025-03-10,false | Birch,5,3,2,60,2025-03-12,true | " +
			"Cedar,271,120,151,44,2025-03-11,false | Dune,4,1,3,25,2025-03-01,false",
	} {
		expect(t, table(build(t, id, tallytest.Sample())), want)
	}
	history := builder.History(tallytest.Report(t, tallytest.Sample()).Changing())
	expect(t, table(history), "Acme,2025-01-05,2,1,1,false | Acme,2025-03-10,5,3,2,false")
}

func TestEveryChartIsComplete(t *testing.T) {
	files := tallytest.Sample()
	files["cedar"] += "\ncategories = ['files']"
	for _, id := range chart.IDs() {
		if id == "bars" || id == "tags" || id == chart.History {
			continue // these need more data, and are tested through the commands
		}
		c := build(t, id, files)
		if _, err := c.Views(); err != nil || c.ID != id || c.Title == "" || c.Source == "" || len(c.Table.Rows) == 0 {
			t.Errorf("%s: %v, %+v", id, err, c)
		}
		if svg := c.StandaloneSVG(); len(svg.Tracks)+len(svg.Blocks) == 0 {
			t.Errorf("%s: the standalone SVG draws nothing", id)
		}
	}
}

func TestBuildErrors(t *testing.T) {
	uncounted := tallytest.Report(t, tallytest.Files{"dune": tallytest.Sample()["dune"]})
	for id, want := range map[string]string{
		"read_write": `unknown chart "read_write"; did you mean "read-write"?`,
		"deletes":    `the chart "deletes" has no server to show; count one, or begin the paragraph with a {{when …}}`,
		"shares":     "<nil>",
	} {
		_, err := builder.Build(id, "", uncounted)
		expect(t, fmt.Sprint(err), want)
	}
}

func TestSharesNeverAddUpTo101(t *testing.T) {
	c := build(t, "read-write", tallytest.Files{"acme": tallytest.Unlisted("Acme", 1, 7)})
	expect(t, drawing(c), "Acme (8 tools): read 12.50% 13% write 87.50% 87%")
}

func TestSharesHasNoKeyThatNoDotUses(t *testing.T) {
	c := build(t, "shares", tallytest.Files{"acme": tallytest.Unlisted("Acme", 1, 7) + "\ncounted = false"})
	expect(t, fmt.Sprint(c.Legend), "[{uncounted for comparison}]")
}

func TestUnknownIsNotDrawnAsZero(t *testing.T) {
	c := build(t, "deletes", tallytest.Files{
		"acme":            tallytest.Inventory("Acme", "verbs", "2025-03-10", `tools = [{name = "add_x"}, {name = "add_y"}]`),
		"acme/2025-01-05": tallytest.Inventory("Acme", "annotations", "2025-01-05", `tools = [{name = "add_x"}]`),
		"birch":           tallytest.Unlisted("Birch", 0, 4),
		"cedar":           tallytest.Unlisted("Cedar", 0, 2) + "\ndeletes = 'trash'",
	})
	expect(t, table(c), "Acme,0,0,0,1,2,0,2025-03-10,false,1,2025-01-05,false,0,1,0,0 | "+
		"Birch,,,,,4,4,2025-03-10,false,4,2025-03-10,false,,,, | Cedar,,,,,2,2,2025-03-10,false,2,2025-03-10,false,,,,")
	expect(t, strings.Join(c.Figures, " "), "acme.on.2025-01-05.destructive")
	expect(t, drawing(c), "Acme (none · 2\u00a0write tools): rest 50.00% | "+
		"Birch (unknown · 4\u00a0write tools): unknown 100.00% | Cedar (trash, number unknown · 2\u00a0write tools): unknown 50.00%")
	expect(t, c.Table.Rows[0].Cells[3].Text, "1 assumed by default (on 5 January)")
}

func TestDeletesSaysHowWeKnow(t *testing.T) {
	c := build(t, "deletes", tallytest.Files{
		"acme": tallytest.Inventory("Acme", "annotations", "2025-03-10",
			`tools = [{name = "delete_x", destructiveHint = true}, {name = "delete_y", deletes = "unspecified"}]`),
		"birch": tallytest.Inventory("Birch", "verbs", "2025-03-10", `tools = [{name = "add_x", destructiveHint = true}, {name = "add_y"}]`),
	})
	acme, birch := c.Table.Rows[0].Cells, c.Table.Rows[1].Cells
	expect(t, c.Rows[0].Note, "1 not stated, 1 not checked · 2\u00a0write tools")
	expect(t, c.Table.Columns[3]+": "+acme[2].Text, "not stated or not checked: 2 (1 not checked)")
	expect(t, acme[1].Text, "unknown") // the unchecked tool may delete to the trash
	expect(t, acme[3].Text, "2 (1 declared, 1 assumed by default)")
	expect(t, birch[3].Text, "not fully recorded")
}

func TestDeletesTellsOfEachLaterListWithItsOwnDate(t *testing.T) {
	list := func(name, day, tool string) string {
		return tallytest.Inventory(name, "verbs", day, `tools = [{name = "add_x"}, `+tool+`]`)
	}
	c := build(t, "deletes", tallytest.Files{
		"acme": list("Acme", "2025-03-10", ""), "acme/2025-04-01": list("Acme", "2025-04-01", `{name = "delete_x", deletes = "permanent"}`),
		"birch": list("Birch", "2025-03-10", ""), "birch/2025-05-02": list("Birch", "2025-05-02", `{name = "delete_x"}`),
	})
	expect(t, strings.Join(c.Notes, " "), "Not drawn: new or changed delete tools in Acme’s later list of 1 April 2025 (1 permanent). "+
		"Not drawn: new or changed delete tools in Birch’s later list of 2 May 2025 (1 not checked).")
}
