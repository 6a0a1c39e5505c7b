package render

import (
	"cmp"
	"slices"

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

// ServerRow is a row of that table. Marks and Numbers are values, so that rows with equal ones share their markup.
type ServerRow struct {
	Server  *tally.Server
	Marks   ServerMarks
	Numbers ServerNumbers
}

// ServerMarks follow a server's name.
type ServerMarks struct{ Inferred, Quoted, Incomplete, Uncounted bool }

// ServerNumbers are a row's bar and counts.
type ServerNumbers struct {
	Tools, Write          int
	ReadShare, WriteShare tally.Percent
	// Deletes is only the least number if some writes are Unnamed.
	Deletes int
	Unnamed bool
	// LaterDeletes is the number in a later list, if that is higher.
	LaterDeletes int
}

// WriteOrder is the number by which the script sorts shares of writes.
func (n ServerNumbers) WriteOrder() float64 { return float64(n.WriteShare) }

func (r *renderer) serverListPages(spec pageSpec) error {
	var common ServerListPage
	for _, server := range byName(r.site.Report.All.Servers) {
		row := newServerRow(server)
		common.Rows = append(common.Rows, row)
		common.Categories = append(common.Categories, server.Categories...)
		common.Inferred = common.Inferred || row.Marks.Inferred
		common.Quoted = common.Quoted || row.Marks.Quoted
		common.Uncounted = common.Uncounted || row.Marks.Uncounted
	}
	slices.SortStableFunc(common.Rows, func(a, b ServerRow) int { return cmp.Compare(b.Numbers.Write, a.Numbers.Write) })
	slices.Sort(common.Categories)
	common.Categories = slices.Compact(common.Categories)
	return r.inEachLanguage(func() error {
		page := common // a copy, since the cache may hold a pointer to the last language's
		page.Page = r.newPage(spec.path, spec.kind, r.Locale.T("servers.title"), r.Locale.T("servers.standfirst"))
		page.Categories = sortedByName(common.Categories, r.Locale.Category)
		return r.write(spec.path, "server-list.html", &page)
	})
}

func newServerRow(server *tally.Server) ServerRow {
	c := server.Count
	numbers := ServerNumbers{Tools: c.Tools, Write: c.Write, Deletes: c.Deletes(), Unnamed: c.UnlistedWrite > 0}
	if c.Tools > 0 {
		numbers.ReadShare, numbers.WriteShare = c.ReadShare(), c.WriteShare()
	}
	if later := server.Later(); later != nil && later.Count.Deletes() > c.Deletes() {
		numbers.LaterDeletes = later.Count.Deletes()
	}
	marks := ServerMarks{Inferred: server.Inferred, Quoted: server.IsQuoted(), Incomplete: server.Incomplete, Uncounted: !server.Counted}
	return ServerRow{server, marks, numbers}
}
