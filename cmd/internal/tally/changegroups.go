package tally

import "slices"

// ChangeGroup is the changes of which one thing can be said.
type ChangeGroup struct {
	// Heading is "seen", "later" or "earlier", as in the label changes.seen.
	Heading string
	Changes []Change
}

// Groups sets what was first seen on the later day apart from what cannot be dated so, and from what is gone.
func (s Step) Groups() []ChangeGroup {
	byHeading := map[string][]Change{}
	for _, change := range s.Changes {
		heading := s.heading(change.Kind)
		byHeading[heading] = append(byHeading[heading], change)
	}
	var groups []ChangeGroup
	for _, heading := range []string{"seen", "later", "earlier"} {
		if changes := byHeading[heading]; changes != nil {
			groups = append(groups, ChangeGroup{heading, changes})
		}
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
