package browsertest

import (
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	cdpbrowser "github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/input"

	"toolcount/cmd/internal/allow"
)

// allowCopying does for the headless shell what a click does in a whole browser.
func (tab *Tab) allowCopying() {
	tab.t.Helper()
	for _, name := range []string{"clipboard-read", "clipboard-write"} {
		send(tab, cdpbrowser.SetPermission, cdpbrowser.SetPermissionParams{
			Permission: &cdpbrowser.PermissionDescriptor{Name: name}, Setting: cdpbrowser.PermissionSettingGranted,
		})
	}
}

// paste returns what is on the clipboard, by pasting it as a reader would.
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
		tab.allowCopying()
		for server, want := range map[string][]string{
			"acme": {"findPeople", "getSprint", "getTicket", "listTickets", "searchTickets"}, // not getAuditLog, a write by its group
			"elm":  {"get_note", "list_notes", "search_notes"},                               // not send_feedback, a disputed read
		} {
			tab.Open(root + "en/servers/" + server + ".html")
			tab.Click(".copy button")
			Expect(tab, text(`.copy [role="status"]`), "Copied, one name a line.")
			names := strings.Fields(tab.paste())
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
	Expect(tab, `getSelection().toString().trim().split("\n").length`, 5)
}

// chooseApp picks an app, and waits for its settings.
func (tab *Tab) chooseApp(id string) {
	tab.t.Helper()
	tab.Run(Call(`(id) => {
		const select = document.getElementById("allow-app");
		select.value = id;
		select.dispatchEvent(new Event("change"));
	}`, id))
	tab.WaitFor(`!document.querySelector(".copy button").disabled`)
}

// awkwardServer has a read that some apps take for a write, and one whose name is markup.
const awkwardServer = `name = "Fern"
config_name = "fern</script>"
method = "annotations"
checked = 2026-01-05
counted = false
[[tools]]
name = "get.jar"
readOnlyHint = true
[[tools]]
name = "get_jar"
[[tools]]
name = "list_jars"
readOnlyHint = true
[[tools]]
name = "get<b>*"
readOnlyHint = true
`

func TestCopiedSettingsAreWhatTheCommandPrints(t *testing.T) {
	t.Parallel()
	program := filepath.Join(t.TempDir(), "toolcount.exe")
	if output, err := exec.CommandContext(t.Context(), "go", "build", "-o", program, "toolcount/cmd/toolcount").CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, output)
	}
	project := inFourLanguages(t)
	project.Write("data/servers/fern.toml", awkwardServer)
	root := serve(t, built(t, project)) // a host of its own, since the browser remembers the app
	tab := visit(t, root, Reader{})
	tab.allowCopying()
	for _, server := range []string{"acme", "fern"} {
		tab.Open(root + "en/servers/" + server + ".html")
		for _, app := range allow.Apps {
			want, err := exec.CommandContext(t.Context(), program, "allow", "-root", project.Root, "-for", app.ID, server).Output()
			if err != nil {
				t.Fatal(err)
			}
			tab.chooseApp(app.ID)
			tab.Click(".copy button")
			tab.WaitFor(`document.querySelector(".copy [role=status]").textContent.startsWith("Copied")`)
			if got := tab.paste(); got != string(want) {
				t.Errorf("%s for %s: copied %q, want %q", server, app.ID, got, want)
			}
			if app.Place != allow.Anywhere {
				Expect(tab, count(".allow-outcomes dd"), 1)
			}
		}
	}
	tab.chooseApp("claude-code")
	Expect(tab, text(`[data-fact="clash"] code`), "get.jar")
	Expect(tab, text(".left-out code"), "get<b>*")
}

func TestChoiceOfAppIsRememberedAndLoadedOnDemand(t *testing.T) {
	t.Parallel()
	root := serve(t, fixtureSite(t))
	tab := visit(t, root, Reader{})
	tab.Open(root + "en/servers/acme.html")
	if slices.Contains(tab.Requests(), root+"js/allow/acme.js") {
		t.Error("the settings were loaded before an app was chosen")
	}
	tab.chooseApp("codex")
	tab.Open(root + "de/servers/elm.html")
	Expect(tab, text(`[data-fact="entry"] code`), "~/.codex/config.toml")
	Expect(tab, text(`[data-fact="name"] code`), "elm")
	Expect(tab, `document.querySelector(".allow-outcomes").innerText.startsWith("3 Tools laufen, ")`, true)
	Expect(tab, `document.getElementById("allowed").textContent.split("\n")[0]`, "[mcp_servers.elm]")
}

func TestAllowListWithoutScriptsHasTheNamesAndTheCommand(t *testing.T) {
	t.Parallel()
	root := fixtureSite(t).onDisk()
	tab := visit(t, root, Reader{NoScripts: true})
	tab.Open(root + "en/servers/elm.html")
	tab.openDetails()
	Expect(tab, `document.getElementById("allowed").innerText`, "get_note\nlist_notes\nsearch_notes\n")
	Expect(tab, text(".allow-list .footnote code"), "toolcount allow -for APP elm")
	Expect(tab, text(".allow-name code"), "elm")
	Expect(tab, count(".allow-outcomes dd"), 4)
	Expect(tab, count(".allow-caveats dd"), 4)
	Expect(tab, count(".allow-list :is(select, button)"), 0)
}
