package main

import (
	"strings"
	"testing"

	"toolcount/cmd/internal/cli"
	"toolcount/cmd/internal/sitetest"
)

const laterBirch = "data/snapshots/birch/2026-04-01.toml"

func TestLaterListIsShownApartFromTheCount(t *testing.T) {
	t.Parallel()
	p := sitetest.Fixture(t)
	p.Append(laterBirch, "\n[[tools]]\nname = \"purge_page\"\nreadOnlyHint = false\ndeletes = \"permanent\"\n")
	p.Build()
	const deleting = "As of 1 April 2026. One tool deletes for good: purge_page"
	page := p.Read("site/en/servers/birch.html")
	contains(t, page, `id="later"`, `<tr id="tool-purge_page">`)
	contains(t, readable(page), deleting, "3 tools are only in the later list", "It has 11 tools (read: 5, write: 6).",
		"move_page Gives a page another parent writes by the server’s hint no no no no")
	// The later list does not say how delete_page deletes, which is no change.
	sitetest.LacksLabel(t, readable(page), "later.added", "later.changed")
	contains(t, readable(p.Read("site/en/index.html")), "Later list, not in the count. "+deleting)
	contains(t, p.Read("site/en/index.html"), `href="servers/birch.html#tool-purge_page"`)
	_, later, _ := strings.Cut(p.Read("site/en/tools.html"), `id="later"`)
	contains(t, readable(later), "Birch As of 1 April 2026.", "purge_page Birch writes deletes for good")
	lacks(t, p.Read("site/data/tools.csv"), "purge_page")
	lacks(t, p.Read("site/en/servers/acme.html"), `id="later`, "#later")
	sitetest.LacksLabel(t, readable(p.Read("site/en/servers/acme.html")), "later.label", "later.heading")
}

func TestLaterListShowsWhatChangedAndWhatIsGone(t *testing.T) {
	t.Parallel()
	p := sitetest.Fixture(t)
	const head = "name = \"Fir\"\nmethod = \"verbs\"\ncounted = false\n"
	p.Write("data/servers/fir.toml", head+"checked = 2026-03-01\nverified = 2026-03-20\n"+
		tool("get_token")+tool("get_seed")+tool("delete_cone", `deletes = "trash"`))
	p.Write("data/snapshots/fir/2026-04-02.toml", head+"checked = 2026-04-02\nverified = 2026-04-09\n"+
		tool("get_token", `access = "write"`, `reason = "It mints one."`)+tool("get_twig")+tool("delete_cone", `deletes = "permanent"`))
	p.Build()
	page := p.Read("site/en/servers/fir.html")
	contains(t, readable(page), "One tool is new", "2 tools are classed or marked differently", "get_token It mints one. writes",
		"One tool is gone get_seed", "One tool deletes for good: delete_cone")
	contains(t, page, `href="#later-tool-delete_cone"`)
	contains(t, readable(page), "As of 1 March 2026. Last seen unchanged on 20 March 2026.", "As of 2 April 2026. Last seen unchanged on 9 April 2026.")
}

func TestLaterHintThatDisputesAReadIsShownWithTheTool(t *testing.T) {
	t.Parallel()
	p := sitetest.Fixture(t)
	const head = "name = \"Fir\"\nmethod = \"verbs\"\ncounted = false\n"
	p.Write("data/servers/fir.toml", head+"checked = 2026-03-01\n"+tool("get_seed")+tool("get_twig"))
	p.Write("data/snapshots/fir/2026-04-02.toml", head+"checked = 2026-04-02\n"+
		tool("get_seed", "readOnlyHint = false")+tool("get_twig", "readOnlyHint = true"))
	p.Build()
	page := p.Read("site/en/servers/fir.html")
	contains(t, readable(page), "One tool is classed or marked differently")
	contains(t, page, `<tr id="later-tool-get_seed">`, `href="#later-tool-get_seed"`)
	lacks(t, page, "later-tool-get_twig")
}

func TestAMoveToAnotherGroupIsAChange(t *testing.T) {
	t.Parallel()
	p := sitetest.Fixture(t)
	list := func(day, purgeGroup, editGroup string) string {
		return "name = \"Fir\"\nmethod = \"groups\"\ncounted = false\nchecked = " + day + "\n" +
			"[groups]\nedit = \"write\"\nadmin = \"write\"\n" +
			tool("purge_cone", `group = "`+purgeGroup+`"`) + tool("update_cone", `group = "`+editGroup+`"`)
	}
	p.Write("data/servers/fir.toml", list("2026-03-01", "admin", "edit"))
	p.Write("data/snapshots/fir/2026-04-02.toml", list("2026-04-02", "edit", "Edit"))
	p.Build()
	history := readable(p.Read("site/en/history/fir.html"))
	contains(t, history, "1 in another group", "group changed purge_cone", "admin → edit")
	lacks(t, history, "update_cone")
	sitetest.LacksLabel(t, history, "changes.same", "changes.same_names")
	sitetest.LacksLabel(t, readable(p.Read("site/en/servers/fir.html")), "later.same")

	result := p.Run(diffCommand, "-json", "-fail-on", "access", "fir")
	exits(t, result, cli.Changed)
	contains(t, result.Stdout, `"detail": "regrouped"`, `"before": "admin"`, `"after": "edit"`)
}

