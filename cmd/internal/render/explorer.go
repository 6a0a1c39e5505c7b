package render

import (
	"html/template"
	"slices"

	"golang.org/x/text/collate"
	textlanguage "golang.org/x/text/language"

	"toolcount/cmd/internal/address"
	"toolcount/cmd/internal/civil"
	"toolcount/cmd/internal/classify"
	"toolcount/cmd/internal/figure"
	"toolcount/cmd/internal/inventory"
	"toolcount/cmd/internal/tally"
	"toolcount/cmd/internal/visible"
)

// maxPlainRows is how many tools the explorer shows without scripts. With more, it leads to the servers' pages.
const maxPlainRows = 1500

// ExplorerPage is the table of every tool.
type ExplorerPage struct {
	Page Page
	// Servers are in the order of their names.
	Servers []*tally.Server
	// Groups, Measures and Tags are the options of the filters.
	Groups   []GroupOption
	Measures []tally.Measure
	Tags     []string
	// Days are those of the servers' lists, each once.
	Days []civil.Date
	// NoShare is 0%, from which the script learns how a share is written.
	NoShare tally.Percent
	// PluralSamples has a number for each plural form, from which the script learns how an amount of tools is written.
	PluralSamples []int
	// YearComesFirst says at which end of a period a shared year stands.
	YearComesFirst bool
	// Counted and Uncounted are the numbers of tools in and outside the headline total.
	Counted, Uncounted int
	// Inferred is set if any counted server's list is inferred.
	Inferred bool
	// Plain is set if Rows has every named tool.
	Plain    bool
	Rows     template.HTML
	Verdicts []classify.Verdict
	Unlisted []UnlistedRow
	// Later is outside the count. It is in the order of the index's later lists.
	Later []LaterTable
}

// LaterTable has the rows of the tools that a server's later list adds or changes.
type LaterTable struct {
	Server *tally.Server
	Rows   template.HTML
}

// GroupOption is a group of servers in the explorer's filter. A hidden one is there for the links that lead to it.
type GroupOption struct {
	Filter, Name string
	Hidden       bool
	// Category is the word by which a search finds the group's tools, if it is a category.
	Category string
}

// UnlistedRow stands for tools that have no names. With a Hint, it is the
// number that have that hint; whether those read or write may not be known.
type UnlistedRow struct {
	Server *tally.Server
	Access inventory.Access
	Hint   string
	Tools  int
}

func (r *renderer) explorerPages(spec pageSpec) error {
	s := r.site
	servers := s.Report.All.Servers
	index := newExplorerIndex(servers, s.Figures.Groups())
	common := ExplorerPage{
		Servers: byName(servers), Days: listDays(servers), Inferred: len(s.Report.Inferred.Servers) > 0,
		Counted: s.Report.Counted.Count.Tools, Uncounted: s.Report.Uncounted.Count.Tools,
		Plain: s.Report.All.Count.Named() <= maxPlainRows, Verdicts: index.verdicts,
		PluralSamples: []int{100, 0, 1, 2, 3, 6, 11}, Tags: s.Report.Tags(),
	}
	for _, measure := range tally.Measures {
		if measure.Option != "" {
			common.Measures = append(common.Measures, measure)
		}
	}
	var rows []row
	later := make([][]row, len(servers))
	for i, server := range servers {
		common.Unlisted = append(common.Unlisted, unlistedRows(server)...)
		later[i] = explorerRows(server, server.Newest(), server.SinceCounted().Tools())
		if common.Plain {
			rows = append(rows, explorerRows(server, server.List, server.Select(tally.FindMeasure("tools").Has))...)
		}
	}
	if err := s.writeScript("js/explorer-index.js", "toolcountIndex", index); err != nil {
		return err
	}
	return r.inEachLanguage(func() (err error) {
		page := common // a copy, since the cache may hold a pointer to the last language's
		page.Page = r.newPage(spec.path, spec.kind, r.Locale.T("explorer.title"), r.Locale.T("explorer.standfirst"))
		page.Groups = r.groupOptions()
		page.YearComesFirst = r.Locale.YearComesFirst()
		if page.Rows, err = r.join(rows); err != nil {
			return err
		}
		for i, server := range servers {
			if len(later[i]) == 0 {
				continue
			}
			html, err := r.join(later[i])
			if err != nil {
				return err
			}
			page.Later = append(page.Later, LaterTable{server, html})
		}
		return r.write(spec.path, "tools.html", &page)
	})
}

