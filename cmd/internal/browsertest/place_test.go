package browsertest

import (
	"testing"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp/kb"
)

const (
	germanLink = `document.querySelector('.languages [lang="de"]')`
	barBottom  = `document.querySelector(".languages").getBoundingClientRect().bottom`
)

func TestLanguageBarFollowsTheReader(t *testing.T) {
	t.Parallel()
	root := fixtureSite(t).onDisk()
	tab := visit(t, root, Reader{Width: Phone})
	tab.Open(root + "en/method.html")
	Expect(tab, germanLink+".href", root+"de/method.html")

	first := Eval[string](tab, `document.querySelector("h2").id`)
	tab.Run(`document.querySelector("h2").scrollIntoView(); scrollBy(0, 120)`)
	Expect(tab, germanLink+".href", root+"de/method.html#"+first)
	Expect(tab, `(({ x, y }) => document.elementFromPoint(x + 5, y + 5).lang)(`+germanLink+`.getBoundingClientRect())`, "de")

	tab.Open(root + "en/method.html#downloads")
	Expect(tab, germanLink+".hash", "#downloads")
	tab.Run(`scrollTo(0, 0)`)
	Expect(tab, germanLink+".hash", "")

	tab.Open(root + "en/tools.html")
	tab.choose("server", "acme")
	tab.Run(`dispatchEvent(new Event("addresschange"))`)
	Expect(tab, germanLink+".search", "?server=acme")

	send(tab, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Media: "print"})
	Expect(tab, count(".languages, .heading-link"), 0)
}

func TestLanguageBarCoversNothing(t *testing.T) {
	t.Parallel()
	root := withManyTools(t).onDisk()
	tab := visit(t, root, Reader{})
	tab.Open(root + "en/servers/acme.html#tool-getAuditLog")
	Expect(tab, `document.querySelector(":target").getBoundingClientRect().top >= `+barBottom, true)

	tab.Open(root + "en/tools.html")
	tab.Run(`scrollTo(0, 1500)`)
	Expect(tab, `document.querySelector(".tools thead th").getBoundingClientRect().top - `+barBottom, 0)

	tab.Open(root + "en/method.html")
	Expect(tab, visible("main a")+`.reverse().filter((link) => {
		link.focus();
		return link.getBoundingClientRect().top < `+barBottom+`;
	}).map(({ href }) => href)`, []string{})
}

func TestHeadingsCanBeLinkedTo(t *testing.T) {
	t.Parallel()
	const link = "#downloads .heading-link"
	const opacity = `getComputedStyle(document.querySelector("` + link + `")).opacity`
	root := fixtureSite(t).onDisk()
	t.Run("every heading", func(t *testing.T) {
		tab := visit(t, root, Reader{})
		for _, page := range []string{"de/index.html", "de/method.html", "de/changes.html", "de/servers/acme.html"} {
			tab.Open(root + page)
			Expect(tab, visible("main :is(h2, h3)[id]")+`.filter((h) => !h.querySelector('a[aria-label][href="#' + h.id + '"]')).map((h) => h.id)`, []string{})
		}
	})
	t.Run("keyboard", func(t *testing.T) {
		tab := visit(t, root, Reader{})
		tab.Open(root + "en/method.html")
		tab.Run(`document.querySelector("` + link + `").focus()`)
		Expect(tab, opacity, "1")
		tab.Type(kb.Enter)
		Expect(tab, "location.hash", "#downloads")
	})
	t.Run("touch, without scripts", func(t *testing.T) {
		tab := visit(t, root, Reader{Width: Phone, NoScripts: true})
		send(tab, emulation.SetTouchEmulationEnabled, emulation.SetTouchEmulationEnabledParams{Enabled: true})
		tab.Open(root + "en/method.html")
		Expect(tab, opacity, "1")
		x, y := tab.reach(link)
		send(tab, input.DispatchTouchEvent, input.DispatchTouchEventParams{Type: "touchStart", TouchPoints: []*input.TouchPoint{{X: x, Y: y}}})
		send(tab, input.DispatchTouchEvent, input.DispatchTouchEventParams{Type: "touchEnd", TouchPoints: []*input.TouchPoint{}})
		Expect(tab, "location.hash", "#downloads")
	})
}

