package browsertest

import "testing"

func TestChartsAreCompleteWithoutScripts(t *testing.T) {
	t.Parallel()
	root := fixtureSite(t).onDisk()
	tab := visit(t, root, Reader{NoScripts: true})
	tab.Open(root + "en/index.html")

	Expect(tab, visible(".chart")+".map(({ id }) => id)", []string{"chart-read-write", "chart-squares", "chart-deletes", "chart-shares"})
	Expect(tab, text("#chart-read-write .subject .name"), "Birch* | Acme | Cedar | Dune† | Together")
	Expect(tab, texts("#chart-read-write .marks text"), shareLabels)
	Expect(tab, count("#chart-read-write .even"), 5)
	Expect(tab, count("#chart-squares .grid a"), countedTools)
	Expect(tab, count("#chart-squares .read .grid a"), 19)
	Expect(tab, count("#chart-squares .grid .unlisted"), 15)
	Expect(tab, texts("#chart-deletes .panel:first-child .note"),
		[]string{
			"1 to the trash, 1 not checked, 1 unknown · 5\u00a0write tools", "2 permanent · 5\u00a0write tools",
			"1 not checked · 4\u00a0write tools", "trash, number unknown · 7\u00a0write tools",
		})
	Expect(tab, count("#chart-deletes rect.unknown"), 2)
	Expect(tab, texts("#chart-shares .marks text"), dotLabels)
	Expect(tab, count("#chart-shares circle.uncounted"), 1)

	const square = `.grid a[href$="#tool-search_pages"]`
	tab.Point(square)
	Expect(tab, Call(`(square) => getComputedStyle(document.querySelector(square), "::after").content`, square), `"search_pages"`)

	tab.Click("#chart-read-write summary")
	Expect(tab, text("#chart-read-write tbody tr:last-child > *"), "Together | 40 | 19 | 21 | 48%")
}

func TestExplorerIsAPlainTableWithoutScripts(t *testing.T) {
	t.Parallel()
	root := fixtureSite(t).onDisk()
	tab := visit(t, root, Reader{NoScripts: true})
	tab.Open(root + "en/tools.html")

	Expect(tab, count(namedRows), namedTools)
	Expect(tab, visible(unlistedRows)+".reduce((sum, row) => sum + Number(row.dataset.tools), 0)", allTools-namedTools)
}

func TestNoControlIsDeadWithoutScripts(t *testing.T) {
	t.Parallel()
	root := fixtureSite(t).onDisk()
	tab := visit(t, root, Reader{NoScripts: true})
	for _, page := range samplePages {
		tab.Open(root + page)
		if controls := Eval[[]string](tab, texts("button, input, select")); len(controls) > 0 {
			t.Errorf("%s shows the controls %q", page, controls)
		}
	}
}
