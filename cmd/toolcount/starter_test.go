package main

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"toolcount/cmd/internal/cli"
	"toolcount/cmd/internal/sitetest"
)

func starter(t *testing.T, language string) *sitetest.Project {
	p := sitetest.Fixture(t)
	p.Remove("*")
	exits(t, execute(t, initCommand, "-empty", "-lang", language, p.Root), cli.Done)
	return p
}

// starterPhrases has one phrase for each passage of the English starter that depends on the data.
var starterPhrases = []string{
	"we counted can write", "We sorted the tools", "No server is on record", "No server is counted", "We counted ",
	"The share of writes runs", ", the share of writes is", "the same on every counted server", "The median server",
	"with the most writes", "The categories are our own", "known to use it", "named like a write",
	"What can be deleted?", "We found ", "for a way back.", "do not know by name", "outside the count:",
}

// A starterShape is some data, with the charts and the sentences that the starter then has.
// It must lack each of starterPhrases that those sentences lack.
type starterShape struct {
	name    string
	servers []string
	charts  []string
	says    []string
}

func starterShapes() []starterShape {
	const (
		verbs   = "method = 'verbs'\n"
		reader  = verbs + "tools = [{name = 'get_jar'}]"
		writer  = verbs + "tools = [{name = 'add_jar'}]"
		even    = verbs + "tools = [{name = 'get_jar'}, {name = 'add_jar'}]"
		deleter = verbs + "tools = [{name = 'get_jar'}, {name = 'add_jar'}, {name = 'delete_jar'}]"
		hinted  = "method = 'annotations'\ntools = [{name = 'create_jar', readOnlyHint = true}]"
		unnamed = "method = 'annotations'\nunlisted = {write = 3}"
		sorted  = "We sorted the tools of "
	)
	times := func(n int, server string) []string { return slices.Repeat([]string{server}, n) }
	bars := []string{"read-write"}
	return []starterShape{
		{"no server", nil, nil, []string{"No server is on record yet."}},
		{"none counted", []string{"counted = false\n" + even}, nil, []string{"No server is counted yet", "outside the count: one server with 2 tools."}},
		{"one read", []string{reader}, nil, []string{sorted + "one server", "We counted 1 tool, and it only reads."}},
		{"one write", []string{writer}, nil, []string{sorted, "We counted 1 tool, and class it as a write."}},
		{"many reads", times(13, reader), nil, []string{sorted + "13 servers", "We counted 13 tools, and none of them writes."}},
		{"many writes", times(13, writer), nil, []string{sorted, "We counted 13 tools, and class them all as writes."}},
		{"an incomplete list", []string{"incomplete = true\n" + even}, bars, []string{
			"1 of the 2 MCP tools we counted can write", sorted, "On this server, the share of writes is 50%",
		}},
		{"a few that tie", times(12, even), bars, []string{
			"12 of the 24 MCP tools we counted can write", sorted + "twelve servers", "On each server, the share of writes is 50%",
		}},
		{"a few that differ", []string{hinted, deleter, "counted = false\n" + reader}, bars, []string{
			"2 of the 4 MCP tools we counted can write", sorted + "two servers", "The share of writes runs from 0% to 67%",
			"One server is known to use it: S0.", "1 tool is declared read-only, but named like a write: create_jar.",
			"What can be deleted?", "delete_jar", "outside the count: one server with 1 tool.",
		}},
		{"no names", []string{unnamed}, nil, []string{sorted, "We counted 3 tools", "includes 3 tools that we do not know by name"}},
		{"many that tie", times(13, even), nil, []string{
			"13 of the 26 MCP tools we counted can write", sorted, "the same on every counted server: 50%.",
		}},
		{"many with one writer", append(times(12, reader), writer), []string{"distribution"}, []string{
			"1 of the 13 MCP tools we counted can write", sorted, "The median server has 1 tool.",
		}},
		{
			"many in categories",
			slices.Concat(times(6, "categories = ['jars']\n"+deleter), times(7, "categories = ['lids']\n"+even), []string{unnamed}),
			[]string{"distribution", "read-write", "categories"},
			[]string{
				"22 of the 35 MCP tools we counted can write", sorted, "The median server has 3 tools.",
				"Seven servers lead. Between them, they have 15 tools that write.", "The servers with the most writes", "The categories are our own",
				"What can be deleted?", "We found 6 tools that delete, on six servers.", "have not checked for a way back.",
				"3 tools that we do not know by name",
			},
		},
	}
}

