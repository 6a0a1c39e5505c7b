package main

import (
	"maps"
	"os"
	"path"
	"strings"
	"testing"

	"toolcount/cmd/internal/cli"
	"toolcount/cmd/internal/render/links"
	"toolcount/cmd/internal/sitetest"
)

// noDeadLinks checks the editions' pages too, which a build only copies.
func noDeadLinks(t *testing.T, site map[string]string) {
	t.Helper()
	checker := links.NewChecker()
	for name, text := range site {
		if path.Ext(name) == ".html" && name != "404.html" {
			checker.AddPage(name, []byte(text))
		} else {
			checker.AddFile(name)
		}
	}
	for _, dead := range checker.Dead() {
		t.Errorf("%+v", dead)
	}
}

func TestAnEditionOutlivesChangesToTheReport(t *testing.T) {
	t.Parallel()
	p := sitetest.Fixture(t)
	p.Write("static/CNAME", "example.org")
	p.Write("static/.nojekyll", "")
	exits(t, p.Run(archiveCommand, "spring", "-strict", "-base-url", "http://127.0.0.1/report"), cli.Done, "40 tools")
	frozen := p.Files("static/archive/spring")
	for name := range frozen {
		lacks(t, name, "CNAME", ".nojekyll", "sitemap", "404", "vendor", "manifest")
	}
	contains(t, frozen["de/servers/dune.html"], "Archivierte Ausgabe spring", "Datenstand", `href="../../../../de/index.html"`,
		`rel="canonical" href="http://127.0.0.1/report/archive/spring/de/servers/dune.html"`,
		"<title>Archivierte Ausgabe spring · Dune", `"og:title" content="Archivierte Ausgabe spring · Dune`)
	p.Build()
	if frozen["de/card.png"] == p.Read("site/de/card.png") {
		t.Error("the edition has the card of the current report")
	}

	p.Append("data/servers/birch.toml", tool("get_goal"))
	p.Append("content/en/method.md", "\n[Before](../archive/spring/en/index.html#main)\n")
	exits(t, p.Run(archiveCommand, "-strict=false", "summer"), cli.Done, "41 tools")
	for name := range p.Files("static/archive/summer") {
		lacks(t, name, "archive")
	}

	p.Remove("content/de")
	p.Write("data/report.toml", englishOnly(t).Read("data/report.toml"))
	p.Build("-strict")
	if !maps.Equal(p.Files("site/archive/spring"), frozen) {
		t.Error("the build changed the edition")
	}
	noDeadLinks(t, p.Files("site"))
	contains(t, p.Read("site/en/index.html"), `only read. <a href="../archive/spring/en/index.html">Archived edition spring</a>`)
	_, list, _ := strings.Cut(readable(p.Read("site/en/method.html")), "Earlier editions")
	newer, older, _ := strings.Cut(list, "spring")
	contains(t, newer, "summer", "41 tools", "Data as of")
	contains(t, older, "40 tools", "Data as of")
}

func TestEveryPageOfAnEditionHasOneBanner(t *testing.T) {
	t.Parallel()
	p := sitetest.Release(t)
	exits(t, p.Run(archiveCommand, "2026-10"), cli.Done)
	p.Build("-strict")
	for name, text := range p.Files("site/archive/2026-10") {
		if path.Ext(name) == ".html" && (strings.Count(text, "edition-banner") != 1 || strings.Count(text, " 2026-10 · ") == 0) {
			t.Errorf("%s does not have one banner and a marked title", name)
		}
		if strings.Contains(name, "/charts/") && path.Ext(name) == ".svg" && !strings.Contains(text, " 2026-10</text>") {
			t.Errorf("%s is not marked as archived", name)
		}
	}
	contains(t, p.Read("site/fr/method.html"), `href="../archive/2026-10/fr/index.html"`)
	noDeadLinks(t, p.Files("site"))
}

func TestARefusedEditionLeavesNothing(t *testing.T) {
	t.Parallel()
	p := englishOnly(t)
	p.Write(".archive.toolcount-draft/half.html", "left by a killed run")
	exits(t, p.Run(archiveCommand, "May"), cli.Done)
	before := p.Files(".")
	for name := range before {
		lacks(t, name, "half.html")
	}
	exits(t, p.Run(archiveCommand, "mAY"), cli.BadInput, "static/archive/May already exists")
	for _, name := range []string{"", "..", "../x", "a/b", ".x", "a b", "x.", "NUL", "é", strings.Repeat("x", 65)} {
		exits(t, p.Run(archiveCommand, name), cli.WrongUsage, "cannot name an edition")
	}
	const article = "content/en/article.md"
	for text, message := range map[string]string{"{{total.oops}}": "total.oops", "[x](oops.html)": "dead link"} {
		p.Write(article, before[article]+"\n"+text)
		exits(t, p.Run(archiveCommand, "June"), cli.BadInput, message)
	}
	p.Write(article, before[article])
	if entries, _ := os.ReadDir(p.Path("static/archive")); len(entries) != 1 || !maps.Equal(p.Files("."), before) {
		t.Error("a refused run changed the project")
	}
}
