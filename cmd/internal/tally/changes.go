package tally

import (
	"fmt"
	"slices"
	"strings"

	"toolcount/cmd/internal/classify"
	"toolcount/cmd/internal/inventory"
	"toolcount/cmd/internal/inventory/definition"
)

// Change is one difference in one tool.
type Change struct {
	Detail Detail
	Tool   *classify.Tool // as last seen
	// Before is the tool in the earlier list, where its way of deleting has changed.
	Before *classify.Tool
	// OldGroup is the vendor's group that a Regrouped tool has left.
	OldGroup string
	// Hint and Value say which hint changed, and to what. OldHint is that hint in the earlier list.
	Hint    string
	Value   bool
	OldHint classify.Hint
	// Difference says where and how a Redefined tool differs. Its texts have their invisible characters as they came.
	definition.Difference
	// byHint marks a change of access that also stands for the change of readOnlyHint that caused it.
	byHint bool
	// kind is the change's row in kinds.
	kind int
}

// Detail says what happened to a tool. diff -json prints it, and it names a label, as in change.added.
type Detail string

// The details.
const (
	Added            Detail = "added"
	Named            Detail = "named"    // a name seen for the first time, which may have been an unlisted tool
	Returned         Detail = "returned" // a name that a still earlier list had
	Removed          Detail = "removed"
	Unnamed          Detail = "unnamed"      // a name no longer seen, which may now be an unlisted tool
	Reclassified     Detail = "reclassified" // another access, by the vendor's hint or group
	Recounted        Detail = "recounted"    // another access, by our method or an editor's decision
	Unrecorded       Detail = "unrecorded"   // another access, where one list may just not record hints
	Regrouped        Detail = "regrouped"    // another of the vendor's groups, with the same access
	DeletionChanged  Detail = "deletion"     // another recorded way of deleting, or of not deleting
	DeletionRecorded Detail = "recorded"     // the same, where one list does not say how the tool deletes
	HintChanged      Detail = "hint"
	HintLost         Detail = "hint_lost"  // gone from a list that we no longer count by hints; Value is the default
	Redefined        Detail = "definition" // the vendor's description, title or schemas
)

// The headings under which a step lists its changes. Each names a label, as in changes.seen.
const (
	seen    = "seen"    // first seen on the later day
	later   = "later"   // in the later list, but not to be dated or credited to the vendor
	earlier = "earlier" // only in the earlier list
)

// kinds has every kind of change, the worst first for someone who lets an agent use the server.
// A change is of the first kind that has its detail and whose condition it meets.
var kinds = []struct {
	detail Detail
	when   func(Change) bool
	// words are those of -fail-on that match. The first is the "kind" of diff -json.
	words string
	// count names the label by which a headline counts it, as in changes.count.write.
	count   string
	heading string
	// urgent is set if an agent can now do more harm.
	urgent bool
}{
	{Added, isDelete, "new new-write", "delete", seen, true},
	{Reclassified, isDelete, "access new-write", "now_delete", seen, true},
	{DeletionChanged, startsDeleting, "access", "now_delete", seen, true},
	{DeletionChanged, deletesForGood, "access", "now_permanent", seen, true},
	{Named, isDelete, "new new-write", "named_write", seen, true},
	{Returned, isDelete, "new new-write", "delete", later, true},
	{Recounted, isDelete, "access new-write", "ours", later, true},
	{Unrecorded, isDelete, "access new-write", "ours", later, true},

	{Added, isWrite, "new new-write", "write", seen, true},
	{Reclassified, isWrite, "access new-write", "now_write", seen, true},
	{Named, isWrite, "new new-write", "named_write", seen, true},
	{HintChanged, Change.IsFirstHint, "hint new-write", "not_read_only", later, true},
	{HintChanged, dropsReadOnly, "hint new-write", "not_read_only", seen, true},
	{Returned, isWrite, "new new-write", "write", later, true},
	{Recounted, isWrite, "access new-write", "ours", later, true},
	{Unrecorded, isWrite, "access new-write", "ours", later, true},
	{HintLost, dropsReadOnly, "hint access new-write", "ours", later, true}, // a write, by the earlier list's method

	{HintChanged, promisesLess, "hint", "hint", seen, true},
	{HintLost, promisesLess, "hint", "ours", later, true},

	{Added, always, "new", "read", seen, false},
	{Reclassified, always, "access", "now_read", seen, false},
	{Named, always, "new", "named_read", seen, false},
	{Returned, always, "new", "read", later, false},
	{Recounted, always, "access", "ours", later, false},
	{Unrecorded, always, "access", "ours", later, false},

	{Regrouped, always, "access", "regrouped", seen, false},
	{Redefined, changesMeaning, "definition", "definition", seen, false},
	{Redefined, always, "definition", "reworded", seen, false},
	{DeletionChanged, always, "access", "minor", seen, false},
	{HintChanged, always, "hint", "minor", seen, false},
	{DeletionRecorded, always, "access", "ours", later, false},
	{HintLost, always, "hint", "ours", later, false},

	{Removed, always, "removed", "removed", earlier, false},
	{Unnamed, always, "removed", "unnamed", earlier, false},
}

