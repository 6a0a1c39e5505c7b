package browsertest

import (
	"fmt"
	"testing"
)

// firefoxTests are tests by name. Each gets a new tab, and the address of the fixture's site.
type firefoxTests map[string]func(tab *FirefoxTab, root string)

// run runs each test from file:// and over HTTP, in one Firefox, which is slow to start.
func (tests firefoxTests) run(t *testing.T) {
	firefox := StartFirefox(t)
	s := fixtureSite(t)
	for place, root := range map[string]string{"file": s.onDisk(), "sub-path": serve(t, s)} {
		for name, test := range tests {
			t.Run(name+"/"+place, func(t *testing.T) { test(firefox.NewTab(t), root) })
		}
	}
}

func TestExplorerInFirefox(t *testing.T) {
	t.Parallel()
	firefoxTests{
		"filters come from the address":   firefoxReadsTheAddress,
		"the address follows the filters": firefoxWritesTheAddress,
		"history agrees with the address": firefoxGoesBackAndForward,
		"reload keeps filter and place":   firefoxReloads,
		"Back keeps filter and place":     firefoxReturnsFromATool,
		"a language keeps the filters":    firefoxSwitchesLanguage,
	}.run(t)
}

// expectFilters waits until the address and the form both hold a query, and the count agrees.
func (tab *FirefoxTab) expectFilters(query string, tools int) {
	tab.t.Helper()
	tab.Expect(`location.search.slice(1)`, query)
	tab.Expect(`String(new URLSearchParams([...new FormData(document.forms.filters)].filter(([, value]) => value)))`, query)
	tab.Expect(text("#count b")+`.match(/\d+/)[0]`, fmt.Sprint(tools))
}

func firefoxReadsTheAddress(tab *FirefoxTab, root string) {
	const query = "q=ticket&server=acme&class=write&basis=group&deletes=permanent&sort=name-desc"
	tab.Open(root + "en/tools.html?" + query)
	tab.expectFilters(query, 2)
	tab.Expect(texts(toolNames), []string{"deleteTicketFile", "deleteTicket"})
}

func firefoxWritesTheAddress(tab *FirefoxTab, root string) {
	tab.Open(root + "en/tools.html")
	tab.expectFilters("", allTools)
	tab.Click(searchField)
	tab.Type("search TICKET" + firefoxEnter)
	tab.expectFilters("q=search+TICKET", 1)
	tab.Click(filtersFold)
	tab.Choose(`[name="class"] [value="write"]`)
	tab.expectFilters("q=search+TICKET&class=write", 0)
	tab.Click(`[type="reset"]`)
	tab.expectFilters("", allTools)
}

// The skip link adds a step to the history, within the same page.
func firefoxGoesBackAndForward(tab *FirefoxTab, root string) {
	tab.Open(root + "en/tools.html")
	tab.Eval(`document.querySelector(".skip").focus()`, nil)
	tab.Type(firefoxEnter)
	tab.Expect(`location.hash`, "#main")
	tab.Type(firefoxTabKey + "ticket")
	tab.Click(filtersFold)
	tab.Choose(`[name="deletes"] [value="permanent"]`)
	tab.expectFilters("q=ticket&deletes=permanent", 2)
	tab.Back()
	tab.expectFilters("", allTools)
	tab.Forward()
	tab.expectFilters("q=ticket&deletes=permanent", 2)
}

// Firefox fills in a reloaded form by itself, which must not outvote the address.
func firefoxReloads(tab *FirefoxTab, root string) {
	place := tab.filterAndScroll(root)
	tab.Reload()
	tab.expectFilters("server=counted", countedTools)
	tab.Expect(placeOfLateTool, place)
}

func firefoxReturnsFromATool(tab *FirefoxTab, root string) {
	place := tab.filterAndScroll(root)
	tab.Click(lateTool)
	tab.Expect(text(":target code"), "start-timer")
	tab.Back()
	tab.expectFilters("server=counted", countedTools)
	tab.Expect(placeOfLateTool, place)
}

const (
	lateTool        = `#results a[href$="start-timer"] code`
	placeOfLateTool = `Math.round(document.querySelector('` + lateTool + `').getBoundingClientRect().y)`
)

// filterAndScroll goes far down the counted tools, and returns the place of lateTool in the window.
func (tab *FirefoxTab) filterAndScroll(root string) (place int) {
	tab.t.Helper()
	tab.Open(root + "en/tools.html")
	tab.Click(filtersFold)
	tab.Choose(`[name="server"] [value="counted"]`)
	tab.Click(filtersFold)
	tab.expectFilters("server=counted", countedTools)
	tab.Point(lateTool)
	tab.Expect(`scrollY > innerHeight`, true)
	tab.Eval(placeOfLateTool, &place)
	return place
}

func firefoxSwitchesLanguage(tab *FirefoxTab, root string) {
	tab.Open(root + "en/tools.html")
	tab.Click(filtersFold)
	tab.Choose(`[name="server"] [value="acme"]`)
	tab.Click(`.languages [lang="de"]`)
	tab.Expect(`document.documentElement.lang`, "de")
	tab.expectFilters("server=acme", 10)
}
