package browsertest

import (
	"slices"
	"strings"
	"testing"
)

// The labels of the bars, row by row, and of the dots.
var (
	shareLabels = []string{"54%", "46%", "54%", "46%", "43%", "57%", "42%", "58%", "48%", "52%"}
	countLabels = []string{"28", "24", "37", "31", "28", "37", "36", "50", "129", "142"}
	dotLabels   = []string{"54%", "54%", "43%", "42%", "54%", "49%", "35%"}
)

// ECharts draws over the static marks, so these also say where to point.
const (
	jiraReads  = `#chart-read-write a[href="servers/jira.html#read"] rect`
	doneWrites = `#chart-read-write a[href="servers/done.html#write"] rect`
)

// drawnLabels gives the labels that ECharts shows in a chart, row by row.
func drawnLabels(id string) string {
	return visible("#"+id+" .canvas svg text") + `
		.map((label) => ({ text: label.textContent, box: label.getBoundingClientRect() }))
		.sort((a, b) => Math.round(a.box.y - b.box.y) || a.box.x - b.box.x)
		.map(({ text }) => text)`
}

func TestEChartsLoadsOnceAChartIsInView(t *testing.T) {
	t.Parallel()
	root := serve(t, shipped(t))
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

		tab.Point(jiraReads)
		Expect(tab, text(".tip"), "Jira: 28 of 52 tools only read (54%)")
		tab.Point(doneWrites)
		Expect(tab, text(".tip"), "Done: 50 of 86 tools write (58%)")
		tab.Click(doneWrites)
		tab.arriveAt(root + "en/servers/done.html#write")
	})
}

func TestBarsSwitchBetweenShareAndCount(t *testing.T) {
	t.Parallel()
	root := shipped(t).onDisk()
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
	root := shipped(t).onDisk()
	tab := visit(t, root, Reader{})

	tab.Open(root + "en/index.html")
	tab.drawChart("chart-shares")
	Expect(tab, drawnLabels("chart-shares"), dotLabels)
	const doneDot = `#chart-shares .row:has([href$="done.html"]) circle`
	tab.Point(doneDot)
	Expect(tab, text(".tip"), "Done: 36 of 86 tools only read (42%)")
	tab.Click(doneDot)
	tab.arriveAt(root + "en/servers/done.html")

	tab.Open(root + "en/changes.html")
	tab.drawChart("chart-history")
	Expect(tab, count("#chart-history .canvas svg text"), 8)
	const clickUpPoint = `#chart-history .row:has([href$="clickup"]) circle`
	tab.Point(clickUpPoint)
	Expect(tab, text(".tip"), "ClickUp: 27 of 61 tools only read (44%) (on 8 October 2026)")
	tab.Click(clickUpPoint)
	tab.arriveAt(root + "en/changes.html#history-clickup")
}
