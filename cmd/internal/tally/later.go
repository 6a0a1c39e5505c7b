package tally

import (
	"slices"

	"toolcount/cmd/internal/classify"
	"toolcount/cmd/internal/inventory"
)

// Later returns the newest list if that is later than the counted one, and else nil.
func (s *Server) Later() *List {
	if s.Newest() == s.List {
		return nil
	}
	return s.Newest()
}

// Difference is how a later list differs from the counted one.
type Difference struct {
	// Added are the names that the counted list lacks, the worst first. They may be among its unlisted tools.
	Added []*classify.Tool
	// Changed are the tools that have another access now, delete in another way, or are reads that a hint now
	// disputes, the worst first.
	Changed []*classify.Tool
	// Gone are the counted tools that the newest list does not name.
	Gone []*classify.Tool
	// Deletes are those of Added and Changed that delete anew, in the order of the newest list.
	Deletes []*classify.Tool
	// UnlistedDeletion is that of the Step.
	UnlistedDeletion inventory.Deletes
	// Step leads straight from the counted list to the later one.
	Step Step
}

// SinceCounted returns the difference that the later list makes, which is empty if there is no such list.
func (s *Server) SinceCounted() *Difference {
	s.compareOnce.Do(func() {
		if later := s.Later(); later != nil {
			s.sinceCounted = newDifference(s.CompareAsSeen(s.List, later))
		}
	})
	return &s.sinceCounted
}

// Tools returns the added tools, and then the changed ones.
func (d *Difference) Tools() []*classify.Tool { return slices.Concat(d.Added, d.Changed) }

// Deletions returns the ways in which those tools delete, the gravest first.
func (d *Difference) Deletions() []*Deletion { return Deletions(d.Tools()) }

// DeletesDifferently reports whether the later list has something new to say of deleting.
func (d *Difference) DeletesDifferently() bool {
	return len(d.Deletions()) > 0 || d.UnlistedDeletion != ""
}

func newDifference(step Step) Difference {
	d := Difference{Step: step, UnlistedDeletion: step.UnlistedDeletion()}
	deleting := map[*classify.Tool]bool{}
	for _, change := range step.Changes {
		switch {
		case change.Matches("removed"):
			d.Gone = append(d.Gone, change.Tool)
			continue
		case change.Matches("new"):
			d.Added = append(d.Added, change.Tool)
		case change.SwapsAccess(), change.Before != nil && deletesAnew(change), disputesRead(change):
			if _, isChanged := deleting[change.Tool]; isChanged {
				continue
			}
			d.Changed = append(d.Changed, change.Tool)
		default:
			continue
		}
		deleting[change.Tool] = deletesAnew(change)
	}
	d.Deletes = step.To.Select(func(tool *classify.Tool) bool { return deleting[tool] })
	return d
}

// LaterDeletes returns the tools of the later list that delete anew.
func (s *Server) LaterDeletes() []*classify.Tool { return slices.Clone(s.SinceCounted().Deletes) }

// deletesAnew is false where the later list only says less about how a tool deletes.
func deletesAnew(c Change) bool {
	deletedBefore := c.Before != nil && c.Before.Deletes != ""
	return c.Tool.Deletes != "" && (!deletedBefore || c.Tool.Deletes != inventory.Unspecified)
}

func disputesRead(c Change) bool {
	return c.Detail == HintChanged && dropsReadOnly(c) && c.Tool.Reads()
}

// Rewordings returns, by the tool's name, the texts that the later list words differently.
func (d *Difference) Rewordings() map[string][]Change {
	rewordings := map[string][]Change{}
	for _, change := range d.Step.Changes {
		isText := change.Edit == "reworded" || change.Part == "description" || change.Part == "title"
		if change.Detail == Redefined && isText {
			rewordings[change.Tool.Name] = append(rewordings[change.Tool.Name], change)
		}
	}
	return rewordings
}

// DeletesGaps is what is not known of a server's deleting. Many servers have the same.
type DeletesGaps struct {
	// Deletion is how its unlisted writes delete, if that is recorded.
	Deletion      inventory.Deletes
	UnlistedWrite int
	// IsKnown is set if any write has a name. The others say whether a named tool deletes, now and in the later list.
	IsKnown, Deletes, DeletesLater bool
}

// DeletesGaps returns those of the counted list.
func (s *Server) DeletesGaps() DeletesGaps {
	return DeletesGaps{
		Deletion: s.Deletion, UnlistedWrite: s.Count.UnlistedWrite, IsKnown: s.Count.DeletesKnown(),
		Deletes: s.Count.Deletes() > 0, DeletesLater: len(s.SinceCounted().Deletions()) > 0,
	}
}
