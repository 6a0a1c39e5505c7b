package tally

import (
	"cmp"
	"maps"
	"slices"
)

// CategoryInfix stands between the name of a group and that of a category, as in total.category.database.
const CategoryInfix = ".category."

// Selection says how the editors chose some of a group's servers. What is empty was not asked for.
type Selection struct {
	// Where is a condition on a server's figures, and By the figure that ranks the servers.
	Where, By string
	// Top is how many to keep. Servers that tie with the last are kept too.
	Top int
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

// InCategory returns the group's servers of one category. There may be none.
func (g Group) InCategory(category string) Group {
	servers := filter(g.Servers, func(s *Server) bool { return slices.Contains(s.Categories, category) })
	sub := g.subgroup(g.Name+CategoryInfix+category, servers)
	sub.Category = category
	return sub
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
	for _, server := range slices.SortedFunc(slices.Values(g.Servers), func(a, b *Server) int { return cmp.Compare(a.ID, b.ID) }) {
		for i, name := range server.Categories {
			if texts[name] == "" || texts[name] == name {
				texts[name] = server.CategoryTexts[i]
			}
		}
	}
	return texts
}

// Categories returns a group for each of CategoryNames. A server may be in several, or in none.
func (g Group) Categories() []Group {
	var groups []Group
	for _, name := range g.CategoryNames() {
		groups = append(groups, g.InCategory(name))
	}
	return groups
}
