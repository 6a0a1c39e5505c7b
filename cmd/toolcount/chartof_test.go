package main

import (
	"strings"
	"testing"

	"toolcount/cmd/internal/sitetest"
)

// withChartPage returns the fixture in English, with a selection and a page whose Markdown begins on line 5.
func withChartPage(t *testing.T, markdown string) *sitetest.Project {
	p := englishOnly(t)
	p.Write("data/selections.toml", "[biggest]\nby = 'write'\ntop = 2\n")
	p.Write("content/en/more.md", "+++\ntitle = 'More'\ndescription = 'More charts.'\n+++\n"+markdown+"\n")
	return p
}

func TestAChartStandsOnceForEachGroup(t *testing.T) {
	t.Parallel()
	p := withChartPage(t, `{{chart read-write}}

{{chart read-write of="all"}}

{{chart read-write of=“Report.Biggest”}}

{{chart shares of="total"}}

{{list deletes of="uncounted"}}`)
	p.Build("-strict")
	page := p.Read("site/en/more.html")
	contains(t, page, `id="chart-read-write"`, `id="chart-read-write-of-all"`, `id="chart-shares-of-total"`,
		`id="chart-read-write-of-report--biggest"`, `href="charts/read-write.more.csv"`,
		`href="figures.html#figure-report--biggest--write" data-view="tools.html?class=write&amp;server=report.biggest"`)
	contains(t, p.Read("site/en/charts/read-write-of-all.csv"), "Elm")
	lacks(t, p.Read("site/en/charts/shares-of-total.csv"), "Elm")
	_, list, _ := strings.Cut(page, `class="by-server"`)
	list, _, _ = strings.Cut(list, "</dl>")
	contains(t, list, "Elm")
	lacks(t, list, "Acme")
}

func TestOnlyAComputedTitleNamesTheGroup(t *testing.T) {
	t.Parallel()
	p := withChartPage(t, `{{chart read-write of="report.biggest"}} The biggest

{{chart shares of="report.biggest"}}

{{chart squares of="report.biggest.category.notes"}}

{{chart deletes}}`)
	p.Write("data/servers/dune.toml", "categories = ['notes']\n"+p.Read("data/servers/dune.toml"))
	p.Build()
	contains(t, p.Read("site/en/more.html"),
		"<strong>The biggest</strong> <span>Read and write tools, by MCP server</span>",
		" (3 selected servers)</strong> <span>Share of tools that only read</span>",
		" (1 selected server in the category “notes”)</strong>", "named write tools delete</strong>") // two servers tie
	lacks(t, p.Read("site/en/charts/read-write-of-report--biggest.svg"), "selected")
}

func TestErrorsInAChartsGroup(t *testing.T) {
	t.Parallel()
	for markdown, want := range map[string]string{
		`{{chart squares of="report.bigest"}}`:                `:5: unknown group of servers "report.bigest"; did you mean "report.biggest"?`,
		`{{chart squares of=""}}`:                             `:5: cannot read {{chart squares of=""}}; write it like {{chart read-write}} or {{chart read-write of="all"}}`,
		`{{list methods of="total"}}`:                         `:5: the list "methods" is about every server`,
		"{{chart squares}}\n\n{{chart squares of=\"total\"}}": `:7: the chart "squares" is placed twice`,
	} {
		t.Run(want, func(t *testing.T) { stopped(t, withChartPage(t, markdown), "more.md"+want) })
	}
	p := withChartPage(t, `{{chart squares of="uncounted"}}`)
	p.Replace("data/servers/elm.toml", "counted = false", "")
	stopped(t, p, `more.md:5: the group "uncounted" has no server to show`)
}

func TestATranslationDrawsTheSameGroup(t *testing.T) {
	t.Parallel()
	p := sitetest.Fixture(t)
	p.Replace("content/de/article.md", "{{chart squares}}", `{{chart squares of="all"}}`)
	stopped(t, p, `has the {{chart squares of="all"}} instead`)
}
