// Package tally takes classified lists and gives the report's arithmetic:
// counts, shares, ranks, and what changed from one day to the next.
package tally

import (
	"cmp"
	"slices"

	"toolcount/cmd/internal/classify"
	"toolcount/cmd/internal/inventory"
	"toolcount/cmd/internal/support/civil"
)

// Report is every server, added up.
type Report struct {
	All       Group
	Counted   Group // the headline
	Uncounted Group
	Inferred  Group // the counted servers whose figures are inferred
	// Highest and Lowest hold more than one server where shares tie as printed.
	Highest, Lowest []*Server
}

// Group is some servers, the highest read share first, with their sum.
type Group struct {
	Servers []*Server
	Count   Counts
	// First and Last are the earliest and the latest day that the lists describe.
	First, Last civil.Date
}

// Server is a server's current state, with its history.
type Server struct {
	*State
	// States are the snapshots and the current state, oldest first.
	States []*State
	Steps  []Step
	// HasHistoryPage is set by NewReport if the server has a history, and all histories are too long for one page.
	HasHistoryPage bool
	// firstListed has, for each tool's name, the index of the first state with it.
	firstListed map[string]int
}

// NewServer counts one server and works out its history.
func NewServer(list *classify.List) *Server {
	server := &Server{State: &State{list, countList(list)}}
	for _, snapshot := range list.Snapshots {
		server.States = append(server.States, &State{snapshot, countList(snapshot)})
	}
	server.States = append(server.States, server.State)
	slices.SortStableFunc(server.States, func(a, b *State) int { return inventory.Order(a.Profile, b.Profile) })
	if len(server.States) > 1 {
		server.firstListed = firstListed(server.States)
	}
	for i := 1; i < len(server.States); i++ {
		server.Steps = append(server.Steps, server.Compare(server.States[i-1], server.States[i]))
	}
	return server
}

// Newest is the server's latest list: a snapshot that is later than the inventory, or else the inventory.
func (s *Server) Newest() *State { return s.States[len(s.States)-1] }

// NewReport adds servers up. Their order does not matter.
func NewReport(servers []*Server) *Report {
	ranked := slices.SortedFunc(slices.Values(servers), func(a, b *Server) int {
		return cmp.Or(cmp.Compare(b.Count.ReadShare(), a.Count.ReadShare()), cmp.Compare(a.ID, b.ID))
	})
	isLong := isLongHistory(ranked)
	for _, server := range ranked {
		server.HasHistoryPage = isLong && len(server.Steps) > 0
	}
	r := &Report{
		Counted:   NewGroup(filter(ranked, func(s *Server) bool { return s.Counted })),
		Uncounted: NewGroup(filter(ranked, func(s *Server) bool { return !s.Counted })),
		Inferred:  NewGroup(filter(ranked, func(s *Server) bool { return s.Counted && s.Inferred })),
	}
	r.All = NewGroup(slices.Concat(r.Counted.Servers, r.Uncounted.Servers))
	if counted := r.Counted.Servers; len(counted) > 0 {
		tiedWith := func(first *Server) []*Server {
			return filter(counted, func(s *Server) bool { return s.Count.ReadShare() == first.Count.ReadShare() })
		}
		r.Highest, r.Lowest = tiedWith(counted[0]), tiedWith(counted[len(counted)-1])
	}
	return r
}

func filter(servers []*Server, keep func(*Server) bool) []*Server {
	return slices.DeleteFunc(slices.Clone(servers), func(s *Server) bool { return !keep(s) })
}

// NewGroup adds up servers that are in order.
func NewGroup(servers []*Server) Group {
	g := Group{Servers: servers, Count: emptySum}
	for _, server := range servers {
		g.Count.add(server.Count)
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
	return int(high - low)
}

// Distance is how far from even the furthest server is, in points.
func (g Group) Distance() int {
	low, high := g.Range()
	return int(max(high-Even, Even-low))
}

// Extremes gives the servers that decide Spread or, with furthestOnly, Distance.
func (g Group) Extremes(furthestOnly bool) []*Server {
	low, high := g.Range()
	return filter(g.Servers, func(s *Server) bool {
		share := s.Count.ReadShare()
		return (share == low || share == high) && (!furthestOnly || int(max(share-Even, Even-share)) == g.Distance())
	})
}

// Changing gives the servers that have a history.
func (r *Report) Changing() []*Server {
	return filter(r.All.Servers, func(s *Server) bool { return len(s.Steps) > 0 })
}
