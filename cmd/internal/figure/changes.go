package figure

import (
	"strings"

	"toolcount/cmd/internal/address"
	"toolcount/cmd/internal/civil"
	"toolcount/cmd/internal/tally"
)

// changeWords has, by the name of each figure of change, the word of -fail-on that it counts.
var changeWords = map[string]string{
	"changes.new": "new", "changes.new_write": "new-write", "changes.removed": "removed",
	"changes.access": "access", "changes.hint": "hint", "changes.definition": "definition",
}

// changeScope counts the tools that changed in the servers' histories, each once in a step.
func changeScope(servers ...*tally.Server) scope {
	s := scope{}
	for name, word := range changeWords {
		n := 0
		for _, server := range servers {
			for _, step := range server.Steps {
				n += len(step.Matching(word))
			}
		}
		s[name] = Figure{Value: n}
	}
	return s
}

// isChange reports whether the end of a figure's name is that of a figure of change.
func isChange(rest string) bool { return strings.HasPrefix(rest, "changes.") }

// explainChanges leads to the history of each server that has such a change, and is dated by the lists compared.
func (e *Explanation) explainChanges(rest string, servers []*tally.Server) {
	e.Measure, e.HasOwnTerms = rest, true
	total, _ := e.Number()
	var first, last civil.Date
	for _, server := range servers {
		var tools Names
		for i, step := range server.Steps {
			first, last = civil.Earlier(first, step.From.Checked), civil.Later(last, step.To.Checked)
			href := address.History(server.ID) + "#" + server.StepID(i)
			for _, tool := range step.Matching(changeWords[rest]) {
				tools = append(tools, Name{Text: tool, Href: href, IsTool: true})
			}
		}
		if len(tools) == 0 {
			continue
		}
		term := Term{Server: Name{Text: server.Name, Href: address.History(server.ID)}, Figure: Figure{Value: len(tools)}}
		if total <= maxListedTools {
			term.Tools = tools
		}
		e.Terms = append(e.Terms, term)
	}
	if !last.IsZero() {
		e.First, e.Last = first, last
	}
}
