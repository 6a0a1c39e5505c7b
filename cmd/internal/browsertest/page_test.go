package browsertest

import (
	"fmt"

	"github.com/chromedp/cdproto/page"
)

// These return JavaScript expressions for what a reader sees.

func visible(selector string) string {
	return Call(`(selector) => [...document.querySelectorAll(selector)].filter((element) =>
		element.checkVisibility({ visibilityProperty: true, opacityProperty: true }))`, selector)
}

func count(selector string) string { return visible(selector) + ".length" }

func texts(selector string) string {
	return visible(selector) + ".map((element) => element.textContent.trim())"
}

func text(selector string) string { return texts(selector) + `.join(" | ")` }

const nextPaint = `new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)))`

// startLoading goes to an address, and does not wait for its page to load.
func (tab *Tab) startLoading(address string) {
	tab.t.Helper()
	send(tab, page.Navigate, page.NavigateParams{URL: address})
}

// waitForURL waits until the tab has loaded an address.
func (tab *Tab) waitForURL(address string) {
	tab.t.Helper()
	Expect(tab, `document.readyState + " " + location.href`, "complete "+address)
}

// drawChart scrolls to a chart, and waits until ECharts stands in for it.
func (tab *Tab) drawChart(id string) {
	tab.t.Helper()
	tab.Run(fmt.Sprintf(`document.getElementById(%q).scrollIntoView()`, id))
	tab.WaitFor(count("#" + id + ".drawn .canvas svg path"))
	tab.Run(nextPaint)
}

// drawCharts does so for each interactive chart of the page.
func (tab *Tab) drawCharts() {
	tab.t.Helper()
	for _, id := range Eval[[]string](tab, `[...document.querySelectorAll(".chart:has(> .views)")].map(({ id }) => id)`) {
		tab.drawChart(id)
	}
}

// openDetails opens the tables behind the charts, and all else that is folded away.
func (tab *Tab) openDetails() {
	tab.t.Helper()
	tab.Run(`for (const details of document.querySelectorAll("details")) details.open = true`)
}
