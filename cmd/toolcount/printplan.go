package main

import (
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"toolcount/cmd/internal/changelog"
	"toolcount/cmd/internal/classify"
	"toolcount/cmd/internal/cli"
	"toolcount/cmd/internal/diag"
	"toolcount/cmd/internal/importer"
	"toolcount/cmd/internal/tally"
)

// planPrinter prints plans in full, with an empty line between them.
func planPrinter(out io.Writer, dryRun bool) func(*importer.Plan) error {
	gap := ""
	return func(plan *importer.Plan) error {
		fmt.Fprint(out, gap)
		gap = "\n"
		return printPlan(out, plan, dryRun)
	}
}

func printPlan(out io.Writer, plan *importer.Plan, dryRun bool) error {
	if err := printChanges(out, plan, dryRun); err != nil {
		return err
	}
	fmt.Fprintln(out, diag.Printable(plan.List.Name+": "+planSummary(plan)))
	wrote, kept, removed := "wrote", "kept the list in %s, and changed only: %s", "removed"
	if dryRun {
		wrote, kept, removed = "would write", "would keep the list in %s, and change only: %s", "would remove"
	}
	for _, file := range plan.Written() {
		if file.Edits != nil {
			fmt.Fprintln(out, diag.Printable(fmt.Sprintf(kept, file.Path, describeEdits(file.Edits))))
		} else {
			fmt.Fprintln(out, wrote, diag.Printable(file.Path))
		}
	}
	if plan.Removed != "" {
		fmt.Fprintln(out, removed, diag.Printable(plan.Removed))
	}
	if !plan.Unchanged {
		printAdvice(out, plan)
	}
	return nil
}

// describeEdits joins the edits of a file. An import sets "turn" only to let a snapshot follow the list.
func describeEdits(edits []string) string {
	edits = slices.Clone(edits)
	for i, edit := range edits {
		if strings.HasPrefix(edit, "turn = ") {
			edits[i] = "its place in the history, before the new snapshot of the same day"
		}
	}
	return strings.Join(edits, ", ")
}

// planSummary describes the plan's list in one line.
func planSummary(plan *importer.Plan) string {
	text := totals(plan.List)
	if plan.Version != "" && len(plan.Steps) == 0 {
		text += "; version " + plan.Version
	}
	if plan.Unchanged {
		text += "; unchanged from the list of " + plan.List.Checked.String()
	}
	if len(plan.Categories) > 0 {
		text += "; added to " + strings.Join(plan.Categories, ", ")
	}
	return text
}

// printChanges summarizes what the plan changes, and says where the details are.
func printChanges(out io.Writer, plan *importer.Plan, dryRun bool) error {
	steps := plan.Steps
	// An import that passes over snapshots brings other changes than those since the inventory. They come first.
	if len(plan.NewSteps) > 0 && len(plan.NewSteps[0].Changes) > 0 &&
		(len(steps) == 0 || !sameStart(plan, plan.NewSteps[0], steps[0])) {
		steps = slices.Concat(plan.NewSteps, steps)
	}
	summarize := changelog.Summarize
	if plan.Removed != "" { // a promoted snapshot was summarized when it was imported
		summarize = changelog.Recap
	}
	for _, step := range steps {
		if err := summarize(out, step); err != nil {
			return err
		}
		switch {
		case len(step.Changes) == 0:
		case dryRun:
			fmt.Fprintln(out, cli.Pasteable("Once the list is recorded, toolcount diff has the details."))
		default:
			fmt.Fprintln(out, cli.Pasteable("Details: toolcount diff"), step.To.ID, step.From.Checked, step.To.Checked)
		}
	}
	if change := plannedAllowChange(plan); change != "" {
		fmt.Fprintln(out, diag.Printable("Pasted settings are stale: the allow-list "+change+"."))
	}
	if len(steps) > 0 {
		fmt.Fprintln(out)
	}
	return nil
}

// sameStart compares places in the history, since the plan may file the earlier list under another path.
func sameStart(plan *importer.Plan, latest, step tally.Step) bool {
	return slices.Index(plan.Before.Lists, latest.From) == slices.Index(plan.After.Lists, step.From)
}

// printWorstServers closes a run over several servers with a line for each that has changed.
func printWorstServers(out io.Writer, steps []tally.Step) {
	steps = slices.DeleteFunc(slices.Clone(steps), func(step tally.Step) bool { return len(step.Changes) == 0 })
	slices.SortStableFunc(steps, func(a, b tally.Step) int { return a.Changes[0].Compare(b.Changes[0]) })
	if len(steps) > 0 {
		fmt.Fprintln(out, "\nChanged servers, the worst first:")
	}
	for _, step := range steps {
		fmt.Fprintf(out, "  %s: %s\n", step.To.ID, changelog.Counts(step))
	}
}

// printAdvice says what an editor has yet to decide.
func printAdvice(out io.Writer, plan *importer.Plan) {
	list := plan.List
	silent := list.Select(func(tool *classify.Tool) bool { return tool.Basis == classify.DefaultHint })
	if len(silent) > 0 {
		fmt.Fprintf(out, "Counted as writes because they have no readOnlyHint: %d.\n", len(silent))
	}
	printQueue(out, len(list.Queue()))
	// These count as no deletes only because nothing is known of them.
	unclear := list.Select(func(tool *classify.Tool) bool {
		return !tool.Reads() && tool.Deletes == "" && !tool.DeletesStated && !tool.HasVerb
	})
	printNames(out, "The name does not tell whether these writes delete; if one does, set its deletes", unclear)
	if plan.Before == nil && !list.Counted {
		fmt.Fprintln(out, "It is outside the headline totals until you set counted = true, or import it with -counted.")
	}
}

func printQueue(out io.Writer, queued int) {
	if queued > 0 {
		fmt.Fprintln(out, "Among these,", cli.Pasteable(tally.ReviewAdvice(queued)))
	}
}

// printNames prints one line that names the first few tools, if there are any.
func printNames(out io.Writer, heading string, tools []*classify.Tool) {
	const maxNames = 10
	var names []string
	for _, tool := range tools {
		names = append(names, diag.Printable(diag.Excerpt(tool.Name)))
	}
	if len(names) > 0 {
		fmt.Fprintf(out, "%s: %s\n", heading, diag.JoinFirst(names, maxNames))
	}
}

// progressLines prints a numbered line for each server as it is done, and then their sum.
type progressLines struct {
	out                       io.Writer
	total                     int
	dryRun                    bool
	added, updated, unchanged int
	queued                    int
}

func (l *progressLines) show(plan *importer.Plan) error {
	line := planSummary(plan)
	switch {
	case plan.Unchanged:
		l.unchanged++
	case plan.Before == nil:
		l.added++
		line = "new, " + line
	default:
		l.updated++
		line = "updated, " + line
	}
	if !plan.Unchanged {
		l.queued += len(plan.List.Queue())
	}
	if plannedAllowChange(plan) != "" {
		line += "; pasted settings are stale"
	}
	width, done := len(strconv.Itoa(l.total)), l.added+l.updated+l.unchanged
	_, err := fmt.Fprintf(l.out, "%*d/%d %s: %s\n", width, done, l.total, plan.List.ID, diag.Printable(line))
	return err
}

func (l *progressLines) sumUp() {
	fmt.Fprintf(l.out, "\nServers: %d new, %d updated, %d unchanged.\n", l.added, l.updated, l.unchanged)
	printQueue(l.out, l.queued)
	if l.dryRun {
		fmt.Fprintln(l.out, "Nothing was written, because of -dry-run.")
	}
}
