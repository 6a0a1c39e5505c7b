package browsertest

import (
	"fmt"
	"testing"

	"github.com/chromedp/chromedp/kb"
)

// The tools of all seven servers, and the rows that the explorer draws at first.
const (
	allTools   = 480
	namedTools = 390
	firstRows  = 200
)

const (
	searchField  = `#filters input`
	namedRows    = `#results tbody tr:not(.unlisted)`
	unlistedRows = `#results tr.unlisted`
	toolNames    = namedRows + ` th code`
)

// expectFound waits until the explorer's live count has a value.
func (tab *Tab) expectFound(tools int) {
	tab.t.Helper()
	Expect(tab, text(`#count[role="status"] b`), fmt.Sprint("Tools found: ", tools))
}

// choose picks an option. A list that has dropped down is no part of the page, so the mouse cannot.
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
		tab.Type("del")
		tab.expectFound(19)
		tab.Type("ete")
		tab.expectFound(18)
		tab.Type(" JIRA")
		Expect(tab, texts(toolNames), []string{"deleteJiraIssue", "deleteJiraComment", "deleteJiraIssueAttachment"})
		Expect(tab, texts("#count span"), []string{"read: 0, write: 3", "Cannot be checked, for want of a name or hint: 90."})
		tab.arriveAt(address + "?q=delete+JIRA")

		tab.Type("x")
		tab.expectFound(0)
		Expect(tab, text("#results :is(table, button, .notice)"), "No tool matches. Try a shorter search term, or reset the filters.")

		tab.Click(`[type="reset"]`)
		tab.expectFound(allTools)
		Expect(tab, count("#empty"), 0)
		tab.arriveAt(address)

		tab.Click(searchField)
		tab.Type("whole workspace") // only a description says so
		Expect(tab, texts(toolNames), []string{"clickup_search"})
	})
}

func TestExplorerFilters(t *testing.T) {
	inExplorer(t, func(tab *Tab, address string) {
		for _, c := range []struct {
			filter, value string
			tools         int
		}{
			{"server", "jira", 52},
			{"server", "counted", 271},
			{"server", "inferred", 133},
			{"class", "write", 258},
			{"hint", "read_only", 129},
			{"basis", "editor", 1},
			{"basis", "unlisted", 90},
			{"deletes", "permanent", 4},
		} {
			tab.choose(c.filter, c.value)
			tab.expectFound(c.tools)
			tab.arriveAt(address + "?" + c.filter + "=" + c.value)
			tab.choose(c.filter, "")
		}
	})
}

func TestExplorerSorts(t *testing.T) {
	inExplorer(t, func(tab *Tab, _ string) {
		tab.choose("server", "jira")
		for _, c := range []struct{ order, first string }{
			{"name", "addOrEditJiraIssueComment"},
			{"name-desc", "watchJiraIssue"},
			{"write", "createJiraIssue"},
			{"read", "getJiraIssue"},
		} {
			tab.choose("sort", c.order)
			Expect(tab, texts(toolNames)+"[0]", c.first)
		}
	})
}

func TestExplorerRestoresItsStateFromTheAddress(t *testing.T) {
	inExplorer(t, func(tab *Tab, address string) {
		const fields = `[...new FormData(document.forms.filters).values()]`
		tab.Open(address + "?q=issue&server=jira&class=write&basis=group&deletes=permanent&sort=name-desc&hint=no-such-hint")
		Expect(tab, fields, []string{"issue", "jira", "write", "", "group", "permanent", "name-desc"})
		Expect(tab, texts(toolNames), []string{"deleteJiraIssueAttachment", "deleteJiraIssue"})

		tab.Click(toolNames)
		Expect(tab, text(":target code"), "deleteJiraIssueAttachment")
		tab.Run(`history.back()`)
		tab.expectFound(2)
	})
}

func TestExplorerWorksByKeyboard(t *testing.T) {
	inExplorer(t, func(tab *Tab, address string) {
		tab.Type(kb.Tab + kb.Enter + kb.Tab) // by the skip link
		tab.Type("sprint" + kb.Enter)
		tab.expectFound(4)
		tab.Type(kb.Tab + kb.ArrowDown + kb.Tab + kb.ArrowDown)
		tab.arriveAt(address + "?q=sprint&server=counted&class=read")
		tab.expectFound(2)

		tab.Type(kb.Tab + kb.Tab + kb.Tab + kb.Tab + kb.Tab + kb.Enter) // to Reset
		tab.expectFound(allTools)
	})
}

func TestExplorerShowsMoreOnRequest(t *testing.T) {
	inExplorer(t, func(tab *Tab, _ string) {
		Expect(tab, count(namedRows), firstRows)
		tab.Run(`document.getElementById("more").focus()`)
		tab.Type(kb.Enter)
		Expect(tab, count(namedRows), namedTools)
		Expect(tab, count("#more"), 0)
		Expect(tab, `document.activeElement.closest("tr").sectionRowIndex`, firstRows)
	})
}
