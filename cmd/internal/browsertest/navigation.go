package browsertest

import (
	"errors"

	"github.com/chromedp/cdproto"
	"github.com/chromedp/chromedp"
)

// isLoaded is checked after each load, since chromedp stops waiting as soon as the old page changes its history.
const isLoaded = `document.readyState === "complete"`

// Open goes to an address, and waits until its page has loaded.
func (tab *Tab) Open(url string) {
	tab.t.Helper()
	tab.do(chromedp.Navigate(url))
	tab.WaitFor(isLoaded)
}

// Reload reloads the page, and waits until it has loaded.
func (tab *Tab) Reload() {
	tab.t.Helper()
	tab.Run("window.awaitsReload = true")
	tab.do(chromedp.Reload())
	tab.WaitFor("!window.awaitsReload && " + isLoaded)
}

// Back goes one step back in the history. It does not wait, since a restored page does not load again.
func (tab *Tab) Back() {
	tab.t.Helper()
	tab.leave("history.back()")
}

// Forward goes one step forward in the history. Like Back, it does not wait.
func (tab *Tab) Forward() {
	tab.t.Helper()
	tab.leave("history.forward()")
}

// leave runs a script that leaves the page. If the page is gone before it has answered, the browser reports an error.
func (tab *Tab) leave(script string) {
	tab.t.Helper()
	_, err := evaluate[chromedp.Void](tab, script)
	if _, fromBrowser := errors.AsType[*cdproto.Error](err); !fromBrowser {
		tab.must(err)
	}
}
