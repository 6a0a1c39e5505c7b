package tally

import (
	"cmp"
	"slices"
	"strings"

	"toolcount/cmd/internal/classify"
	"toolcount/cmd/internal/inventory"
)

// Step is what changed between two lists of a server. The changes happened
// on unknown days between the two.
type Step struct {
	From, To *List
	// Changes are in the order of their kinds, the worst first, and then of the tools' names.
	Changes []Change
	// Uncompared counts the tools that both lists name, and for whose description one lacks the vendor's words.
	Uncompared int
	// skipsLists is set if the server has lists between the two.
	skipsLists bool
	// quotesVendor is set if the descriptions of both lists are the vendor's words, and so are compared.
	quotesVendor bool
}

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
			step.add(Change{Detail: vanished, Tool: pair.Old})
		case pair.Old != nil:
			step.addDifferences(pair, hintsCompare)
		case s.wasListedBefore(pair.New.Name, start):
			step.add(Change{Detail: Returned, Tool: pair.New})
		default:
			step.add(Change{Detail: appeared, Tool: pair.New})
		}
	}
	slices.SortStableFunc(step.Changes, func(a, b Change) int {
		return cmp.Or(a.Compare(b), cmp.Compare(a.Tool.Name, b.Tool.Name), cmp.Compare(a.Hint, b.Hint))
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
func (l *List) recordsHints() bool {
	for i := range l.Tools {
		for _, hint := range l.Tools[i].Hints.All() {
			if hint.Origin == classify.Declared {
				return true
			}
		}
	}
	return slices.ContainsFunc(l.Sources, func(source inventory.Source) bool {
		return source.IsLive() && cmp.Or(source.Date, l.Checked) == l.Checked
	})
}

func (s *Step) add(change Change) {
	change.kind = kindOf(change)
	s.Changes = append(s.Changes, change)
}

// addDifferences compares a tool that both lists name.
func (s *Step) addDifferences(pair inventory.Pair[classify.Tool], hintsCompare bool) {
	old, tool := pair.Old, pair.New
	byHint := false
	switch {
	case old.Access != tool.Access:
		detail := s.accessChange(old, tool, hintsCompare)
		byHint = detail == Reclassified && s.To.Method == inventory.ByAnnotations
		s.add(Change{Detail: detail, Tool: tool, byHint: byHint})
	case old.Deletes == tool.Deletes:
	case deletionsCompare(old, tool):
		s.add(Change{Detail: DeletionChanged, Tool: tool, Before: old})
	default:
		s.add(Change{Detail: DeletionRecorded, Tool: tool, Before: old})
	}
	// Vendors grant permissions by the group, so a move can let a tool run that was switched off.
	if old.Access == tool.Access && old.Group != "" && tool.Group != "" && !strings.EqualFold(old.Group, tool.Group) {
		s.add(Change{Detail: Regrouped, Tool: tool, OldGroup: old.Group})
	}
	for i, now := range tool.Hints.All() {
		was, isReadOnly := old.Hints.All()[i], i == 0
		change := Change{Detail: HintChanged, Tool: tool, Hint: inventory.HintKeys[i], Value: now.Value, OldHint: was}
		flipped := hintsCompare && was.Known() && now.Known() && was.Value != now.Value
		firstDissent := isReadOnly && tool.Reads() && tool.Dissent.Hint && was.Origin != classify.Declared
		switch {
		case isReadOnly && byHint: // the change of access says it
		case flipped, firstDissent:
			s.add(change)
		case s.From.Method == inventory.ByAnnotations && was.Origin == classify.Declared && !now.Known():
			change.Detail = HintLost
			change.Value = inventory.HintDefaults.All()[i]
			s.add(change)
		}
	}
	differences := pair.Redefinitions(s.quotesVendor)
	for _, difference := range differences {
		s.add(Change{Detail: Redefined, Tool: tool, Difference: difference})
	}
	wasUnrecorded := old.Description == "" && tool.Description != "" && len(differences) == 0
	if !s.quotesVendor || wasUnrecorded {
		s.Uncompared++
	}
}

// deletionsCompare reports whether two different records contradict each other, and one is not just more exact.
func deletionsCompare(old, tool *classify.Tool) bool {
	bothDelete := old.Deletes != "" && tool.Deletes != ""
	isVague := old.Deletes == inventory.Unspecified || tool.Deletes == inventory.Unspecified
	return old.DeletesStated && tool.DeletesStated && (!bothDelete || !isVague)
}

// accessChange says who caused a change of access.
func (s Step) accessChange(old, tool *classify.Tool, hintsCompare bool) Detail {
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

// SameDay reports whether the two lists are of one day.
func (s Step) SameDay() bool { return s.From.Checked == s.To.Checked }

// MethodChanged reports whether we classified the two lists in different ways.
func (s Step) MethodChanged() bool { return s.From.Method != s.To.Method }

// IsSeen reports whether both lists are observations. If not, a difference need not be a change.
func (s Step) IsSeen() bool { return s.From.IsSeen() && s.To.IsSeen() }

// UnlistedDeletion returns how the later list's unlisted writes delete, unless the earlier list says the same.
func (s Step) UnlistedDeletion() inventory.Deletes {
	if s.To.Count.UnlistedWrite == 0 || s.To.Deletion == s.From.Deletion {
		return ""
	}
	return s.To.Deletion
}
