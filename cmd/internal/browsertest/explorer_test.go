package browsertest

import (
	"fmt"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"toolcount/cmd/internal/sitetest"
)

// The tools of all the fixture's servers, and of those that it counts.
const (
	allTools     = 46
	namedTools   = 31
	countedTools = 40
)

const (
	searchField  = `#filters input`
	filtersFold  = `#filters .menus summary`
	namedRows    = `#results > table tbody tr:not(.unlisted)`
	unlistedRows = `#results tr.unlisted`
	toolNames    = namedRows + ` th code`
)

// expectFound waits until the explorer's live count has a value.
func (tab *Tab) expectFound(tools int) {
	tab.t.Helper()
	Expect(tab, text(`#count[role="status"] b`)+`.match(/(\d+)( tools?:?)?$/)?.[1]`, fmt.Sprint(tools))
}

// choose picks an option. It uses a script, since mouse events do not reach an open <select>.
func (tab *Tab) choose(filter, value string) {
	tab.t.Helper()
	tab.Run(Call(`(filter, value) => {
		const select = document.forms.filters.elements[filter];
		select.value = value;
		select.dispatchEvent(new Event("input", { bubbles: true }));
	}`, filter, value))
}

// inExplorer runs a test on the explorer, freshly opened at the address that the test is given.
func inExplorer(t *testing.T, test func(tab *Tab, address string)) {
	fromDiskAndHost(t, func(t *testing.T, root string) {
		tab := visit(t, root, Reader{})
		tab.Open(root + "en/tools.html")
		tab.expectFound(allTools)
		test(tab, root+"en/tools.html")
	})
}

func TestExplorerSearchesAsYouType(t *testing.T) {
	inExplorer(t, func(tab *Tab, address string) {
		tab.Click(searchField)
		tab.Type("search")
		tab.expectFound(3)
		tab.Type(" TICKET")
		Expect(tab, texts(toolNames), []string{"searchTickets"})
		Expect(tab, text("#count"), "1 tool: 1 read, 0 write")
		tab.Click("#about summary")
		Expect(tab, text("#unnamed-count"), "Cannot be checked without a name or hint: 15.")
		tab.Click(searchField)
		tab.waitForURL(address + "?q=search+TICKET")

		tab.Type("x")
		tab.expectFound(0)
		Expect(tab, text("#count .aside"), "Cannot be checked without a name or hint: 15.")
		Expect(tab, count("#results :is(table, button, #other-language)"), 0)
		Expect(tab, count("#empty"), 1)

		tab.Click(`[type="reset"]`)
		tab.expectFound(allTools)
		Expect(tab, count("#empty"), 0)
		tab.waitForURL(address)

		tab.Click(searchField)
		tab.Type("whole workspace") // only a description says so
		Expect(tab, texts(toolNames), []string{"searchTickets"})
	})
}

func TestExplorerFilters(t *testing.T) {
	inExplorer(t, func(tab *Tab, address string) {
		for _, c := range []struct {
			filter, value string
			tools         int
		}{
			{"server", "acme", 10},
			{"server", "counted", countedTools},
			{"server", "inferred", 11},
			{"class", "write", 23},
			{"hint", "read_only", 12},
			{"basis", "editor", 1},
			{"basis", "unlisted", 15},
			{"deletes", "permanent", 3},
		} {
			tab.choose(c.filter, c.value)
			tab.expectFound(c.tools)
			tab.waitForURL(address + "?" + c.filter + "=" + c.value)
			tab.choose(c.filter, "")
		}
	})
}

func TestExplorerSorts(t *testing.T) {
	inExplorer(t, func(tab *Tab, _ string) {
		for _, c := range []struct{ order, first string }{
			{"name", "create_note"},
			{"name-desc", "updateSprint"},
			{"write", "create_page"},
			{"read", "search_pages"},
		} {
			tab.choose("sort", c.order)
			Expect(tab, texts(toolNames)+"[0]", c.first)
		}
	})
}

