package browsertest

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"sync"
	"testing"
)

// overflow is how far the page can be scrolled sideways, in pixels.
const overflow = `document.documentElement.scrollWidth - document.documentElement.clientWidth`

func TestNothingScrollsSidewaysOnAPhone(t *testing.T) {
	t.Parallel()
	t.Run("fixture", func(t *testing.T) { expectNoOverflow(t, fixtureSite(t)) })
	t.Run("release", func(t *testing.T) { expectNoOverflow(t, releaseSite(t)) })
}

func expectNoOverflow(t *testing.T, s site) {
	tab := visit(t, s.onDisk(), Reader{Width: Phone, Languages: otherLanguage})
	for _, page := range slices.Concat(s.glob(t, "*.html"), s.glob(t, "*/*.html"), s.glob(t, "*/servers/*.html")) {
		tab.Open(s.onDisk() + page)
		tab.openDetails()
		static := Eval[int](tab, overflow)
		tab.drawCharts()
		if pixels := max(static, Eval[int](tab, overflow)); pixels > 0 {
			t.Errorf("%s is %d px too wide", page, pixels)
		}
	}
}

func TestNothingScrollsSidewaysWithLargeText(t *testing.T) {
	t.Parallel()
	wide := inFourLanguages(t)
	long := strings.Repeat("unbroken", 12)
	for _, code := range []string{"en", "de", "fr", "es"} {
		wide.Append("content/"+code+"/method.md", "\n\n"+strings.Repeat("| Column ", 12)+"|\n"+strings.Repeat("|---", 12)+"|\n| `"+long+"` |\n\n"+
			"`"+long+"` "+long+"\n\n```\n"+long+"\n```\n")
	}
	for name, s := range map[string]site{"fixture": built(t, wide), "release": releaseSite(t)} {
		tab := visit(t, s.onDisk(), Reader{Width: Phone})
		for _, page := range slices.Concat(s.glob(t, "*/*.html"), s.glob(t, "*/servers/[ac]*.html")) {
			tab.Open(s.onDisk() + page)
			tab.openDetails()
			// The system's font differs from reader to reader. Monospace stands for a wide one.
			for _, style := range []string{"font-size: 130%", "font-size: 200%", "font-size: 200%; --sans: monospace"} {
				tab.Run(`document.documentElement.style.cssText = "` + style + `"`)
				if pixels := Eval[int](tab, overflow); pixels > 0 {
					t.Errorf("%s: %s is %d px too wide with %q, because of %s", name, page, pixels, style, Eval[string](tab, tooWide))
				}
			}
		}
	}
}

// tooWide names the outermost elements that stick out of the window, apart from those in a box that scrolls.
const tooWide = `[...new Set([...document.querySelectorAll("body *:not(.table-box *, details *, .languages *)")].filter((element) => {
	const sticksOut = (e) => e.getBoundingClientRect().right > document.documentElement.clientWidth;
	return sticksOut(element) && !sticksOut(element.parentElement);
}).map((e) => e.parentElement.classList + " > " + e.localName + "." + e.classList))].join(", ")`

// slowHost holds scripts back while it is locked. On loopback they would run
// before the first paint, and so could never move anything.
type slowHost struct {
	site
	scripts sync.RWMutex
}

func (h *slowHost) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	if strings.HasSuffix(r.URL.Path, ".js") {
		h.scripts.RLock()
		defer h.scripts.RUnlock()
	}
	w.Header().Set("Cache-Control", "no-store")
	h.site.ServeHTTP(w, r)
}

// paintWithoutScripts opens a page, and lets its scripts through once it has been painted.
func (h *slowHost) paintWithoutScripts(tab *Tab, address string) {
	h.scripts.Lock()
	defer h.scripts.Unlock()
	tab.startLoading(address)
	tab.WaitFor(Call(`(address) => location.href === address && document.readyState !== "loading" &&
		performance.getEntriesByName("first-contentful-paint").length`, address))
}

// layoutShift adds up all shifts since the page began to load.
const layoutShift = `(() => {
	const observer = new PerformanceObserver(() => {});
	observer.observe({ type: "layout-shift", buffered: true });
	return observer.takeRecords().reduce((sum, { value }) => sum + value, 0);
})()`

func TestScriptsDoNotMoveThePage(t *testing.T) {
	t.Parallel()
	const limit = 0.02
	filtered := []string{
		"en/tools.html?server=counted&class=write",
		"de/tools.html?server=dune&hint=destructive", // no named tool
		"fr/tools.html?hint=destructive",             // the count at its longest
		"es/tools.html?q=nothing+at+all",
	}
	s := withManyTools(t)
	for _, width := range []int{Phone, Desktop} {
		t.Run(fmt.Sprint(width), func(t *testing.T) {
			host := &slowHost{site: s}
			root := serve(t, host)
			tab := NewTab(t, Reader{Width: width, Languages: otherLanguage})
			for _, page := range slices.Concat(samplePages, filtered) {
				host.paintWithoutScripts(tab, root+page)
				tab.waitForURL(root + page)
				tab.Run(nextPaint)
				tab.drawCharts()
				shift := Eval[float64](tab, layoutShift)
				t.Logf("%s: %.4f", page, shift)
				if shift >= limit {
					t.Errorf("%s shifts by %.3f, want under %v", page, shift, limit)
				}
			}
		})
	}
}

func TestArticleIsLightBeforeECharts(t *testing.T) {
	t.Parallel()
	const limit = 40_000
	s := releaseSite(t)
	for _, article := range s.glob(t, "*/index.html") {
		tab := visit(t, s.onDisk(), Reader{Width: Phone})
		tab.Open(s.onDisk() + article)
		size := 0
		for _, address := range tab.Requests() {
			size += gzippedSize(s.read(t, strings.TrimPrefix(address, s.onDisk())))
		}
		t.Logf("%s: %d bytes", article, size)
		if size == 0 || size > limit {
			t.Errorf("%s loads %d bytes gzipped, want at most %d: %q", article, size, limit, tab.Requests())
		}
	}
}

func gzippedSize(data []byte) int {
	var packed bytes.Buffer
	writer := gzip.NewWriter(&packed)
	_, _ = writer.Write(data) // A buffer takes all.
	_ = writer.Close()
	return packed.Len()
}
