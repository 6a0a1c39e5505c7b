// Package tally takes classified lists and returns the report's arithmetic:
// counts, shares, ranks, and what changed from one day to the next.
package tally

import (
	"cmp"
	"slices"
	"sync"

	"toolcount/cmd/internal/classify"
	"toolcount/cmd/internal/classify/verbs"
	"toolcount/cmd/internal/diag"
	"toolcount/cmd/internal/inventory"
)

// Report is every server, added up.
type Report struct {
	// Groups has every group, the four below among them.
	Groups    []Group
	All       Group
	Counted   Group // the headline
	Uncounted Group
	Inferred  Group // the counted servers whose figures are inferred
	// Highest and Lowest hold more than one server where shares tie as printed.
	Highest, Lowest []*Server
	// TagTexts has how the editors typed each tag, by its name.
	TagTexts map[string]string
}

// Server adds counts and a history to an inventory.Server. The embedded list is the one that the report counts.
type Server struct {
	*List
	// Lists are that one and the snapshots, oldest first.
	Lists []*List
	// Seen are those of the Lists that are observations, and Steps the published history between them.
	Seen  []*List
	Steps []Step
	// firstListed has, for each tool's name, the index of the first list that was seen with it.
	firstListed map[string]int

	compareOnce  sync.Once
	sinceCounted Difference
}

// NewServer classifies and counts a server's lists, and works out its history.
func NewServer(recorded *inventory.Server, rule *verbs.Rule, diags *diag.List) *Server {
	server, tools := &Server{}, classify.Server(recorded, rule, diags)
	for _, list := range recorded.History() {
		counted := newList(list, tools[list])
		server.Lists = append(server.Lists, counted)
		if list == recorded.List {
			server.List = counted
		}
	}
	if len(server.Lists) > 1 {
		server.firstListed = firstListed(server.Lists)
	}
	server.Seen = slices.DeleteFunc(slices.Clone(server.Lists), func(state *List) bool { return !state.IsSeen() })
	for i := 1; i < len(server.Seen); i++ {
		server.Steps = append(server.Steps, server.CompareAsSeen(server.Seen[i-1], server.Seen[i]))
	}
	return server
}

// Newest is the server's latest list: a snapshot that is later than the inventory, or else the inventory.
func (s *Server) Newest() *List { return s.Lists[len(s.Lists)-1] }

// NewReport adds servers up. Their order does not matter.
func NewReport(servers []*Server) *Report {
	ranked := slices.SortedFunc(slices.Values(servers), func(a, b *Server) int {
		return cmp.Or(countIf(b.Counted)-countIf(a.Counted), cmp.Compare(b.Count.ReadShare(), a.Count.ReadShare()),
			cmp.Compare(a.ID, b.ID))
	})
	r := &Report{TagTexts: tagTexts(servers)}
	for _, rule := range groupRules {
		r.Groups = append(r.Groups, NewGroup(rule, filter(ranked, rule.has)))
	}
	r.Counted, _ = r.Group(Total)
	r.All, _ = r.Group(All)
	r.Uncounted, _ = r.Group(uncounted)
	r.Inferred, _ = r.Group(inferred)
	if counted := r.Counted.Servers; len(counted) > 0 {
		tiedWith := func(first *Server) []*Server {
			return filter(counted, func(s *Server) bool { return s.Count.ReadShare() == first.Count.ReadShare() })
		}
		r.Highest, r.Lowest = tiedWith(counted[0]), tiedWith(counted[len(counted)-1])
	}
	return r
}

// Group finds a group by its name.
func (r *Report) Group(name string) (Group, bool) {
	i := slices.IndexFunc(r.Groups, func(g Group) bool { return g.Name == name })
	if i < 0 {
		return Group{}, false
	}
	return r.Groups[i], true
}

func filter(servers []*Server, keep func(*Server) bool) []*Server {
	return slices.DeleteFunc(slices.Clone(servers), func(s *Server) bool { return !keep(s) })
}

// Changing returns the servers that have a history.
func (r *Report) Changing() []*Server {
	return filter(r.All.Servers, func(s *Server) bool { return len(s.Steps) > 0 })
}
