package browsertest

import (
	"net/http"
	"reflect"
	"testing"
)

// WebDriver's codes for keys that are not letters.
const (
	firefoxTabKey = "\ue004"
	firefoxEnter  = "\ue007"
	firefoxRight  = "\ue014"
)

// FirefoxTab is a tab in Firefox, where only the newest tab can be used. A step that fails ends the test.
type FirefoxTab struct {
	t       testing.TB
	firefox Firefox
}

// NewTab opens an empty tab, with a history of its own, in a desktop's window.
func (firefox Firefox) NewTab(t testing.TB) *FirefoxTab {
	t.Helper()
	tab := &FirefoxTab{t, firefox}
	var window struct{ Handle string }
	tab.post("/window/new", object{"type": "tab"}, &window)
	tab.post("/window", object{"handle": window.Handle}, nil)
	tab.post("/window/rect", object{"width": Desktop, "height": 800}, nil)
	return tab
}

// Open goes to an address, and waits until its page has loaded.
func (tab *FirefoxTab) Open(url string) {
	tab.t.Helper()
	tab.post("/url", object{"url": url}, nil)
}

// Back presses the browser's Back button.
func (tab *FirefoxTab) Back() {
	tab.t.Helper()
	tab.post("/back", object{}, nil)
}

// Forward presses the browser's Forward button.
func (tab *FirefoxTab) Forward() {
	tab.t.Helper()
	tab.post("/forward", object{}, nil)
}

// Reload reloads as a reader does. WebDriver's own command is a hard reload, which restores neither place nor form.
func (tab *FirefoxTab) Reload() {
	tab.t.Helper()
	tab.Eval(`document.isOld = true, location.reload()`, nil)
	tab.Expect(`!document.isOld && document.readyState`, "complete")
}

// Eval decodes the value of a JavaScript expression into result, unless that is nil.
func (tab *FirefoxTab) Eval(expression string, result any) {
	tab.t.Helper()
	tab.post("/execute/sync", script(expression), result)
}

// Expect waits until an expression has the wanted value, as [Expect] does in Chromium.
func (tab *FirefoxTab) Expect(expression string, want any) {
	tab.t.Helper()
	poll(tab.t, expression, want, func() (any, error) {
		got := reflect.New(reflect.TypeOf(want))
		err := webDriver(http.MethodPost, string(tab.firefox)+"/execute/sync", script(expression), got.Interface())
		return got.Elem().Interface(), err
	})
}

// Choose picks an option of a <select>, which the mouse cannot reach.
func (tab *FirefoxTab) Choose(option string) {
	tab.t.Helper()
	var element map[string]string // one entry, under a key that the standard fixes
	tab.post("/element", object{"using": "css selector", "value": option}, &element)
	for _, id := range element {
		tab.post("/element/"+id+"/click", object{}, nil)
	}
}

// Point moves the mouse to the middle of an element, which it scrolls into view.
func (tab *FirefoxTab) Point(selector string) {
	tab.t.Helper()
	tab.usePointer("mouse", selector)
}

// Click points at an element and clicks.
func (tab *FirefoxTab) Click(selector string) {
	tab.t.Helper()
	tab.usePointer("mouse", selector, "pointerDown", "pointerUp")
}

// Tap touches the middle of an element with a finger.
func (tab *FirefoxTab) Tap(selector string) {
	tab.t.Helper()
	tab.usePointer("touch", selector, "pointerDown", "pointerUp")
}

// Type presses keys.
func (tab *FirefoxTab) Type(keys string) {
	tab.t.Helper()
	var actions []object
	for _, key := range keys {
		actions = append(actions, object{"type": "keyDown", "value": string(key)}, object{"type": "keyUp", "value": string(key)})
	}
	tab.perform(object{"id": "keyboard", "type": "key", "actions": actions})
}

func (tab *FirefoxTab) usePointer(kind, selector string, presses ...string) {
	tab.t.Helper()
	var middle [2]float64
	tab.Eval(scrollToMiddle(selector), &middle)
	actions := []object{{"type": "pointerMove", "x": int(middle[0]), "y": int(middle[1])}}
	for _, press := range presses {
		actions = append(actions, object{"type": press, "button": 0})
	}
	tab.perform(object{"id": kind, "type": "pointer", "parameters": object{"pointerType": kind}, "actions": actions})
}

func (tab *FirefoxTab) perform(device object) {
	tab.t.Helper()
	tab.post("/actions", object{"actions": []object{device}}, nil)
}

func (tab *FirefoxTab) post(command string, parameters object, result any) {
	tab.t.Helper()
	if err := webDriver(http.MethodPost, string(tab.firefox)+command, parameters, result); err != nil {
		tab.t.Fatalf("%s %v: %v", command, parameters, err)
	}
}

func script(expression string) object {
	return object{"script": "return (" + expression + ")", "args": []any{}}
}
