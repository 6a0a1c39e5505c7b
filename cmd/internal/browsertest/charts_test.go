package browsertest

import (
	"slices"
	"strings"
	"testing"
)

// The labels of the bars, row by row, and of the dots.
var (
	shareLabels = []string{"55%", "45%", "50%", "50%", "43%", "57%", "42%", "58%", "48%", "52%"}
	countLabels = []string{"6", "5", "5", "5", "3", "4", "5", "7", "19 only read, 21 write"}
	dotLabels   = []string{"55%", "50%", "43%", "42%", "67%"}
)

// ECharts draws over the static marks, so these also say where to point.
const (
	acmeReads  = `#chart-read-write a[href="servers/acme.html#read"] rect`
	duneWrites = `#chart-read-write a[href="servers/dune.html#write"] rect`
)

// drawnLabels returns the labels that ECharts shows in a chart, row by row.
func drawnLabels(id string) string {
	return visible("#"+id+" .canvas svg text") + `
		.map((label) => ({ text: label.textContent, box: label.getBoundingClientRect() }))
		.sort((a, b) => Math.round(a.box.y - b.box.y) || a.box.x - b.box.x)
		.map(({ text }) => text)`
}

func TestEChartsLoadsOnceAChartIsInView(t *testing.T) {
	t.Parallel()
	root := serve(t, releaseSite(t)) // Its first chart is far enough down the page.
	tab := visit(t, root, Reader{Width: Phone})
	requests := func() int {
		return len(slices.DeleteFunc(tab.Requests(), func(address string) bool { return !strings.Contains(address, "echarts") }))
	}

	tab.Open(root + "en/index.html")
	tab.Run(nextPaint)
	tab.Run(nextPaint)
	if n := requests(); n != 0 {
		t.Errorf("%d requests for ECharts at the top of the page", n)
	}
	tab.drawCharts()
	if n := requests(); n != 1 {
		t.Errorf("%d requests for ECharts after all charts, want 1", n)
	}
}

func TestBarsAreInteractive(t *testing.T) {
	fromDiskAndHost(t, func(t *testing.T, root string) {
		tab := visit(t, root, Reader{})
		tab.Open(root + "en/index.html")
		tab.drawChart("chart-read-write")
		Expect(tab, drawnLabels("chart-read-write"), shareLabels)
		Expect(tab, count("#chart-read-write .marks text"), 0)

		tab.Point(acmeReads)
		Expect(tab, text(".tip"), "Acme: 5 of 10 tools only read (50%)")
		tab.Point(duneWrites)
		Expect(tab, text(".tip"), "Dune†: 7 of 12 tools write (58%)")
		tab.Click(duneWrites)
		tab.waitForURL(root + "en/servers/dune.html#write")
	})
}

func TestBarsSwitchBetweenShareAndCount(t *testing.T) {
	t.Parallel()
	root := fixtureSite(t).onDisk()
	tab := visit(t, root, Reader{})
	tab.Open(root + "en/index.html")
	tab.drawChart("chart-read-write")

	tab.Click(".modes button:last-child")
	Expect(tab, drawnLabels("chart-read-write"), countLabels)
	Expect(tab, text(`.modes [aria-pressed="true"]`), "Count")
	Expect(tab, count("#chart-read-write .even"), 0)

	tab.Click(".modes button:first-child")
	Expect(tab, drawnLabels("chart-read-write"), shareLabels)
	Expect(tab, text(`.modes [aria-pressed="true"]`), "Share")
	Expect(tab, count("#chart-read-write .even"), 5)
}

func TestDotsAndTimelineAreInteractive(t *testing.T) {
	t.Parallel()
	root := fixtureSite(t).onDisk()
	tab := visit(t, root, Reader{})

	tab.Open(root + "en/index.html")
	tab.drawChart("chart-shares")
	Expect(tab, drawnLabels("chart-shares"), dotLabels)
	const duneDot = `#chart-shares .row:has([href$="dune.html"]) circle`
	tab.Point(duneDot)
	Expect(tab, text(".tip"), "Dune†: 5 of 12 tools only read (42%)")
	tab.Click(duneDot)
	tab.waitForURL(root + "en/servers/dune.html#read")

	tab.Open(root + "en/changes.html")
	tab.drawChart("chart-history")
	Expect(tab, count("#chart-history .canvas svg text"), 2)
	const birchPoint = `#chart-history .row:has([href$="birch.html"]) circle`
	tab.Point(birchPoint)
	Expect(tab, text(".tip"), "Birch: 3 of 6 tools only read (50%) (on 1 February 2026)")
	tab.Click(birchPoint)
	tab.waitForURL(root + "en/history/birch.html")
}
