package browsertest

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	cdpbrowser "github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/emulation"

	"toolcount/cmd/internal/sitetest"
)

func TestDeletesChartSaysWhatIsUnknown(t *testing.T) {
	t.Parallel()
	root := fixtureSite(t).onDisk()
	tab := visit(t, root, Reader{})
	tab.Open(root + "en/index.html")
	tab.openDetails()
	Expect(tab, text("#chart-deletes .legend li:has(.neutral)"), "destruc\u00adtive")
	t.Log(Eval[[]string](tab, visible("#chart-deletes tbody tr")+`.map((row) => [...row.cells].map((cell) => cell.textContent).join(" | "))`))
	t.Log(Eval[[]string](tab, texts("#chart-deletes .note")), links(tab, "#chart-deletes td a"))
	t.Log(string(fixtureSite(t).read(t, "en/charts/deletes.csv")), string(fixtureSite(t).read(t, "en/charts/read-write.csv")))
}

func TestChartAsSVGSavesTheFile(t *testing.T) {
	s := fixtureSite(t) // Not in parallel: the folder for downloads is the whole browser's.
	for _, root := range []string{serve(t, s), s.onDisk()} {
	tab, folder := visit(t, root, Reader{}), t.TempDir()
	send(tab, cdpbrowser.SetDownloadBehavior, cdpbrowser.SetDownloadBehaviorParams{Behavior: "allow", DownloadPath: folder})
	tab.Open(root + "en/index.html")
	tab.Click(`#chart-deletes .reuse [href$=".svg"]`)
	want := string(s.read(t, "en/charts/deletes.svg"))
	for deadline := time.Now().Add(5*time.Second); ; time.Sleep(20 * time.Millisecond) {
		saved, err := os.ReadFile(filepath.Join(folder, "deletes.svg"))
		if string(saved) == want {
			break
		}
		if time.Now().After(deadline) {
			t.Fatalf("%s the picture was not saved: %v", root, err)
		}
	}
	Expect(tab, "location.href", root+"en/index.html")
	}
}

func TestOnlyReadersWithAMouseAreToldToPoint(t *testing.T) {
	t.Parallel()
	const subtitle, plain = "#chart-squares figcaption span", "Each square is one tool."
	s := fixtureSite(t)
	tab := visit(t, s.onDisk(), Reader{Touch: true})
	tab.Open(s.onDisk() + "en/index.html")
	Expect(tab, text(subtitle), plain)

	tab = visit(t, s.onDisk(), Reader{})
	tab.Open(s.onDisk() + "en/index.html")
	t.Log(Eval[string](tab, text(subtitle)))
	send(tab, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Media: "print"})
	Expect(tab, text(subtitle), plain)

	if picture := string(s.read(t, "en/charts/squares.svg")); !strings.Contains(picture, plain+"<") {
		t.Errorf("the picture lacks the subtitle %q", plain)
	}
}

func TestChartsBreakNoName(t *testing.T) {
	t.Parallel()
	project := sitetest.Fixture(t)
	project.Replace("data/servers/birch.toml", `"Birch"`, `"monday.com"`)
	root := built(t, project).onDisk()
	tab := visit(t, root, Reader{Width: Phone})
	for _, page := range []string{"de/index.html", "de/changes.html"} {
		tab.Open(root + page)
		tab.openDetails()
		for _, size := range []string{"100%", "130%", "200%"} {
			tab.Run(Call(`(size) => { document.documentElement.style.fontSize = size }`, size))
			Expect(tab, visible(".chart .name")+`.filter((name) => new Set([...name.getClientRects()].map(({ y }) => y)).size > 1)
				.map((name) => name.textContent)`, []string{})
		}
	}
}
