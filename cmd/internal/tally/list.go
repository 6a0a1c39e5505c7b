package tally

import (
	"slices"

	"toolcount/cmd/internal/civil"
	"toolcount/cmd/internal/classify"
	"toolcount/cmd/internal/inventory"
)

// List adds verdicts and counts to a server's list of one day.
type List struct {
	*inventory.List
	Tools []classify.Tool
	Count Counts
}

func newList(recorded *inventory.List, tools []classify.Tool) *List {
	list := &List{List: recorded, Tools: tools}
	list.Count = newCounts(countTags(tools), func(measure int) inventory.Amount {
		return Measures[measure].count(recorded, tools)
	})
	return list
}

// Day is the day that a list describes.
type Day struct {
	Date        civil.Date
	Approximate bool
}

// Day returns the list's day, which is approximate if the list is inferred.
func (l *List) Day() Day { return Day{l.Checked, l.Inferred} }

// IsVerified reports whether the list was seen unchanged on a later day than its own.
func (l *List) IsVerified() bool { return l.Verified.Compare(l.Checked) > 0 && !l.Edited }

// IsQuoted reports whether the counts are wholly or partly a source's word, as they are while any tool has no name.
// An inferred list has a mark of its own.
func (l *List) IsQuoted() bool { return !l.Inferred && l.Count.Unlisted() > 0 }

// Select returns the named tools that pass a test.
func (l *List) Select(keep func(*classify.Tool) bool) []*classify.Tool {
	var tools []*classify.Tool
	for i := range l.Tools {
		if keep(&l.Tools[i]) {
			tools = append(tools, &l.Tools[i])
		}
	}
	return tools
}

// DeclaresHints reports whether the list shows a readOnlyHint on any tool. Where hints
// decide, an unlisted read shows one too, since a tool without it would count as a write.
func (l *List) DeclaresHints() bool {
	return l.Count.Of("declared").N > 0 || l.Method == inventory.ByAnnotations && l.Unlisted.Read > 0
}

// GroupSize is one of the vendor's groups with the number of its tools.
type GroupSize struct {
	inventory.Group
	Tools, Disputed int
}

// GroupSizes returns the vendor's groups in the order of the file.
func (l *List) GroupSizes() []GroupSize {
	if len(l.Groups) == 0 {
		return nil
	}
	tools, disputed := map[string]int{}, map[string]int{}
	for _, tool := range l.Tools {
		tools[tool.Group]++
		disputed[tool.Group] += countIf(tool.Disputed())
	}
	sizes := make([]GroupSize, len(l.Groups))
	for i, group := range l.Groups {
		sizes[i] = GroupSize{group, tools[group.Name], disputed[group.Name]}
	}
	return sizes
}

// Agreement returns the tools of l whose readOnlyHint in another list confirms
// or contradicts their access.
func (l *List) Agreement(other *List) (confirmed, contradicted []*classify.Tool) {
	for _, pair := range inventory.Pairs(other.Tools, l.Tools) {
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
func (l *List) DestructiveOrigins() (declared, assumed, quoted int) {
	stated, quoted := l.Count.Of("destructive.declared").N, l.Unlisted.Destructive.N
	return stated - quoted, l.Count.Of("destructive").N - stated, quoted
}

// Deletion is the named tools that delete in one way.
type Deletion struct {
	Kind  inventory.Deletes
	Tools []*classify.Tool
}

// Deletions returns the ways in which the server deletes, the gravest first.
func (l *List) Deletions() []*Deletion { return Deletions(l.Select(FindMeasure("deletes").Has)) }

// Deletions sorts the tools that delete by how they do, the gravest first.
func Deletions(all []*classify.Tool) []*Deletion {
	var deletions []*Deletion
	kinds := []inventory.Deletes{inventory.Permanent, inventory.Trash, inventory.Unspecified, classify.Unchecked}
	for _, kind := range kinds {
		tools := slices.DeleteFunc(slices.Clone(all), func(tool *classify.Tool) bool { return tool.DeletionKind() != kind })
		if len(tools) > 0 {
			deletions = append(deletions, &Deletion{kind, tools})
		}
	}
	return deletions
}
