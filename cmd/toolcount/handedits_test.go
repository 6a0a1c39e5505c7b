package main

import (
	"testing"

	"toolcount/cmd/internal/cli"
	"toolcount/cmd/internal/sitetest"
)

const firInventory = "data/servers/fir.toml"

// importFir imports a list of the server "fir", as of a day.
func importFir(t *testing.T, p *sitetest.Project, day, list string, flags ...string) sitetest.Result {
	t.Helper()
	p.Write("fir.csv", "Tool,Description,Read only\n"+list)
	result := p.Run(importCommand, append([]string{"fir", p.Path("fir.csv"), "-date", day}, flags...)...)
	if result.Status != cli.Done && result.Status != cli.Changed {
		t.Fatal(result.Stderr)
	}
	return result
}

const firTools = "get_cone,Gets a cone,yes\nget_seed,Gets a seed,yes\nadd_cone,Adds a cone,no\n"

// withFir has a server whose inventory lies between two snapshots, each with one tool more.
func withFir(t *testing.T) *sitetest.Project {
	p := englishOnly(t)
	importFir(t, p, "2026-05-02", firTools+"get_bark,Gets bark,yes\n")
	importFir(t, p, "2026-05-01", firTools, "-snapshot")
	importFir(t, p, "2026-05-03", firTools+"get_bark,Gets bark,yes\nget_root,Gets a root,yes\n", "-snapshot")
	return p
}

// firHistory is the text of the page that has Fir's whole history.
func firHistory(p *sitetest.Project) string {
	p.Build("-base-url", "https://example.org/")
	return readable(p.Read("site/en/changes.html"))
}

func TestHistoryPassesOverAListThatWasNotSeen(t *testing.T) {
	t.Parallel()
	for name, edit := range map[string][2]string{
		"a new tool":    {"[[tools]]", tool("add_twig") + "[[tools]]"},
		"a new name":    {`"add_cone"`, `"add_twig"`},
		"a hint":        {"readOnlyHint = false", "readOnlyHint = true"},
		"unnamed tools": {"[[tools]]", "[unlisted]\nread = 1\n[[tools]]"},
		"inferred":      {"checked", "inferred = true\nchecked"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			p := withFir(t)
			p.Replace(firInventory, edit[0], edit[1])
			history := firHistory(p)
			contains(t, history, "Between 1 May 2026 and 3 May 2026 2 new reads")
			lacks(t, history+p.Read("site/en/changes.xml"), "2 May 2026", "add_twig")
			page := readable(p.Read("site/en/servers/fir.html"))
			contains(t, page, "only in the later list")
			sitetest.LacksLabel(t, page, "later.added", "later.gone", "later.unnamed", "changes.count.removed")
		})
	}
}

func TestHistoryKeepsAListThatWasSeen(t *testing.T) {
	t.Parallel()
	for name, edit := range map[string][2]string{
		"a decision":    {`"get_cone"`, "\"get_cone\"\nallow = false\nreason = \"It is slow.\""},
		"a deletion":    {`"add_cone"`, "\"add_cone\"\ndeletes = \"no\""},
		"a description": {"Gets a cone", "Fetches a cone"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			p := withFir(t)
			p.Replace(firInventory, edit[0], edit[1])
			history := firHistory(p)
			contains(t, history, "Between 1 May 2026 and 2 May 2026 1 new read", "Between 2 May 2026 and 3 May 2026 1 new read")
			sitetest.LacksLabel(t, history, "changes.count.reworded")
			sitetest.LacksLabel(t, readable(p.Read("site/en/servers/fir.html")), "server.edited", "later.only_later")
		})
	}
}

func TestANewDateVouchesForAnEditedList(t *testing.T) {
	t.Parallel()
	p := withFir(t)
	p.Append(firInventory, tool("get_root", "readOnlyHint = true")+tool("add_twig"))
	p.Replace(firInventory, "= 2026-05-02", "= 2026-05-04")
	contains(t, firHistory(p), "Between 3 May 2026 and 4 May 2026 1 new write")
}

func TestAnEditedListStaysOutOfTheHistoryButNotOfTheAlarm(t *testing.T) {
	t.Parallel()
	p := englishOnly(t)
	importFir(t, p, "2026-05-01", firTools)
	p.Append(firInventory, tool("add_twig"))
	alarmed := importFir(t, p, "2026-05-02", firTools, "-fail-on", "removed")
	if alarmed.Status != cli.Changed {
		t.Errorf("import exited with %d", alarmed.Status)
	}
	contains(t, alarmed.Stdout, "2026-05-01 (edited by hand)", "need not be a change")
	lacks(t, firHistory(p), "add_twig")
}

