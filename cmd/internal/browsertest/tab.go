package browsertest

import (
	"cmp"
	"context"
	"testing"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"
)

// stepTimeout is how long one step may take. It is generous, since only a failing test waits so long.
const stepTimeout = time.Minute

// Widths of the window, in CSS pixels.
const (
	Phone   = 360
	Desktop = 1280
)

// Reader is who visits the pages. The zero value reads English at a desktop, with scripts on.
type Reader struct {
	Width int
	// Languages are the browser's, best first, such as "fr-CA,en".
	Languages string
	NoScripts bool
	Touch     bool
}

// Tab is a browser tab. A step that fails ends the test.
type Tab struct {
	t   testing.TB
	ctx context.Context
	eventLog
}

// NewTab opens an empty tab until the test ends. Without Chromium, it skips the test.
func NewTab(t testing.TB, reader Reader) *Tab {
	t.Helper()
	tab := &Tab{t: t}
	// A window for each tab would take far more processor time.
	ctx, closeTab := chromedp.NewContext(browser(t), chromedp.WithNewWindow(false), chromedp.WithListener(tab.record))
	t.Cleanup(closeTab)
	tab.ctx = ctx
	tab.must(chromedp.Do(ctx)) // The first step must have no deadline: the tab would end with it.

	tab.do(chromedp.EmulateViewport(int64(cmp.Or(reader.Width, Desktop)), 800))
	send(tab, emulation.SetUserAgentOverride, emulation.SetUserAgentOverrideParams{AcceptLanguage: cmp.Or(reader.Languages, "en")})
	send(tab, emulation.SetScriptExecutionDisabled, emulation.SetScriptExecutionDisabledParams{Value: reader.NoScripts})
	// Tests that run side by side each need the keyboard, and the frames that a tab behind another would not get.
	send(tab, emulation.SetFocusEmulationEnabled, emulation.SetFocusEmulationEnabledParams{Enabled: true})
	send(tab, emulation.SetTouchEmulationEnabled, emulation.SetTouchEmulationEnabledParams{Enabled: reader.Touch})
	tab.SetColorScheme("light")
	return tab
}

// SetColorScheme makes the reader prefer "light" or "dark".
func (tab *Tab) SetColorScheme(scheme string) {
	tab.t.Helper()
	send(tab, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{
		Features: []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: scheme}},
	})
}

func (tab *Tab) must(err error) {
	tab.t.Helper()
	if err != nil {
		tab.t.Fatal(err)
	}
}

func (tab *Tab) do(steps ...chromedp.Action[chromedp.Void]) {
	tab.t.Helper()
	_, err := attempt(tab, chromedp.Steps(steps...))
	tab.must(err)
}

func attempt[T any](tab *Tab, action chromedp.Action[T]) (T, error) {
	ctx, cancel := context.WithTimeout(tab.ctx, stepTimeout)
	defer cancel()
	return chromedp.Run(ctx, action)
}

func send[P, R any](tab *Tab, command cdp.Command[P, R], params P) {
	tab.t.Helper()
	tab.do(chromedp.Func(func(ctx context.Context, target *chromedp.Target) error {
		_, err := cdp.Call(ctx, target, command, params)
		return err
	}))
}
