package tally

import (
	"cmp"
	"maps"
	"slices"

	"toolcount/cmd/internal/civil"
)

// GroupRule says which servers form a group.
type GroupRule struct {
	// Name begins the names of the group's figures, as in total.read.
	Name string
	// Filter is the value of the explorer's server filter that shows the group.
	Filter string
	// Inferred is set if all of the group's figures are inferred.
	Inferred bool
	has      func(*Server) bool
}

// groupRules is the one table of the groups that every report has.
// A new group needs an entry, and the labels figure.scope.<name> and filter.<filter>.
var groupRules = []GroupRule{
	{Name: Total, Filter: "counted", has: func(s *Server) bool { return s.Counted }},
	{Name: All, has: func(*Server) bool { return true }},
	{Name: uncounted, Filter: uncounted, has: func(s *Server) bool { return !s.Counted }},
	{Name: inferred, Filter: inferred, Inferred: true, has: func(s *Server) bool { return s.Counted && s.Inferred }},
}

// The names of the built-in groups. Total is the headline's.
const (
	Total     = "total"
	All       = "all"
	uncounted = "uncounted"
	inferred  = "inferred"
)

// Group is some servers with their sum.
// Unless it is RankedBy a figure, the counted ones come first, and then by falling read share.
type Group struct {
	GroupRule
	Servers []*Server
	Count   Counts
	// First and Last are the earliest and the latest day that the lists describe.
	First, Last civil.Date

	// Parent is the group of which this one is a Category or a Selection.
	Parent    *Group
	Category  string
	Selection Selection
}

// NewGroup adds up servers that are in order.
func NewGroup(rule GroupRule, servers []*Server) Group {
	g := Group{GroupRule: rule, Servers: servers, Count: sumCounts(servers)}
	for _, server := range servers {
		g.First, g.Last = civil.Earlier(g.First, server.Checked), civil.Later(g.Last, server.Checked)
	}
	return g
}

// Range is the lowest and the highest read share. Like Spread and Distance, it needs a server.
func (g Group) Range() (low, high Percent) {
	low = 100
	for _, server := range g.Servers {
		low, high = min(low, server.Count.ReadShare()), max(high, server.Count.ReadShare())
	}
	return low, high
}

// Spread is the width of Range, in points.
func (g Group) Spread() int {
	low, high := g.Range()
	return high.Whole() - low.Whole()
}

// Distance is how far from even the furthest server is, in points.
func (g Group) Distance() int {
	low, high := g.Range()
	return max(low.fromEven(), high.fromEven())
}

func (p Percent) fromEven() int { return max(p.Whole()-Even.Whole(), Even.Whole()-p.Whole()) }

// Extremes returns the servers that decide Spread or, with furthestOnly, Distance.
func (g Group) Extremes(furthestOnly bool) []*Server {
	low, high := g.Range()
	distance := g.Distance()
	return filter(g.Servers, func(s *Server) bool {
		share := s.Count.ReadShare()
		return (share == low || share == high) && (!furthestOnly || share.fromEven() == distance)
	})
}

// CategoryInfix stands between the name of a group and that of a category, as in total.category.database.
const CategoryInfix = ".category."

// Selection says how the editors ranked the servers that they chose.
type Selection struct {
	// By is the figure that ranks the servers, if any. The highest is first, unless the order is Ascending.
	By        string
	Ascending bool
}

// subgroup adds up some of a group's servers. Since no server's id has a dot, its name serves as its filter.
func (g Group) subgroup(name string, servers []*Server) Group {
	sub := NewGroup(GroupRule{Name: name, Filter: name, Inferred: g.Inferred}, servers)
	sub.Parent = &g
	return sub
}

// Select returns the group that a selection has chosen. The servers are in its order.
func (g Group) Select(name string, how Selection, servers []*Server) Group {
	sub := g.subgroup(name, servers)
	sub.Selection = how
	return sub
}

// RankedBy is the figure by which the nearest selection has ranked the servers. It is empty if none has.
func (g Group) RankedBy() string {
	if g.Selection.By == "" && g.Parent != nil {
		return g.Parent.RankedBy()
	}
	return g.Selection.By
}

// InCategories returns a group for each of the categories, which may have no server.
func (g Group) InCategories(categories []string) []Group {
	members := map[string][]*Server{}
	for _, server := range g.Servers {
		for _, category := range server.Categories {
			members[category] = append(members[category], server)
		}
	}
	groups := make([]Group, len(categories))
	for i, category := range categories {
		groups[i] = g.subgroup(g.Name+CategoryInfix+category, members[category])
		groups[i].Category = category
	}
	return groups
}

// CategoryNames are the categories of the group's servers, in alphabetical order.
func (g Group) CategoryNames() []string {
	names := map[string]bool{}
	for _, server := range g.Servers {
		for _, name := range server.Categories {
			names[name] = true
		}
	}
	return slices.Sorted(maps.Keys(names))
}

// CategoryTexts returns how the editors typed each category, by its name.
// Where servers differ, the first by id that has more than the bare name decides.
func (g Group) CategoryTexts() map[string]string {
	texts := map[string]string{}
	byID := func(a, b *Server) int { return cmp.Compare(a.ID, b.ID) }
	for _, server := range slices.SortedFunc(slices.Values(g.Servers), byID) {
		for i, name := range server.Categories {
			if texts[name] == "" || texts[name] == name {
				texts[name] = server.CategoryTexts[i]
			}
		}
	}
	return texts
}

// Categories returns a group for each of CategoryNames. A server may be in several, or in none.
func (g Group) Categories() []Group { return g.InCategories(g.CategoryNames()) }
