package browsertest

import (
	"encoding/json"
	"fmt"
	"reflect"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
)

// Call returns the expression that calls a JavaScript function with Go values.
func Call(function string, args ...any) string {
	list, err := json.Marshal(append([]any{}, args...))
	if err != nil {
		panic(err)
	}
	return fmt.Sprintf("(%s)(...%s)", function, list)
}

// Eval returns the value of a JavaScript expression, or of the promise that it returns.
// It works where the page's own scripts are off, too.
func Eval[T any](tab *Tab, expression string) T {
	tab.t.Helper()
	value, err := evaluate[T](tab, expression)
	if err != nil {
		tab.t.Fatalf("%.300s: %v", expression, err)
	}
	return value
}

// Run runs JavaScript for its effect. The script must not leave the page, which would race with its answer.
func (tab *Tab) Run(script string) {
	tab.t.Helper()
	Eval[chromedp.Void](tab, script)
}

// Expect waits until an expression has the wanted value. Errors on the way do
// not count, so the page may be loading or reloading meanwhile.
func Expect[T any](tab *Tab, expression string, want T) {
	tab.t.Helper()
	poll(tab.t, expression, want, func() (any, error) { return evaluate[T](tab, expression) })
}

func poll(t testing.TB, expression string, want any, value func() (any, error)) {
	t.Helper()
	for deadline := time.Now().Add(stepTimeout); ; time.Sleep(20 * time.Millisecond) {
		got, err := value()
		switch {
		case err == nil && reflect.DeepEqual(got, want):
			return
		case time.Now().Before(deadline):
		case err != nil:
			t.Fatalf("%s: %v", expression, err)
		default:
			t.Fatalf("%s\n got %#v\nwant %#v", expression, got, want)
		}
	}
}

// WaitFor waits until a JavaScript condition holds.
func (tab *Tab) WaitFor(condition string) {
	tab.t.Helper()
	Expect(tab, "Boolean("+condition+")", true)
}

func evaluate[T any](tab *Tab, expression string) (T, error) {
	return attempt(tab, chromedp.Evaluate[T](expression, chromedp.EvalAwaitPromise))
}