func TestFooterLeadsToTheGuideToTheDownloads(t *testing.T) {
	t.Parallel()
	root := fixtureSite(t).onDisk()
	tab := visit(t, root, Reader{})
	tab.Open(root + "de/servers/acme.html")
	tab.Click(".colophon .downloads a")
	tab.waitForURL(root + "de/method.html#downloads")
	Expect(tab, text(":target"), "Wie lassen sich die Zahlen prüfen?")
	Expect(tab, texts(".download-guide a"), []string{"tools.csv", "tools-history.csv", "unlisted-tools.csv", "quoted-facts.csv", "datapackage.json"})
}

func TestTextInAnotherLanguageIsMarked(t *testing.T) {
	t.Parallel()
	const marks = `[...new Set([...document.querySelectorAll(".sources .language-mark")].map((mark) => mark.innerText))]`
	root := fixtureSite(t).onDisk()
	tab := visit(t, root, Reader{})
	for code, want := range map[string][]string{"en": {}, "de": {"(auf Englisch)"}, "fr": {"(en anglais)"}, "es": {"(en inglés)"}} {
		tab.Open(root + code + "/servers/acme.html")
		Expect(tab, marks, want)
	}

	project := inFourLanguages(t)
	project.Write("data/report.toml", "languages = [\"en\"]\ndata_language = \"fr\"\n"+
		"[original]\ntitle = \"Lesen oder schreiben\"\nlanguage = \"de\"\ndate = 2026-10-28\ntools = 40\nread = 20\n")
	project.Write("content/en/method.md", "+++\ntitle = \"Method\"\n+++\nAfter “{{original.title}}”: {{original.tools}}.\n\n{{list sources}}\n")
	project.Write("content/en/article.md", "+++\ntitle = \"Article\"\n+++\nText.\n")
	root = built(t, project).onDisk()
	tab = visit(t, root, Reader{})
	tab.Open(root + "en/method.html")
	Expect(tab, text("main :lang(de)"), "Lesen oder schreiben")
	Expect(tab, marks, []string{"(in French)"})
	tab.Open(root + "en/figures.html")
	Expect(tab, text(".sources :lang(de)"), "Lesen oder schreiben")
}

func TestLanguageBarKeepsAChartOrAFigure(t *testing.T) {
	t.Parallel()
	root := fixtureSite(t).onDisk()
	tab := visit(t, root, Reader{Width: Phone})
	for page, selector := range map[string]string{"index.html": ".chart", "figures.html": ".entry:nth-of-type(4)"} {
		tab.Open(root + "en/" + page)
		place := `document.querySelector("` + selector + `")`
		tab.Run(place + `.scrollIntoView(); scrollBy(0, ` + place + `.offsetHeight - innerHeight / 3 - 60)`)
		Expect(tab, germanLink+".hash", "#"+Eval[string](tab, place+".id"))
	}
}

func TestTableHeadingsKeepTheirWordsOnAPhone(t *testing.T) {
	t.Parallel()
	const broken = `[...document.querySelectorAll(".chart thead th")].flatMap(({ firstChild: text }) =>
		[...text.data.matchAll(/[\p{L}\u00ad]+/gu)].filter((word) => {
			const range = new Range();
			range.setStart(text, word.index);
			range.setEnd(text, word.index + word[0].length);
			return new Set([...range.getClientRects()].map(({ top }) => top)).size > 1;
		}).map(([word]) => word))`
	const tooWide = `[...document.querySelectorAll(".chart table")].filter((t) => t.scrollWidth > t.clientWidth + 1)
		.map((t) => [t.tHead.innerText, t.scrollWidth, t.clientWidth].join(" "))`
	root := fixtureSite(t).onDisk()
	tab := visit(t, root, Reader{Width: Phone})
	for _, code := range []string{"de", "es", "fr"} {
		tab.Open(root + code + "/index.html")
		tab.Run(`for (const details of document.querySelectorAll("details")) details.open = true`)
		if faults := Eval[[]string](tab, broken+".concat("+tooWide+")"); len(faults) > 0 {
			t.Errorf("%s: broken or too wide: %q", code, faults)
		}
	}
}
