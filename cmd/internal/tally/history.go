package tally

import (
	"cmp"
	"slices"

	"toolcount/cmd/internal/classify"
	"toolcount/cmd/internal/inventory"
	"toolcount/cmd/internal/inventory/definition"
)

// Step is what changed between two lists of a server. The changes happened
// on unknown days between the two.
type Step struct {
	From, To *List
	// Changes are in the order of Severities, and then of the tools' names.
	Changes []Change
	// skipsLists is set if the server has lists between the two.
	skipsLists bool
	// quotesVendor is set if the descriptions of both lists are the vendor's words, and so are compared.
	quotesVendor bool
}

// Change is one difference in one tool.
type Change struct {
	Kind ChangeKind
	Tool *classify.Tool // as last seen
	// Before is the tool in the earlier list, where its way of deleting has changed.
	Before *classify.Tool
	// Hint and Value say which hint changed, and to what.
	Hint  string
	Value bool
	// OldHint is that hint in the earlier list.
	OldHint classify.Hint
	// Difference says where and how a Redefined tool differs. Old and New have their invisible characters as they came.
	definition.Difference
}

// ChangeKind says what happened to a tool.
type ChangeKind string

// The kinds of change.
const (
	Added ChangeKind = "added"
	// Named is a name seen for the first time, which may have been an unlisted tool before.
	Named ChangeKind = "named"
	// Returned is a name that a still earlier list had.
	Returned ChangeKind = "returned"
	Removed  ChangeKind = "removed"
	// Unnamed is a name no longer seen, which may now be an unlisted tool.
	Unnamed ChangeKind = "unnamed"
	// Reclassified is a change of access caused by the vendor's hint or group.
	Reclassified ChangeKind = "reclassified"
	// Recounted is a change of access caused by our own method or an editor's decision.
	Recounted ChangeKind = "recounted"
	// Unrecorded is a change of access where one of the lists may just not record hints.
	Unrecorded  ChangeKind = "unrecorded"
	HintChanged ChangeKind = "hint"
	// HintLost is a declared hint that is gone from a list that we no longer count by hints. Its Value is the default.
	HintLost ChangeKind = "hint_lost"
	// DeletionChanged is a change between two recorded ways of deleting, or of not deleting.
	DeletionChanged ChangeKind = "deletion"
	// DeletionRecorded is a difference in deleting where one of the lists does not say how the tool deletes.
	DeletionRecorded ChangeKind = "recorded"
	// Redefined is a change in the vendor's description, title or parameters.
	Redefined ChangeKind = "definition"
)

// Compare finds the changes from one of the server's lists to a later one.
func (s *Server) Compare(from, to *List) Step {
	return s.compare(from, to, from.QuotesVendor() && to.QuotesVendor())
}

// CompareAsSeen is Compare for readers: it does not credit the vendor with descriptions that an editor reworded.
func (s *Server) CompareAsSeen(from, to *List) Step {
	return s.compare(from, to, from.QuotesVendor() && to.QuotesVendor() && !from.Reworded && !to.Reworded)
}

func (s *Server) compare(from, to *List, quotesVendor bool) Step {
	start := slices.Index(s.Lists, from)
	step := Step{From: from, To: to, quotesVendor: quotesVendor, skipsLists: slices.Index(s.Lists, to) > start+1}
	hintsCompare := from.recordsHints() && to.recordsHints()
	appeared, vanished := Added, Removed
	if from.Count.Unlisted() > 0 || from.Incomplete {
		appeared = Named
	}
	if to.Count.Unlisted() > 0 || to.Incomplete {
		vanished = Unnamed
	}
	for _, pair := range inventory.Pairs(from.Tools, to.Tools) {
		switch {
		case pair.New == nil:
			step.Changes = append(step.Changes, Change{Kind: vanished, Tool: pair.Old})
		case pair.Old != nil:
			step.Changes = append(step.Changes, step.differences(pair, hintsCompare)...)
		case s.wasListedBefore(pair.New.Name, start):
			step.Changes = append(step.Changes, Change{Kind: Returned, Tool: pair.New})
		default:
			step.Changes = append(step.Changes, Change{Kind: appeared, Tool: pair.New})
		}
	}
	slices.SortStableFunc(step.Changes, func(a, b Change) int {
		return cmp.Or(a.Severity().Compare(b.Severity()), cmp.Compare(a.Tool.Name, b.Tool.Name), cmp.Compare(a.Hint, b.Hint))
	})
	return step
}

func (s *Server) wasListedBefore(name string, index int) bool {
	first, wasListed := s.firstListed[name]
	return wasListed && first < index
}

func firstListed(lists []*List) map[string]int {
	first := map[string]int{}
	for index, list := range slices.Backward(lists) {
		if !list.IsSeen() {
			continue
		}
		for i := range list.Tools {
			first[list.Tools[i].Name] = index
		}
	}
	return first
}

// recordsHints reports whether a hint that the list lacks is one that the vendor left out.
func (s *List) recordsHints() bool {
	for i := range s.Tools {
		for _, hint := range s.Tools[i].Hints.All() {
			if hint.Origin == classify.Declared {
				return true
			}
		}
	}
	return slices.ContainsFunc(s.Sources, func(source inventory.Source) bool {
		return source.IsLive() && cmp.Or(source.Date, s.Checked) == s.Checked
	})
}

