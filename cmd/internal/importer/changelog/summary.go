package changelog

import (
	"fmt"
	"io"
	"strings"

	"toolcount/cmd/internal/diag"
	"toolcount/cmd/internal/tally"
)

// fewTools is how many tools a line names, and how many lesser changes of one kind get a line each.
const fewTools = 3

// Counts says how many tools have changed in which way, the worst first: "2 new writes, 14 reworded".
func Counts(step tally.Step) string { return newPrinter(io.Discard).counts(step) }

func (p printer) counts(step tally.Step) string {
	var counts []string
	for _, news := range step.Headline() {
		counts = append(counts, p.count(news))
	}
	return strings.Join(counts, ", ")
}

func (p printer) count(news tally.NewsCount) string {
	return p.T("changes.count."+news.Kind, "n", news.Tools)
}

// Names returns the first few names, and counts the rest.
func Names(names []string) string { return diag.JoinFirst(names, fewTools) }

// Summarize writes a step with one line for each tool. Many lesser changes share a line;
// a new delete, a new write or a weaker hint never does.
func Summarize(out io.Writer, step tally.Step) error { return summarize(out, step, tally.NewRead) }

// Recap is for a step that has been summarized before: many changes of any severity share a line.
func Recap(out io.Writer, step tally.Step) error { return summarize(out, step, tally.NewDelete) }

func summarize(out io.Writer, step tally.Step, collapseFrom tally.Severity) error {
	p := newPrinter(out)
	p.opening(step)
	byKind := map[string][]tally.ToolChanges{}
	for _, tool := range step.ByTool() {
		byKind[tool.NewsKind()] = append(byKind[tool.NewsKind()], tool)
	}
	for _, news := range step.Headline() {
		tools := byKind[news.Kind]
		if len(tools) > fewTools && tools[0].Severity().Compare(collapseFrom) >= 0 {
			p.line("", p.count(news), toolNames(tools))
			continue
		}
		for _, tool := range tools {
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

func toolNames(tools []tally.ToolChanges) string {
	var names []string
	for _, tool := range tools {
		names = append(names, diag.Excerpt(tool.Tool.Name))
	}
	return Names(names)
}