func always(Change) bool           { return true }
func isDelete(c Change) bool       { return isWrite(c) && c.Tool.Deletes != "" }
func startsDeleting(c Change) bool { return c.Before.Deletes == "" }
func deletesForGood(c Change) bool { return c.Tool.Deletes == inventory.Permanent }
func isWrite(c Change) bool        { return !c.Tool.Reads() }
func dropsReadOnly(c Change) bool  { return c.Hint == inventory.HintKeys[0] && promisesLess(c) }
func changesMeaning(c Change) bool { return c.Edit != "reworded" }

// promisesLess reports whether a hint has gone to the specification's default, which promises nothing.
func promisesLess(c Change) bool {
	i := slices.Index(inventory.HintKeys[:], c.Hint)
	isDefault := c.Value == inventory.HintDefaults.All()[i]
	return isDefault && (c.Detail == HintChanged || c.OldHint.Value != c.Value)
}

func kindOf(c Change) int {
	for i, kind := range kinds {
		if kind.detail == c.Detail && kind.when(c) {
			return i
		}
	}
	panic("no kind of change has the detail " + c.Detail)
}

// Words returns the words of -fail-on that match the change, the main one first.
func (c Change) Words() []string {
	words := strings.Fields(kinds[c.kind].words)
	if c.byHint {
		words = append(words, "hint")
	}
	return words
}

// Matches reports whether a word of -fail-on, such as "new-write", covers the change.
func (c Change) Matches(word string) bool { return slices.Contains(c.Words(), word) }

// IsUrgent reports whether the change is a new delete, a new write or a weaker hint.
func (c Change) IsUrgent() bool { return kinds[c.kind].urgent }

// Compare is negative if c is worse than other.
func (c Change) Compare(other Change) int { return c.kind - other.kind }

// IsFirstHint reports whether a hint disputes a read, but need not be new, since the earlier list does not record it.
func (c Change) IsFirstHint() bool { return c.Detail == HintChanged && !c.OldHint.Known() }

// SwapsAccess reports whether a read became a write, or a write a read.
func (c Change) SwapsAccess() bool {
	return c.Detail == Reclassified || c.Detail == Recounted || c.Detail == Unrecorded
}

// ToolChanges is the changes of one tool, the worst first.
type ToolChanges struct {
	Tool    *classify.Tool
	Changes []Change
}

// ByTool groups the changes by tool, the worst first.
func (s Step) ByTool() []ToolChanges {
	var tools []ToolChanges
	index := map[string]int{}
	for _, change := range s.Changes {
		i, known := index[change.Tool.Name]
		if !known {
			i = len(tools)
			index[change.Tool.Name] = i
			tools = append(tools, ToolChanges{Tool: change.Tool})
		}
		tools[i].Changes = append(tools[i].Changes, change)
	}
	return tools
}

// Matching returns the names of the tools with a change that a word of -fail-on covers, each once.
func (s Step) Matching(word string) []string {
	var names []string
	for _, change := range s.Changes {
		if change.Matches(word) {
			names = append(names, change.Tool.Name)
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// StepNumber returns the number of a step's later list among the lists of its day.
// A promotion or a later list does not change it.
func (s *Server) StepNumber(index int) int {
	number := 1
	for i := index; i >= 0 && s.Steps[i].SameDay(); i-- {
		number++
	}
	return number
}

// StepID identifies one of the Steps by its later list.
func (s *Server) StepID(index int) string {
	return fmt.Sprintf("step-%s-%s-%d", s.ID, s.Steps[index].To.Checked, s.StepNumber(index))
}

// Heading names the label under which a tool is listed. It gives a date only if that holds for all its changes.
func (s Step) Heading(tool ToolChanges) string {
	for _, change := range tool.Changes {
		if heading := kinds[change.kind].heading; heading != seen {
			return heading
		}
	}
	if !s.IsSeen() || s.skipsLists {
		return later
	}
	return seen
}

// HeadlinePart is the tools that a headline counts together, as in "5 new writes".
type HeadlinePart struct {
	Label string
	Tools []ToolChanges
}

// Headline counts each changed tool once, by its worst change. The worst come first.
func (s Step) Headline() []HeadlinePart {
	var parts []HeadlinePart
	for _, tool := range s.ByTool() {
		label := "changes.count." + kinds[tool.Changes[0].kind].count
		i := slices.IndexFunc(parts, func(part HeadlinePart) bool { return part.Label == label })
		if i < 0 {
			i = len(parts)
			parts = append(parts, HeadlinePart{Label: label})
		}
		parts[i].Tools = append(parts[i].Tools, tool)
	}
	return parts
}
