package browsertest

import (
	"slices"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"toolcount/cmd/internal/sitetest"
)

// timeKeystrokes has window.painted give the milliseconds from the last key to the end of the frame that answers it.
const timeKeystrokes = `addEventListener("keydown", ({ timeStamp }) => {
	window.painted = new Promise((resolve) => addEventListener("input", resolve, { once: true }))
		.then(() => ` + nextPaint + `)
		.then(() => performance.now() - timeStamp);
})`

// BenchmarkExplorerKeystroke types and erases a word among 27,000 tools. The target is under 100 ms a key.
func BenchmarkExplorerKeystroke(b *testing.B) {
	project := sitetest.Fixture(b)
	project.AddServers(400, 68)
	root := built(b, project).onDisk()
	tab := visit(b, root, Reader{})
	tab.Open(root + "en/tools.html")
	Expect(tab, text("#count b"), "27,246 tools:")
	tab.Run(timeKeystrokes)
	tab.Click(searchField)

	var times []float64
	for b.Loop() {
		for _, key := range "get" + kb.Backspace + kb.Backspace + kb.Backspace {
			tab.Type(string(key))
			times = append(times, Eval[float64](tab, "window.painted"))
		}
	}
	slices.Sort(times)
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(times[len(times)/2], "median-ms/key")
	b.ReportMetric(times[len(times)-1], "worst-ms/key")
}
