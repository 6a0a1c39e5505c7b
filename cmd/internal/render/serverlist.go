package render

import (
	"cmp"
	"slices"

	"toolcount/cmd/internal/tally"
)

// ServerListPage is the table of every server.
type ServerListPage struct {
	Page Page
	// Servers are ranked by writes, and then by name.
	Servers []*tally.Server
	// Categories are those that any server has, in the order of their names in the page's language.
	Categories []string
	// These say whether any row has the star, the dagger or "for comparison".
	Inferred, Quoted, Uncounted bool
}

// Sections cuts the rows into bodies of the table, so that a phone lays out only those in view.
func (p *ServerListPage) Sections() [][]*tally.Server {
	const rows = 25 // as in server-list.css
	return slices.Collect(slices.Chunk(p.Servers, rows))
}

func (r *renderer) serverListPages(spec pageSpec) error {
	common := ServerListPage{Servers: byName(r.site.Report.All.Servers)}
	slices.SortStableFunc(common.Servers, func(a, b *tally.Server) int {
		return cmp.Compare(b.Count.Write, a.Count.Write)
	})
	for _, server := range common.Servers {
		common.Categories = append(common.Categories, server.Categories...)
		common.Inferred = common.Inferred || server.Inferred
		common.Quoted = common.Quoted || server.IsQuoted()
		common.Uncounted = common.Uncounted || !server.Counted
	}
	slices.Sort(common.Categories)
	common.Categories = slices.Compact(common.Categories)
	return r.inEachLanguage(func() error {
		page := common // a copy, since the cache may hold a pointer to the last language's
		page.Page = r.newPage(spec.path, spec.kind, r.Locale.T("servers.title"), r.Locale.T("servers.standfirst"))
		page.Categories = sortedByName(common.Categories, r.Locale.Category)
		return r.write(spec.path, "server-list.html", &page)
	})
}
