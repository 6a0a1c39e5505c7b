package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"slices"
	"strings"

	"toolcount/cmd/internal/allow"
	"toolcount/cmd/internal/cli"
	"toolcount/cmd/internal/diag"
	"toolcount/cmd/internal/inventory"
	"toolcount/cmd/internal/locale"
	"toolcount/cmd/internal/project"
	"toolcount/cmd/internal/tally"
)

var allowCommand = cli.Command{
	Name:  "allow",
	Usage: "-for APP [flags] [ID...]",
	Summary: "Print the settings that let an AI app use only the tools that safely read.\n" +
		"With no ID it covers all servers. Where to put the text, and what is left out, goes to standard error.",
	Example: "-for claude-code notion\n-for opencode > read-only.json",
	Setup: func(flags *flag.FlagSet) cli.Run {
		root := cli.RootFlag(flags)
		app := flags.String("for", "", "the `app`: "+strings.Join(appIDs(), ", "))
		return func(_ context.Context, call cli.Call) error { return runAllow(*root, *app, call) }
	},
}

func appIDs() []string {
	ids := make([]string, len(allow.Apps))
	for i, app := range allow.Apps {
		ids[i] = app.ID
	}
	return ids
}

func runAllow(root, appID string, call cli.Call) error {
	app := allow.Find(strings.ToLower(appID))
	if appID == "" {
		return cli.Usagef("name the app with -for: %s", diag.Choices(appIDs()))
	} else if app == nil {
		return cli.Usagef("unknown app %q; %s", appID, diag.SuggestAmong(appID, appIDs()))
	}
	servers, err := loadServers(root, namedIDs(call), call)
	if err != nil {
		return err
	}
	if len(servers) == 0 {
		return errors.New(`there are no servers in data/servers; add one with "toolcount import"`)
	}
	lists := make([]*allow.List, len(servers))
	for i, server := range servers {
		lists[i] = allow.Decide(server)
	}
	settings := app.Settings(lists...)
	if _, err := io.WriteString(call.Stdout, settings.Text); err != nil {
		return err
	}
	fmt.Fprint(call.Stderr, allowNotes(app, lists, settings))
	return nil
}

// namedIDs are the servers that a command line names.
func namedIDs(call cli.Call) (ids []string) {
	for _, id := range slices.Concat(call.Args, call.Rest) {
		ids = append(ids, strings.ToLower(id))
	}
	return ids
}

// loadServers returns the servers with these ids, or else all, in the order of their ids.
// It reports the project's diagnostics only if they prevent reading one of them.
func loadServers(root string, ids []string, call cli.Call) ([]*tally.Server, error) {
	fsys, err := project.Open(root)
	if err != nil {
		return nil, err
	}
	ids = slices.Compact(slices.Sorted(slices.Values(ids)))
	var diags diag.List
	loaded, all := project.LoadServers(fsys, ids, &diags)
	if len(ids) == 0 {
		if diags.Failed() {
			return nil, call.Report(&diags, false)
		}
		ids = slices.Sorted(slices.Values(all))
	}
	var servers []*tally.Server
	for _, id := range ids {
		i := slices.IndexFunc(loaded, func(server *tally.Server) bool { return server.ID == id })
		switch {
		case i >= 0:
			servers = append(servers, loaded[i])
		case slices.Contains(all, id):
			return nil, call.Report(&diags, false)
		default:
			return nil, inventory.UnknownID(id, all)
		}
	}
	return servers, nil
}

var reasonNotes = map[allow.Reason]string{
	allow.Writes:   "writes",
	allow.Unsure:   "not known to only read",
	allow.Withheld: "kept off by allow = false",
	allow.Unconfirmed: `no hint, group or plain verb confirms that it reads; ` +
		`to vouch for one, set access = "read" and a reason`,
	allow.Disputed:    "disputed by a second method",
	allow.Destructive: "declared destructive",
	allow.Conflict:    "no safe read in the counted list",
	allow.Gone:        "not in the newest list",
	allow.UnsafeName:  "name cannot be written safely",
	allow.Clash:       "name clash",
}

