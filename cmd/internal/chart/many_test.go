package chart_test

import (
	"fmt"
	"strings"
	"testing"

	"toolcount/cmd/internal/tally/tallytest"
)

// withWrites returns servers of 1,000 tools each.
func withWrites(writes ...int) tallytest.Files {
	files := tallytest.Files{}
	for i, n := range writes {
		files[fmt.Sprint("s", i)] = tallytest.Unlisted(fmt.Sprint("S", i), 1000-n, n)
	}
	return files
}

// inCategories returns the servers in turn their categories, which are separated by spaces.
func inCategories(files tallytest.Files, categories ...string) tallytest.Files {
	for i, names := range categories {
		if names != "" {
			files[fmt.Sprint("s", i)] += "\ncategories = ['" + strings.ReplaceAll(names, " ", "', '") + "']"
		}
	}
	return files
}

func TestDistributionSortsServersIntoColumns(t *testing.T) {
	t.Parallel()
	c := build(t, "distribution", withWrites(0, 1, 100, 110, 1000))
	expect(t, table(c), "S0,1000,1000,0,0,no write tools,2025-03-10,false | S1,1000,999,1,0,up to 10%,2025-03-10,false | "+
		"S2,1000,900,100,10,up to 10%,2025-03-10,false | S3,1000,890,110,11,11% to 20%,2025-03-10,false | S4,1000,0,1000,100,91% to 100%,2025-03-10,false")
	expect(t, drawing(c), "(): read 8.30% 1 write 8.30% write 8.30% 2 write 8.30% 1 write 8.30% 1")
	median := c.Scale.Median
	expect(t, fmt.Sprint(median.Label, " at ", median.X), "Median: 10% at 19.90%")
}

func TestTallColumnsLeadToTheirNames(t *testing.T) {
	t.Parallel()
	if marks := build(t, "distribution", withWrites(make([]int, 20)...)).Rows[0].Marks; len(marks) != 20 {
		t.Errorf("20 servers have %d marks", len(marks))
	}
	c := build(t, "distribution", withWrites(make([]int, 21)...))
	marks, row := c.Rows[0].Marks, c.Table.Rows[0]
	expect(t, fmt.Sprintln(len(marks), marks[0].Href, len(row.Servers)), "1 #"+row.ID+" 21\n")
	expect(t, marks[0].Tip, "21 servers (no write tools): S0†, S1†, S10†, S11†, S12†, …")
}

func TestTitlesOfChartsForMany(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		id    string
		files tallytest.Files
		want  string
	}{
		{"distribution", withWrites(0, 400), "On the median server, 20% of the tools write"},
		{"distribution", withWrites(0, 0, 400), "2 of 3 servers have no write tool"},
		{"categories", inCategories(withWrites(100, 400), "a", "b"), "The category “b” has the highest share of writes: 40%"},
		{"categories", inCategories(withWrites(100, 400), "a", "b c"), "By category, the share of writes runs from 10% to 40%"},
		{"categories", inCategories(withWrites(100), "a b"), "The share of writes is 10% in every category"},
		{"categories", inCategories(withWrites(100, 400), "a"), "a: 100 of 1,000 tools write (10%)"},
	} {
		expect(t, build(t, c.id, c.files).Title, c.want)
	}
}

func TestCategoriesSayWhyTheyDoNotAddUp(t *testing.T) {
	t.Parallel()
	c := build(t, "categories", inCategories(withWrites(100, 500, 0), "files", "files mail"))
	expect(t, table(c), "mail,1,1000,500,500,50,2025-03-10,false,false | files,2,2000,1400,600,30,2025-03-10,false,false | "+
		"Together,3,3000,2400,600,20,2025-03-10,false,true")
	expect(t, c.Rows[0].Marks[1].Href, "tools.html?class=write&server=total.category.mail")
	expect(t, strings.Join(c.Notes, " "), "One server is in several categories, and counts in each. One server has no category, and is only in the sum. † Wholly or partly quoted from a source, not counted.")
}

func TestManyCategoriesAreDrawnFromBothEnds(t *testing.T) {
	t.Parallel()
	files := ladder(40)
	for id := range files {
		files[id] += "\ncategories = ['" + id + "']"
	}
	expect(t, outline(build(t, "categories", files)), "s0 s17 (4) s22 s39 Together")
}

func TestCategoriesNeedsACategory(t *testing.T) {
	t.Parallel()
	_, err := builder.Build("categories", "", tallytest.Report(t, withWrites(1)))
	expect(t, fmt.Sprint(err), `none of the chart's servers has a category; add a line such as categories = ["database"] to their files`)
}
