package tally

import "slices"

// ChangeGroup is the changes of which one thing can be said.
type ChangeGroup struct {
	// Heading is "seen", "later" or "earlier", as in the label changes.seen.
	Heading string
	Changes []Change
}

// Groups sets what was first seen on the later day apart from what cannot be dated so, and from what is gone.
// It keeps the order of ByTool, so a heading may come twice.
func (s Step) Groups() []ChangeGroup {
	var groups []ChangeGroup
	for _, tool := range s.ByTool() {
		heading := s.heading(tool.Changes[0])
		if slices.ContainsFunc(tool.Changes, func(c Change) bool { return s.heading(c) != heading }) {
			heading = "later"
		}
		if len(groups) == 0 || groups[len(groups)-1].Heading != heading {
			groups = append(groups, ChangeGroup{Heading: heading})
		}
		last := &groups[len(groups)-1]
		last.Changes = append(last.Changes, tool.Changes...)
	}
	return groups
}

func (s Step) heading(c Change) string {
	switch {
	case c.isGone():
		return "earlier"
	case !s.IsSeen() || s.skipsLists || c.Kind == Returned || c.isOurs():
		return "later"
	}
	return "seen"
}
