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
	contains(t, page, "A line shows at most 12", "The table has 12 of 262 rows")
	contains(t, p.Read("site/en/changes.xml"), "/en/history/weekly-0000.html#step-weekly-0000-2026-10-28-1")
	contains(t, p.Read("site/sitemap.xml"), "/de/history/weekly-0004.html")
}
