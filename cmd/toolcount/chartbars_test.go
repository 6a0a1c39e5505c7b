package main

import (
	"fmt"
	"strings"
	"testing"

	"toolcount/cmd/internal/sitetest"
)

func TestBarsDrawAnyNumberAndNeverAnUnknownOne(t *testing.T) {
	t.Parallel()
	p := withChartPage(t, `{{chart bars value="facts.tokens" of="all"}}

{{chart bars value="Write" of="report.biggest"}}

{{chart bars value="read_share"}}`)
	p.Replace("data/servers/birch.toml", "[facts]", "[facts]\ntokens = 1200")
	for id, tokens := range map[string]int{"Zero": 0, "Most": 34000, "Less": -5} {
		p.Write("data/servers/"+strings.ToLower(id)+".toml", "counted = false\n"+serverWithTokens(id, tokens))
	}
	p.Build("-strict=false")
	contains(t, p.Read("site/en/more.html"), "Most has the highest value: 34,000", "Tokens, by MCP server",
		"servers for which the number is not known", `id="chart-bars-write-of-report--biggest"`)
	contains(t, strings.ReplaceAll(p.Read("site/en/charts/bars-facts--tokens-of-all.csv"), "\r", ""),
		"Server,Tokens\nMost,34000\nBirch,1200\nZero,0\nLess,", "Acme,\n")
	picture := p.Read("site/en/charts/bars-facts--tokens-of-all.svg")
	contains(t, picture, ">1,200<", ">0<", ">-5<")
	lacks(t, picture, "Acme")
}

func serverWithTokens(name string, tokens int) string {
	return fmt.Sprintf("name = %q\nmethod = 'verbs'\nchecked = 2025-03-10\n[facts]\ntokens = %d\n"+
		"[[tools]]\nname = 'get_page'\n", name, tokens)
}

func TestBarsDrawTwelveServersAndListAll(t *testing.T) {
	t.Parallel()
	p := withChartPage(t, `{{chart bars value="facts.tokens" of="all"}}`)
	for i := range 30 {
		p.Write(fmt.Sprintf("data/servers/s%d.toml", i), "counted = false\n"+serverWithTokens(fmt.Sprint("S", i), i))
	}
	p.Build("-strict=false")
	picture := p.Read("site/en/charts/bars-facts--tokens-of-all.svg")
	contains(t, picture, "S29", "S18", "18 more servers are not drawn.")
	lacks(t, picture, "S17")
	contains(t, p.Read("site/en/charts/bars-facts--tokens-of-all.csv"), "S17,17", "S0,0")
}

func TestBarsKeepTheOrderOfARankedSelection(t *testing.T) {
	t.Parallel()
	p := withChartPage(t, `{{chart bars value="facts.tokens" of="report.light"}}

{{chart bars value="tools" of="report.light"}}`)
	p.Write("data/selections.toml", "[light]\nof = 'all'\nwhere = 'has(facts.tokens)'\nby = 'facts.tokens'\norder = 'ascending'\n")
	for i := range 15 {
		p.Write(fmt.Sprintf("data/servers/s%d.toml", i), "counted = false\n"+serverWithTokens(fmt.Sprint("S", i), 100+i))
	}
	p.Build("-strict=false")
	picture := p.Read("site/en/charts/bars-facts--tokens-of-report--light.svg")
	contains(t, picture, "S0 has the lowest value: 100", ">S11<", "3 more servers are not drawn.")
	lacks(t, picture, ">S12<")
	contains(t, p.Read("site/en/charts/bars-tools-of-report--light.svg"), "15 servers share the highest value: 1")
	contains(t, strings.ReplaceAll(p.Read("site/en/charts/bars-facts--tokens-of-report--light.csv"), "\r", ""), "Tokens\nS0,100\nS1,101\nS2,102\n")
}

func TestBarsOfAnotherNumberThanTheSelectionsAreLongestFirst(t *testing.T) {
	t.Parallel()
	p := withChartPage(t, `{{chart bars value="facts.tokens" of="report.some"}}`)
	p.Write("data/selections.toml", "[some]\nof = 'all'\nwhere = 'has(facts.tokens)'\nby = 'tools'\n")
	for i := range 15 {
		p.Write(fmt.Sprintf("data/servers/s%02d.toml", i), "counted = false\n"+serverWithTokens(fmt.Sprint("S", i), 100+i))
	}
	p.Build("-strict=false")
	picture := p.Read("site/en/charts/bars-facts--tokens-of-report--some.svg")
	contains(t, picture, "S14 has the highest value: 114", ">S14<", ">S3<")
	lacks(t, picture, ">S2<")
}

