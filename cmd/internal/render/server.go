package render

import (
	"html/template"

	"toolcount/cmd/internal/address"
	"toolcount/cmd/internal/classify"
	"toolcount/cmd/internal/content"
	"toolcount/cmd/internal/inventory"
	"toolcount/cmd/internal/tally"
)

// ServerPage is one server in one language.
type ServerPage struct {
	Page   Page
	Server *tally.Server
	// List is the counted one, as it is recorded.
	List      *inventory.List
	Split     Split
	Notes     []PageSection
	Deletions []*tally.Deletion
	Disputed  []*classify.Tool
	Groups    []tally.GroupSize
	Allow     *AllowList
	// Reads and Writes are the counted tools. Added and Changed are those of a later list.
	Reads, Writes, Added, Changed ToolTable
}

// Split is a server's reads against its writes. Many servers have the same.
type Split struct {
	Tools, Read, Write    int
	ReadShare, WriteShare tally.Percent
	Inferred, Quoted      bool
}

func splitOf(server *tally.Server) Split {
	c := server.Count
	return Split{c.Tools, c.Read, c.Write, c.ReadShare(), c.WriteShare(), server.Inferred, server.IsQuoted()}
}

// Width is that of the reads' part of the bar, in percent. No part that has a tool is too thin to see.
func (s Split) Width() int { return min(max(s.ReadShare.Whole(), min(s.Read, 1)), 100-min(s.Write, 1)) }

// ToolTable is some of a server's tools.
type ToolTable struct {
	Heading  AccessHeading
	Unlisted int
	// Columns has only the hints that one of the tools declares.
	Columns HintColumns
	Rows    template.HTML

	rows []row
}

// HasHints reports whether the table has a column for any hint.
func (t ToolTable) HasHints() bool { return t.Columns != HintColumns{} }

// AccessHeading is the heading of a server's reads or its writes.
type AccessHeading struct {
	Access   inventory.Access
	Tools    int
	Inferred bool
}

func (r *renderer) serverPages(server *tally.Server) error {
	count, since := server.Count, server.SinceCounted()
	page := &ServerPage{
		Server: server, List: server.List.List, Split: splitOf(server),
		Deletions: server.Deletions(),
		Disputed:  server.Select((*classify.Tool).Disputed),
		Groups:    server.GroupSizes(),
		Reads: ToolTable{
			Heading: AccessHeading{inventory.Read, count.Read, server.Inferred}, Unlisted: count.UnlistedRead,
		},
		Writes: ToolTable{
			Heading: AccessHeading{inventory.Write, count.Write, server.Inferred}, Unlisted: count.UnlistedWrite,
		},
	}
	var err error
	if page.Allow, err = r.allowList(server); err != nil {
		return err
	}
	page.Reads.fill(server, server.Select(tally.FindMeasure("read").Has))
	page.Writes.fill(server, server.Select(tally.FindMeasure("write").Has))
	page.Added.fill(server, since.Added)
	page.Changed.fill(server, since.Changed)

	return r.inEachLanguage(func() (err error) {
		name, title := address.Server(server.ID), r.Locale.T("server.title", "name", server.Name)
		page.Page = r.newPage(name, "server", title, r.charts.Summary(server))
		page.Notes = r.note(content.Note(server.ID))
		for _, table := range []*ToolTable{&page.Reads, &page.Writes, &page.Added, &page.Changed} {
			if table.Rows, err = r.join(table.rows); err != nil {
				return err
			}
		}
		return r.write(name, "server.html", page)
	})
}

// fill chooses the table's columns, and makes the parts of its rows that all languages share.
func (t *ToolTable) fill(server *tally.Server, tools []*classify.Tool) {
	for _, tool := range tools {
		for i, flag := range tool.Declared.All() {
			t.Columns[i] = t.Columns[i] || flag != inventory.Absent
		}
	}
	t.rows = serverRows(server, tools, t.Columns)
}
