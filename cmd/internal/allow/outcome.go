package allow

import "slices"

// What is said of an app's settings is chosen here, as keys of the labels in "allow.fact",
// for the page, the terminal and the manual alike.

// Outcome is what an app's settings do to the tools of a server's newest list.
type Outcome struct {
	// Allowed, Blocked and Unblocked add up to the tools that we know of, with or without a name.
	Allowed, Blocked, Unblocked int
	// BlocksUnknown is set where a tool is blocked even if our list does not name it.
	BlocksUnknown bool
	// Facts state the outcome in words, the main one first. Each is among the OutcomeKeys.
	Facts []string
}

// OutcomeKeys are all that an Outcome can say.
var OutcomeKeys = []string{
	"hides", "hides_all", "hides_named", "none_named", "skips_prompt", "nothing", "omitted", "plain",
	"missing_hidden", "missing_open", "later_hidden", "later_asks", "in_agent",
}

func (a *App) outcome(list *List, allowed int, blocksWhole bool) Outcome {
	named := len(list.Server.Newest().Tools) - allowed
	outcome := Outcome{Allowed: allowed, Unblocked: named + list.Unlisted}
	effect := a.Effect
	switch {
	case a.OmitsEmpty && allowed == 0:
		outcome.Facts = []string{"omitted"}
		return outcome
	case effect == Blocks || blocksWhole:
		effect = Blocks
		outcome = Outcome{Allowed: allowed, Blocked: named + list.Unlisted, BlocksUnknown: true}
	case effect == BlocksNamed:
		outcome.Blocked, outcome.Unblocked = named, list.Unlisted
	}
	outcome.Facts = a.effectFacts(effect, list.LacksTools())
	switch {
	case effect == Blocks && allowed == 0:
		outcome.Facts[0] = "hides_all"
	case effect == BlocksNamed && named == 0:
		outcome.Facts[0] = "none_named"
	case effect == SkipsPrompt && allowed == 0:
		outcome.Facts[0] = "nothing"
	}
	return outcome
}

// UsualOutcome states the outcome for a server whose list is whole, and has both reads and writes.
func (a *App) UsualOutcome() []string { return a.effectFacts(a.Effect, false) }

func (a *App) effectFacts(effect Effect, lacksTools bool) []string {
	facts := []string{string(effect)}
	missing, later := "missing_hidden", "later_hidden"
	switch effect {
	case NoEffect, SkipsPrompt:
		return facts
	case BlocksNamed:
		missing, later = "missing_open", "later_asks"
	}
	if lacksTools {
		facts = append(facts, missing)
	}
	facts = append(facts, later)
	if a.Place == AgentFile {
		facts = append(facts, "in_agent")
	}
	return facts
}

// LeavingMissing returns the names of the apps whose settings do not block a tool that the list lacks.
func LeavingMissing(list *List) []string {
	var names []string
	for _, app := range Apps[1:] {
		if settings, _ := app.plan([]*List{list}); !settings.Outcomes[0].BlocksUnknown {
			names = append(names, app.Name)
		}
	}
	return names
}

// Fact is the key of a label, and the values that follow its words.
type Fact struct {
	Key    string
	Values []string
}

// NamesServer reports whether the fact's value is the server's name.
func (f Fact) NamesServer() bool { return slices.Contains([]string{"name", "same_name"}, f.Key) }

// Where says where the settings go.
func (a *App) Where() Fact { return Fact{string(a.Place), a.Files} }

// Conditions say what else the user must see to, for the server of that name.
func (a *App) Conditions(configName string) []Fact {
	facts := slices.Clone(a.conditions)
	for i, fact := range facts {
		if fact.NamesServer() {
			facts[i].Values = []string{configName}
		}
	}
	return facts
}

// Trial says whether the format was tried in the app.
func (a *App) Trial() Fact {
	if a.RunIn == "" {
		return Fact{Key: "documented"}
	}
	return Fact{"run", []string{a.RunIn}}
}
