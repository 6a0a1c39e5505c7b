package browsertest

import (
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
)

// Point moves the mouse to the middle of an element, which it scrolls into view.
// The events go to whatever lies on top there.
func (tab *Tab) Point(selector string) {
	tab.t.Helper()
	x, y := tab.reach(selector)
	tab.do(chromedp.MouseEvent(input.DispatchMouseEventTypeMouseMoved, x, y))
}

// Click points at an element and clicks.
func (tab *Tab) Click(selector string) {
	tab.t.Helper()
	x, y := tab.reach(selector)
	tab.do(chromedp.MouseEvent(input.DispatchMouseEventTypeMouseMoved, x, y), chromedp.MouseClickXY(x, y))
}

// Tap touches the middle of an element with a finger. The reader must have Touch.
func (tab *Tab) Tap(selector string) {
	tab.t.Helper()
	x, y := tab.reach(selector)
	send(tab, input.DispatchTouchEvent, input.DispatchTouchEventParams{
		Type: "touchStart", TouchPoints: []*input.TouchPoint{{X: x, Y: y}},
	})
	send(tab, input.DispatchTouchEvent, input.DispatchTouchEventParams{
		Type: "touchEnd", TouchPoints: []*input.TouchPoint{},
	})
}

// Type presses keys. Package kb of chromedp names those that are not letters.
func (tab *Tab) Type(keys string) {
	tab.t.Helper()
	tab.do(chromedp.KeyEvent(keys))
}

func (tab *Tab) reach(selector string) (x, y float64) {
	tab.t.Helper()
	middle := Eval[[2]float64](tab, scrollToMiddle(selector))
	return middle[0], middle[1]
}

// scrollToMiddle returns the expression that scrolls an element into view, and returns the x and y of its middle.
func scrollToMiddle(selector string) string {
	return Call(`(selector) => {
		const element = document.querySelector(selector);
		if (!element?.getClientRects().length) throw new Error(selector + " is not laid out");
		element.scrollIntoView({ block: "center" });
		const { x, y, width, height } = element.getBoundingClientRect();
		return [x + width / 2, y + height / 2];
	}`, selector)
}