// groupOptions offers the built-in groups, and each category once.
func (l *language) groupOptions() []GroupOption {
	var options []GroupOption
	for _, group := range l.site.Figures.Groups() {
		option := GroupOption{Filter: group.Filter}
		switch {
		case group.Filter == "":
			continue
		case group.Parent == nil:
			option.Name = l.Locale.T("filter." + group.Filter)
			option.Hidden = len(group.Servers) == 0
		case group.Category != "" && group.Parent.Filter == "":
			option.Category = l.Locale.Category(group.Category)
			option.Name = l.Locale.T("filter.category", "category", option.Category)
		default:
			option.Name = figure.GroupName(l.Locale, group)
			option.Hidden = true
		}
		options = append(options, option)
	}
	return options
}

func byName(servers []*tally.Server) []*tally.Server {
	return sortedByName(servers, func(server *tally.Server) string { return server.Name })
}

func sortedByName[T any](items []T, name func(T) string) []T {
	collator := collate.New(textlanguage.Und)
	return slices.SortedStableFunc(slices.Values(items), func(a, b T) int {
		return collator.CompareString(name(a), name(b))
	})
}

func listDays(servers []*tally.Server) []civil.Date {
	days := make([]civil.Date, len(servers))
	for i, server := range servers {
		days[i] = server.Checked
	}
	slices.SortFunc(days, civil.Date.Compare)
	return slices.Compact(days)
}

// withoutWord drops the word that decided a verdict, so that many tools share few distinct verdicts.
func withoutWord(verdict classify.Verdict) classify.Verdict {
	verdict.Word = ""
	return verdict
}

func unlistedRows(server *tally.Server) []UnlistedRow {
	u := server.Unlisted
	if u.Tools() == 0 {
		return nil
	}
	rows := []UnlistedRow{{server, inventory.Read, "", u.Read}, {server, inventory.Write, "", u.Write}}
	for _, measure := range tally.Measures {
		if measure.Option == "" || measure.Filter.Hint == "" || measure.NeedsNames() {
			continue
		}
		if amount := measure.Unlisted(server.List.List); amount.Known {
			rows = append(rows, UnlistedRow{server, measure.Access, measure.Filter.Hint, amount.N})
		}
	}
	return rows
}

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
	Tags    []string `json:"tags,omitempty"`
	// Unrecorded are the hints by which the tool cannot be filtered.
	Unrecorded []string `json:"unrecorded"`
}

func newExplorerIndex(servers []*tally.Server, groups []tally.Group) *explorerIndex {
	index := &explorerIndex{
		Servers: []indexedServer{}, Later: []indexedServer{}, Facets: []facets{}, filters: serverFilters(groups),
		known: map[classify.Verdict]int{},
	}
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
		Names: make([]string, n), Descriptions: make([]string, n), Verdicts: make([]int, n), Groups: map[int]string{},
		Anchors: map[int]string{},
	}
	for i, tool := range tools {
		verdict := withoutWord(tool.Verdict)
		number, seen := index.known[verdict]
		if !seen {
			number = len(index.verdicts)
			index.known[verdict] = number
			index.verdicts = append(index.verdicts, verdict)
			index.Facets = append(index.Facets, facetsOf(&tools[i]))
		}
		indexed.Names[i] = visible.String(tool.Name)
		indexed.Descriptions[i] = visible.String(tool.Description)
		indexed.Verdicts[i] = number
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
	f := facets{
		Class: string(tool.Access), Basis: []string{}, Deletes: []string{}, Hints: []string{}, Unrecorded: []string{},
		Tags: tool.Tags.Names(),
	}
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
