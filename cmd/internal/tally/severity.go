package tally

import (
	"slices"

	"toolcount/cmd/internal/classify"
	"toolcount/cmd/internal/inventory"
)

// Severity says how much a change matters to someone who lets an agent use the server.
type Severity string

// The severities.
const (
	// NewDelete is a new tool that deletes, or a known one that deletes anew.
	NewDelete Severity = "delete"
	// NewWrite is a new tool that writes, a read that has become a write, or a tool that its vendor stops calling read-only.
	NewWrite Severity = "write"
	// WeakerHint is any other hint that promises less than it did.
	WeakerHint Severity = "hint"
	// NewRead is a new tool that reads, or a write that has become a read.
	NewRead       Severity = "read"
	NewDefinition Severity = "definition"
	// Minor is a hint that promises more, a milder way of deleting, or a change in our record of deletes.
	Minor   Severity = "other"
	Removal Severity = "removed"
)

// Severities is the one order of changes, the worst first.
var Severities = []Severity{NewDelete, NewWrite, WeakerHint, NewRead, NewDefinition, Minor, Removal}

// Compare is negative if s is worse than other.
func (s Severity) Compare(other Severity) int {
	return slices.Index(Severities, s) - slices.Index(Severities, other)
}

// Severity says how much the change matters.
func (c Change) Severity() Severity {
	switch {
	case c.isGone():
		return Removal
	case c.Kind == Redefined:
		return NewDefinition
	case c.Kind == DeletionChanged && (c.Before.Deletes == "" || c.Tool.Deletes == inventory.Permanent):
		return NewDelete
	case c.IsNewWrite() && c.Tool.Deletes != "":
		return NewDelete
	case c.IsNewWrite():
		return NewWrite
	case c.IsNew() || c.SwapsAccess():
		return NewRead
	case c.weakensHint():
		return WeakerHint
	}
	return Minor
}

// IsNewWrite reports whether the tool writes, by our count or by its vendor's hint, and was not known to.
func (c Change) IsNewWrite() bool {
	if c.IsNew() || c.SwapsAccess() {
		return !c.Tool.Reads()
	}
	return c.Hint == inventory.HintKeys[0] && c.weakensHint()
}

// weakensHint reports whether a hint has gone to the specification's default, which promises nothing.
func (c Change) weakensHint() bool {
	i := slices.Index(inventory.HintKeys[:], c.Hint)
	return i >= 0 && c.Value == inventory.HintDefaults.All()[i] && (c.Kind == HintChanged || c.OldHint.Value != c.Value)
}

// ToolChanges is the changes of one tool, the worst first.
type ToolChanges struct {
	Tool    *classify.Tool
	Changes []Change
}

// Severity is that of the tool's worst change.
func (t ToolChanges) Severity() Severity { return t.Changes[0].Severity() }

// ByTool groups the changes by tool, the worst first.
func (s Step) ByTool() []ToolChanges { return byTool(s.Changes) }

// ByTool groups the changes by tool, the worst first.
func (g ChangeGroup) ByTool() []ToolChanges { return byTool(g.Changes) }

func byTool(changes []Change) []ToolChanges {
	var tools []ToolChanges
	index := map[string]int{}
	for _, change := range changes {
		i, seen := index[change.Tool.Name]
		if !seen {
			i, index[change.Tool.Name] = len(tools), len(tools)
			tools = append(tools, ToolChanges{Tool: change.Tool})
		}
		tools[i].Changes = append(tools[i].Changes, change)
	}
	return tools
}
