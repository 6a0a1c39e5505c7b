package chart_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"toolcount/cmd/internal/chart"
	"toolcount/cmd/internal/tally/tallytest"
)

// outline returns the first and last name of each run of rows, and the gaps between the runs.
func outline(c *chart.Chart) string {
	rows := c.Rows
	var parts []string
	for i, row := range rows {
		switch {
		case row.IsGap:
			parts = append(parts, "("+strings.Fields(row.Note)[0]+")")
		case i == 0 || i == len(rows)-1 || row.Apart || rows[i+1].Apart || rows[i-1].IsGap || rows[i+1].IsGap:
			parts = append(parts, row.Subject.Name)
		}
	}
	return strings.Join(parts, " ")
}

// ladder returns servers whose read shares all differ, and rise with their numbers.
func ladder(servers int) tallytest.Files {
	files := tallytest.Files{}
	for i := range servers {
		files[fmt.Sprint("s", i)] = tallytest.Unlisted(fmt.Sprint("S", i), i, servers-i)
	}
	return files
}

func TestManyServersAreDrawnFromBothEnds(t *testing.T) {
	for id, want := range map[string]string{
		"read-write": "S56 S39 (21) S17 S0 Together",
		"squares":    "S56 S51 (45) S5 S0",
		"shares":     "S56 S39 (21) S17 S0",
		"deletes":    "S0 S17 (21) S39 S56",
	} {
		c := build(t, id, ladder(57))
		expect(t, outline(c), want)
		if _, err := c.Views(); err != nil || len(c.Table.Rows) < 57 {
			t.Errorf("%s: %v, with %d rows in the table", id, err, len(c.Table.Rows))
		}
	}
	expect(t, outline(build(t, "shares", ladder(36))), "S35 S0")
}

func TestSharesDrawsTheEndsOfBothGroups(t *testing.T) {
	files := ladder(60)
	for i := 20; i < 40; i++ {
		files[fmt.Sprint("s", i)] += "\ncounted = false"
	}
	expect(t, outline(build(t, "shares", files)), "S59 S51 (22) S8 S0 S39 S31 (2) S28 S20")
}

func TestDeletesDrawsTheServerThatDeletesMost(t *testing.T) {
	files := ladder(57)
	files["middle"] = tallytest.Inventory("Middle", "verbs", "2025-03-10", `tools = [{name = "get_x"}, {name = "delete_x"}]`)
	expect(t, outline(build(t, "deletes", files)), "Middle S16 (22) S39 S56")
}

func TestTheStarOfAServerThatIsOnlyInTheTableIsExplained(t *testing.T) {
	files := ladder(57)
	files["s28/2025-01-05"] = tallytest.Inventory("S28", "annotations", "2025-01-05", "inferred = true\n"+`tools = [{name = "add_x"}]`)
	c := build(t, "deletes", files)
	expect(t, outline(c), "S0 S17 (21) S39 S56")
	expect(t, strings.Join(c.Notes, " "), builder.T("inferred.short")+" "+builder.T("quoted.short"))
}

func TestALongTableHasOnlyWhatIsDrawn(t *testing.T) {
	for id, drawn := range map[string]int{"read-write": 37, "squares": 12, "shares": 36, "deletes": 36} {
		c := build(t, id, ladder(201))
		var inChart, inTable []string
		for _, row := range c.Rows {
			if !row.IsGap {
				inChart = append(inChart, row.Subject.Name)
			}
		}
		for _, row := range c.Table.Rows {
			inTable = append(inTable, row.Subject.Name)
		}
		expect(t, strings.Join(inTable, " "), strings.Join(inChart, " "))
		inCSV := len(slices.Collect(c.Table.Records())) - 1
		if inCSV < 201 {
			t.Errorf("the CSV of %s has %d rows", id, inCSV)
		}
		expect(t, c.Table.Note, fmt.Sprintf("The table has %d of %d rows; the data to download has them all.", drawn, inCSV))
	}
	whole := build(t, "shares", ladder(200)).Table
	expect(t, fmt.Sprint(len(whole.Rows), whole.Note), "200")
}

func TestTheDistributionOfManyLeadsToTheListOfServers(t *testing.T) {
	c := build(t, "distribution", withWrites(make([]int, 201)...))
	names := c.Table.Rows[0].Servers
	last := names[len(names)-1]
	expect(t, fmt.Sprintf("%d, %s, %s", len(names), last.Name, last.Href), "21, 181 more, servers.html")
	expect(t, fmt.Sprint(len(slices.Collect(c.Table.Records()))), "202")
}

func TestALongHistoryHasTheDrawnPointsInItsTable(t *testing.T) {
	files := tallytest.Files{}
	for _, id := range []string{"acme", "acme-eu"} {
		files[id] = tallytest.Unlisted("Acme", 1, 1)
		for year := 1920; year < 2025; year++ {
			files[fmt.Sprint(id, "/", year, "-01-01")] = tallytest.Inventory("Acme", "verbs", fmt.Sprint(year, "-01-01"), "unlisted = {read = 1, write = 0}")
		}
	}
	c := builder.History(tallytest.Report(t, files).Changing())
	rows := c.Table.Rows
	expect(t, fmt.Sprint(len(c.Rows[0].Marks), len(rows), len(slices.Collect(c.Table.Records()))), "12 24 213")
	expect(t, rows[11].Cells[0].Value+" "+rows[12].Cells[0].Value, "2025-03-10 1920-01-01")
}

