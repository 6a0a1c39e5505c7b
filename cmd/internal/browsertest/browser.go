// Package browsertest drives headless Chromium for tests. Its own tests read the
// built site as a reader would.
//
//	tab := browsertest.NewTab(t, browsertest.Reader{})
//	tab.Open(url)
//	tab.WaitFor(`document.title.includes("tools")`)
//	links := browsertest.Eval[int](tab, `document.links.length`)
//
// All tabs of a test binary share one browser; call [Quit] from TestMain.
// The tests of what differs between browsers also run in Firefox: see [StartFirefox].
package browsertest

import (
	"context"
	"os"
	"os/exec"
	"slices"
	"sync"
	"testing"

	"github.com/chromedp/chromedp"

	"toolcount/cmd/internal/sitetest"
)

var shared struct {
	start   sync.Once
	browser context.Context
	quit    func()
	err     error
}

// browser starts Chromium on first use.
func browser(t testing.TB) context.Context {
	t.Helper()
	sitetest.Slow(t)
	// The headless shell takes a third less processor time than the whole browser.
	program := findProgram("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
	if program == "" {
		sitetest.Skip(t, "Chromium is not on PATH")
	}
	shared.start.Do(func() {
		allocator, release := chromedp.NewExecAllocator(context.Background(), flags(program)...)
		ctx, cancel := chromedp.NewContext(allocator)
		shared.browser, shared.err = ctx, chromedp.Do(ctx)
		shared.quit = func() { cancel(); release() }
	})
	if shared.err != nil {
		t.Fatalf("cannot start %s: %v", program, shared.err)
	}
	return shared.browser
}

// Quit closes the browser, if a test started it, and removes its profile.
func Quit() {
	if shared.quit != nil {
		shared.quit()
	}
}

// findProgram returns the first of the programs that is on PATH, or "".
func findProgram(names ...string) string {
	for _, name := range names {
		if program, err := exec.LookPath(name); err == nil {
			return program
		}
	}
	return ""
}

func flags(program string) []chromedp.ExecAllocatorOption {
	return slices.Concat(chromedp.DefaultExecAllocatorOptions[:], []chromedp.ExecAllocatorOption{
		chromedp.ExecPath(program),
		chromedp.DisableGPU,
		chromedp.Flag("disable-quic", true),
		chromedp.Flag("disable-component-update", true),
		// A page that asks for another host is noticed, and reaches nothing.
		chromedp.Flag("no-proxy-server", true),
		chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost"),
		// As root, Chromium will not start in its sandbox.
		chromedp.Flag("no-sandbox", os.Geteuid() == 0),
	})
}
