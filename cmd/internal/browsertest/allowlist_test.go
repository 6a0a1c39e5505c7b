package browsertest

import (
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/input"
)

// paste gives what is on the clipboard, by pasting it as a reader would.
func (tab *Tab) paste() string {
	tab.t.Helper()
	tab.Run(`document.body.appendChild(document.createElement("textarea")).focus()`)
	send(tab, input.DispatchKeyEvent, input.DispatchKeyEventParams{Type: input.DispatchKeyEventTypeKeyDown, Commands: []string{"paste"}})
	tab.WaitFor(`document.activeElement.value`)
	return Eval[string](tab, `document.activeElement.value`)
}

func TestAllowListButtonCopiesTheSureReads(t *testing.T) {
	fromDiskAndHost(t, func(t *testing.T, root string) {
		tab := visit(t, root, Reader{})
		for _, c := range []struct {
			server, with, without string
			names                 int
		}{
			{"jira", "getJiraIssue", "getJiraScreen", 28},
			{"monday", "get_board_info", "send_feedback", 31},
		} {
			tab.Open(root + "en/servers/" + c.server + ".html")
			tab.Click(".copy button")
			Expect(tab, text(`.copy [role="status"]`), "Copied, one name a line.")
			names := strings.Split(tab.paste(), "\n")
			if len(names) != c.names || !slices.Contains(names, c.with) || slices.Contains(names, c.without) {
				t.Errorf("copied %q\nwant %d names, with %s and without %s", names, c.names, c.with, c.without)
			}
		}
	})
}

func TestAllowListIsSelectedWhereThereIsNoClipboard(t *testing.T) {
	t.Parallel()
	root := shipped(t).onDisk()
	tab := visit(t, root, Reader{})
	tab.Open(root + "en/servers/jira.html")
	tab.Run(`delete Navigator.prototype.clipboard`) // as on a host without HTTPS
	tab.Click(".copy button")
	Expect(tab, text(`.copy [role="status"]`), "The names are selected; copy them by hand.")
	Expect(tab, `getSelection().toString().split("\n").length`, 28)
}
