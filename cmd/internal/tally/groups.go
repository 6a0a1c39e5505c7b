package tally

import "toolcount/cmd/internal/civil"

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

// Group is some servers with their sum. Unless it is RankedBy a figure, the counted ones come first, and then by falling read share.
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
	return filter(g.Servers, func(s *Server) bool {
		share := s.Count.ReadShare()
		return (share == low || share == high) && (!furthestOnly || share.fromEven() == g.Distance())
	})
}
