package main

import (
	"flag"
	"fmt"
	"slices"
	"strings"

	"toolcount/cmd/internal/cli"
	"toolcount/cmd/internal/inventory"
	"toolcount/cmd/internal/support/diag"
	"toolcount/cmd/internal/tally"
)

// alarmKinds are the words that -fail-on takes.
var alarmKinds = []string{"new", "new-write", "removed", "access", "hint", "definition", "any"}

// mainKinds gives each kind of change its word in -fail-on and in diff -json.
var mainKinds = map[tally.ChangeKind]string{
	tally.Added:            "new",
	tally.Named:            "new",
	tally.Returned:         "new",
	tally.Removed:          "removed",
	tally.Unnamed:          "removed",
	tally.Reclassified:     "access",
	tally.Recounted:        "access",
	tally.Unrecorded:       "access",
	tally.DeletionChanged:  "access",
	tally.DeletionRecorded: "access",
	tally.HintChanged:      "hint",
	tally.HintLost:         "hint",
	tally.Redefined:        "definition",
}

// kindsOf gives the words that match a change, the main one first. "any" goes without saying.
func kindsOf(step tally.Step, change tally.Change) []string {
	kinds := []string{mainKinds[change.Kind]}
	// By the earlier list's method, a tool that loses its word that it only reads is a write.
	if change.Kind == tally.HintLost && change.IsNewWrite() {
		kinds = append(kinds, "access")
	}
	if change.IsNewWrite() {
		kinds = append(kinds, "new-write")
	}
	// The history does not list a changed readOnlyHint beside the change of access that it causes.
	if change.Kind == tally.Reclassified && step.To.Method == inventory.ByAnnotations {
		kinds = append(kinds, "hint")
	}
	return kinds
}

// alarm is the flag -fail-on, with a line for each change that has tripped it.
type alarm struct {
	kinds, tripped []string
}

func failOnFlag(flags *flag.FlagSet) *alarm {
	a := &alarm{}
	flags.Func("fail-on", "end with status 3 if a change is of these `kinds`, joined by commas: "+strings.Join(alarmKinds, ", "), a.set)
	return a
}

func (a *alarm) set(text string) error {
	for kind := range strings.SplitSeq(strings.ToLower(text), ",") {
		if kind = strings.TrimSpace(kind); !slices.Contains(alarmKinds, kind) {
			return fmt.Errorf("%q is no kind of change; %s", diag.Excerpt(kind), diag.SuggestAmong(kind, alarmKinds))
		}
		a.kinds = append(a.kinds, kind)
	}
	return nil
}

// watch notes those of a server's changes that trip the alarm.
func (a *alarm) watch(id string, steps []tally.Step) {
	for _, step := range steps {
		where := fmt.Sprintf("%s %s ", step.To.Checked, id)
		for _, change := range step.Changes {
			a.note(where+change.Tool.Name, kindsOf(step, change), change.Hint+" "+change.Part+" "+change.Parameter)
		}
	}
}

// note adds a line for a change, if it is of a kind that trips the alarm.
func (a *alarm) note(where string, kinds []string, detail string) {
	if !slices.ContainsFunc(a.kinds, func(kind string) bool { return kind == "any" || slices.Contains(kinds, kind) }) {
		return
	}
	if detail = strings.Join(strings.Fields(detail), " "); detail != "" {
		detail = " (" + detail + ")"
	}
	a.tripped = append(a.tripped, where+": "+strings.Join(kinds, ", ")+detail)
}

// finish says what tripped the alarm, and gives the command's result. A failure of the command wins over the alarm.
func (a *alarm) finish(call cli.Call, failure error) error {
	if len(a.tripped) == 0 {
		return failure
	}
	fmt.Fprintf(call.Stderr, "-fail-on %s was tripped by:\n", strings.Join(a.kinds, ","))
	for _, line := range a.tripped {
		fmt.Fprintln(call.Stderr, " ", diag.Printable(line))
	}
	if failure != nil {
		return failure
	}
	return cli.ErrChanged
}
