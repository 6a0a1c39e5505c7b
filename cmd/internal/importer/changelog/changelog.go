// Package changelog takes steps of a server's history and gives them as text
// for a terminal, in full or as a summary, in the words of the English history page.
package changelog

import (
	"cmp"
	"fmt"
	"io"
	"strings"
	"text/tabwriter"

	"toolcount/cmd/internal/classify"
	"toolcount/cmd/internal/diag"
	"toolcount/cmd/internal/locale"
	"toolcount/cmd/internal/tally"
	"toolcount/cmd/internal/visible"
)

// Print writes the steps in full, with a blank line between them.
func Print(out io.Writer, steps []tally.Step) error {
	p := newPrinter(out)
	for i, step := range steps {
		if i > 0 {
			p.line()
		}
		p.step(step)
	}
	return p.out.Flush()
}

type printer struct {
	*locale.Locale
	out *tabwriter.Writer
}

func newPrinter(out io.Writer) printer {
	return printer{locale.Builtin("en"), tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)}
}

func (p printer) line(cells ...string) {
	for i, cell := range cells {
		cells[i] = diag.Printable(cell)
	}
	fmt.Fprintln(p.out, strings.Join(cells, "\t"))
}

// opening says which lists are compared, how much has changed, and what we cannot tell.
func (p printer) opening(step tally.Step) {
	from, to := step.From.Count, step.To.Count
	period := p.T("changes.between", "first", day(step.From), "last", day(step.To))
	if step.SameDay() {
		period = p.T("changes.one_day", "date", day(step.To))
	}
	p.line(step.To.Name + ": " + period + versions(step))
	if len(step.Changes) > 0 {
		p.line(p.counts(step))
	}
	p.line(fmt.Sprintf("tools %d → %d, read %d → %d, write %d → %d", from.Tools, to.Tools, from.Read, to.Read, from.Write, to.Write))
	if !step.IsSeen() {
		p.line(p.T("changes.unseen"))
	}
	if step.MethodChanged() {
		p.line(p.T("changes.method"))
		p.line(p.T("changes.method_before", "method", p.T("method."+string(step.From.Method))))
		p.line(p.T("changes.method_after", "method", p.T("method."+string(step.To.Method))))
	}
	if step.HasHintGap() {
		p.line(p.T("changes.hint_gap"))
	}
	if step.NamesMayBeOld() {
		p.line(p.T("changes.unlisted_before", "n", from.Unlisted()))
	}
	if n := to.Unlisted(); n > 0 {
		p.line(p.T("changes.unlisted_after", "n", n))
	}
	if step.NamedToolsStayed() {
		p.line(p.T("changes.same"))
	}
}

func (p printer) step(step tally.Step) {
	p.opening(step)
	for _, group := range step.Groups() {
		p.line(p.T("changes."+group.Heading, "date", day(step.To)))
		for _, change := range group.Changes {
			p.line("", p.T("change."+string(change.Kind)), change.Tool.Name, p.outcome(change))
			p.quote("redefined.before", change.Old)
			p.quote("redefined.after", change.New)
		}
	}
}

// quote prints one side of a changed definition, indented so that none of its lines can pass for ours.
func (p printer) quote(label, text string) {
	if text == "" {
		return
	}
	heading := p.T(label) + ":"
	for line := range strings.SplitSeq(visible.Reveal(text), "\n") {
		p.line(fmt.Sprintf("    %-8s%s", heading, line))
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

// day is spelled as diff takes it, not as the page does.
func day(list *tally.List) string {
	if list.Inferred {
		return list.Checked.String() + " (inferred)"
	}
	if list.Edited {
		return list.Checked.String() + " (edited by hand)"
	}
	return list.Checked.String()
}

func (p printer) outcome(change tally.Change) string {
	switch tool := change.Tool; {
	case change.Kind == tally.Redefined:
		return strings.TrimSuffix(p.T("redefined."+change.Redefinition())+": "+visible.Reveal(change.Parameter), ": ")
	case change.Before != nil:
		return p.deletion(change.Before) + " → " + p.deletion(tool)
	case change.Kind == tally.HintLost:
		return change.Hint
	case change.Hint != "" && change.Value:
		return change.Hint + " → " + p.T("hint.declared_yes")
	case change.Hint != "":
		return change.Hint + " → " + p.T("hint.declared_no")
	case tool.Basis == classify.Group && tool.Group == "":
		return "needs a group"
	case tool.Deletes != "":
		return p.T("verdict.write") + ", " + p.deletion(tool)
	default:
		return p.T("verdict." + string(tool.Access))
	}
}

// deletion says how a write deletes, or just that it writes.
func (p printer) deletion(tool *classify.Tool) string {
	return p.T("verdict." + cmp.Or(string(tool.DeletionKind()), string(tool.Access)))
}