func TestPromotionKeepsWhetherAListWasSeen(t *testing.T) {
	t.Parallel()
	seen, edited := withFir(t), withFir(t)
	edited.Append("data/snapshots/fir/2026-05-03.toml", tool("add_twig"))
	for _, p := range []*sitetest.Project{seen, edited} {
		if result := p.Run(promoteCommand, "fir"); result.Status != cli.Done {
			t.Fatal(result.Stderr)
		}
	}
	contains(t, firHistory(seen), "Between 2 May 2026 and 3 May 2026")
	lacks(t, firHistory(edited), "3 May 2026", "add_twig")
}

func TestReadersAreToldOfAnEditedOrIncompleteList(t *testing.T) {
	t.Parallel()
	p := withFir(t)
	p.Append("data/snapshots/fir/2026-05-03.toml", tool("add_twig"))
	p.Replace("data/servers/elm.toml", "counted", "incomplete = true\ncounted")
	contains(t, firHistory(p), "corrected by hand. That applies to: fir")
	contains(t, readable(p.Read("site/en/servers/fir.html")), "We have corrected this list by hand.")
	contains(t, readable(p.Read("site/en/index.html")), "Known to lack tools: Elm.")
}

func TestAnUpdatedCountLeadsToWhatDiffers(t *testing.T) {
	t.Parallel()
	p := englishOnly(t)
	p.Write("data/report.toml", `languages = ["en"]
[original]
date = 2026-03-10
tools = 19
read = 8
[original.servers]
dune = { tools = 12, read = 5 }
cedar = { tools = 4, read = 1 }
gone = { tools = 3, read = 2, inferred = true }
`)
	p.Build()
	contains(t, p.Read("site/en/index.html"), `href="changes.html#original"`)
	page := readable(p.Read("site/en/changes.html"))
	contains(t, page, "Acme 12 March 2026 not counted", "Cedar 10 March 2026 4 tools 1 only reads 3 write",
		"gone 3 tools* 2 only read 1 writes not counted", "All counted servers 19 tools 8 only read 11 write 40 tools 19 only read 21 write")
	lacks(t, page, "Dune")

	p.Append("data/report.toml", "[original.facts]\ndune_tools = 12\ndune_read = 6\n")
	lacks(t, stopped(t, p, `data/report.toml:7: "read" is 5 here, but the fact dune_read is 6`), "dune_tools")

	p.Replace("data/report.toml", "tools = 19", "tools = 20")
	stopped(t, p, "data/report.toml:6: these servers have 19 tools, of which 8 read, but the original count has 20 and 8")
}

func TestTheOriginalCountHasOneDate(t *testing.T) {
	t.Parallel()
	p := sitetest.Fixture(t)
	p.Replace("data/report.toml", "date = 2026-03-10", "date = 2026-03-09")
	warned(t, p, "data/report.toml:5: warning: the original count is of 2026-03-09 here, "+
		"but of 2026-03-10 in the sources of data/servers/dune.toml")
}

func TestAQuotedCountKeepsItsDaggerBesideTheOriginal(t *testing.T) {
	t.Parallel()
	p := sitetest.Fixture(t)
	p.Replace("data/servers/dune.toml", "checked = 2026-03-10", "checked = 2026-03-11")
	p.Replace("data/servers/dune.toml", "write = 7", "write = 8")
	p.Build()
	contains(t, readable(p.Read("site/en/changes.html")), "13 tools†")
}

func TestAClaimCanAskWhetherAListWasEdited(t *testing.T) {
	t.Parallel()
	p := withFir(t)
	p.Append("data/claims.toml", "as_seen = 'not fir.edited and not fir.on.2026-05-01.edited'\n")
	p.Append("content/en/article.md", "\n{{when as_seen}}We have touched nothing.\n")
	p.Build()
	contains(t, p.Read("site/en/index.html"), "We have touched nothing.")

	p.Replace(firInventory, `"add_cone"`, `"add_twig"`)
	p.Build()
	lacks(t, p.Read("site/en/index.html"), "We have touched nothing.")
}
