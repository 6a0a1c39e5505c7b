package tally

import (
	"slices"

	"toolcount/cmd/internal/classify"
	"toolcount/cmd/internal/inventory"
)

// State is a server's list of one day, with its counts.
type State struct {
	*classify.List
	Count Counts
}

// Server is the name by which released templates know the list.
func (s *State) Server() *classify.List { return s.List }

// IsQuoted reports whether the counts are wholly or partly a source's word, as they are while any tool has no name.
// An inferred list has a mark of its own.
func (s *State) IsQuoted() bool { return !s.Inferred && s.Count.Unlisted() > 0 }

// Select returns the named tools that pass a test.
func (s *State) Select(keep func(*classify.Tool) bool) []*classify.Tool {
	var tools []*classify.Tool
	for i := range s.Tools {
		if keep(&s.Tools[i]) {
			tools = append(tools, &s.Tools[i])
		}
	}
	return tools
}

// DeclaresHints reports whether the list shows a readOnlyHint on any tool. Where hints
// decide, an unlisted read shows one too, since a tool without it would count as a write.
func (s *State) DeclaresHints() bool {
	return s.Count.Of("declared").N > 0 || s.Method == inventory.ByAnnotations && s.Unlisted.Read > 0
}

// GroupSize is one of the vendor's groups with the number of its tools.
type GroupSize struct {
	inventory.Group
	Tools, Disputed int
}

// GroupSizes returns the vendor's groups in the order of the file.
func (s *State) GroupSizes() []GroupSize {
	if len(s.Groups) == 0 {
		return nil
	}
	tools, disputed := map[string]int{}, map[string]int{}
	for _, tool := range s.Tools {
		tools[tool.Group]++
		disputed[tool.Group] += countIf(tool.Disputed())
	}
	sizes := make([]GroupSize, len(s.Groups))
	for i, group := range s.Groups {
		sizes[i] = GroupSize{group, tools[group.Name], disputed[group.Name]}
	}
	return sizes
}

// Agreement returns the tools of s whose readOnlyHint in another state confirms
// or contradicts their access.
func (s *State) Agreement(other *State) (confirmed, contradicted []*classify.Tool) {
	for _, pair := range inventory.Pairs(other.Tools, s.Tools) {
		switch match, tool := pair.Old, pair.New; {
		case match == nil || tool == nil || !match.DeclaresAccess():
		case match.Hints.ReadOnly.Value == tool.Reads():
			confirmed = append(confirmed, tool)
		default:
			contradicted = append(contradicted, tool)
		}
	}
	return confirmed, contradicted
}

// DestructiveOrigins splits the count of destructive writes by how we know.
func (s *State) DestructiveOrigins() (declared, assumed, quoted int) {
	stated, quoted := s.Count.Of("destructive.declared").N, s.Unlisted.Destructive.N
	return stated - quoted, s.Count.Destructive().N - stated, quoted
}

// Deletion is the named tools that delete in one way.
type Deletion struct {
	Kind  inventory.Deletes
	Tools []*classify.Tool
}

// Deletions returns the ways in which the server deletes, the gravest first.
func (s *State) Deletions() []*Deletion { return Deletions(s.Select(FindMeasure("deletes").Has)) }

// Deletions sorts the tools that delete by how they do, the gravest first.
func Deletions(all []*classify.Tool) []*Deletion {
	var deletions []*Deletion
	for _, kind := range []inventory.Deletes{inventory.Permanent, inventory.Trash, inventory.Unspecified, classify.Unchecked} {
		if tools := slices.DeleteFunc(slices.Clone(all), func(tool *classify.Tool) bool { return tool.DeletionKind() != kind }); len(tools) > 0 {
			deletions = append(deletions, &Deletion{kind, tools})
		}
	}
	return deletions
}