func TestBarsAreDatedByTheListsBehindTheirNumber(t *testing.T) {
	t.Parallel()
	p := withChartPage(t, `{{chart bars value="tools" of="report.one"}}

{{chart bars value="latest.tools" of="report.one"}}

{{chart bars value="on.2025-01-01.tools" of="report.one"}}

{{chart bars value="changes.new" of="report.one"}}`)
	p.Write("data/selections.toml", "[one]\nids = ['level']\n")
	level := serverWithTokens("Level", 1)
	p.Write("data/servers/level.toml", "counted = false\n"+level)
	for _, day := range []string{"01-01", "05-01"} {
		p.Write("data/snapshots/level/2025-"+day+".toml", strings.ReplaceAll(level, "03-10", day))
	}
	p.Build("-strict=false")
	for value, want := range map[string]string{
		"tools": "Level,1,2025-03-10,", "latest--tools": "Level,1,2025-05-01,", "on--2025-01-01--tools": "Level,1,2025-01-01,", "changes--new": "Level,0,,",
	} {
		contains(t, p.Read("site/en/charts/bars-"+value+"-of-report--one.csv"), want)
	}
}

func TestAChartOfTags(t *testing.T) {
	t.Parallel()
	p := withChartPage(t, `{{chart tags}}`)
	p.Replace("data/servers/acme.toml", `name = "createTicket"`, "name = 'createTicket'\ntags = ['sends', 'Pays']")
	p.Replace("data/servers/birch.toml", `name = "create_page"`, "name = 'create_page'\ntags = ['sends']")
	p.Build("-strict")
	contains(t, p.Read("site/en/more.html"), "2 tools are tagged “sends”", "figures.html#figure-total--tagged--sends")
	contains(t, p.Read("site/en/charts/tags.csv"), "sends,2", "Pays,1")
}

func TestAnArticlesHistoryLeavesOutLevelLines(t *testing.T) {
	t.Parallel()
	p := withChartPage(t, `{{chart history}}`)
	level := "counted = false\n" + serverWithTokens("Level", 1)
	p.Write("data/servers/level.toml", level)
	p.Write("data/snapshots/level/2025-01-01.toml", strings.ReplaceAll(serverWithTokens("Level", 1), "03-10", "01-01"))
	p.Build("-strict=false")
	contains(t, p.Read("site/en/more.html"), `id="chart-history"`, "no known change in their number of tools")
	lacks(t, p.Read("site/en/charts/history.more.csv"), "Level")
	contains(t, p.Read("site/en/charts/history.csv"), "Level")
}

func TestErrorsInAChartsValue(t *testing.T) {
	t.Parallel()
	for markdown, want := range map[string]string{
		`{{chart bars}}`:                     `the chart "bars" needs a number to draw`,
		`{{chart squares value="tools"}}`:    `the chart "squares" takes no "value"`,
		`{{chart bars value="name"}}`:        `"name" is not a number that each server has`,
		`{{chart bars value="total.tools"}}`: `"total.tools" is not a number that each server has`,
		`{{chart bars value="toosl"}}`:       `did you mean "tools"?`,
		`{{chart tags}}`:                     `none of the chart's tools has a tag`,
	} {
		t.Run(markdown, func(t *testing.T) { stopped(t, withChartPage(t, markdown), want) })
	}
}

func TestTheDeletesOfAnIncompleteListAreAMinimum(t *testing.T) {
	t.Parallel()
	p := sitetest.Fixture(t)
	p.Write("data/servers/fern.toml", "incomplete = true\n"+fern+tool("delete_jar", `deletes = "permanent"`))
	p.Write("data/selections.toml", "[one]\nids = [\"fern\"]\n")
	for _, lang := range []string{"en", "de"} {
		p.Write("content/"+lang+"/story.md", "+++\ntitle = \"Story\"\n+++\n\n{{chart deletes of=\"report.one\"}}\n")
	}
	p.AcceptTranslations()
	p.Build()
	contains(t, p.Read("site/en/story.html"), "≥\u00a01")
}
