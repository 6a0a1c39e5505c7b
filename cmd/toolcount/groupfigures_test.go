package main

import (
	"fmt"
	"strings"
	"testing"

	"toolcount/cmd/internal/sitetest"
)

// withTokens adds three servers with a fact, and selects them.
func withTokens(t *testing.T) *sitetest.Project {
	p := englishOnly(t)
	for id, tokens := range map[string]int{"fern": 100, "gorse": 900, "hazel": 201} {
		facts := fmt.Sprintf("facts = { tokens = %d, used_percent = %d }\n", tokens, tokens/10)
		p.Write("data/servers/"+id+".toml", facts+strings.Replace(fern, "Fern", id, 1)+tool("get_it", "readOnlyHint = true"))
	}
	p.Write("data/selections.toml", "[measured]\nof = 'all'\nwhere = 'facts.tokens > 0'\nby = 'facts.tokens'\n")
	return p
}

func TestAGroupHasTheSumAndTheMedianOfAFact(t *testing.T) {
	t.Parallel()
	p := withTokens(t)
	p.Append("content/en/article.md", "\nCost: {{report.measured.facts.tokens}}, {{report.measured.median.facts.tokens}}, "+
		"{{report.measured.median.facts.used_percent}}, {{report.measured.names}}.\n")
	contains(t, p.Build().Stderr, `leaves out the servers for which the data does not tell "facts.tokens"`)
	contains(t, readable(p.Read("site/en/index.html")), "Cost: 1,201", "20%", "gorse, hazel")
	contains(t, p.Read("site/en/figures.html"), "201 (hazel 201†)", `href="servers/gorse.html#sources"`, "3 selected servers")
}

func TestAFactThatCannotBeAddedUpIsAnError(t *testing.T) {
	t.Parallel()
	for name, message := range map[string]string{
		"all.facts.tokens":                   "these servers lack the fact: acme, birch",
		"all.median.facts.tokens":            "where = 'has(facts.tokens)'",
		"report.measured.facts.used_percent": "percentages have no sum",
		"report.measured.facts.tokns":        `did you mean "report.measured.facts.tokens"?`,
	} {
		p := withTokens(t)
		p.Append("content/en/article.md", "\n{{"+name+"}}\n")
		stopped(t, p, "article.md:", message)
	}
	p := withTokens(t)
	p.Replace("data/selections.toml", "facts.tokens > 0", "facts.tokns > 0")
	stopped(t, p, `has no figure "facts.tokns"`)
}

func TestChangesAreFiguresThatLeadToTheHistory(t *testing.T) {
	t.Parallel()
	const read, write = "readOnlyHint = true", "readOnlyHint = false"
	p := englishOnly(t)
	p.Write("data/snapshots/fern/2026-10-01.toml", strings.Replace(fern, "10-28", "10-01", 1)+
		tool("get_old", read)+tool("get_fern", read))
	p.Write(fernPath, fern+tool("get_fern", write)+tool("get_new", read)+tool("add_fern", write))
	p.Write("data/selections.toml", "[fern]\nids = ['fern']\n")
	expectFigures(t, p, map[string]string{
		"fern.changes.new": "2", "fern.changes.new_write": "2", "fern.changes.removed": "1", "fern.changes.access": "1",
		"fern.changes.hint": "1", "fern.changes.definition": "0", "report.fern.changes.new": "2",
	})
	p.Append("content/en/article.md", "\n{{fern.changes.removed}} and {{all.changes.new}}.\n")
	p.Build()
	contains(t, p.Read("site/en/figures.html"),
		`<a href="history/fern.html#step-fern-2026-10-28-1">get_old</a>`, `#step-fern-2026-10-28-1">add_fern</a>`)
	contains(t, p.Read("site/en/history/fern.html"), `id="step-fern-2026-10-28-1"`)
}
