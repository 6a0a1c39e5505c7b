package main

import (
	"image"
	"image/png"
	"net/http"
	"strings"
	"testing"

	"toolcount/cmd/internal/cli"
	"toolcount/cmd/internal/sitetest"
)

// ownPage is a Markdown file whose body begins on line 4, and one later for each further line of front matter.
func ownPage(title, body string, matter ...string) string {
	return strings.Join(append([]string{"+++", `title = "` + title + `"`}, matter...), "\n") + "\n+++\n" + body + "\n"
}

func blankPNG(t *testing.T, width, height int) string {
	var file strings.Builder
	if err := png.Encode(&file, image.NewGray(image.Rect(0, 0, width, height))); err != nil {
		t.Fatal(err)
	}
	return file.String()
}

// withOwnPages is the fixture with an imprint and a second article, whose picture only the source language has.
func withOwnPages(t *testing.T) *sitetest.Project {
	p := sitetest.Fixture(t)
	p.Write("content/en/Imprint.md", ownPage("Imprint <&>", "Main Street", `Menu = "Footer"`))
	p.Write("content/de/imprint.md", ownPage("Impressum", "Hauptstraße"))
	p.Write("content/en/elm.md", ownPage("A look at Elm", "{{claim about_half}}{{elm.write_share}} ![Tree](img/tree.png)\n\n{{chart read-write}} Second title\n\n{{list sources}}",
		`menu = "main"`, `menu_title = "Elm tree"`))
	p.Write("content/de/elm.md", ownPage("Blick auf Elm", "{{claim about_half}}{{elm.write_share}} ![Baum](img/tree.png)\n\n{{chart read-write}} Zweiter Titel\n\n{{list sources}}"))
	p.Write("content/en/img/tree.png", blankPNG(t, 30, 20))
	exits(t, p.Run(translationsCommand, "-accept", "de"), cli.Done)
	return p
}

func TestOwnPagesArePartOfTheSite(t *testing.T) {
	t.Parallel()
	p := withOwnPages(t)
	p.Write("content/en/README.md", ownPage("Private", "Private"))
	p.Write("content/en/.#elm.md", "junk")
	p.Build("-strict", "-base-url", "http://127.0.0.1/r")
	site := p.Files("site")
	for name := range site {
		lacks(t, strings.ToLower(name), "readme", "#", "de/img")
	}
	contains(t, site["en/elm.html"], `<a href="elm.html" aria-current="page">Elm tree</a>`, `href="../de/elm.html"`,
		`href="figures.html#figure-elm--write_share"`, `<img src="img/tree.png" alt="Tree" width="30" height="20">`)
	contains(t, site["de/elm.html"], `<img src="../en/img/tree.png" alt="Baum"`)
	contains(t, site["de/figures.html"], `id="figure-elm--write_share"`)
	contains(t, site["sitemap.xml"], "/r/en/imprint.html", "/r/de/elm.html")
	contains(t, site["index.html"], `href="en/elm.html"`, `href="de/imprint.html">Impressum`)
	contains(t, site["404.html"], `href="/r/en/imprint.html">Imprint &lt;&amp;&gt;`, `href="/r/de/elm.html"`)
	head, foot, _ := strings.Cut(site["de/servers/acme.html"], "<footer")
	contains(t, head, `<a href="../elm.html">Blick auf Elm</a>`)
	contains(t, foot, `<a href="../imprint.html">Impressum</a>`)
	lacks(t, head, "imprint.html")
	lacks(t, foot, "elm.html")
}

func TestOnlyAPageWithDataIsDated(t *testing.T) {
	t.Parallel()
	p := withOwnPages(t)
	p.Append("data/servers/birch.toml", tool("get_goal"))
	p.Build("-strict")
	contains(t, p.Read("site/en/elm.html"), `class="dateline"`, "notice updated")
	lacks(t, p.Read("site/en/imprint.html"), `class="dateline"`, "notice updated")
}

