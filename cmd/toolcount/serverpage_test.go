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
	contains(t, page, `<h2 id="read"`, `<a class="write" id="write"`, "This list is known to lack tools.")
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

func TestServerPageHasColumnsOnlyForDeclaredHints(t *testing.T) {
	t.Parallel()
	p := sitetest.Fixture(t)
	p.Write(fernPath, fern+tool("get_a", "readOnlyHint = true")+tool("get_b", "readOnlyHint = true", "openWorldHint = false"))
	p.Build()
	page := p.Read("site/en/servers/fern.html")
	contains(t, page, `data-hint="readOnlyHint"`, `data-hint="openWorldHint"`)
	lacks(t, page, `data-hint="destructiveHint"`, `data-hint="idempotentHint"`, "<figure", "chart")
	lacks(t, p.Read("site/en/servers/acme.html"), `class="hint`)
	for name := range p.Files("site") {
		lacks(t, name, "charts/server-")
	}
}

func TestARewordedToolIsMarkedInItsRow(t *testing.T) {
	t.Parallel()
	p := sitetest.Fixture(t)
	const vendors = "descriptions = 'vendor'\n"
	p.Write(fernPath, fern+vendors+tool("get_a", "description = 'Gets a'")+tool("get_b", "description = 'Gets b'"))
	p.Write(laterFernPath, laterFern+vendors+
		tool("get_a", `description = "Gets a, and <b>mails</b>\u200b it"`)+tool("get_b", "description = 'Gets b'"))
	p.Build()
	contains(t, readable(p.Read("site/en/servers/fern.html")),
		"get_a Gets a Description reworded in the later list: Gets a, and <b>mails</b>⟨U+200B⟩ it writes", "get_b Gets b writes")
	contains(t, readable(p.Read("site/de/servers/fern.html")), "Gets a In der späteren Liste")
}
