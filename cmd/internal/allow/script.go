package allow

import (
	"encoding/json"
	"slices"
	"strings"
)

// standIn begins the two names that take the place of a whole run of names. What a format
// puts between those two is what it puts between any, so a script can join the real ones with it.
const standIn = "STANDIN"

// Script returns the JavaScript that sets toolcountSettings to the text and the facts of each app
// but the first, and those apps' outcomes. The script has no labels, so all languages share it.
func Script(list *List) (script []byte, outcomes []Outcome) {
	allowed, denied := newRun("allowed", list.Allowed, list), newRun("denied", deniedNames(list), list)
	var apps []string
	for _, app := range Apps[1:] {
		settings, entries := app.plan([]*List{list})
		for _, e := range entries {
			e.allowed, e.denied = allowed.shorten(e.allowed), denied.shorten(e.denied)
		}
		facts := app.Facts(settings.Outcomes[0].Effect, list.ConfigName)
		for _, tool := range settings.LeftOut {
			facts[string(tool.Reason)] = append(facts[string(tool.Reason)], tool.Name)
		}
		text := denied.restore(allowed.restore(literal(app.text(entries))))
		apps = append(apps, literal(app.ID)+":{text:"+text+",facts:"+literal(facts)+"}")
		outcomes = append(outcomes, settings.Outcomes[0])
	}
	return []byte("{const allowed=" + literal(allowed.names) + ",denied=" + literal(denied.names) +
		";\nwindow.toolcountSettings={" + strings.Join(apps, ",\n") + "}}\n"), outcomes
}

// nameRun is a list of names that the script holds once, in a variable. It has none if some app would rewrite one.
type nameRun struct {
	variable string
	names    []string
}

func newRun(variable string, names []string, list *List) nameRun {
	hasStandIn := func(name string) bool { return strings.Contains(name, standIn) }
	if len(names) < 2 || slices.ContainsFunc(names, func(name string) bool { return slug(name) != name }) ||
		hasStandIn(list.ConfigName) || slices.ContainsFunc(list.Allowed, hasStandIn) ||
		slices.ContainsFunc(list.LeftOut, func(tool Exclusion) bool { return hasStandIn(tool.Name) }) {
		names = nil
	}
	return nameRun{variable, names}
}

func (r nameRun) standIns() (first, last string) {
	return standIn + r.variable + "1", standIn + r.variable + "2"
}

// shorten returns the stand-ins if the names are the run's.
func (r nameRun) shorten(names []string) []string {
	if r.names == nil || !slices.Equal(names, r.names) {
		return names
	}
	first, last := r.standIns()
	return []string{first, last}
}

// restore makes a string literal with the stand-ins into an expression with the run's names.
func (r nameRun) restore(text string) string {
	if r.names == nil {
		return text
	}
	first, last := r.standIns()
	return strings.Replace(strings.Replace(text, first, `"+`+r.variable+`.join("`, 1), last, `")+"`, 1)
}

func literal(value any) string {
	text, err := json.Marshal(value)
	if err != nil {
		panic(err) // the values hold only strings
	}
	return string(text)
}
