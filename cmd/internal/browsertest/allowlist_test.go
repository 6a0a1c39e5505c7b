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
		for server, want := range map[string][]string{
			"acme": {"findPeople", "getSprint", "getTicket", "listTickets", "searchTickets"}, // not getAuditLog, a write by its group
			"elm":  {"get_note", "list_notes", "search_notes"},                               // not send_feedback, a disputed read
		} {
			tab.Open(root + "en/servers/" + server + ".html")
			tab.Click(".copy button")
			Expect(tab, text(`.copy [role="status"]`), "Copied, one name a line.")
			names := strings.Split(tab.paste(), "\n")
			if slices.Sort(names); !slices.Equal(names, want) {
				t.Errorf("copied %q, want %q", names, want)
			}
		}
	})
}

func TestAllowListIsSelectedWhereThereIsNoClipboard(t *testing.T) {
	t.Parallel()
	root := fixtureSite(t).onDisk()
	tab := visit(t, root, Reader{})
	tab.Open(root + "en/servers/acme.html")
	tab.Run(`delete Navigator.prototype.clipboard`) // as on a host without HTTPS
	tab.Click(".copy button")
	Expect(tab, text(`.copy [role="status"]`), "The names are selected; copy them by hand.")
	Expect(tab, `getSelection().toString().split("\n").length`, 5)
}
