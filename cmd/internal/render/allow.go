package render

import (
	"slices"
	"strings"

	"toolcount/cmd/internal/address"
	"toolcount/cmd/internal/allow"
	"toolcount/cmd/internal/classify"
	"toolcount/cmd/internal/inventory"
	"toolcount/cmd/internal/locale"
)

// AllowList says what an allow-list does, and how it came about.
type AllowList struct {
	Tools int
	// Grounds counts the allowed tools by their best evidence, and Method is the weakest of that.
	Grounds Grounds
	Method  inventory.Method
	// Decided counts the editor's decisions, LeftOut the reads that are in doubt, and Unlisted those with no name.
	Decided, LeftOut, Unlisted int
	// Checked is the day of the newest list, by which it goes.
	Checked Day
	Apps    *AppOutcomes
}

// Grounds counts tools by what shows that they read.
type Grounds struct{ Hint, Group, Name, Editor int }

// AppOutcomes says what the apps' settings do to one server.
type AppOutcomes struct {
	Server, ConfigName string
	Groups             []AppGroup
}

// AppGroup is the apps whose settings have one outcome. IDs are joined by spaces, and Names by commas.
type AppGroup struct {
	IDs     string
	Names   string
	Outcome allow.Outcome
	// Text states the outcome in the page's language.
	Text string
}

// AllowDetails is what a server's page says below the allow-list's summary.
type AllowDetails struct {
	ID string
	// Summary has no Apps, so that servers can share its output.
	Summary AllowList
	// Names is the text of the first app, which the page has without scripts.
	Names string
	// Script has the text of each other app. It starts from the site's root.
	Script  string
	LeftOut []LeftOutRead
	// ByReason has the same tools as LeftOut, so that the page gives each reason once.
	ByReason []*LeftOutGroup
	Writes   LeftOutWrites
}

// LeftOutGroup is the reads that are left out for one reason.
type LeftOutGroup struct {
	Reason allow.Reason
	Tools  []LeftOutRead
}

// LeftOutRead is a tool that the page shows as a read, but does not allow. Anchor is empty if it has no row.
type LeftOutRead struct {
	Name, Anchor string
	Reason       allow.Reason
}

// LeftOutWrites says which parts of the page have writes.
type LeftOutWrites struct{ Counted, Later bool }

// factWords is one fact in one language.
type factWords struct {
	Key  string `json:"key"`
	Text string `json:"text"`
	// Lang is "en" for a label that is not translated.
	Lang string `json:"lang"`
	// Effect is set for a fact that a page with the outcomes need not repeat.
	Effect bool `json:"effect,omitempty"`
}

// factsScript is in each language's folder.
const factsScript = "allow-facts.js"

func settingsScript(id string) string { return "js/allow/" + id + ".js" }

// selectAllowed fills in the allow-list's part of a server's selections.
func selectAllowed(selections *Selections, list *allow.List, outcomes []allow.Outcome, profile *Profile) {
	server, newest := list.Server, list.Server.Newest()
	leftOut := leftOutReads(list, profile.Later)
	details := &AllowDetails{
		ID: server.ID, Names: allow.Apps[0].Settings(list).Text, Script: settingsScript(server.ID),
		LeftOut: leftOut, ByReason: groupByReason(leftOut),
		Writes: LeftOutWrites{
			Counted: server.Count.Write > 0,
			Later:   profile.Later != nil && profile.Later.HasSection && slices.ContainsFunc(profile.Later.tools(), func(t LaterTool) bool { return !t.Tool.Reads() }),
		},
	}
	selections.Allowed, selections.AllowDetails = strings.Join(list.Allowed, "\n"), details
	grounds, method := groundsOf(list)
	details.Summary = AllowList{
		Tools: len(list.Allowed), Grounds: grounds, Method: method, Checked: Day{list.Date, newest.Inferred},
		Decided: newest.Count.Decided(), LeftOut: len(leftOut), Unlisted: newest.Count.UnlistedRead,
	}
	selections.AllowList = details.Summary
	selections.AllowList.Apps = &AppOutcomes{server.Name, list.ConfigName, groupApps(outcomes)}
}

// withOutcomeTexts returns a copy of a server's selections that states the apps' outcomes in the page's language.
func (l *language) withOutcomeTexts(selections Selections) *Selections {
	apps := *selections.AllowList.Apps
	apps.Groups = slices.Clone(apps.Groups)
	for i, group := range apps.Groups {
		for _, phrase := range group.Outcome.Phrases() {
			apps.Groups[i].Text += l.Locale.T(phrase.Key, "n", phrase.N, "server", apps.Server) + " "
		}
	}
	selections.AllowList.Apps = &apps
	return &selections
}

// groundsOf counts a declared hint whatever the server's method, since it is the vendor's own word.
func groundsOf(list *allow.List) (grounds Grounds, weakest inventory.Method) {
	newest := list.Server.Newest()
	for i := range newest.Tools {
		switch tool := &newest.Tools[i]; {
		case !list.Allows(tool.Name):
		case tool.Hints.ReadOnly == classify.Hint{Value: true, Origin: classify.Declared}:
			grounds.Hint++
		case tool.Basis == classify.Editor:
			grounds.Editor++
		case tool.Basis == classify.Group:
			grounds.Group++
		default:
			grounds.Name++
		}
	}
	switch {
	case grounds.Name > 0:
		return grounds, inventory.ByVerbs
	case grounds.Group > 0:
		return grounds, inventory.ByGroups
	case grounds.Hint > 0:
		return grounds, inventory.ByAnnotations
	}
	return grounds, newest.Method
}

// groupApps takes the outcome of each app but the first.
func groupApps(outcomes []allow.Outcome) []AppGroup {
	var groups []AppGroup
	for i, app := range allow.Apps[1:] {
		if n := slices.IndexFunc(groups, func(g AppGroup) bool { return g.Outcome == outcomes[i] }); n >= 0 {
			groups[n].IDs, groups[n].Names = groups[n].IDs+" "+app.ID, groups[n].Names+", "+app.Name
		} else {
			groups = append(groups, AppGroup{IDs: app.ID, Names: app.Name, Outcome: outcomes[i]})
		}
	}
	return groups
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

func groupByReason(reads []LeftOutRead) []*LeftOutGroup {
	var groups []*LeftOutGroup
	for _, read := range reads {
		if n := slices.IndexFunc(groups, func(g *LeftOutGroup) bool { return g.Reason == read.Reason }); n >= 0 {
			groups[n].Tools = append(groups[n].Tools, read)
		} else {
			groups = append(groups, &LeftOutGroup{read.Reason, []LeftOutRead{read}})
		}
	}
	return groups
}

// appWords writes the words for the facts about apps once for each language, so that no page carries them.
func (r *renderer) appWords() error {
	keys := slices.Concat(allow.EffectKeys, allow.PlaceKeys, allow.ConditionKeys, allow.LeftOutKeys, allow.TrialKeys)
	return r.inEachLanguage(func() error {
		words := make([]factWords, len(keys))
		for i, key := range keys {
			label := r.Locale.T("allow.fact." + key)
			words[i] = factWords{key, locale.Unmarked(label), r.Code, i < len(allow.EffectKeys)}
			if strings.HasPrefix(label, locale.EnglishStart) {
				words[i].Lang = "en"
			}
		}
		return r.site.writeScript(r.Code+"/"+factsScript, "toolcountFacts", words)
	})
}
