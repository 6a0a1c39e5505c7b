package main

import (
	"fmt"
	"strings"
	"testing"

	"toolcount/cmd/internal/sitetest"
)

func TestServersPageRanksByWritesAndSaysWhatIsKnown(t *testing.T) {
	t.Parallel()
	p := sitetest.Fixture(t)
	p.Build("-strict", "-base-url", "https://example.org/")
	page := p.Read("site/en/servers.html")
	contains(t, readable(page), "Dune† 12 7 unknown 58% hints 10 March 2026 Allow-list Acme 10 5 2 50% groups", "Birch* 11 5 ≥ 2 45% verbs",
		"Elm for comparison 6 2 1 33%", "* Inferred:", "† Quoted or measured:")
	contains(t, page, `href="servers/acme.html#allow-list"`)
	lacks(t, page, `data-sort="category"`)
	contains(t, p.Read("site/sitemap.xml"), "/de/servers.html")
	contains(t, p.Read("site/en/servers/acme.html"), `<a href="../servers.html">Servers</a>`)
	contains(t, p.Read("site/en/tools.html"), `id="servers"`, "Every server in one table")

	p.Write("data/servers/elm.toml", "categories = [\"notes\"]\n"+p.Read("data/servers/elm.toml"))
	p.Write("content/de/strings.toml", "[category]\nnotes = \"Notizen\"\n")
	p.Build()
	contains(t, p.Read("site/en/servers.html"), `data-sort="category"`, `<data value="notes">notes</data>`)
	contains(t, p.Read("site/de/servers.html"), `<data value="notes">Notizen</data>`)
	contains(t, p.Read("site/de/servers/elm.html"), `<a href="../servers.html?category=notes">Notizen</a>`)
}

func TestMethodPageGroupsServers(t *testing.T) {
	t.Parallel()
	p := englishOnly(t)
	p.Write("content/en/article.md", "+++\ntitle = \"Tools\"\n+++\nSee the method.\n")
	p.Write("content/en/method.md", "+++\ntitle = \"Method\"\n+++\n{{list methods}}\n\n{{list sources}}\n")
	for i := range 13 {
		p.Write(fmt.Sprintf("data/servers/fir-%d.toml", i), fmt.Sprintf(`name = "Fir %d"
method = "verbs"
counted = false
checked = 2026-03-01
sources = [{ title = "A catalogue", kind = "third-party" }, { title = "Own file %[1]d", kind = "import" }]
`, i)+tool("get_cone"))
	}
	p.Build()
	page := p.Read("site/en/method.html")
	for _, text := range []string{"By the verbs in names", "A catalogue", "Each server’s page names its sources."} {
		if n := strings.Count(page, text); n != 1 {
			t.Errorf("the page has %q %d times", text, n)
		}
	}
	contains(t, page, "<details><summary>13 servers</summary>", `href="servers/fir-12.html"`)
	lacks(t, page, "Own file")
	contains(t, p.Read("site/en/servers/fir-12.html"), "Own file 12")
}

func TestAReportWithNoServersDoesNotBlameTheSearch(t *testing.T) {
	t.Parallel()
	p := starter(t, "en")
	p.Build()
	for _, page := range []string{"site/en/servers.html", "site/en/tools.html"} {
		contains(t, p.Read(page), "No server is on record yet.")
		sitetest.LacksLabel(t, p.Read(page), "servers.empty", "explorer.empty")
	}
}
