package main

import (
	"testing"

	"toolcount/cmd/internal/sitetest"
)

func TestServerPageHasNoEmptyHeadingAndSaysThatItsListIsIncomplete(t *testing.T) {
	t.Parallel()
	p := sitetest.Fixture(t)
	p.Write("data/servers/fir.toml", "name = \"Fir\"\nmethod = \"verbs\"\ncounted = false\nincomplete = true\nchecked = 2026-03-01\n"+tool("get_seed"))
	p.Build()
	page := p.Read("site/en/servers/fir.html")
	contains(t, page, `<h2 id="read"`, `<span id="write">`, "This list is known to lack tools.")
	lacks(t, page, `<h2 id="write"`)
	contains(t, readable(p.Read("site/en/servers.html")), "Fir incomplete list")
}

func TestServersWayOfDeletingSpeaksForItsUnnamedToolsOnly(t *testing.T) {
	t.Parallel()
	p := sitetest.Fixture(t)
	p.Write("data/snapshots/dune/2026-04-02.toml", "name = \"Dune\"\nmethod = \"verbs\"\nchecked = 2026-04-02\n"+tool("delete_dune", `deletes = "unspecified"`))
	p.Build()
	for _, path := range []string{"site/en/servers/dune.html", "site/en/index.html"} {
		page := readable(p.Read(path))
		contains(t, page, "What the unnamed tools delete goes to the trash.", "For one tool, no way back is stated: delete_dune")
		sitetest.LacksLabel(t, page, "deletes.server.trash")
	}
}
