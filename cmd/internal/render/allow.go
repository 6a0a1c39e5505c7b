package render

import (
	"slices"
	"strings"

	"toolcount/cmd/internal/address"
	"toolcount/cmd/internal/allow"
	"toolcount/cmd/internal/inventory"
	"toolcount/cmd/internal/locale"
)

// AllowList says how an allow-list came about.
type AllowList struct {
	Tools  int
	Method inventory.Method
	// Decided counts the editor's decisions, LeftOut the reads that are in doubt, and Unlisted those with no name.
	Decided, LeftOut, Unlisted int
	// Checked is the day of the newest list, by which it goes.
	Checked Day
}

// AllowDetails is what a server's page says below the allow-list's summary.
type AllowDetails struct {
	ID string
	// Names is the text of the first app, which the page has without scripts.
	Names string
	// Script has the text of each other app. It starts from the site's root.
	Script  string
	LeftOut []LeftOutRead
	Writes  LeftOutWrites
}

// LeftOutRead is a tool that the page shows as a read, but does not allow. Anchor is empty if it has no row.
type LeftOutRead struct {
	Name, Anchor string
	Reason       allow.Reason
}

// LeftOutWrites says which parts of the page have writes.
type LeftOutWrites struct{ Counted, Later bool }

// appSettings is what static/js/allow-list.js shows for one app. It has no labels, so all languages share it.
type appSettings struct {
	Text string `json:"text"`
	// Facts has those of factKeys that apply, each with the values that follow its words.
	Facts map[string][]string `json:"facts"`
}

// factKeys are the labels in "allow.fact": all that may be said of an app, in the order in which to say it.
var factKeys = []string{
	"file", "entry", "agent", "repository", "request", "needs_trust", "goes_last", "placeholder", "omitted",
	"hides", "hides_named", "skips_prompt", "later_hidden", "later_asks", "clash", "unsafe_name", "run", "documented",
}

// factWords is one fact in one language.
type factWords struct {
	Key  string `json:"key"`
	Text string `json:"text"`
	// Lang is "en" for a label that is not translated.
	Lang string `json:"lang"`
}

// factsScript is in each language's folder.
const factsScript = "allow-facts.js"

func settingsScript(id string) string { return "js/allow/" + id + ".js" }

// selectAllowed fills in the allow-list's part of a server's selections.
func selectAllowed(selections *Selections, list *allow.List, profile *Profile) {
	server, newest := list.Server, list.Server.Newest()
	details := &AllowDetails{
		ID: server.ID, Names: allow.Apps[0].Settings(list).Text, Script: settingsScript(server.ID),
		LeftOut: leftOutReads(list, profile.Later),
		Writes: LeftOutWrites{
			Counted: server.Count.Write > 0,
			Later:   profile.Later != nil && profile.Later.HasSection && slices.ContainsFunc(profile.Later.tools(), func(t LaterTool) bool { return !t.Tool.Reads() }),
		},
	}
	selections.Allowed, selections.AllowDetails = strings.Join(list.Allowed, "\n"), details
	selections.AllowList = AllowList{
		Tools: len(list.Allowed), Method: newest.Method, Checked: Day{list.Date, newest.Inferred},
		Decided: newest.Count.Decided(), LeftOut: len(details.LeftOut), Unlisted: newest.Count.UnlistedRead,
	}
}

func leftOutReads(list *allow.List, later *Later) []LeftOutRead {
	var reads []LeftOutRead
	laterByName, countedReads := map[string]LaterTool{}, map[string]bool{}
	for _, t := range later.tools() {
		laterByName[t.Tool.Name] = t
	}
	if later != nil {
		for _, tool := range list.Server.Tools {
			countedReads[tool.Name] = tool.Reads()
		}
	}
	for _, tool := range list.LeftOut {
		laterTool, isLater := laterByName[tool.Name]
		if tool.Reason == allow.Writes || tool.Reason == allow.Unsure {
			// A write is named only if the counted list still has it among the reads.
			if !isLater || !countedReads[tool.Name] {
				continue
			}
			tool.Reason = allow.Writes
		}
		read := LeftOutRead{Name: tool.Name, Reason: tool.Reason}
		if !isLater {
			read.Anchor = address.Anchor(tool.Name)
		} else if laterTool.HasRow {
			read.Anchor = laterTool.Anchor
		}
		reads = append(reads, read)
	}
	return reads
}

// writeSettings writes a server's settings for each app but the first.
func (s *site) writeSettings(list *allow.List) error {
	apps := map[string]appSettings{}
	for _, app := range allow.Apps[1:] {
		settings := app.Settings(list)
		apps[app.ID] = appSettings{settings.Text, appFacts(app, list, settings)}
	}
	return s.writeScript(settingsScript(list.Server.ID), "toolcountSettings", apps)
}

func appFacts(app *allow.App, list *allow.List, settings allow.Settings) map[string][]string {
	facts := map[string][]string{string(app.Place): nil, string(app.Effect): nil, "later_" + string(app.Later): nil}
	if app.File != "" {
		facts[string(app.Place)] = []string{app.File}
	}
	if app.Caution != "" {
		facts[string(app.Caution)] = nil
	}
	if app.RunIn == "" {
		facts["documented"] = nil
	} else {
		facts["run"] = []string{app.RunIn}
	}
	if app.OmitsEmpty && len(settings.LeftOut) == len(list.Allowed) {
		facts["omitted"] = nil
	} else if app.Placeholder != "" {
		facts["placeholder"] = []string{app.Placeholder}
	}
	for _, tool := range settings.LeftOut {
		facts[string(tool.Reason)] = append(facts[string(tool.Reason)], tool.Name)
	}
	return facts
}

// appWords writes the words for the facts about apps once for each language, so that no page carries them.
func (r *renderer) appWords() error {
	return r.inEachLanguage(func() error {
		words := make([]factWords, len(factKeys))
		for i, key := range factKeys {
			label := r.Locale.T("allow.fact." + key)
			words[i] = factWords{key, locale.Unmarked(label), r.Code}
			if strings.HasPrefix(label, locale.EnglishStart) {
				words[i].Lang = "en"
			}
		}
		return r.site.writeScript(r.Code+"/"+factsScript, "toolcountFacts", words)
	})
}
