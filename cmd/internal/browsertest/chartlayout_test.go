package browsertest

import (
	"fmt"
	"strings"
	"testing"

	"toolcount/cmd/internal/sitetest"
	"toolcount/cmd/internal/tally/tallytest"
)

// box returns the place on screen of the first element that matches.
func box(selector string) string {
	return Call(`(selector) => document.querySelector(selector).getBoundingClientRect()`, selector)
}

func TestLabelsThatDoNotFitGoAfterTheBar(t *testing.T) {
	t.Parallel()
	project := sitetest.Fixture(t)
	project.Write("data/servers/giant.toml", tallytest.Unlisted("Giant", 196, 204))
	root := built(t, project).onDisk()
	tab := visit(t, root, Reader{Width: Phone})
	tab.Open(root + "en/index.html")
	tab.drawChart("chart-read-write")
	tab.Click(".modes button:last-child")
	Expect(tab, drawnLabels("chart-read-write"), []string{"6 + 5", "5 + 5", "196", "204", "3 + 4", "5 + 7", "215 only read, 225 write"})
	Expect(tab, `document.querySelector('#chart-read-write [href="servers/giant.html#write"] rect').getAttribute("width")`, "51%")
}

func TestEChartsKeepsToTheRowsAroundAGap(t *testing.T) {
	t.Parallel()
	project := sitetest.Fixture(t)
	for i := range 41 {
		name := strings.Repeat("Enterprise ", i%5) + fmt.Sprint(i)
		project.Write(fmt.Sprintf("data/servers/s%d.toml", i), tallytest.Unlisted(name, 10, 10))
	}
	root := built(t, project).onDisk()
	for _, reader := range []Reader{{}, {Width: Phone}} {
		tab := visit(t, root, reader)
		tab.Open(root + "en/index.html")
		tab.drawCharts()
		Expect(tab, text("#chart-read-write .gap .note"), "9 more servers are not drawn.")
		for id, labels := range map[string]int{"#chart-read-write": 74, "#chart-shares": 36} {
			Expect(tab, visible(id+" .canvas text")+`.filter((label) => `+visible(id+" .track")+`.some((track) => {
				const [a, b] = [label, track].map((element) => element.getBoundingClientRect());
				return Math.abs(a.top + a.bottom - b.top - b.bottom) < 6;
			})).length`, labels)
		}
	}
}

func TestTracksGoBelowTheirNamesWithLargeText(t *testing.T) {
	t.Parallel()
	root := releaseSite(t).onDisk() // Its history has several rows.
	tab := visit(t, root, Reader{Width: Phone})
	for _, c := range []struct {
		page, chart string
		staysDrawn  bool
	}{{"index.html", "#chart-shares", true}, {"changes.html", "#chart-history", false}} {
		tab.Open(root + "de/" + c.page)
		tab.drawCharts()
		isBelow := box(c.chart+" .track") + ".top >= " + box(c.chart+" .name") + ".bottom"
		Expect(tab, isBelow, false)

		tab.Run(`document.documentElement.style.fontSize = "200%"`)
		Expect(tab, isBelow, true)
		Expect(tab, box(c.chart+" .track")+".width > innerWidth / 2", true)
		Expect(tab, count(c.chart+" .canvas")+" > 0", c.staysDrawn)
		Expect(tab, count(c.chart+" .marks .path")+" > 0", !c.staysDrawn)
	}
}

// inArabic adds Arabic to the fixture, with enough labels for the chart of reads and writes.
func inArabic(t *testing.T) site {
	project := sitetest.Fixture(t)
	addLanguages(project, "ar")
	project.Replace("data/servers/birch.toml", `"Birch"`, `"monday.com"`)
	project.Write("content/ar/strings.toml", "[chart.tip]\nread = \"{name}: {n} من {tools} أداة تقرأ فقط ({share})\"\n")
	return built(t, project)
}

// onScreen is lineOnScreen with only some of the characters.
func onScreen(selector, characters string) string {
	return Call(`(characters) => [...new Set(`+lineOnScreen(selector)+`)].filter((sign) => characters.includes(sign)).join("")`, characters)
}

func TestArabicChartsStartOnTheRight(t *testing.T) {
	t.Parallel()
	root := inArabic(t).onDisk()
	tab := visit(t, root, Reader{})
	fromTheRight := func(selectors ...string) {
		t.Helper()
		for i := 1; i < len(selectors); i++ {
			Expect(tab, box(selectors[i-1])+".left + 2 >= "+box(selectors[i])+".right", true)
		}
	}

	tab.Open(root + "ar/index.html")
	const bars = "#chart-read-write "
	fromTheRight(bars+".name", bars+"rect.read", bars+"rect.write")
	fromTheRight(bars+".swatch.read", bars+".swatch.write")
	fromTheRight("#chart-deletes rect.trash", "#chart-deletes rect.rest")
	fromTheRight("#chart-shares .name", "#chart-shares .track")
	fromTheRight("#chart-shares .axis text", "#chart-shares .even", "#chart-shares circle")
	Expect(tab, onScreen(bars+".name", "*m"), "m*")

	tab.drawChart("chart-read-write")
	tab.Point(bars + "rect.read")
	Expect(tab, onScreen(".tip", "*m:ن"), "ن:m*")
	tab.Click(".modes button:last-child")
	fromTheRight(bars+".name", bars+"rect.read", bars+"rect.write")
	Expect(tab, drawnLabels("chart-read-write")+".slice(0, 2)", []string{"5", "6"})

	tab.Open(root + "ar/servers/acme.html")
	fromTheRight(".split a.read", ".split a.write")
	Expect(tab, box(".split svg")+".right - "+box(".split rect")+".right < 1", true)

	tab.Open(root + "ar/charts/read-write.svg")
	fromTheRight(".name", ".marks .read", ".marks .write")
	Expect(tab, onScreen(".name", "*m"), "m*")
	Expect(tab, visible("text")+`.filter((text) => text.getBBox().x < 0 || text.getBBox().x + text.getBBox().width > 760).length`, 0)

	phone := visit(t, root, Reader{Width: Phone})
	phone.Open(root + "ar/index.html")
	Expect(phone, box(bars+".track")+".right - "+box(bars+".name abbr")+".right < 2", true)
}
