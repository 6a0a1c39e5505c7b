package changelog

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"
	"text/tabwriter"

	"toolcount/cmd/internal/diag"
	"toolcount/cmd/internal/locale"
	"toolcount/cmd/internal/tally"
	"toolcount/cmd/internal/visible"
)

// fewTools is how many tools a line names, and how many lesser changes of one kind get a line each.
const fewTools = 3

// Print writes the steps in full, with a blank line between them.
func Print(out io.Writer, steps []tally.Step) error {
	p := newPrinter(out)
	for i, step := range steps {
		if i > 0 {
			p.print()
		}
		description := p.describe(step, len(step.Changes))
		p.opening(step, description)
		for _, group := range description.Groups {
			p.print(group.Heading)
			for _, line := range slices.Concat(group.Tools...) {
				p.print("", line.What, line.Tool.Name, line.Result())
				p.quote("redefined.before", line.Old)
				p.quote("redefined.after", line.New)
			}
		}
	}
	return p.out.Flush()
}

// Summarize writes a step with one line for each tool. Many changes of a kind share a line, unless they are urgent.
func Summarize(out io.Writer, step tally.Step) error { return summarize(out, step, true) }

// Recap is for a step that has been summarized before, so that urgent changes share a line too.
func Recap(out io.Writer, step tally.Step) error { return summarize(out, step, false) }

func summarize(out io.Writer, step tally.Step, listsUrgent bool) error {
	p := newPrinter(out)
	p.opening(step, p.describe(step, 0))
	for _, part := range step.Headline() {
		mustList := listsUrgent && part.Tools[0].Changes[0].IsUrgent()
		if len(part.Tools) > fewTools && !mustList {
			var names []string
			for _, tool := range part.Tools {
				names = append(names, diag.Excerpt(tool.Tool.Name))
			}
			p.print("", p.T(part.Label, "n", len(names)), Names(names))
			continue
		}
		for _, tool := range part.Tools {
			worst := p.line(tool.Changes[0])
			result := diag.Excerpt(worst.Result())
			if more := len(tool.Changes) - 1; more > 0 {
				result += fmt.Sprintf("; other changes: %d", more)
			}
			p.print("", worst.What, tool.Tool.Name, result)
		}
	}
	return p.out.Flush()
}

// Counts returns a step's headline in English.
func Counts(step tally.Step) string { return newPrinter(io.Discard).headline(step) }

// Names returns the first few names, and counts the rest.
func Names(names []string) string { return diag.JoinFirst(names, fewTools) }

type printer struct {
	describer
	out *tabwriter.Writer
}

func newPrinter(out io.Writer) printer {
	return printer{describer{locale.Builtin("en"), markedDay}, tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)}
}

// markedDay spells a day as diff takes it, and marks the lists that the published history leaves out.
func markedDay(list *tally.List) string {
	switch {
	case list.Inferred:
		return list.Checked.String() + " (inferred)"
	case list.Edited:
		return list.Checked.String() + " (edited by hand)"
	}
	return list.Checked.String()
}

func (p printer) print(cells ...string) {
	for i, cell := range cells {
		cells[i] = diag.Printable(cell)
	}
	fmt.Fprintln(p.out, strings.Join(cells, "\t"))
}

// opening prints all that comes before the tools.
func (p printer) opening(step tally.Step, description Description) {
	p.print(step.To.Name + ": " + description.Period + versions(step))
	if description.Headline != "" {
		p.print(description.Headline)
	}
	var totals []string
	for _, total := range description.Totals {
		totals = append(totals, fmt.Sprintf("%s %d → %d", total.Name, total.From, total.To))
	}
	p.print(strings.Join(totals, ", "))
	for _, note := range description.Notes {
		p.print(note)
	}
}

// quote prints one side of a changed definition, indented so that none of its lines can pass for ours.
func (p printer) quote(label, text string) {
	if text == "" {
		return
	}
	heading := p.T(label) + ":"
	for line := range strings.SplitSeq(visible.Reveal(text), "\n") {
		p.print(fmt.Sprintf("    %-8s%s", heading, line))
		heading = ""
	}
}

// versions is empty if neither list has the server's version.
func versions(step tally.Step) string {
	switch from, to := step.From.Version(), step.To.Version(); {
	case from != to:
		return ", version " + cmp.Or(from, "unknown") + " → " + cmp.Or(to, "unknown")
	case to != "":
		return ", version " + to
	}
	return ""
}
