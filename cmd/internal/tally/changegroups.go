package tally

import "slices"

// ChangeGroup is the changes of which one thing can be said.
type ChangeGroup struct {
	// Heading is "seen", "later" or "earlier", as in the label changes.seen.
	Heading string
	Changes []Change
}

// Groups sets what was first seen on the later day apart from what cannot be dated so, and from what is gone.
// The group with the worst change comes first.
func (s Step) Groups() []ChangeGroup {
	var groups []ChangeGroup
	for _, change := range s.Changes {
		heading := s.heading(change.Kind)
		i := slices.IndexFunc(groups, func(group ChangeGroup) bool { return group.Heading == heading })
		if i < 0 {
			i, groups = len(groups), append(groups, ChangeGroup{Heading: heading})
		}
		groups[i].Changes = append(groups[i].Changes, change)
	}
	return groups
}

func (s Step) heading(kind ChangeKind) string {
	switch {
	case kind == Removed || kind == Unnamed:
		return "earlier"
	case s.To.Inferred || s.skipsLists || slices.Contains([]ChangeKind{Returned, Recounted, Unrecorded, HintLost, DeletionRecorded}, kind):
		return "later"
	}
	return "seen"
}
