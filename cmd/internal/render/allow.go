package render

import (
	"cmp"
	"slices"
	"strings"

	"toolcount/cmd/internal/address"
	"toolcount/cmd/internal/allow"
	"toolcount/cmd/internal/classify"
	"toolcount/cmd/internal/inventory"
	"toolcount/cmd/internal/locale"
	"toolcount/cmd/internal/tally"
)

// AllowList says what an allow-list does, and how it came about.
type AllowList struct {
	Tools int
	// Grounds counts the allowed tools by their best evidence, and Method is the weakest of that.
	Grounds Grounds
	Method  inventory.Method
	// LeftOut counts the reads that are in doubt, and Unlisted those with no name.
	LeftOut, Unlisted int
	// Checked is the day of the newest list, by which it goes.
	Checked tally.Day
}

// Grounds counts tools by what shows that they read.
type Grounds struct{ Hint, Group, Name, Editor int }

// AppOutcomes says what the apps' settings do to one server.
type AppOutcomes struct {
	ConfigName string
	Groups     []AppGroup
}

// AppGroup is the apps whose settings have one outcome. IDs are joined by spaces, and Names by commas.
type AppGroup struct {
	IDs     string
	Names   string
	outcome allow.Outcome
	// Text states the outcome in the page's language.
	Text string
}

// AllowDetails is what a server's page says below the allow-list's summary.
type AllowDetails struct {
	ID string
	// Summary is a value, so that servers can share its output.
	Summary AllowList
	// Names is the text of the first app, which the page has without scripts.
	Names string
	// Script has the text of each other app. It starts from the site's root.
	Script string
	// ByReason has the reads that are left out.
	ByReason []*LeftOutGroup
	Writes   LeftOutWrites
}

// LeftOutGroup is the reads that are left out for one reason.
type LeftOutGroup struct {
	Reason allow.Reason
	Tools  []LeftOutRead
}

// LeftOutRead is a tool that the page shows as a read, but does not allow.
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

func newAllowDetails(list *allow.List) *AllowDetails {
	server, newest := list.Server, list.Server.Newest()
	leftOut := leftOutReads(list)
	grounds, method := groundsOf(list)
	writes := func(tool *classify.Tool) bool { return !tool.Reads() }
	return &AllowDetails{
		ID: server.ID, Names: allow.Apps[0].Settings(list).Text, Script: settingsScript(server.ID),
		Summary: AllowList{
			Tools: len(list.Allowed), Grounds: grounds, Method: method,
			Checked: tally.Day{Date: list.Date, Approximate: newest.Inferred},
			LeftOut: len(leftOut), Unlisted: newest.Count.UnlistedRead,
		},
		ByReason: groupByReason(leftOut),
		Writes: LeftOutWrites{
			Counted: server.Count.Write > 0,
			Later:   slices.ContainsFunc(server.SinceCounted().Tools(), writes),
		},
	}
}

// appOutcomes takes the outcome of each app but the first.
func (l *language) appOutcomes(list *allow.List, outcomes []allow.Outcome) AppOutcomes {
	var groups []AppGroup
	for i, app := range allow.Apps[1:] {
		if n := slices.IndexFunc(groups, func(g AppGroup) bool { return g.outcome == outcomes[i] }); n >= 0 {
			groups[n].IDs += " " + app.ID
			groups[n].Names += ", " + app.Name
			continue
		}
		group := AppGroup{IDs: app.ID, Names: app.Name, outcome: outcomes[i]}
		for _, phrase := range group.outcome.Phrases() {
			group.Text += l.Locale.T(phrase.Key, "n", phrase.N, "server", list.Server.Name) + " "
		}
		groups = append(groups, group)
	}
	return AppOutcomes{list.ConfigName, groups}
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

func leftOutReads(list *allow.List) []LeftOutRead {
	laterAnchors := map[string]string{}
	for _, tool := range list.Server.SinceCounted().Tools() {
		laterAnchors[tool.Name] = laterAnchor(list.Server, tool)
	}
	var reads []LeftOutRead
	for _, tool := range list.LeftOut {
		anchor := cmp.Or(laterAnchors[tool.Name], address.Anchor(tool.Name))
		if tool.Reason == allow.Writes || tool.Reason == allow.Unsure {
			// A write is named only if the counted list still has it among the reads.
			isCountedRead := func(t classify.Tool) bool { return t.Name == tool.Name && t.Reads() }
			if laterAnchors[tool.Name] == "" || !slices.ContainsFunc(list.Server.Tools, isCountedRead) {
				continue
			}
			tool.Reason = allow.Writes
		}
		reads = append(reads, LeftOutRead{tool.Name, anchor, tool.Reason})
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
