package render

import (
	"html/template"
	"slices"

	"golang.org/x/text/collate"
	textlanguage "golang.org/x/text/language"

	"toolcount/cmd/internal/address"
	"toolcount/cmd/internal/civil"
	"toolcount/cmd/internal/classify"
	"toolcount/cmd/internal/inventory"
	"toolcount/cmd/internal/tally"
)

// maxPlainRows is how many tools the explorer shows without scripts. With more, it leads to the servers' pages.
const maxPlainRows = 1500

// ExplorerPage is the table of every tool.
type ExplorerPage struct {
	Page Page
	// Servers are in the order of their names.
	Servers []*tally.Server
	// Groups and Measures give the options of the filters.
	Groups   []GroupOption
	Measures []tally.Measure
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
		PluralSamples: []int{100, 0, 1, 2, 3, 6, 11},
		Measures:      slices.DeleteFunc(slices.Clone(tally.Measures[:]), func(m tally.Measure) bool { return m.Option == "" }),
	}
	rows := rowBuilder{renderer: r}
	later := make([][]row, len(servers))
	for i, server := range servers {
		common.Unlisted = append(common.Unlisted, unlistedRows(server)...)
		var err error
		if later[i], err = r.laterRows("explorer-tool", server, server.SinceCounted().Tools()); err != nil {
			return err
		}
		if !common.Plain {
			continue
		}
		for _, tool := range server.Tools {
			data := &ToolRow{
				Name: tool.Name, Description: tool.Description,
				Href: address.Tool(server.ID, tool.Name), Cell: ServerCell{server, server.Inferred},
			}
			if err := rows.add("explorer-tool", data, withoutWord(tool.Verdict)); err != nil {
				return err
			}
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
		if page.Rows, err = r.join(rows.rows); err != nil {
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
		switch {
		case group.Filter == "":
		case group.Parent == nil:
			options = append(options, GroupOption{Filter: group.Filter, Name: l.Locale.T("filter." + group.Filter), Hidden: len(group.Servers) == 0})
		case group.Category != "" && group.Parent.Filter == "":
			category := l.Locale.Category(group.Category)
			options = append(options, GroupOption{Filter: group.Filter, Name: l.Locale.T("filter.category", "category", category), Category: category})
		default:
			options = append(options, GroupOption{Filter: group.Filter, Name: l.Locale.Group(group), Hidden: true})
		}
	}
	return options
}

func byName(servers []*tally.Server) []*tally.Server {
	return sortedByName(servers, func(server *tally.Server) string { return server.Name })
}

func sortedByName[T any](items []T, name func(T) string) []T {
	collator := collate.New(textlanguage.Und)
	return slices.SortedStableFunc(slices.Values(items), func(a, b T) int { return collator.CompareString(name(a), name(b)) })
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
