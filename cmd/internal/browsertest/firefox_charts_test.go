package browsertest

import "testing"

func TestChartsInFirefox(t *testing.T) {
	t.Parallel()
	firefoxTests{
		"bars switch between share and count": firefoxSwitchesBars,
		"a bar answers the mouse":             firefoxPointsAtABar,
		"a dot answers the mouse":             firefoxPointsAtADot,
		"a first tap shows the value":         firefoxTapsABar,
		"squares work by keyboard":            firefoxWalksTheSquares,
	}.run(t)
}

// openChart goes to a chart of the article, and waits until ECharts has drawn its labels.
func (tab *FirefoxTab) openChart(root, id string, labels []string) {
	tab.t.Helper()
	tab.Open(root + "en/index.html#" + id)
	tab.Expect(drawnLabels(id), labels)
}

// pointAndFollow checks the tip that a mark shows to the mouse, and where a click on it leads.
func (tab *FirefoxTab) pointAndFollow(mark, tip, address string) {
	tab.t.Helper()
	tab.Point(mark)
	tab.Expect(text(".tip"), tip)
	tab.Click(mark)
	tab.Expect(`location.href`, address)
}

func firefoxSwitchesBars(tab *FirefoxTab, root string) {
	tab.openChart(root, "chart-read-write", shareLabels)
	tab.Click(".modes button:last-child")
	tab.Expect(drawnLabels("chart-read-write"), countLabels)
	tab.Expect(text(`.modes [aria-pressed="true"]`), "Count")
	tab.Click(".modes button:first-child")
	tab.Expect(drawnLabels("chart-read-write"), shareLabels)
}

func firefoxPointsAtABar(tab *FirefoxTab, root string) {
	tab.openChart(root, "chart-read-write", shareLabels)
	tab.pointAndFollow(duneWrites, "Dune†: 7 of 12 tools write (58%)", root+"en/servers/dune.html#write")
}

func firefoxPointsAtADot(tab *FirefoxTab, root string) {
	const dot = `#chart-shares .row:has([href$="dune.html"]) circle`
	tab.openChart(root, "chart-shares", dotLabels)
	tab.pointAndFollow(dot, "Dune†: 5 of 12 tools only read (42%)", root+"en/servers/dune.html#read")
}

func firefoxTapsABar(tab *FirefoxTab, root string) {
	tab.openChart(root, "chart-read-write", shareLabels)
	tab.Tap(acmeReads)
	tab.Expect(text(".chart-tip.tapped .tip"), "Acme: 5 of 10 tools only read (50%)")
	tab.Tap(".chart-tip a")
	tab.Expect(`location.href`, root+"en/servers/acme.html#read")
}

func firefoxWalksTheSquares(tab *FirefoxTab, root string) {
	const row = `#chart-squares .row:has([href$="acme.html"])`
	tab.Open(root + "en/index.html")
	var writes []string
	tab.Eval(visible(row+" .write a")+".map((square) => square.ariaLabel)", &writes)
	tab.Eval(Call(`(name) => document.querySelector(name).focus()`, row+" .name a"), nil)
	tab.Type(firefoxTabKey + firefoxTabKey + firefoxRight) // past the reads, to the second write
	tab.Expect(text(".tip"), writes[1])
	tab.Type(firefoxEnter)
	tab.Expect(text(":target code"), writes[1])
}
