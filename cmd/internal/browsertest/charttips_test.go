package browsertest

import (
	"net/http"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp/kb"
)

const (
	chartTip  = ".chart-tip .tip"
	focusedOn = `document.activeElement.getAttribute("aria-label")`
)

// sampleMarks has a mark of each kind.
var sampleMarks = []struct{ page, selector, tip, leadsTo string }{
	{"index.html", acmeReads, "Acme: 5 of 10 tools only read (50%)", "servers/acme.html#read"},
	{"index.html", `#chart-shares [href$="dune.html#read"] circle`, "Dune†: 5 of 12 tools only read (42%)", "servers/dune.html#read"},
	{"index.html", `.grid a[aria-label="search_pages"]`, "search_pages", "servers/birch.html#tool-search_pages"},
	{"index.html", "#chart-deletes rect.permanent", "Acme, perma\u00adnent: 2 of 5 write tools", "tools.html?deletes=permanent&server=acme"},
	{"index.html", `#chart-deletes [href$="dune.html#unlisted-write"] rect`, "Dune†, name unknown: 7 of 7 write tools", "servers/dune.html#unlisted-write"},
	{"changes.html", `#chart-history [href$="birch.html"] circle`, "Birch: 3 of 6 tools only read (50%) (on 1 February 2026)", "history/birch.html"},
}

// withECharts serves a site whose ECharts arrives only once the channel is closed.
func withECharts(s site, arrived <-chan struct{}) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if strings.Contains(r.URL.Path, "echarts") {
			select {
			case <-arrived:
			case <-r.Context().Done():
			}
		}
		s.ServeHTTP(w, r)
	})
}

func TestFirstTapOnAMarkShowsItsValue(t *testing.T) {
	t.Parallel()
	for name, drawn := range map[string]bool{"before ECharts": false, "after ECharts": true} {
		t.Run(name, func(t *testing.T) {
			arrived := make(chan struct{})
			if drawn {
				close(arrived)
			}
			root := serve(t, withECharts(fixtureSite(t), arrived))
			tab := visit(t, root, Reader{Width: Phone, Touch: true})
			for _, mark := range sampleMarks {
				page := root + "en/" + mark.page
				tab.startLoading(page)
				tab.WaitFor(Call(`(page) => location.href === page && document.querySelector(".has-tips")`, page))
				if drawn {
					tab.drawCharts()
				}
				tab.Tap(mark.selector)
				Expect(tab, text(".chart-tip.tapped .tip"), mark.tip)
				Expect(tab, "location.href", page)
				Expect(tab, "document.documentElement.scrollWidth", Phone)
				tab.Tap(".chart-tip a")
				Expect(tab, Call(`(want) => {
					const [here, there] = [location.href, want].map((address) => new URL(address));
					here.searchParams.sort();
					return here.href === there.href;
				}`, root+"en/"+mark.leadsTo), true)
			}
		})
	}
}

func TestATapElsewhereClosesTheTip(t *testing.T) {
	t.Parallel()
	root := fixtureSite(t).onDisk()
	tab := visit(t, root, Reader{Width: Phone, Touch: true})
	tab.Open(root + "en/index.html")
	tab.Tap(acmeReads)
	Expect(tab, count(chartTip), 1)
	tab.Tap("h1")
	Expect(tab, count(chartTip), 0)
}

func TestPointingAtAMarkShowsItsValue(t *testing.T) {
	t.Parallel()
	root := fixtureSite(t).onDisk()
	tab := visit(t, root, Reader{})
	for _, mark := range sampleMarks {
		tab.Open(root + "en/" + mark.page)
		tab.drawCharts()
		tab.Point(mark.selector)
		Expect(tab, text(".tip"), mark.tip)
		Expect(tab, count(".chart-tip a"), 0) // The mouse could not reach it.
		tab.Point("h1")
		Expect(tab, count(".tip"), 0)
	}
}

