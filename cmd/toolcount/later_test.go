package main

import (
	"strings"
	"testing"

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
	contains(t, readable(page), "One tool is new", "2 tools are classed differently", "get_token It mints one. writes",
		"One tool is gone get_seed", "One tool deletes for good: delete_cone")
	contains(t, page, `href="#later-tool-delete_cone"`)
	contains(t, readable(page), "As of 1 March 2026. Last seen unchanged on 20 March 2026.", "As of 2 April 2026. Last seen unchanged on 9 April 2026.")
}