func TestAHistoryShowsTheLastListOfADay(t *testing.T) {
	list := func(day string, tools int) string {
		return tallytest.Inventory("Acme", "verbs", day, fmt.Sprintf("unlisted = {read = %d, write = 0}", tools))
	}
	files := tallytest.Files{"acme/2025-03-10": list("2025-03-10", 2), "acme": list("2025-03-10", 3)}
	c := builder.History(tallytest.Report(t, files).Changing())
	expect(t, fmt.Sprintf("%s; %d; %s", c.Title, len(c.Scale.Ticks), table(c)), "The number of tools is now 3; 1; Acme,2025-03-10,3,3,0,false")
	_, err := builder.Build(chart.History, "", tallytest.Report(t, files))
	if err == nil {
		t.Error("one day makes a history for an article")
	}

	files["acme/2025-04-01"], files["acme/2025-04-01_2"] = list("2025-04-01", 9), list("2025-04-01", 5)
	c = build(t, chart.History, files)
	expect(t, c.Title, "Acme: the number of tools went from 3 to 5")
	expect(t, drawing(c), "Acme (+2): neutral 0.00% 3† neutral 0.00% 5†")
	expect(t, table(c), "Acme,2025-03-10,3,3,0,false | Acme,2025-04-01,5,5,0,false")
}

func TestHistoryTitleSaysWhetherTheNumberMoved(t *testing.T) {
	for earlier, want := range map[string]string{
		"unlisted = {read = 1, write = 0}": "Acme: the number of tools went from 1 to 4",
		"unlisted = {read = 1, write = 3}": "The number of tools is 4, as on the first day",
	} {
		report := tallytest.Report(t, tallytest.Files{
			"acme":            tallytest.Unlisted("Acme", 2, 2),
			"acme/2025-01-01": tallytest.Inventory("Acme", "verbs", "2025-01-01", earlier),
		})
		expect(t, builder.History(report.Changing()).Title, want)
	}
}

func TestOneServerHasNoSum(t *testing.T) {
	c := build(t, "read-write", tallytest.Files{"acme": tallytest.Unlisted("Acme", 5, 2)})
	expect(t, outline(c), "Acme")
	expect(t, fmt.Sprint(len(c.Table.Rows)), "1")
	expect(t, table(c), "Acme,7,5,2,71,2025-03-10,false,false | Together,7,5,2,71,2025-03-10,false,true")
}

func TestTitlesOfSmallReports(t *testing.T) {
	only := func(tool string) tallytest.Files {
		return tallytest.Files{"acme": tallytest.Inventory("Acme", "annotations", "2025-03-10", "tools = [{"+tool+"}]")}
	}
	acme := tallytest.Unlisted("Acme", 5, 2)
	for _, test := range []struct {
		id    string
		files tallytest.Files
		want  string
	}{
		{"shares", tallytest.Files{"acme": acme}, "Acme†: 5 of 7 tools only read (71%)"},
		{"shares", tallytest.Files{"acme": acme, "birch": tallytest.Unlisted("Birch", 10, 4)}, "The share of reads is 71% on every server"},
		{"read-write", only(`name = "add_x"`), "Acme: its one tool writes"},
		{"squares", tallytest.Files{"acme": tallytest.Unlisted("Acme", 1, 0)}, "Acme†: its one tool only reads"},
		{"deletes", only(`name = "get_x", readOnlyHint = true`), "No tool writes, so none deletes"},
		{"deletes", only(`name = "delete_x"`), "The one named write tool deletes"},
		{"deletes", only(`name = "add_x"`), "The one named write tool does not delete"},
	} {
		expect(t, build(t, test.id, test.files).Title, test.want)
	}
}

func TestAStaticLabelNeedsRoom(t *testing.T) {
	for reads, want := range map[int]string{3: " false", 12: "12% true", 20: "20% false"} {
		mark := build(t, "read-write", tallytest.Files{"acme": tallytest.Unlisted("Acme", reads, 100-reads)}).Rows[0].Marks[0]
		expect(t, fmt.Sprintf("%s %t", mark.Label, mark.IsTight), want)
	}
}

func TestThePictureKeepsLongNamesWhole(t *testing.T) {
	files := tallytest.Files{
		"cloud":  tallytest.Unlisted("GitHub Enterprise Administration Cloud", 2, 1),
		"server": tallytest.Unlisted("GitHub Enterprise Administration Server", 1, 1),
	}
	for _, id := range []string{"read-write", "squares", "deletes", "shares"} {
		var words []string
		for _, text := range build(t, id, files).StandaloneSVG().Texts {
			words = append(words, strings.Fields(text.Text)...)
		}
		for _, word := range []string{"Administration", "Cloud†", "Server†"} {
			if !slices.Contains(words, word) {
				t.Errorf("%s lacks %q: %q", id, word, words)
			}
		}
	}
}