func (s Step) differences(pair inventory.Pair[classify.Tool], hintsCompare bool) []Change {
	old, tool := pair.Old, pair.New
	var changes []Change
	var kind ChangeKind
	switch {
	case old.Access != tool.Access:
		kind = s.accessChange(old, tool, hintsCompare)
		changes = append(changes, Change{Kind: kind, Tool: tool})
	case old.Deletes == tool.Deletes:
	case deletionsCompare(old, tool):
		changes = append(changes, Change{Kind: DeletionChanged, Tool: tool, Before: old})
	default:
		changes = append(changes, Change{Kind: DeletionRecorded, Tool: tool, Before: old})
	}
	for i, now := range tool.Hints.All() {
		was, isReadOnly := old.Hints.All()[i], i == 0
		change := Change{Kind: HintChanged, Tool: tool, Hint: inventory.HintKeys[i], Value: now.Value, OldHint: was}
		flipped := hintsCompare && was.Known() && now.Known() && was.Value != now.Value
		firstDissent := isReadOnly && tool.Reads() && tool.Dissent.Hint && was.Origin != classify.Declared
		switch {
		case isReadOnly && kind == Reclassified && s.To.Method == inventory.ByAnnotations: // the change of access says it
		case flipped, firstDissent:
			changes = append(changes, change)
		case s.From.Method == inventory.ByAnnotations && was.Origin == classify.Declared && !now.Known():
			change.Kind, change.Value = HintLost, inventory.HintDefaults.All()[i]
			changes = append(changes, change)
		}
	}
	for _, difference := range pair.Redefinitions(s.quotesVendor) {
		changes = append(changes, Change{Kind: Redefined, Tool: tool, Difference: difference})
	}
	return changes
}

// deletionsCompare reports whether two different records contradict each other, and one is not just more exact.
func deletionsCompare(old, tool *classify.Tool) bool {
	bothDelete := old.Deletes != "" && tool.Deletes != ""
	isVague := old.Deletes == inventory.Unspecified || tool.Deletes == inventory.Unspecified
	return old.DeletesStated && tool.DeletesStated && (!bothDelete || !isVague)
}

// accessChange says who caused a change of access.
func (s Step) accessChange(old, tool *classify.Tool, hintsCompare bool) ChangeKind {
	switch {
	case s.MethodChanged() || old.Basis == classify.Editor || tool.Basis == classify.Editor:
		return Recounted
	case s.To.Method == inventory.ByAnnotations && !hintsCompare:
		return Unrecorded
	case s.To.Method == inventory.ByAnnotations, s.To.Method == inventory.ByGroups && old.Group != tool.Group:
		return Reclassified
	}
	return Recounted
}

// IsNew reports whether the earlier list lacks the name.
func (c Change) IsNew() bool { return c.Kind == Added || c.Kind == Named || c.Kind == Returned }

// isGone reports whether the later list lacks the name.
func (c Change) isGone() bool { return c.Kind == Removed || c.Kind == Unnamed }

// isOurs reports whether the change may be in our record or our method alone, and not in the server.
func (c Change) isOurs() bool {
	return slices.Contains([]ChangeKind{Recounted, Unrecorded, HintLost, DeletionRecorded}, c.Kind)
}

// SwapsAccess reports whether a read became a write, or a write a read.
func (c Change) SwapsAccess() bool {
	return c.Kind == Reclassified || c.Kind == Recounted || c.Kind == Unrecorded
}

// Redefinition names the label of a Redefined change, as in redefined.title_added.
func (c Change) Redefinition() string {
	if c.Part == "parameter" && c.Parameter == "" {
		return "schema"
	}
	return c.Part + "_" + c.Edit
}

// SameDay reports whether the two lists are of one day.
func (s Step) SameDay() bool { return s.From.Checked == s.To.Checked }

// HasHintGap reports whether an access differs only because one list records no hints.
func (s Step) HasHintGap() bool {
	return slices.ContainsFunc(s.Changes, func(c Change) bool { return c.Kind == Unrecorded })
}

// MethodChanged reports whether we classified the two lists in different ways.
func (s Step) MethodChanged() bool { return s.From.Method != s.To.Method }

// NamesMayBeOld reports whether a name that is first seen may belong to a tool that was unlisted before.
func (s Step) NamesMayBeOld() bool { return s.From.Count.Unlisted() > 0 && s.To.Count.Named() > 0 }

// NamedToolsStayed reports whether there are named tools, and none has changed.
func (s Step) NamedToolsStayed() bool { return len(s.Changes) == 0 && s.To.Count.Named() > 0 }

// IsSeen reports whether both lists are observations. If not, a difference need not be a change.
func (s Step) IsSeen() bool { return s.From.IsSeen() && s.To.IsSeen() }

// Ends are the two lists, the later first.
func (s Step) Ends() []*List { return []*List{s.To, s.From} }

// Growth is the change in the number of tools, from the first list that was seen to the last. It needs a history.
func (s *Server) Growth() int { return s.Seen[len(s.Seen)-1].Count.Tools - s.Seen[0].Count.Tools }

// Span adds up the tools of servers in their first lists and in their last.
func Span(servers []*Server) (first, last int) {
	for _, server := range servers {
		first += server.Seen[0].Count.Tools
		last += server.Seen[len(server.Seen)-1].Count.Tools
	}
	return first, last
}