func TestBarsAreHitWhereTheCountsAreDrawn(t *testing.T) {
	t.Parallel()
	root := fixtureSite(t).onDisk()
	tab := visit(t, root, Reader{})
	tab.Open(root + "en/index.html")
	tab.drawChart("chart-read-write")
	tab.Click(".modes button:last-child")
	// Dune has 5 reads and 7 writes, and is the largest server, which sets the scale.
	Expect(tab, visible(duneWrites)+`.flatMap((bar) => [bar.getAttribute("x"), bar.getAttribute("width")])`, []string{"41.666666666666664%", "58.333333333333336%"})
	tab.Point(duneWrites)
	Expect(tab, text(chartTip), "Dune†: 7 of 12 tools write (58%)")
}

func TestPrintedBarsMatchTheirLabels(t *testing.T) {
	t.Parallel()
	root := fixtureSite(t).onDisk()
	tab := visit(t, root, Reader{})
	tab.Open(root + "en/index.html")
	const widths = `[...document.querySelectorAll("#chart-read-write .marks rect.read")].map((bar) => Math.round(parseFloat(bar.getAttribute("width"))) + "%")`
	tab.drawChart("chart-read-write")
	tab.Click(".modes button:last-child")
	Expect(tab, drawnLabels("chart-read-write"), countLabels)

	tab.Run(`addEventListener("beforeprint", () => (window.printed = ` + widths + `))`)
	send(tab, page.PrintToPDF, page.PrintToPDFParams{})
	Expect(tab, "window.printed", []string{"55%", "50%", "43%", "42%", "48%"})
	Expect(tab, drawnLabels("chart-read-write"), countLabels)
}

func TestSquaresWorkByKeyboard(t *testing.T) {
	t.Parallel()
	root := fixtureSite(t).onDisk()
	tab := visit(t, root, Reader{})
	tab.Open(root + "en/index.html")
	const block = `#chart-squares .row:has([href$="acme.html"]) .write a`
	squares := links(tab, block)
	names := Eval[[]string](tab, visible(block)+".map((square) => square.ariaLabel)")
	Expect(tab, count(`#chart-squares .grid [tabindex="0"]`), 8)

	tab.Run(`document.querySelector('#chart-squares .name [href$="acme.html"]').focus()`)
	tab.Type(kb.Tab + kb.Tab)
	Expect(tab, text(chartTip), names[0])
	tab.Type(kb.End + kb.ArrowLeft)
	Expect(tab, text(chartTip), names[3])
	tab.Type(kb.Escape)
	Expect(tab, count(chartTip), 0)
	Expect(tab, focusedOn, names[3])
	Expect(tab, count(`#chart-squares .grid [tabindex="0"]`), 8)
	tab.Type(kb.Enter)
	tab.waitForURL(root + "en/" + squares[3].Href)
}

func TestFocusSurvivesTheArrivalOfECharts(t *testing.T) {
	t.Parallel()
	for _, id := range []string{"chart-read-write", "chart-shares"} {
		arrived := make(chan struct{})
		root := serve(t, withECharts(fixtureSite(t), arrived))
		tab := visit(t, root, Reader{})
		tab.startLoading(root + "en/index.html")
		tab.WaitFor(count(".has-tips"))
		tab.Run(Call(`(id) => document.querySelector("#" + id + " .name a").focus()`, id))
		tab.Type(kb.Tab) // The browser shows the focus once a key is used.
		tab.Run(Call(`(id) => document.querySelector("#" + id + " .marks a").focus()`, id))
		const tip = "Birch*: 6 of 11 tools only read (55%)"
		Expect(tab, count(".drawn"), 0)

		close(arrived)
		tab.drawChart(id)
		Expect(tab, focusedOn, tip)
		Expect(tab, text(chartTip), tip)
		Expect(tab, visible(".marks a:focus-visible")+".map((mark) => getComputedStyle(mark).outlineStyle)", []string{"solid"})
	}
}