func TestAStepSaysWhichListIsIncomplete(t *testing.T) {
	t.Parallel()
	p := sitetest.Fixture(t)
	const head = "name = \"Fir\"\nmethod = \"verbs\"\ncounted = false\n"
	p.Write("data/servers/fir.toml", head+"checked = 2026-03-01\nincomplete = true\n"+tool("get_seed"))
	p.Write("data/snapshots/fir/2026-04-02.toml", head+"checked = 2026-04-02\n"+tool("get_seed")+tool("get_twig"))
	p.Build()
	history := readable(p.Read("site/en/history/fir.html"))
	contains(t, history, "The earlier list is known to lack tools")
	sitetest.LacksLabel(t, history, "changes.incomplete_after")

	p.Replace("data/servers/fir.toml", "incomplete = true\n", "")
	p.Replace("data/snapshots/fir/2026-04-02.toml", "checked =", "incomplete = true\nchecked =")
	p.Build()
	history = readable(p.Read("site/en/history/fir.html"))
	contains(t, history, "The later list is known to lack tools")
	sitetest.LacksLabel(t, history, "changes.incomplete_before")
}

func TestAHeadlineCallsOnlyNewToolsNew(t *testing.T) {
	t.Parallel()
	p := sitetest.Fixture(t)
	const head, reads, writes = "name = \"Fir\"\nmethod = \"annotations\"\n", "readOnlyHint = true", "readOnlyHint = false"
	p.Write("data/servers/fir.toml", head+"counted = false\nchecked = 2026-03-01\n"+tool("seed", reads)+
		tool("twig", writes)+tool("cone", writes, `deletes = "trash"`)+tool("bark", writes, `deletes = "no"`))
	p.Write("data/snapshots/fir/2026-04-02.toml", head+"checked = 2026-04-02\n"+tool("seed", writes)+
		tool("twig", reads)+tool("cone", writes, `deletes = "permanent"`)+tool("bark", writes, `deletes = "trash"`))
	p.Build()
	contains(t, readable(p.Read("site/en/history/fir.html")),
		"1 that now deletes, 1 that now deletes for good, 1 that now writes, 1 that now only reads")
}

func TestAHintThatWasNotRecordedBeforeIsNotCalledChanged(t *testing.T) {
	t.Parallel()
	p := sitetest.Fixture(t)
	const head = "name = \"Fir\"\nmethod = \"verbs\"\ncounted = false\n"
	p.Write("data/servers/fir.toml", head+"checked = 2026-03-01\n"+tool("get_seed"))
	p.Write("data/snapshots/fir/2026-04-02.toml", head+"checked = 2026-04-02\n"+tool("get_seed", "readOnlyHint = false"))
	p.Build()
	history := readable(p.Read("site/en/history/fir.html"))
	contains(t, history, "In the later list: hint first recorded get_seed")
	sitetest.LacksLabel(t, history, "change.hint", "changes.seen")
}

func TestLaterListSaysHowItsUnnamedToolsDelete(t *testing.T) {
	t.Parallel()
	const said = "What the unnamed tools delete is gone for good."
	p := sitetest.Fixture(t)
	p.Write("data/snapshots/dune/2026-04-02.toml",
		"name = \"Dune\"\nmethod = \"annotations\"\nchecked = 2026-04-02\ndeletes = \"permanent\"\n[unlisted]\nwrite = 7\n")
	p.Build()
	contains(t, readable(p.Read("site/en/servers/dune.html")), "As of 2 April 2026. "+said)
	contains(t, readable(p.Read("site/en/index.html")), "As of 2 April 2026. "+said)
	contains(t, readable(p.Read("site/en/history/dune.html")), "In the later list: "+said)

	p.Replace("data/snapshots/dune/2026-04-02.toml", "permanent", "trash")
	p.Build()
	sitetest.LacksLabel(t, readable(p.Read("site/en/history/dune.html")), "deletes.unnamed.trash")
}

func TestTheHistoryChartPassesOverAnIncompleteList(t *testing.T) {
	t.Parallel()
	p := sitetest.Fixture(t)
	p.Write("data/snapshots/acme/2026-04-02.toml",
		"name = \"Acme\"\nmethod = \"verbs\"\nchecked = 2026-04-02\nincomplete = true\n"+tool("getTicket"))
	p.Write("data/snapshots/birch/2026-01-05.toml",
		"name = \"Birch\"\nmethod = \"verbs\"\nchecked = 2026-01-05\nincomplete = true\n"+tool("get_page"))
	p.Build()
	picture := p.Read("site/en/charts/history.svg")
	lacks(t, picture, "January")
	contains(t, picture, "Birch: the number of tools went from 6 to 10")
	lacks(t, picture, "Acme")
	contains(t, readable(p.Read("site/en/changes.html")), "Lists that are known to lack tools are left out.")

	p.Replace(laterBirch, "checked =", "incomplete = true\nchecked =")
	p.Build()
	lacks(t, p.Read("site/en/changes.html"), "chart-history")
}
