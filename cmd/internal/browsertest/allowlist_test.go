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

// chooseOnAllowPage picks a server or an app.
func (tab *Tab) chooseOnAllowPage(field, id string) {
	tab.t.Helper()
	tab.Run(Call(`(field, id) => {
		const select = document.querySelector("#allow-choice [name=" + field + "]");
		select.value = id;
		select.dispatchEvent(new Event("change", { bubbles: true }));
	}`, field, id))
}

const (
	settingsShown = `!document.getElementById("allow-settings").hidden`
	allowCounts   = `[...document.querySelectorAll("#allow-apps section:not([hidden]) dd")].map((dd) => dd.textContent).join(" ")`
)

func TestAllowPageCopiesTheSureReads(t *testing.T) {
	fromDiskAndHost(t, func(t *testing.T, root string) {
		tab := visit(t, root, Reader{})
		tab.allowCopying()
		for server, want := range map[string][]string{
			"acme": {"findPeople", "getSprint", "getTicket", "listTickets", "searchTickets"}, // not getAuditLog, a write by its group
			"elm":  {"get_note", "list_notes", "search_notes"},                               // not send_feedback, a disputed read
		} {
			tab.Open(root + "en/allow.html?app=names&server=" + server)
			tab.WaitFor(settingsShown)
			tab.Click(".allow-copy button")
			Expect(tab, text(`.allow-copy [role="status"]`), "Copied.")
			if names := strings.Fields(tab.paste()); !slices.Equal(names, want) {
				t.Errorf("copied %q, want %q", names, want)
			}
		}
	})
}

func TestAllowPageSelectsWhereThereIsNoClipboard(t *testing.T) {
	t.Parallel()
	root := fixtureSite(t).onDisk()
	tab := visit(t, root, Reader{})
	tab.Open(root + "en/allow.html?server=acme&app=names")
	tab.WaitFor(settingsShown)
	tab.Run(`delete Navigator.prototype.clipboard`) // as on a host without HTTPS
	tab.Click(".allow-copy button")
	Expect(tab, text(`.allow-copy [role="status"]`), "The settings are selected; copy them by hand.")
	Expect(tab, `getSelection().toString().trim().split("\n").length`, 5)
}

// awkwardServer has a read that some apps take for a write, and one whose name is markup.
const awkwardServer = `name = "Fern"
config_name = "fern</script>"
method = "annotations"
checked = 2026-01-05
counted = false
incomplete = true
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

func TestAllowPageHasWhatTheCommandPrints(t *testing.T) {
	t.Parallel()
	program := filepath.Join(t.TempDir(), "toolcount.exe")
	if output, err := exec.CommandContext(t.Context(), "go", "build", "-o", program, "toolcount/cmd/toolcount").CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, output)
	}
	project := inFourLanguages(t)
	project.Write("data/servers/fern.toml", awkwardServer)
	root := serve(t, built(t, project)) // a host of its own, since the browser remembers the app
	tab := visit(t, root, Reader{})
	tab.Open(root + "en/allow.html")
	for _, server := range []string{"acme", "fern"} {
		tab.chooseOnAllowPage("server", server)
		for _, app := range allow.Apps {
			var notes strings.Builder
			command := exec.CommandContext(t.Context(), program, "allow", "-root", project.Root, "-for", app.ID, server)
			command.Stderr = &notes
			want, err := command.Output()
			if err != nil {
				t.Fatal(err)
			}
			tab.chooseOnAllowPage("app", app.ID)
			tab.WaitFor(settingsShown)
			Expect(tab, `document.querySelector("#allow-settings pre").textContent`, string(want))
			Expect(tab, count("#allow-apps section"), 1)
			if app.Place == allow.Anywhere {
				continue
			}
			counts := strings.Fields(Eval[string](tab, allowCounts))
			sentence := Eval[string](tab, text(".allow-outcome span:first-child"))
			for _, said := range []string{counts[0] + " allowed, " + counts[1] + " blocked", sentence} {
				if !strings.Contains(notes.String(), said) {
					t.Errorf("%s for %s: the page says %q, and the command:\n%s", server, app.ID, said, &notes)
				}
			}
		}
		Expect(tab, count("#allow-lacks"), map[string]int{"fern": 1}[server])
	}
	tab.chooseOnAllowPage("app", "claude-code")
	Expect(tab, text(`[data-fact="clash"] code`), "get.jar")
	Expect(tab, text("[data-name]"), "fern</script>")
	Expect(tab, text("#allow-lacks b"), "Claude Code, Cursor")
}

func TestAllowPageKeepsTheChoice(t *testing.T) {
	t.Parallel()
	root := serve(t, fixtureSite(t))
	tab := visit(t, root, Reader{})
	tab.Open(root + "en/servers/acme.html")
	tab.Click(".allow-link a")
	tab.WaitFor(`document.querySelector("#allow-apps dd") !== null`)
	Expect(tab, count(".allow-outcome"), len(allow.Apps)-1)
	if slices.Contains(tab.Requests(), root+"js/allow/elm.js") {
		t.Error("another server's settings were loaded")
	}
	tab.chooseOnAllowPage("app", "codex")
	Expect(tab, `location.search`, "?server=acme&app=codex")
	Expect(tab, `document.querySelector(".languages [lang=de]").search`, "?server=acme&app=codex")

	tab.Open(root + "de/allow.html?server=elm")
	Expect(tab, `document.querySelector("#allow-settings pre").textContent.split("\n")[0]`, "[mcp_servers.elm]")
	Expect(tab, text(".allow-counts dt"), "Freigegeben | Gesperrt")
	Expect(tab, text("#allow-command"), "toolcount allow -for codex elm")

	tab.Open(root + "en/allow.html?server=oak&app=codex")
	Expect(tab, text("#allow-problem code"), "oak")
	Expect(tab, settingsShown, false)
}

func TestAllowPageWithoutScriptsHasEachAppAndTheCommand(t *testing.T) {
	t.Parallel()
	root := fixtureSite(t).onDisk()
	tab := visit(t, root, Reader{NoScripts: true})
	tab.Open(root + "en/servers/elm.html")
	tab.openDetails()
	Expect(tab, `document.getElementById("allowed").innerText`, "get_note\nlist_notes\nsearch_notes\n")
	tab.Open(root + "en/allow.html?server=elm")
	Expect(tab, text("#allow-command"), "toolcount allow -for APP ID")
	Expect(tab, count(".allow-outcome"), len(allow.Apps)-1)
	Expect(tab, count(".allow-steps"), len(allow.Apps)-1)
	Expect(tab, count("main :is(select, button)"), 0)
}
