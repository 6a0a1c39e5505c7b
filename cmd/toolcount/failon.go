package main

import (
	"flag"
	"fmt"
	"slices"
	"strings"

	"toolcount/cmd/internal/allow"
	"toolcount/cmd/internal/changelog"
	"toolcount/cmd/internal/cli"
	"toolcount/cmd/internal/diag"
	"toolcount/cmd/internal/importer"
	"toolcount/cmd/internal/tally"
)

// alarmKinds are the words that -fail-on takes.
var alarmKinds = []string{"new", "new-write", "removed", "access", "hint", "definition", "allowed", "any"}

const failOnUsage = "end with status 3 if a change is of these `kinds`, joined by commas:" + `
  new         a tool is new, listed again or named for the first time
  new-write   such a tool writes, or a read has become a write
  removed     a tool is gone
  access      a tool has changed between read and write, in its group, or in how it deletes
  hint        a hint has changed
  definition  a description, title, parameter or output has changed
  allowed     a tool enters or leaves the allow-list
  any         all of these`

// alarm is the flag -fail-on, with what has tripped it.
type alarm struct {
	kinds   []string
	tripped []trip
	// stale are the ids of the servers whose allow-list has changed.
	stale []string
}

// trip is the worst change of a tool that trips the alarm.
type trip struct {
	line   string
	change tally.Change
}

func failOnFlag(flags *flag.FlagSet) *alarm {
	a := &alarm{}
	flags.Func("fail-on", failOnUsage, a.set)
	return a
}

func (a *alarm) set(text string) error {
	for kind := range strings.SplitSeq(strings.ToLower(text), ",") {
		kind = strings.TrimSpace(kind)
		if !slices.Contains(alarmKinds, kind) {
			return fmt.Errorf("%q is no kind of change; %s", diag.Excerpt(kind), diag.SuggestAmong(kind, alarmKinds))
		}
		a.kinds = append(a.kinds, kind)
	}
	return nil
}

// asksFor reports whether one of the kinds trips the alarm.
func (a *alarm) asksFor(kinds ...string) bool {
	return slices.ContainsFunc(a.kinds, func(kind string) bool { return kind == "any" || slices.Contains(kinds, kind) })
}

// watch notes those of a server's tools whose changes trip the alarm.
func (a *alarm) watch(id string, steps []tally.Step) {
	for _, step := range steps {
		for _, tool := range step.ByTool() {
			i := slices.IndexFunc(tool.Changes, func(change tally.Change) bool { return a.asksFor(change.Words()...) })
			if i < 0 {
				continue
			}
			change := tool.Changes[i]
			line := fmt.Sprintf("%s %s %s: %s", step.To.Checked, id, tool.Tool.Name, strings.Join(change.Words(), ", "))
			if detail := strings.TrimSpace(change.Hint + change.Part + " " + change.Parameter); detail != "" {
				line += " (" + detail + ")"
			}
			a.tripped = append(a.tripped, trip{line, change})
		}
	}
}

// watchAllowList notes a server whose allow-list has changed. The change is as allowChange returns it.
func (a *alarm) watchAllowList(id, change string) {
	if change != "" && a.asksFor("allowed") && !slices.Contains(a.stale, id) {
		a.stale = append(a.stale, id)
	}
}

// finish names the worst of what tripped the alarm, and returns the command's result. A failure of the command wins
// over the alarm.
func (a *alarm) finish(call cli.Call, failure error) error {
	const maxTools = 3
	slices.SortStableFunc(a.tripped, func(x, y trip) int { return x.change.Compare(y.change) })
	var lines []string
	for _, tripped := range a.tripped {
		lines = append(lines, tripped.line)
	}
	lines = diag.Shortlist(lines, maxTools, "and %d more")
	if len(a.stale) > 0 {
		advice := cli.Pasteable(": allowed (pasted settings are stale; toolcount allow prints new ones)")
		lines = append(lines, strings.Join(a.stale, ", ")+advice)
	}
	if len(lines) == 0 {
		return failure
	}
	fmt.Fprintf(call.Stderr, "-fail-on %s was tripped by:\n", strings.Join(a.kinds, ","))
	for _, line := range lines {
		fmt.Fprintln(call.Stderr, " ", diag.Printable(line))
	}
	if failure != nil {
		return failure
	}
	return cli.ErrChanged
}

// allowChange names the tools that enter and leave an allow-list. It is empty if none does.
func allowChange(before, after *allow.List) string {
	var parts []string
	if entered := slices.DeleteFunc(slices.Clone(after.Allowed), before.Allows); len(entered) > 0 {
		parts = append(parts, "gains "+changelog.Names(entered))
	}
	if left := slices.DeleteFunc(slices.Clone(before.Allowed), after.Allows); len(left) > 0 {
		parts = append(parts, "loses "+changelog.Names(left))
	}
	return strings.Join(parts, "; ")
}

// plannedAllowChange compares what the command allow prints before a plan and after it.
func plannedAllowChange(plan *importer.Plan) string {
	if plan.Before == nil {
		return ""
	}
	return allowChange(allow.Decide(plan.Before), allow.Decide(plan.After))
}
