package allow

import (
	"bytes"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
)

// standIn begins the two names that take the place of a whole run of names. What a format
// puts between those two is what it puts between any, so a script can join the real ones with it.
const standIn = "STANDIN"

// scriptOutcome is an Outcome as static/js/allow-list.js takes it.
type scriptOutcome struct {
	Counts        [3]int   `json:"counts"`
	Facts         []string `json:"facts"`
	BlocksUnknown bool     `json:"blocksUnknown,omitempty"`
	// LeftOut has the tools that only this app cannot be given.
	LeftOut map[Reason][]string `json:"leftOut,omitempty"`
}

// Script returns the JavaScript that adds a server to the map toolcountSettings, with each app's text and outcome.
// It is a script because a page on disk may not fetch JSON. It has no labels, so all languages share it.
func Script(list *List) []byte {
	allowed, denied := newRun("allowed", list.Allowed, list), newRun("denied", deniedNames(list), list)
	var out bytes.Buffer
	fmt.Fprintf(&out, "{const allowed=%s,denied=%s;\n", literal(allowed.names), literal(denied.names))
	fmt.Fprintf(&out, "toolcountSettings.set(%s,{name:%s,lacksTools:%t,apps:{\n",
		literal(list.Server.ID), literal(list.ConfigName), list.LacksTools())
	for _, app := range Apps {
		settings, entries := app.plan([]*List{list})
		for _, e := range entries {
			e.allowed, e.denied = allowed.shorten(e.allowed), denied.shorten(e.denied)
		}
		text := denied.restore(allowed.restore(literal(app.text(entries))))
		fmt.Fprintf(&out, "%q:[%s,%s],\n", app.ID, text, literal(newScriptOutcome(settings)))
	}
	out.WriteString("}})}\n")
	return out.Bytes()
}

func newScriptOutcome(settings Settings) scriptOutcome {
	outcome, leftOut := settings.Outcomes[0], map[Reason][]string{}
	for _, tool := range settings.LeftOut {
		leftOut[tool.Reason] = append(leftOut[tool.Reason], tool.Name)
	}
	counts := [3]int{outcome.Allowed, outcome.Blocked, outcome.Unblocked}
	return scriptOutcome{counts, outcome.Facts, outcome.BlocksUnknown, leftOut}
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
