package render

import (
	"cmp"
	"slices"

	"toolcount/cmd/internal/inventory"
	"toolcount/cmd/internal/tally"
)

// ServerListPage is the table of every server.
type ServerListPage struct {
	Page Page
	// Rows are ranked by writes, and then by name.
	Rows []ServerRow
	// Categories are those that any server has, in the order of their names in the page's language.
	Categories []string
	// These say whether any row has the star, the dagger or "for comparison".
	Inferred, Quoted, Uncounted bool
}

// ServerRow is a server with the parts of its row that other servers may share.
type ServerRow struct {
	Server  *tally.Server
	List    *inventory.List
	Marks   ServerMarks
	Split   Split
	Deletes ServerDeletes
	Day     tally.Day
}

// ServerMarks are what follows a server's name.
type ServerMarks struct{ Inferred, Quoted, Incomplete, Counted bool }

// ServerDeletes is a server's number of delete tools, and that of its later list if it is higher.
type ServerDeletes struct{ Counted, Later Minimum }

// Minimum is a number of named tools. IsOpen is set if the list lacks tools that may add to it.
type Minimum struct {
	N      int
	IsOpen bool
}

func deletesOf(list *tally.List) Minimum {
	return Minimum{list.Count.Deletes(), list.Count.UnlistedWrite > 0 || list.Incomplete}
}

func newServerRow(server *tally.Server) ServerRow {
	row := ServerRow{
		Server: server, List: server.List.List, Split: splitOf(server), Day: server.Day(),
		Marks:   ServerMarks{server.Inferred, server.IsQuoted(), server.Incomplete, server.Counted},
		Deletes: ServerDeletes{Counted: deletesOf(server.List)},
	}
	if later := deletesOf(server.Newest()); later.N > row.Deletes.Counted.N {
		row.Deletes.Later = later
	}
	return row
}

// Sections cuts the rows into bodies of the table, so that a phone lays out only those in view.
func (p *ServerListPage) Sections() [][]ServerRow {
	const rows = 25 // as in server-list.css
	return slices.Collect(slices.Chunk(p.Rows, rows))
}

func (r *renderer) serverListPages(spec pageSpec) error {
	servers := byName(r.site.Report.All.Servers)
	slices.SortStableFunc(servers, func(a, b *tally.Server) int { return cmp.Compare(b.Count.Write, a.Count.Write) })
	var common ServerListPage
	for _, server := range servers {
		common.Rows = append(common.Rows, newServerRow(server))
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
