package render

import (
	"toolcount/cmd/internal/address"
	"toolcount/cmd/internal/classify"
	"toolcount/cmd/internal/inventory"
	"toolcount/cmd/internal/tally"
	"toolcount/cmd/internal/visible"
)

// explorerIndex is what static/js/explorer/ searches. It has no
// labels, so all languages share it; each page has its own cells for the verdicts.
type explorerIndex struct {
	Servers []indexedServer `json:"servers"`
	// Later has what later lists add or change, in the order of the page's rows.
	Later  []indexedServer `json:"later"`
	Facets []facets        `json:"verdicts"`
	// WriteHints are the values of the hint filter that only a write can match.
	WriteHints []string `json:"writeHints"`

	filters  map[string][]string
	verdicts []classify.Verdict // in the order of Facets
	known    map[classify.Verdict]int
}

type indexedServer struct {
	ID       string `json:"id"`
	Name     string `json:"name"`
	Inferred bool   `json:"inferred"`
	Checked  string `json:"checked"`
	// Sets are the values of the server filter that include this server.
	Sets         []string `json:"sets"`
	Names        []string `json:"names"`
	Descriptions []string `json:"descriptions"`
	Verdicts     []int    `json:"verdicts"`
	// Groups has, by the tool's index, the vendor's group of each tool that is in one.
	Groups map[int]string `json:"groups"`
	// Anchors has, by the tool's index, the anchors that are not just "tool-" and the name.
	Anchors map[int]string `json:"anchors"`
}

// facets are the values of each filter that a verdict matches.
type facets struct {
	Class   string   `json:"class"`
	Basis   []string `json:"basis"`
	Deletes []string `json:"deletes"`
	Hints   []string `json:"hints"`
	// Unrecorded are the hints by which the tool cannot be filtered.
	Unrecorded []string `json:"unrecorded"`
}

func newExplorerIndex(servers []*tally.Server, groups []tally.Group) *explorerIndex {
	index := &explorerIndex{Servers: []indexedServer{}, Later: []indexedServer{}, Facets: []facets{}, filters: serverFilters(groups), known: map[classify.Verdict]int{}}
	for _, measure := range tally.Measures {
		if measure.Filter.Hint != "" && measure.Access == inventory.Write {
			index.WriteHints = append(index.WriteHints, measure.Filter.Hint)
		}
	}
	for _, server := range servers {
		index.Servers = append(index.Servers, index.list(server, server.Tools))
		var later []classify.Tool
		for _, tool := range server.SinceCounted().Tools() {
			later = append(later, *tool)
		}
		if len(later) > 0 {
			index.Later = append(index.Later, index.list(server, later))
		}
	}
	return index
}

// list indexes some of a server's tools, and adds their verdicts to the index.
func (index *explorerIndex) list(server *tally.Server, tools []classify.Tool) indexedServer {
	n := len(tools)
	indexed := indexedServer{
		ID: server.ID, Name: visible.String(server.Name), Inferred: server.Inferred, Checked: server.Checked.String(),
		Sets:  append([]string{server.ID}, index.filters[server.ID]...),
		Names: make([]string, n), Descriptions: make([]string, n), Verdicts: make([]int, n), Groups: map[int]string{}, Anchors: map[int]string{},
	}
	for i, tool := range tools {
		verdict := withoutWord(tool.Verdict)
		number, seen := index.known[verdict]
		if !seen {
			number = len(index.verdicts)
			index.known[verdict] = number
			index.verdicts, index.Facets = append(index.verdicts, verdict), append(index.Facets, facetsOf(&tools[i]))
		}
		indexed.Names[i], indexed.Descriptions[i], indexed.Verdicts[i] = visible.String(tool.Name), visible.String(tool.Description), number
		if tool.Group != "" {
			indexed.Groups[i] = visible.String(tool.Group)
		}
		if anchor := address.Anchor(tool.Name); anchor[len("tool-"):] != tool.Name {
			indexed.Anchors[i] = anchor
		}
	}
	return indexed
}

// serverFilters returns, for each server's id, the values of the explorer's server filter that include it.
func serverFilters(groups []tally.Group) map[string][]string {
	filters := map[string][]string{}
	for _, group := range groups {
		for _, server := range group.Servers {
			if group.Filter != "" {
				filters[server.ID] = append(filters[server.ID], group.Filter)
			}
		}
	}
	return filters
}

func facetsOf(tool *classify.Tool) facets {
	f := facets{Class: string(tool.Access), Basis: []string{}, Deletes: []string{}, Hints: []string{}, Unrecorded: []string{}}
	add := func(values *[]string, value string) {
		if value != "" {
			*values = append(*values, value)
		}
	}
	for _, measure := range tally.Measures {
		switch {
		case measure.Option == "":
		case !measure.KnownFor(tool):
			add(&f.Unrecorded, measure.Filter.Hint)
		case measure.Has(tool):
			add(&f.Basis, measure.Filter.Basis)
			add(&f.Deletes, measure.Filter.Deletes)
			add(&f.Hints, measure.Filter.Hint)
		}
	}
	return f
}
