package browsertest

import (
	"net/url"
	"testing"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

const shareOfResult = `#count b + span`

func TestExplorerAgreesWithItsAddress(t *testing.T) {
	inExplorer(t, func(tab *Tab, address string) {
		tab.Run(`addEventListener("addresschange", () => { window.announced = location.search; })`)
		tab.Type(kb.Tab + kb.Enter) // the skip link
		tab.waitForURL(address + "#main")
		tab.choose("server", "acme")
		Expect(tab, `window.announced`, "?server=acme")
		for _, step := range []struct {
			move   func()
			server string
			tools  int
		}{{tab.Back, "", allTools}, {tab.Forward, "acme", 10}, {tab.Reload, "acme", 10}} {
			step.move()
			tab.expectFound(step.tools)
			Expect(tab, `document.forms.filters.elements.server.value`, step.server)
		}
	})
}

func TestExplorerSaysWhatItDoesNotKnowInTheAddress(t *testing.T) {
	inExplorer(t, func(tab *Tab, address string) {
		tab.Open(address + "?Server=ACME&class=reed")
		tab.expectFound(10)
		Expect(tab, text("#unknown"), "The address asks for “class=reed”, which is unknown here. That filter is off.")
		tab.choose("class", "read")
		Expect(tab, count("#unknown"), 0)
	})
}

func TestExplorerSearchesWhatTheRowShows(t *testing.T) {
	inExplorer(t, func(tab *Tab, address string) {
		for words, filter := range map[string]string{
			"ÁCME":             "server=acme",
			"acme delete":      "server=acme&deletes=any",
			"deletes for good": "deletes=permanent",
			"permanent":        "deletes=permanent",
			"vendor's group":   "basis=group",
			"vendor’s group":   "basis=group",
			"readOnlyHint":     "hint=read_only",
			"for comparison":   "server=uncounted",
		} {
			tab.Open(address + "?" + filter)
			tab.WaitFor(count(namedRows))
			want := Eval[[]string](tab, texts(toolNames))
			tab.Open(address + "?q=" + url.QueryEscape(words))
			Expect(tab, texts(toolNames), want)
		}
		tab.Open(address + "?q=counted+without+a+name")
		tab.expectFound(allTools - namedTools)
		tab.Open(address + "?q=acme+admin") // a vendor's group
		tab.expectFound(3)

		tab.Open(address + "?q=deletes+for+good")
		tab.Click(`.languages [lang="de"]`)
		Expect(tab, `document.documentElement.lang`, "de")
		Expect(tab, count("#other-language"), 1)
	})
}

func TestExplorerExplainsItsTotal(t *testing.T) {
	inExplorer(t, func(tab *Tab, _ string) {
		Expect(tab, text("#count :is(b, b + span, a)"),
			"46 tools: | 23 read, 23 write | In the headline total: 40. | For comparison only: 6.")
		Expect(tab, count("#about p, #filters select"), 0)
		tab.Click("#about summary")
		Expect(tab, text("#shares"), "23 (50%) read, 23 (50%) write")
		Expect(tab, text("#inferred-count"), "* From inferred lists: 11.")
		Expect(tab, text("#dated"), "Data as of 10 March to 20 March 2026.")
		Expect(tab, count(namedRows+" .uncounted"), allTools-countedTools)
		tab.WaitFor(`[...document.forms.filters.elements.server].filter((o) => o.text.endsWith("(for comparison)")).length === 1`)
		tab.Click("#counted-count")
		tab.expectFound(countedTools)
	})
}

func TestExplorerLinksLandOnTheirNumbersOnAPhone(t *testing.T) {
	inExplorer(t, func(tab *Tab, address string) {
		tab.do(chromedp.EmulateViewport(Phone, 740))
		tab.Open(address + "?server=counted&class=read")
		Expect(tab, text(shareOfResult), "48% of 40")
		Expect(tab, text("#chosen"), "Server: counted · Class: only reads")
		tab.WaitFor(visible(toolNames) + `[0].getBoundingClientRect().bottom < innerHeight`)
		tab.choose("class", "write")
		Expect(tab, text(shareOfResult), "52% of 40")
	})
}

func TestExplorerPrintsEveryMatchAndKeepsItsPlace(t *testing.T) {
	t.Parallel()
	root := withManyTools(t).onDisk()
	tab := visit(t, root, Reader{})
	tab.Open(root + "en/tools.html?basis=named&sort=name")
	Expect(tab, text("#results .drawn"), "Rows shown: 200 of 331 named tools.")

	tab.Run(`dispatchEvent(new Event("beforeprint"))`)
	send(tab, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Media: "print"})
	Expect(tab, count(namedRows), namedTools+addedTools)
	Expect(tab, text("#printed-filters"), "Basis: known by name · Order: name, ascending")
	send(tab, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Media: "screen"})
	tab.Run(`dispatchEvent(new Event("afterprint"))`)
	Expect(tab, count(namedRows), firstRows)

	tab.Click("#more")
	const link = namedRows + ":nth-child(300) th a"
	place := visible(link) + `[0].getBoundingClientRect().top | 0`
	tab.Point(link)
	before := Eval[int](tab, place)
	tab.Click(link)
	tab.WaitFor(`location.pathname.includes("/servers/")`)
	tab.Back()
	Expect(tab, count(namedRows), namedTools+addedTools)
	Expect(tab, place, before)
}

func TestExplorerSaysThatFiltersNeedScripts(t *testing.T) {
	fromDiskAndHost(t, func(t *testing.T, root string) {
		tab := visit(t, root, Reader{NoScripts: true})
		tab.Open(root + "en/tools.html?class=read")
		Expect(tab, text("#results .notice"),
			"Search and filters need scripts, so all rows are shown, whatever the link asked for. In the headline total: 40. For comparison only: 6.")
		Expect(tab, count(namedRows+" .uncounted"), allTools-countedTools)
	})
}

func TestExplorerKeepsALongServerNameInItsColumn(t *testing.T) {
	inExplorer(t, func(tab *Tab, _ string) {
		tab.Run(`document.querySelector("td.server a").textContent = "sequentialthinking".repeat(2)`)
		tab.WaitFor(visible("td.server") + `.every((cell) => cell.scrollWidth <= cell.clientWidth)`)
	})
}

func TestExplorerShowsOnlyHintsThatSaySomething(t *testing.T) {
	t.Parallel()
	project := inFourLanguages(t)
	project.Replace("data/servers/elm.toml",
		"name = \"get_note\"\ndescription = \"Reads a note\"\nreadOnlyHint = true\ndestructiveHint = false\nidempotentHint = true\nopenWorldHint = false",
		"name = \"get_note\"\ndescription = \"Reads a note\"\nreadOnlyHint = true\nopenWorldHint = false")
	root := built(t, project).onDisk()
	tab := visit(t, root, Reader{})
	for _, page := range []string{"en/tools.html", "en/servers/elm.html"} {
		tab.Open(root + page)
		Expect(tab, texts("tr:has(b.read) .inapplicable"), []string{"n/a", "n/a"})
		Expect(tab, count(`tr:has(b.read) .default:is([data-hint="destructiveHint"], [data-hint="idempotentHint"])`), 0)
		Expect(tab, count(".hint-key"), 1)
	}
	// Nothing is recorded of this server's hints.
	for _, page := range []string{"en/tools.html?server=acme", "en/servers/acme.html"} {
		tab.Open(root + page)
		Expect(tab, count("td.verdict"), 10)
		Expect(tab, count(".hint, .hints, .hint-key"), 0)
	}
}
