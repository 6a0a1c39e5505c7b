package tally

import (
	"slices"

	"toolcount/cmd/internal/classify"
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
	LaterTools
	// Step leads straight from the counted list to the later one.
	Step Step
}

// SinceCounted returns the difference that the later list makes, which is empty if there is no such list.
func (s *Server) SinceCounted() *Difference {
	s.compareOnce.Do(func() {
		if later := s.Later(); later != nil {
			s.sinceCounted = Difference{s.LaterTools(), s.CompareAsSeen(s.List, later)}
		}
	})
	return &s.sinceCounted
}

// Tools returns the added tools, and then the changed ones.
func (d *Difference) Tools() []*classify.Tool { return slices.Concat(d.Added, d.Changed) }

// Deletions returns the ways in which those tools delete, the gravest first.
func (d *Difference) Deletions() []*Deletion { return Deletions(d.Tools()) }
