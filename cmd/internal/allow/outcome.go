package allow

// What is said of an app's settings is chosen here, as keys of labels, for the page, the terminal and the manual alike.

// Outcome is what an app's settings do to the tools of a server's newest list.
type Outcome struct {
	// Effect is empty where the server gets no settings.
	Effect Effect
	// Unnamed counts the tools that are not blocked because their names are not known.
	Run, Blocked, Unnamed int
	// InAgent is set where the settings hold for one agent only.
	InAgent bool
}

func (a *App) outcome(list *List, run int, blocksWhole bool) Outcome {
	outcome := Outcome{Effect: a.Effect, Run: run, InAgent: a.Place == AgentFile}
	others := len(list.Server.Newest().Tools) - run
	switch {
	case a.OmitsEmpty && run == 0:
		outcome.Effect = ""
	case a.Effect == Blocks || blocksWhole:
		outcome.Effect, outcome.Blocked = Blocks, others+list.Unlisted
	case a.Effect == BlocksNamed:
		outcome.Blocked, outcome.Unnamed = others, list.Unlisted
	}
	return outcome
}

// Phrase is the key of a label, which takes N as {n} and the server's name as {server}.
type Phrase struct {
	Key string
	N   int
}

// Phrases state the outcome, when joined by spaces.
func (o Outcome) Phrases() []Phrase {
	var phrases []Phrase
	say := func(key string, n int) { phrases = append(phrases, Phrase{"allow.outcome." + key, n}) }
	switch {
	case o.Effect == "":
		return []Phrase{{Key: "allow.fact.omitted"}}
	case o.Effect == SkipsPrompt && o.Run == 0:
		say("nothing", 0)
	case o.Effect == SkipsPrompt:
		say("unasked", o.Run)
	case o.Effect == Blocks && o.Run == 0:
		say("all_blocked", 0)
	default:
		say("run", o.Run)
		if o.Blocked > 0 {
			say("blocked", o.Blocked)
		} else {
			say("none_blocked", 0)
		}
		if o.Unnamed > 0 {
			say("unnamed", o.Unnamed)
		}
		if o.Effect == Blocks {
			say("later_blocked", 0)
		} else {
			say("later_open", 0)
		}
	}
	if o.InAgent {
		say("in_agent", 0)
	}
	return phrases
}

// Facts has the keys in "allow.fact" that apply, each with the values that follow its words.
type Facts map[string][]string

// The keys in "allow.fact", in the order in which to say them.
var (
	// EffectKeys state the outcome without its numbers.
	EffectKeys    = []string{"omitted", "hides", "hides_named", "skips_prompt", "later_hidden", "later_asks"}
	PlaceKeys     = []string{"file", "entry", "agent", "repository", "request"}
	ConditionKeys = []string{
		"name", "same_name", "placeholder", "user_file", "manual_mode", "allowlist_mode", "keep_list", "goes_last",
	}
	// LeftOutKeys are followed by the tools in Settings.LeftOut.
	LeftOutKeys = []string{string(Clash), string(UnsafeName)}
	TrialKeys   = []string{"run", "documented"}
)

// Facts says what settings with that effect do, where they go and when they hold, for the server of that name.
func (a *App) Facts(effect Effect, configName string) Facts {
	facts := Facts{string(effect): nil, string(a.Place): nil}
	switch effect {
	case "":
		return Facts{"omitted": nil}
	case Blocks:
		facts["later_hidden"] = nil
	case BlocksNamed:
		facts["later_asks"] = nil
	}
	if a.File != "" {
		facts[string(a.Place)] = []string{a.File}
	}
	values := conditionValues(configName)
	for _, key := range a.Conditions {
		facts[key] = values[key]
	}
	if a.RunIn == "" {
		facts["documented"] = nil
	} else {
		facts["run"] = []string{a.RunIn}
	}
	return facts
}

// conditionValues has the conditions whose words are followed by a value.
func conditionValues(configName string) Facts {
	return Facts{"name": {configName}, "same_name": {configName}, "placeholder": {serverURL}}
}

// Caveats are the keys of those conditions that take no value, and so read the same for every server.
func (a *App) Caveats() []string {
	var keys []string
	values := conditionValues("")
	for _, key := range a.Conditions {
		if _, takesValue := values[key]; !takesValue {
			keys = append(keys, key)
		}
	}
	return keys
}
