package changelog

import (
	"fmt"
	"io"
	"strings"

	"toolcount/cmd/internal/support/diag"
	"toolcount/cmd/internal/tally"
)

// fewTools is how many tools a line names, and how many lesser changes of one severity get a line each.
const fewTools = 3

// severityWords follow a number of tools: one, or more.
var severityWords = map[tally.Severity][2]string{
	tally.NewDelete:     {"new delete", "new deletes"},
	tally.NewWrite:      {"new write", "new writes"},
	tally.WeakerHint:    {"with a weaker hint", "with weaker hints"},
	tally.NewRead:       {"new read", "new reads"},
	tally.NewDefinition: {"redefined", "redefined"},
	tally.Minor:         {"otherwise changed", "otherwise changed"},
	tally.Removal:       {"gone", "gone"},
}

// Counts says how many tools have changed in which way, the worst first: "2 new writes, 14 redefined".
func Counts(step tally.Step) string {
	var counts []string
	for _, group := range step.Summary() {
		counts = append(counts, count(group))
	}
	return strings.Join(counts, ", ")
}

func count(group tally.SeverityGroup) string {
	words := severityWords[group.Severity]
	if len(group.Tools) == 1 {
		return "1 " + words[0]
	}
	return fmt.Sprintf("%d %s", len(group.Tools), words[1])
}

// Names gives the first few names, and counts the rest.
func Names(names []string) string {
	return strings.Join(diag.Shortlist(names, fewTools, "and %d more"), ", ")
}

// Summarize writes a step with one line for each tool. Many lesser changes share a line;
// a new delete, a new write or a weaker hint never does.
func Summarize(out io.Writer, step tally.Step) error { return summarize(out, step, tally.NewRead) }

// Recap is for a step that has been summarized before: many changes of any severity share a line.
func Recap(out io.Writer, step tally.Step) error { return summarize(out, step, tally.NewDelete) }

func summarize(out io.Writer, step tally.Step, collapseFrom tally.Severity) error {
	p := newPrinter(out)
	p.opening(step)
	for _, group := range step.Summary() {
		if len(group.Tools) > fewTools && group.Severity.Compare(collapseFrom) >= 0 {
			p.collapsed(group)
			continue
		}
		for _, tool := range group.Tools {
			worst := tool.Changes[0]
			outcome := diag.Excerpt(p.outcome(worst))
			if more := len(tool.Changes) - 1; more > 0 {
				outcome += fmt.Sprintf("; other changes: %d", more)
			}
			p.line("", p.T("change."+string(worst.Kind)), tool.Tool.Name, outcome)
		}
	}
	return p.out.Flush()
}

func (p printer) collapsed(group tally.SeverityGroup) {
	var names []string
	for _, tool := range group.Tools {
		names = append(names, diag.Excerpt(tool.Tool.Name))
	}
	p.line("", count(group), Names(names))
}