// allowNotes says what the settings do to each server and, last so that it stays in view, how to use the settings.
func allowNotes(app *allow.App, lists []*allow.List, settings allow.Settings) string {
	byApp := map[string][]allow.Exclusion{}
	for _, tool := range settings.LeftOut {
		byApp[tool.Server] = append(byApp[tool.Server], tool)
	}
	english := locale.Builtin("en")
	var lines []string
	for i, list := range lists {
		lines = append(lines, serverHeading(app, list)+": "+outcomeNote(english, app, list, settings.Outcomes[i]))
		lines = append(lines, leftOutNotes(list, byApp[list.Server.ID])...)
		if list.LacksTools() {
			lines = append(lines, "  "+factNote(english, allow.Fact{Key: "lacks_tools", Values: allow.LeavingMissing(list)}))
		}
	}
	var out strings.Builder
	for _, line := range slices.Concat(lines, []string{""}, appNotes(english, app, settings, lists)) {
		out.WriteString(diag.Printable(line) + "\n")
	}
	return out.String()
}

func serverHeading(app *allow.App, list *allow.List) string {
	title, date := list.Server.Name, list.Date.String()
	if app.Place != allow.Anywhere {
		title += ` (as "` + list.ConfigName + `")`
	}
	if list.Server.Newest().Inferred {
		date = "about " + date
	}
	return title + ", list of " + date
}

func outcomeNote(l *locale.Locale, app *allow.App, list *allow.List, outcome allow.Outcome) string {
	if app.Place == allow.Anywhere {
		all := len(list.Allowed) + len(list.LeftOut) + list.Unlisted
		return fmt.Sprintf("%d allowed, %d left out", outcome.Allowed, all-outcome.Allowed)
	}
	note := fmt.Sprintf("%d allowed, %d blocked", outcome.Allowed, outcome.Blocked)
	if outcome.Unblocked > 0 {
		note += fmt.Sprintf(", %d not blocked", outcome.Unblocked)
	}
	sentences := []string{note + "."}
	for _, key := range outcome.Facts {
		sentences = append(sentences, factNote(l, allow.Fact{Key: key}))
	}
	return strings.Join(sentences, " ")
}

func leftOutNotes(list *allow.List, byApp []allow.Exclusion) []string {
	var lines []string
	names := map[allow.Reason][]string{}
	for _, tool := range slices.Concat(list.LeftOut, byApp) {
		if tool.Rival != "" {
			tool.Name += " (with " + tool.Rival + ")"
		}
		if tool.Note != "" {
			tool.Name += " (" + tool.Note + ")"
		}
		names[tool.Reason] = append(names[tool.Reason], tool.Name)
	}
	for _, reason := range allow.Reasons {
		if group := names[reason]; group != nil {
			lines = append(lines, fmt.Sprintf("  %s (%d): %s", reasonNotes[reason], len(group), strings.Join(group, ", ")))
		}
	}
	if list.Unlisted > 0 {
		lines = append(lines, fmt.Sprintf("  name not known (%d): import the server's list to name them", list.Unlisted))
	}
	return lines
}

// notesForSeveral take the place of the facts that end in one server's name.
var notesForSeveral = map[string]string{
	"name":      "The settings block nothing unless your app knows each server by the name in quotes above.",
	"same_name": "The settings work only if your app knows each server by the name in quotes above.",
}

func appNotes(l *locale.Locale, app *allow.App, settings allow.Settings, lists []*allow.List) []string {
	if app.Place == allow.Anywhere {
		return plainListNotes(settings)
	}
	lines := []string{factNote(l, app.Where())}
	for _, fact := range app.Conditions(lists[0].ConfigName) {
		if len(lists) > 1 && fact.NamesServer() {
			lines = append(lines, notesForSeveral[fact.Key])
		} else {
			lines = append(lines, factNote(l, fact))
		}
	}
	return append(lines, factNote(l, app.Trial()),
		"To give a server another name in the settings, set config_name in its inventory.")
}

func factNote(l *locale.Locale, fact allow.Fact) string {
	return strings.TrimSpace(l.T("allow.fact."+fact.Key) + " " + strings.Join(fact.Values, ", "))
}

func plainListNotes(settings allow.Settings) []string {
	lines := []string{"These are the names as the servers send them. What they do depends on where you put them."}
	if settings.Text == "" {
		lines = append(lines, "The list is empty. Some apps take that for \"allow all\", so switch the server off instead.")
	}
	return lines
}
