package browsertest

import (
	"fmt"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"toolcount/cmd/internal/sitetest"
)

// manyPage, in manySite, has the charts for many servers.
const manyPage = "en/many.html"

var manySite = sharedSite("many", withManyServers)

// withManyServers returns the fixture in English with more servers, too many of which are alike to get a mark each.
func withManyServers(t testing.TB) *sitetest.Project {
	project := sitetest.Fixture(t)
	project.Replace("data/report.toml", `["en", "de"]`, `["en"]`)
	for i := range 22 {
		project.Write(fmt.Sprintf("data/servers/reader-%02d.toml", i), fmt.Sprintf(`name = "Reader %02d"
method = "verbs"
checked = 2026-03-12
counted = false
categories = ["search"]
tools = [{name = "get_page"}]
`, i))
	}
	for _, file := range []string{"data/servers/cedar.toml", "data/servers/elm.toml"} {
		project.Write(file, "categories = [\"notes\"]\n"+project.Read(file))
	}
	project.Write("content/en/many.md", `+++
title = "Many servers"
description = "The charts for many servers."
+++

{{chart distribution}}

{{chart distribution of="all"}}

{{chart categories of="all"}}
`)
	return project
}

func TestDistributionNamesItsServers(t *testing.T) {
	t.Parallel()
	const (
		stacks, columns = "#chart-distribution", "#chart-distribution-of-all"
		dune            = "Dune†: 7 of 12 tools write (58%)"
		readers         = "22 servers (no write tools): Reader 00, Reader 01, Reader 02, Reader 03, Reader 04, …"
	)
	root := manySite(t).onDisk()
	tab := visit(t, root, Reader{})
	tab.Open(root + manyPage)
	tab.Point(stacks + ` .marks [href$="dune.html"] rect`)
	Expect(tab, text(chartTip), dune)
	tab.Point(columns + " rect.read")
	Expect(tab, text(chartTip), readers)

	tab.Click("h1")
	tab.Type(kb.Tab + kb.Tab + kb.End) // past the link on the name rule
	Expect(tab, text(chartTip), dune)
	tab.Run(Call(`(chart) => document.querySelector(chart + " .reuse a:last-child").focus()`, stacks))
	tab.Type(kb.Tab)
	Expect(tab, text(chartTip), readers)
	tab.Type(kb.Enter)
	namesShown := count(columns + " details[open] tr:target .members a")
	Expect(tab, namesShown, 22)

	tab = visit(t, root, Reader{NoScripts: true})
	tab.Open(root + manyPage)
	Expect(tab, `document.querySelector("`+columns+` rect.read title").textContent`, readers)
	Expect(tab, count("details[open]"), 0)
	tab.Click(columns + " rect.read")
	Expect(tab, namesShown, 22)
}