func TestExplorerRestoresItsStateFromTheAddress(t *testing.T) {
	inExplorer(t, func(tab *Tab, address string) {
		const fields = `[...new FormData(document.forms.filters).values()]`
		tab.Open(address + "?q=ticket&server=acme&class=write&basis=group&deletes=permanent&sort=name-desc&hint=no-such-hint")
		Expect(tab, fields, []string{"ticket", "acme", "write", "", "group", "permanent", "name-desc"})
		Expect(tab, texts(toolNames), []string{"deleteTicketFile", "deleteTicket"})

		tab.Click(toolNames)
		Expect(tab, text(":target code"), "deleteTicketFile")
		tab.Back()
		tab.expectFound(2)
	})
}

func TestExplorerWorksByKeyboard(t *testing.T) {
	inExplorer(t, func(tab *Tab, address string) {
		tab.Type(kb.Tab + kb.Enter + kb.Tab) // by the skip link
		tab.Type("delete" + kb.Enter)
		tab.expectFound(6)
		tab.Type(kb.Tab + kb.Enter) // unfolds the filters
		tab.Type(kb.Tab + kb.ArrowDown + kb.Tab + kb.ArrowDown + kb.ArrowDown)
		tab.waitForURL(address + "?q=delete&server=counted&class=write")
		tab.expectFound(5)

		tab.Type(kb.Tab + kb.Tab + kb.Tab + kb.Tab + kb.Tab + kb.Enter) // to Reset
		tab.expectFound(allTools)
	})
}

// withManyTools returns a site with more named tools than the explorer shows at first.
func withManyTools(t *testing.T) site {
	t.Helper()
	project := inFourLanguages(t)
	project.AddServers(3, addedTools/3)
	return built(t, project)
}

const (
	addedTools = 300
	firstRows  = 200
)

func TestExplorerShowsMoreOnRequest(t *testing.T) {
	t.Parallel()
	root := withManyTools(t).onDisk()
	tab := visit(t, root, Reader{})
	tab.Open(root + "en/tools.html")
	tab.expectFound(allTools + addedTools)
	Expect(tab, count(namedRows), firstRows)
	tab.Run(`document.getElementById("more").focus()`)
	tab.Type(kb.Enter)
	Expect(tab, count(namedRows), namedTools+addedTools)
	Expect(tab, count("#more"), 0)
	Expect(tab, `document.activeElement.closest("tr").sectionRowIndex`, firstRows)

	tab = visit(t, root, Reader{NoScripts: true})
	tab.Open(root + "en/tools.html")
	Expect(tab, count(namedRows), namedTools+addedTools)
}

func TestExplorerFindsLaterToolsOutsideTheCount(t *testing.T) {
	const laterNames = `#later tbody th code`
	inExplorer(t, func(tab *Tab, address string) {
		Expect(tab, texts(laterNames), []string{"move_page", "get_page_history"})
		tab.Open(address + "?deletes=permanent")
		tab.expectFound(3)
		Expect(tab, count("#later, #later-count"), 0)

		tab.Open(address + "?q=parent&class=write")
		Expect(tab, text("#count"), "In later lists, outside the count: 1")
		Expect(tab, texts(laterNames), []string{"move_page"})
		Expect(tab, count("#empty"), 0)
		tab.Click(`#later a[href$="move_page"]`)
		Expect(tab, text("#later :target code"), "move_page")
	})
}

func TestExplorerFiltersByTag(t *testing.T) {
	t.Parallel()
	project := sitetest.Fixture(t)
	project.Replace("data/report.toml", `["en", "de"]`, `["en"]`)
	project.Append("data/servers/cedar.toml", "\n[[tools]]\nname = \"run\"\ntags = [\"Runs code\", \"pays\"]\n"+
		"\n[[tools]]\nname = \"refund\"\ntags = [\"pays\"]\n")
	project.Write("content/en/article.md", "+++\ntitle = \"Tags\"\ndescription = \"Kinds.\"\n+++\n\n{{all.tagged.pays}}\n")
	root := built(t, project).onDisk()
	tab := visit(t, root, Reader{})
	tab.Open(root + "en/index.html")
	tab.Open(root + "en/" + links(tab, "a.figure[data-how]")[0].Href)
	tab.expectFound(2)
	Expect(tab, texts(toolNames), []string{"run", "refund"})
	tab.choose("tag", "runs-code")
	tab.expectFound(1)
	Expect(tab, texts(namedRows+" .tags bdi"), []string{"pays", "Runs code"})
}
