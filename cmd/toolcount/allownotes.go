package main

import (
	"fmt"
	"slices"
	"strings"

	"toolcount/cmd/internal/allow"
	"toolcount/cmd/internal/support/diag"
)

var (
	placeNotes = map[allow.Place]string{
		allow.Anywhere:           "These are the names as the servers send them. What they do depends on where you put them.",
		allow.SettingsFile:       "Merge this into FILE.",
		allow.ServerEntry:        "Merge this into the server's entry in FILE, which must keep its command or URL.",
		allow.AgentFile:          "Save this as FILE, and choose that agent in the chat. It has no built-in tools unless you add them.",
		allow.RepositorySettings: "Merge this into the server's entry in the repository's MCP settings on GitHub, which must keep its type and its command or URL.",
		allow.Request:            "Merge this into the body of your request.",
	}
	effectNotes = map[allow.Effect]string{
		allow.Hides:       "It hides the server's other tools from the model.",
		allow.HidesNamed:  "It skips the prompt for the allowed tools, and hides those that it names under \"deny\".",
		allow.SkipsPrompt: "It only skips the prompt: the other tools are still offered, and ask first.",
	}
	laterNotes = map[allow.Later]string{
		allow.Hidden: "A tool that appears later is hidden too.",
		allow.Asks:   "A tool that appears later is offered, and asks first.",
	}
	cautionNotes = map[allow.Caution]string{
		allow.NeedsTrust: "The app ignores the rules under \"allow\" until you have told it to trust the folder.",
		allow.GoesLast:   "Put these rules after your own, and keep their order: the last match wins, so a later \"*\" can allow the writes again.",
	}
	reasonNotes = map[allow.Reason]string{
		allow.Writes:      "writes",
		allow.Unsure:      "not known to only read",
		allow.Withheld:    "kept off by allow = false",
		allow.Unconfirmed: `no hint, group or plain verb confirms that it reads; to vouch for one, set access = "read" and a reason`,
		allow.Disputed:    "disputed by a second method",
		allow.Destructive: "declared destructive",
		allow.Conflict:    "no safe read in the counted list",
		allow.Gone:        "not in the newest list",
		allow.UnsafeName:  "name cannot be written safely",
		allow.Clash:       "name clash",
	}
)

// allowNotes says what each server's list leaves out and, last so that it stays in view, how to use the settings.
func allowNotes(app *allow.App, lists []*allow.List, settings allow.Settings) string {
	byApp := map[string][]allow.Exclusion{}
	for _, tool := range settings.LeftOut {
		byApp[tool.Server] = append(byApp[tool.Server], tool)
	}
	var lines []string
	for _, list := range lists {
		lines = append(lines, serverNotes(app, list, byApp[list.Server.ID])...)
	}
	var out strings.Builder
	for _, line := range slices.Concat(lines, []string{""}, appNotes(app, settings)) {
		out.WriteString(diag.Printable(line) + "\n")
	}
	return out.String()
}

func serverNotes(app *allow.App, list *allow.List, byApp []allow.Exclusion) []string {
	title, date := list.Server.Name, list.Date.String()
	if app.Place != allow.Anywhere {
		title += ` (as "` + list.ConfigName + `")`
	}
	if list.Server.Newest().Inferred {
		date = "about " + date
	}
	allowed := len(list.Allowed) - len(byApp)
	lines := []string{fmt.Sprintf("%s, list of %s: %d allowed, %d left out", title, date, allowed, len(list.LeftOut)+len(byApp)+list.Unlisted)}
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
	if allowed == 0 && app.OmitsEmpty {
		lines = append(lines, "  It gets no entry, since an empty list might allow everything. Remove the entry that you have.")
	}
	return lines
}

func appNotes(app *allow.App, settings allow.Settings) []string {
	lines := []string{strings.Replace(placeNotes[app.Place], "FILE", app.File, 1)}
	if app.Place == allow.Anywhere {
		if settings.Text == "" {
			lines = append(lines, "The list is empty. Some apps take that for \"allow all\", so switch the server off instead.")
		}
		return lines
	}
	if app.Caution != "" {
		lines = append(lines, cautionNotes[app.Caution])
	}
	if app.Placeholder != "" && strings.Contains(settings.Text, app.Placeholder) {
		lines = append(lines, "Replace "+app.Placeholder+" by the server's address.")
	} else {
		lines = append(lines, "If you call a server by another name there, set config_name in its inventory: with the wrong name, the settings miss it.")
	}
	lines = append(lines, effectNotes[app.Effect]+" "+laterNotes[app.Later])
	if app.RunIn == "" {
		return append(lines, app.Name+": this format comes from documentation alone, and was not run.")
	}
	return append(lines, "This format was run in "+app.Name+" "+app.RunIn+".")
}
