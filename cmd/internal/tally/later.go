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

// Difference is how a later list differs from the counted one. Its Added and Changed have the worst first.
type Difference struct {
	News
	// Step leads straight from the counted list to the later one.
	Step Step
}

// SinceCounted returns the difference that the later list makes, which is empty if there is no such list.
func (s *Server) SinceCounted() *Difference {
	s.compareOnce.Do(s.compareLater)
	return &s.sinceCounted
}

func (s *Server) compareLater() {
	if s.Later() == nil {
		return
	}
	news, step := s.News(), s.CompareAsSeen(s.List, s.Later())
	place := map[string]int{}
	for i, changed := range step.ByTool() {
		place[changed.Tool.Name] = i
	}
	worstFirst := func(a, b *classify.Tool) int { return place[a.Name] - place[b.Name] }
	slices.SortFunc(news.Added, worstFirst)
	slices.SortFunc(news.Changed, worstFirst)
	s.sinceCounted = Difference{news, step}
}

// Tools returns the added tools, and then the changed ones.
func (d *Difference) Tools() []*classify.Tool { return slices.Concat(d.Added, d.Changed) }

// Deletions returns the ways in which those tools delete, the gravest first.
func (d *Difference) Deletions() []*Deletion { return Deletions(d.Tools()) }
