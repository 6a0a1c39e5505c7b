package tally

import (
	"cmp"
	"slices"

	"toolcount/cmd/internal/classify"
	"toolcount/cmd/internal/inventory"
)

// Step is what changed between two states of a server. The changes happened
// on unknown days between the two.
type Step struct {
	From, To *State
	// Changes begin with what matters most to a reader: new deletes and writes.
	Changes []Change
}

// Change is one difference in one tool.
type Change struct {
	Kind ChangeKind
	Tool *classify.Tool // as last seen
	// Hint and Value say which hint changed, and to what.
	Hint  string
	Value bool
}

// ChangeKind says what happened to a tool.
type ChangeKind string

// The kinds of change.
const (
	Added ChangeKind = "added"
	// Named is a name seen for the first time, which may have been an unlisted tool before.
	Named   ChangeKind = "named"
	Removed ChangeKind = "removed"
	// Unnamed is a name no longer seen, which may now be an unlisted tool.
	Unnamed ChangeKind = "unnamed"
	// Reclassified is a change of access caused by the vendor's hint or group.
	Reclassified ChangeKind = "reclassified"
	// Recounted is a change of access caused by our own method or an editor's decision.
	Recounted   ChangeKind = "recounted"
	HintChanged ChangeKind = "hint"
)

// Compare finds the changes from one state to another.
func Compare(from, to *State) Step {
	step := Step{From: from, To: to}
	appeared, vanished := Added, Removed
	if from.Count.Unlisted() > 0 {
		appeared = Named
	}
	if to.Count.Unlisted() > 0 {
		vanished = Unnamed
	}
	before := from.byName()
	for i := range to.Tools {
		tool := &to.Tools[i]
		if old := before[tool.Name]; old != nil {
			step.Changes = append(step.Changes, step.differences(old, tool)...)
			delete(before, tool.Name)
		} else {
			step.Changes = append(step.Changes, Change{Kind: appeared, Tool: tool})
		}
	}
	for _, old := range before {
		step.Changes = append(step.Changes, Change{Kind: vanished, Tool: old})
	}
	slices.SortFunc(step.Changes, func(a, b Change) int {
		return cmp.Or(cmp.Compare(a.rank(), b.rank()), cmp.Compare(a.Tool.Name, b.Tool.Name), cmp.Compare(a.Hint, b.Hint))
	})
	return step
}

func (s Step) differences(old, tool *classify.Tool) []Change {
	var changes []Change
	byVendor := old.Access != tool.Access && s.changedByVendor(old, tool)
	switch {
	case byVendor:
		changes = append(changes, Change{Kind: Reclassified, Tool: tool})
	case old.Access != tool.Access:
		changes = append(changes, Change{Kind: Recounted, Tool: tool})
	}
	was := old.Hints.All()
	for i, now := range tool.Hints.All() {
		isReported := i == 0 && byVendor
		if was[i].Known() && now.Known() && was[i].Value != now.Value && !isReported {
			changes = append(changes, Change{Kind: HintChanged, Tool: tool, Hint: inventory.HintKeys[i], Value: now.Value})
		}
	}
	return changes
}

// changedByVendor reports whether the vendor's hint or group explains a change of access.
func (s Step) changedByVendor(old, tool *classify.Tool) bool {
	if s.MethodChanged() || old.Basis == classify.Editor || tool.Basis == classify.Editor {
		return false
	}
	return s.To.Method == inventory.ByAnnotations || s.To.Method == inventory.ByGroups && old.Group != tool.Group
}

// rank orders changes, the most important first.
func (c Change) rank() int {
	isNew := c.Kind == Added || c.Kind == Named
	switch {
	case isNew && c.Tool.Deletes != "":
		return 0
	case isNew && !c.Tool.Reads():
		return 1
	case c.Kind == Reclassified || c.Kind == Recounted:
		return 2 + countIf(c.Tool.Reads())
	case isNew:
		return 4
	case c.Kind == HintChanged:
		return 5
	}
	return 6
}

// MethodChanged reports whether we classified the two states in different ways.
func (s Step) MethodChanged() bool { return s.From.Method != s.To.Method }

// NamesMayBeOld reports whether a name that is first seen may belong to a tool that was unlisted before.
func (s Step) NamesMayBeOld() bool { return s.From.Count.Unlisted() > 0 && s.To.Count.Named() > 0 }

// NamedToolsStayed reports whether there are named tools, and none has changed.
func (s Step) NamedToolsStayed() bool { return len(s.Changes) == 0 && s.To.Count.Named() > 0 }

// Ends are the two states, the later first.
func (s Step) Ends() []*State { return []*State{s.To, s.From} }

// Growth is the change in the number of tools, from the first state to the last.
func (s *Server) Growth() int { return s.States[len(s.States)-1].Count.Tools - s.States[0].Count.Tools }

// Span adds up the tools of servers in their first states and in their last.
func Span(servers []*Server) (first, last int) {
	for _, server := range servers {
		first += server.States[0].Count.Tools
		last += server.States[len(server.States)-1].Count.Tools
	}
	return first, last
}