func TestTheStarterFitsItsDataInEachLanguage(t *testing.T) {
	t.Parallel()
	for _, shape := range starterShapes() {
		t.Run(shape.name, func(t *testing.T) {
			t.Parallel()
			p := starterInAllLanguages(t)
			for i, server := range shape.servers {
				p.Write(fmt.Sprintf("data/servers/s%d.toml", i), fmt.Sprintf("name = 'S%d'\nchecked = 2026-03-10\n%s", i, server))
			}
			p.Build("-strict")

			page := p.Read("site/en/index.html")
			text, expected := readable(page), strings.Join(shape.says, "\n")
			for _, sentence := range shape.says {
				contains(t, text, sentence)
			}
			for _, phrase := range starterPhrases {
				if !strings.Contains(expected, phrase) {
					lacks(t, text, phrase)
				}
			}
			lacks(t, text, " 0 tools")
			lacks(t, text, "0 of 0")
			if n := strings.Count(page, "<figure"); n != len(shape.charts) {
				t.Errorf("the article has %d charts, want %v", n, shape.charts)
			}
			for _, id := range shape.charts {
				contains(t, page, "charts/"+id)
			}
		})
	}
}

func TestAHiddenTitleGivesWayToTheSitesName(t *testing.T) {
	t.Parallel()
	p := starter(t, "en")
	p.Build("-strict", "-base-url", "https://example.org/")
	contains(t, p.Read("site/en/index.html"), ">Read or write</h1>")
	contains(t, p.Read("site/en/changes.xml"), "<title>What has changed: Read or write</title>")
}

// starterInAllLanguages passes -strict only if the starters translate each other.
func starterInAllLanguages(t *testing.T) *sitetest.Project {
	p := starter(t, "en")
	for _, language := range []string{"de", "es", "fr"} {
		for name, text := range starter(t, language).Files("content") {
			p.Write("content/"+name, text)
		}
	}
	p.Replace("data/report.toml", `["en"]`, `["en", "de", "es", "fr"]`)
	p.Run(translationsCommand, "-accept", "all")
	return p
}

func TestTheStarterSaysWhichListIsIncomplete(t *testing.T) {
	t.Parallel()
	const caveat = "Some tools are missing from the count"
	p := starter(t, "en")
	list := "name = %q\nmethod = \"verbs\"\nchecked = 2026-03-10\nincomplete = %t\n" + tool("get_page") + tool("update_page")
	p.Write("data/servers/elm.toml", fmt.Sprintf(list, "Elm", false))
	p.Build("-strict")
	if strings.Contains(p.Read("site/en/index.html"), caveat) {
		t.Error("the article calls a whole list incomplete")
	}
	p.Write("data/servers/fern.toml", fmt.Sprintf(list, "Fern", true))
	p.Build("-strict")
	contains(t, p.Read("site/en/index.html"), caveat)
	contains(t, listedFigures(p, "total.incomplete"), "\ntotal.incomplete.servers 1\n", "\ntotal.incomplete.server_names Fern\n")
	contains(t, listedFigures(p, "fern.incomplete"), "\nfern.incomplete true\n")
	contains(t, listedFigures(p, "elm.incomplete"), "\nelm.incomplete false\n")
	if got := readDownload(t, p, "tools.csv").where("incomplete", "true").distinct("server"); fmt.Sprint(got) != "[fern]" {
		t.Errorf("tools.csv gives %v as incomplete", got)
	}
}
