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
	Expect(tab, visible("#chart-deletes tbody tr")+`.map((row) => [...row.cells].map((cell) => cell.textContent).join(" | "))`, []string{
		"Birch* | unknown | ≥\u00a01 | ≥\u00a01 | 3 declared (on 1 April) | 5",
		"Acme | 2 | 0 | 0 | not recorded | 5",
		"Cedar | unknown | unknown | 1 | 3 (2 declared, 1 assumed by default) | 4",
		"Dune† | unknown | unknown | unknown | 4 according to a source | 7",
	})

	tab.Click(`#chart-deletes tbody [href*="birch--on"]`)
	tab.waitForURL(root + "en/figures.html#figure-birch--on--2026-04-01--destructive")
	tab.WaitFor(`/\b3\b/.test(document.querySelector(":target").innerText)`)
}

func TestChartCSVsAreData(t *testing.T) {
	t.Parallel()
	for name, want := range map[string]string{
		"deletes": "\ufeffServer,Tools that delete for good,Tools that delete to the trash," +
			`Delete tools with no known way back,"Writes that are destructive, as declared or by default",` +
			"Tools that write,Writes whose names are not known,Date,Inferred,Writes in the list with the hints," +
			"Date of the list with the hints,The list with the hints is inferred,Writes declared destructive," +
			"Writes assumed destructive by default,Writes that a source calls destructive," +
			"Delete tools that we have not checked\r\n" +
			"Birch,,≥ 1,≥ 1,3,5,1,2026-03-10,true,5,2026-04-01,false,3,0,0,≥ 1\r\n",
		"read-write": "\ufeffServer,Tools,Read,Write,\"Read share, %\",Date,inferred,Together\r\nBirch,11,6,5,55,2026-03-10,true,false\r\n",
	} {
		if got := string(fixtureSite(t).read(t, "en/charts/"+name+".csv")); !strings.HasPrefix(got, want) {
			t.Errorf("%s.csv is\n%s\nand should begin\n%s", name, got, want)
		}
	}
}

func TestChartAsSVGSavesTheFile(t *testing.T) {
	s := fixtureSite(t) // Not in parallel: the folder for downloads is the whole browser's.
	root, folder := serve(t, s), t.TempDir()
	tab := visit(t, root, Reader{})
	send(tab, cdpbrowser.SetDownloadBehavior, cdpbrowser.SetDownloadBehaviorParams{Behavior: "allow", DownloadPath: folder})
	defer send(tab, cdpbrowser.SetDownloadBehavior, cdpbrowser.SetDownloadBehaviorParams{Behavior: "default"})
	tab.Open(root + "en/index.html")
	tab.Click(`#chart-deletes .reuse [href$=".svg"]`)
	want := string(s.read(t, "en/charts/deletes.svg"))
	for deadline := time.Now().Add(stepTimeout); ; time.Sleep(20 * time.Millisecond) {
		saved, err := os.ReadFile(filepath.Join(folder, "deletes.svg"))
		if string(saved) == want {
			break
		}
		if time.Now().After(deadline) {
			t.Fatalf("the picture was not saved: %v", err)
		}
	}
	Expect(tab, "location.href", root+"en/index.html")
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
	Expect(tab, text(subtitle), plain+" Point at it to see its name.")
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
			broken := Eval[[]string](tab, visible(".chart .name")+`.filter((name) => {
				const word = new Range();
				word.selectNodeContents(name.firstChild);
				return new Set([...word.getClientRects()].map(({ y }) => Math.round(y))).size > 1;
			}).map((name) => name.textContent)`)
			if len(broken) > 0 {
				t.Errorf("%s at %s breaks %q", page, size, broken)
			}
		}
	}
}