func TestAChartsFilesCarryTheTitleOfTheirPage(t *testing.T) {
	t.Parallel()
	p := withOwnPages(t)
	p.Build("-strict")
	contains(t, p.Read("site/en/elm.html"), `href="charts/read-write.elm.svg"`, `href="charts/read-write.elm.csv"`, `id="chart-read-write"`)
	contains(t, p.Read("site/de/charts/read-write.elm.svg"), "Zweiter Titel")
	contains(t, p.Read("site/en/index.html"), `href="charts/read-write.svg"`)
	lacks(t, p.Read("site/en/charts/read-write.svg"), "Second title")

	p.Append("content/en/elm.md", "\n{{chart read-write}}\n")
	stopped(t, p, `content/en/elm.md:12: the chart "read-write" is placed twice`)
}

func TestOwnPagesAreTrackedLikeTheArticle(t *testing.T) {
	t.Parallel()
	p := withOwnPages(t)
	p.Replace("content/en/elm.md", "Elm tree", "Elms")
	p.Replace("content/en/Imprint.md", "Main", "High")
	p.Replace("content/de/elm.md", "+++\n", "+++\nmenu = 'footer'\n")
	warned(t, p, `"elm/front" is stale`, `"imprint/lead" is stale`,
		`content/de/elm.md:2: notice: this line has no effect, since "menu" in content/en/elm.md decides`)

	p.Remove("content/de/imprint.md")
	p.Write("content/de/impressum.md", ownPage("Impressum", "Text"))
	stopped(t, p, `content/de/imprint.md:1: section "imprint/front" is missing; translate it from content/en/Imprint.md`,
		`content/de/impressum.md:1: section "impressum/front" is not in content/en/impressum.md`)
}

func TestErrorsOfOwnPages(t *testing.T) {
	t.Parallel()
	p := englishOnly(t)
	p.Write("content/en/todo.md", "Call Ann.")
	p.Write("content/en/blog/post.md", ownPage("Post", "Text"))
	p.Write("content/imprint.md", ownPage("Imprint", "Text"))
	p.Write("content/en/short.md", ownPage("Short", "Text", `menu_title = "S"`))
	p.Replace("content/en/method.md", "+++\n", "+++\nmenu = 'footer'\n")
	contains(t, p.Build().Stderr, "todo.md:1: notice: this is not published, since it has no front matter", "blog/post.md:1: notice: this is not read",
		"content/imprint.md:1: notice: this is not published; a page belongs in a language's folder, such as content/en/",
		"short.md:3: notice: this line has no effect", "method.md:2: notice: this page is always in the menu")

	p.Write("content/en/side.md", ownPage("Side", "Text", `menu = "foter"`))
	wanted := []string{`side.md:3: unknown value "foter" for "menu"; did you mean "footer"?`}
	for cause, names := range map[string][]string{
		"a page cannot be named": {"index", "Tools", "changes", "figures", "servers", "charts", "card", "404", "strings"},
		`"`:                      {"about us", "a#b", "50%", "über"},
	} {
		for _, name := range names {
			p.Write("content/en/"+name+".md", ownPage("Title", "Text"))
			wanted = append(wanted, name+".md:1: "+cause)
		}
	}
	stopped(t, p, append(wanted, `"about us" cannot name a page`)...)
}

func TestADeadLinkGetsItsMend(t *testing.T) {
	t.Parallel()
	p := englishOnly(t)
	p.Write("content/en/links.md", ownPage("Links", "[a](method.md) [b](Method.html) [c](www.example.org) [d](desk@example.org)"))
	stopped(t, p, "en/method.md; a page's address is in lower case and ends in .html", "en/Method.html; a page's address",
		"begin it with https://", "begin an e-mail address with mailto:")
}

