package tally

import (
	"fmt"

	"toolcount/cmd/internal/diag"
)

// UnsureTools gathers the tools of which the name rule is unsure, so that they share one message.
type UnsureTools struct {
	// First is the place of the first.
	First diag.Pos
	names []string
}

// Add adds the unsure tools in lists of one server. A tool that is in several counts once.
func (u *UnsureTools) Add(lists ...*List) {
	seen := map[string]bool{}
	for _, list := range lists {
		for _, tool := range list.Tools {
			if tool.Sure() || seen[tool.Name] {
				continue
			}
			if len(u.names) == 0 {
				u.First = list.Pos(tool.Tool)
			}
			seen[tool.Name] = true
			u.names = append(u.names, fmt.Sprintf("%q (%s)", diag.Excerpt(tool.Name), list.ID))
		}
	}
}

// Advice returns the message, which is empty if no tool is unsure.
func (u *UnsureTools) Advice() string {
	const maxNames = 5
	if len(u.names) == 0 {
		return ""
	}
	subject := "1 tool, which counts as a write"
	if len(u.names) > 1 {
		subject = fmt.Sprintf("%d tools, which count as writes", len(u.names))
	}
	return fmt.Sprintf(`the name rule is unsure of %s: %s; decide with access = "read" or "write", and a reason`,
		subject, diag.JoinFirst(u.names, maxNames))
}
