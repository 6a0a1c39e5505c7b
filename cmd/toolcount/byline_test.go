package main

import (
	"strings"
	"testing"

	"toolcount/cmd/internal/sitetest"
)

func TestABylineIsShownInEveryLanguageAndInTheMetadata(t *testing.T) {
	t.Parallel()
	p := sitetest.Fixture(t)
	lacks(t, p.Build().Stderr, "author")
	lacks(t, p.Read("site/en/index.html"), "byline", `name="author"`, "datePublished")

	const name = "content/en/article.md"
	p.Write(name, strings.Replace(p.Read(name), "+++\n", "+++\nauthor = \"Data <desk>\"\ndate = 2026-04-05\n", 1))
	p.Build()
	contains(t, p.Read("site/en/index.html"), "By Data &lt;desk&gt;", `<time datetime="2026-04-05">`,
		`<meta name="author" content="Data &lt;desk&gt;">`, `"datePublished":"2026-04-05"`)
	contains(t, p.Read("site/de/index.html"), "Von Data &lt;desk&gt;", "5. April 2026")
}

func TestTheMethodPageCountsTheVerdictsOfEditors(t *testing.T) {
	t.Parallel()
	p := sitetest.Fixture(t)
	p.Write("data/servers/fern.toml", fern+tool("zork", `access = "write"`, `reason = "It changes rows."`))
	p.Build()
	contains(t, p.Read("site/en/method.html"), "Editors decided the verdict on 1 counted tool") // Birch's, and not Fern's
	lacks(t, p.Read("site/en/index.html"), "Editors decided")
}