func TestOnlyAPageWithNoDataMayTypeAnyNumber(t *testing.T) {
	t.Parallel()
	p := englishOnly(t)
	p.Write("content/en/imprint.md", ownPage("Imprint", "40 Main Street", `menu = "footer"`))
	p.Write("content/en/call.md", ownPage("Call", "Dial 110."))
	clean(t, p)
	p.Append("content/en/imprint.md", "\nWe count {{total.read}}.\n")
	p.Append("content/en/call.md", "\n{{chart squares}}\n")
	p.Write("content/en/corrections.md", "We said 272.")
	warned(t, p, "the number 40 is typed", "the number 110 is typed", "corrections.md:1: warning: the number 272 is typed")
}

func TestPicturesBesideTheText(t *testing.T) {
	t.Parallel()
	p := englishOnly(t)
	p.Append("data/claims.toml", "never = 'total.tools < 0'\n")
	p.Write("content/en/servers/cedar.md", "![a](shot.svg) ![b](../my%20cafe%CC%81.png) [c](<big/R&D (1).avif>) ![d](old.png)[^f]\n\n{{when never}}![e](later.png)\n\n[^f]: ![f](foot.svg)")
	for _, name := range []string{"content/en/servers/shot.svg", "content/en/servers/foot.svg", "content/en/My Café.PNG", "content/en/servers/big/R&D (1).avif", "static/en/servers/old.png", "content/en/servers/later.png"} {
		p.Write(name, blankPNG(t, 3, 2))
	}
	p.Build("-strict")
	site := p.Files("site")
	contains(t, site["en/servers/cedar.html"], `<img src="shot.svg" alt="a">`, `My%20Caf%C3%A9.PNG" alt="b" width="3" height="2">`)
	if site["en/My Café.PNG"] != blankPNG(t, 3, 2) || site["en/servers/later.png"] != "" {
		t.Error("the site must have the pictures that it shows, and no other")
	}

	p.Write("content/en/unused.jpg", "")
	p.Write("content/en/servers/later.png", "text")
	warned(t, p, "unused.jpg:1: notice: no page uses this picture", "later.png:1: warning: this is not a PNG")

	p.Write("content/en/card.png", blankPNG(t, 3, 2))
	p.Write("content/en/more.md", ownPage("More", "![a](card.png)\n\n![b](gone.webp)"))
	stopped(t, p, "content/en/card.png:1: the build makes en/card.png itself")
	p.Remove("content/en/card.png")
	stopped(t, p, `content/en/more.md:6: the picture "gone.webp" is missing`)
}

func TestATranslationsOwnPictureWins(t *testing.T) {
	t.Parallel()
	p := withOwnPages(t)
	p.Write("content/de/img/tree.png", blankPNG(t, 8, 4))
	p.Build("-strict")
	contains(t, p.Read("site/de/elm.html"), `<img src="img/tree.png" alt="Baum" width="8" height="4">`)
}

func TestAnEditionKeepsOwnPagesAndPictures(t *testing.T) {
	t.Parallel()
	p := withOwnPages(t)
	exits(t, p.Run(archiveCommand, "spring", "-strict"), cli.Done)
	for _, pattern := range []string{"content/*/elm.md", "content/en/img"} {
		p.Remove(pattern)
	}
	p.Build("-strict")
	site := p.Files("site")
	contains(t, site["archive/spring/de/elm.html"], "Archivierte Ausgabe spring", "<img")
	noDeadLinks(t, site)
}

func TestServeShowsANewPageWithItsPicture(t *testing.T) {
	t.Parallel()
	p := englishOnly(t)
	p.Write("content/en/img/tree.png", blankPNG(t, 3, 2))
	url, built := serving(t, p)
	p.Write("content/en/new.md", ownPage("New", "![Tree](img/tree.png)"))
	built()
	for _, name := range []string{"en/new.html", "en/img/tree.png"} {
		if status, _ := get(t, url+name, ""); status != http.StatusOK {
			t.Errorf("%s gave %d", name, status)
		}
	}
}
