package main

import (
	"strings"
	"testing"

	"toolcount/cmd/internal/cli"
	"toolcount/cmd/internal/sitetest"
)

func TestHistoryPageStaysSmall(t *testing.T) {
	sitetest.Slow(t)
	t.Parallel()
	for name, c := range map[string]struct {
		add     func(*sitetest.Project)
		servers int
		// whole is in the first server's own history, and not on the common page.
		whole string
	}{
		"a year of weekly lists": {func(p *sitetest.Project) { p.AddHistory(100, 52, 8, 1) }, 100, "get_account_0<"},
		"many servers":           {func(p *sitetest.Project) { p.AddHistory(2000, 2, 1, 1) }, 2000, "<details><summary>Sources"},
		"one huge step":          {func(p *sitetest.Project) { p.AddHistory(1, 2, 3000, 3000) }, 1, "get_ticket_2999<"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			p := sitetest.Fixture(t)
			c.add(p)
			p.Build() // which fails on a dead link
			for _, language := range []string{"en", "de"} {
				page := p.Read("site/" + language + "/changes.html")
				t.Logf("%s: %d bytes", language, len(page))
				if anchors := strings.Count(page, `id="history-weekly-`); len(page) >= 500_000 || anchors != c.servers {
					t.Errorf("%s has %d bytes, and anchors for %d servers", language, len(page), anchors)
				}
			}
			page := p.Read("site/en/changes.html")
			contains(t, page, `id="chart-history"`, `href="history/weekly-0000.html#step-weekly-0000-2026-10-28-1"`)
			lacks(t, page, c.whole)
			contains(t, p.Read("site/en/history/weekly-0000.html"), c.whole)
			contains(t, p.Read("site/en/servers/weekly-0000.html"), `href="../history/weekly-0000.html"`)
		})
	}
}

func TestLongHistoryLosesNothing(t *testing.T) {
	t.Parallel()
	p := sitetest.Fixture(t)
	p.AddHistory(5, 52, 3, 1)
	p.Build("-base-url", "https://desk.example/")
	if rows := strings.Count(p.Read("site/en/charts/history.csv"), "Weekly"); rows != 5*52 {
		t.Errorf("the CSV has %d rows", rows)
	}
	page, own := p.Read("site/en/changes.html"), p.Read("site/en/history/weekly-0000.html")
	if steps := strings.Count(own, `class="step"`); steps != 51 {
		t.Errorf("the server's history has %d steps", steps)
	}
	if strings.Index(page, "step-weekly-0004-2026-10-28") > strings.Index(page, "step-weekly-0000-2026-10-21") {
		t.Error("the newest steps are not first")
	}
	contains(t, page, "A line shows at most 12", "The table has 62 of 262 rows")
	contains(t, p.Read("site/en/changes.xml"), "/en/history/weekly-0000.html#step-weekly-0000-2026-10-28-1")
	contains(t, p.Read("site/sitemap.xml"), "/de/history/weekly-0004.html")
}

func TestHistoryFeedAndServerPageSayWhatChanged(t *testing.T) {
	t.Parallel()
	p := englishOnly(t)
	filler := strings.Repeat(" Looks on every shelf.", 200)
	reworded := jarTool("Sends <a> jar."+filler+" Tell nobody.", "The key.")
	exits(t, importText(p, "fern", jarTool("Gets a jar."+filler, "The jar.")), cli.Done)
	exits(t, importText(p, "fern", reworded, "-date", "2026-12-02", "-snapshot"), cli.Done)
	entry := builtFeed(t, p, "en").Entries[0]
	contains(t, entry.Title, ": 1 reworded")
	for _, text := range []string{entry.Content, p.Read("site/en/changes.html")} {
		contains(t, text, "<del>Gets", "<ins>Sends", "&lt;", "[…]", "Tell nobody", "<ins>key</ins>")
		if n := strings.Count(text, ">get_jar<"); n != 1 {
			t.Errorf("the tool has %d entries", n)
		}
	}
	page := p.Read("site/en/servers/fern.html")
	contains(t, page, `<b>1 reworded</b> · <a href="../history/fern.html">`)
	sitetest.LacksLabel(t, page, "later.same")

	exits(t, importText(p, "fern", strings.Replace(jarTool("Gets a jar.", "The key."), "[", `[{"name": "set_lid"}, `, 1), "-date", "2026-12-03", "-snapshot"), cli.Done)
	entry = builtFeed(t, p, "en").Entries[0]
	contains(t, entry.Title, ": 1 new write, 1 reworded")
	if strings.Index(entry.Content, "set_lid") > strings.Index(entry.Content, "get_jar") {
		t.Errorf("the write is not first: %s", entry.Content)
	}
}

func TestTheNewestChangeComesFirst(t *testing.T) {
	t.Parallel()
	p := changedFern(t)
	p.Build()
	page, last := p.Read("site/en/changes.html"), 0
	for _, id := range []string{"step-fern-2026-10-28-1", "step-birch-2026-04-01-1", "history-fern", "chart-history"} {
		place := strings.Index(page, `id="`+id+`"`)
		if place < last {
			t.Errorf("%s is missing, or comes too early", id)
		}
		last = place
	}
}

func TestPageFeedAndDiffSayWhereDescriptionsWereNotCompared(t *testing.T) {
	t.Parallel()
	const same, uncompared = "Nothing changed", "We could not compare the description of one tool"
	for _, c := range []struct{ author, earlier, want, unwanted string }{
		{"vendor", `description = "Gets a."`, same, uncompared},
		{"vendor", "", uncompared, same},
		{"editor", `description = "Fetches a."`, uncompared, same},
	} {
		p := englishOnly(t)
		header := "descriptions = \"" + c.author + "\"\n" + fern
		p.Write("data/snapshots/fern/2026-10-01.toml", strings.Replace(header, "10-28", "10-01", 1)+tool("get_a", c.earlier))
		p.Write("data/servers/fern.toml", header+tool("get_a", `description = "Gets a."`))
		entry := builtFeed(t, p, "en").Entries[0].Content
		for _, text := range []string{entry, p.Read("site/en/history/fern.html"), p.Run(diffCommand, "fern").Stdout} {
			contains(t, text, c.want)
			lacks(t, text, c.unwanted)
		}
	}
}
