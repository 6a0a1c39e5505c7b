package render

import (
	"html/template"

	"toolcount/cmd/internal/address"
	"toolcount/cmd/internal/classify"
	"toolcount/cmd/internal/inventory"
)

// maxPlainRows is how many tools the explorer shows without scripts. With more, it leads to the servers' pages.
const maxPlainRows = 1500

// ExplorerPage is the table of every tool.
type ExplorerPage struct {
	Page    Page
	Servers []*Profile
	// Inferred is set if a counted server is.
	Inferred bool
	// Plain is set if Rows has every named tool.
	Plain    bool
	Rows     template.HTML
	Verdicts []classify.Verdict
	Unlisted []UnlistedRow
}

// UnlistedRow stands for tools that have no names. With a Hint, it is the
// number that have that hint; whether those read or write may not be known.
type UnlistedRow struct {
	Server *Profile
	Access inventory.Access
	Hint   string
	Tools  int
}

// explorer is what the explorer's pages share.
type explorer struct {
	index    *explorerIndex
	plain    bool
	rows     []row
	unlisted []UnlistedRow
}

func (s *site) newExplorer() (*explorer, error) {
	all, rows := s.Report.All, rowMaker{site: s}
	e := &explorer{index: newExplorerIndex(s.Report), plain: all.Count.Named() <= maxPlainRows}
	for i, server := range all.Servers {
		e.unlisted = append(e.unlisted, unlistedRows(s.profiles[i], server.Unlisted)...)
		if !e.plain {
			continue
		}
		for _, tool := range server.Tools {
			data := &ToolRow{Name: tool.Name, Description: tool.Description, Href: address.Tool(server.ID, tool.Name), Server: s.profiles[i]}
			if err := rows.add("explorer-tool", data, brief(tool.Verdict)); err != nil {
				return nil, err
			}
		}
	}
	e.rows = rows.rows
	return e, nil
}

func (l *language) explorerPage(shared func() (*explorer, error)) error {
	e, err := shared()
	if err != nil {
		return err
	}
	page := &ExplorerPage{
		Page:    l.newPage(address.Explorer, "tools", l.Locale.T("explorer.title"), l.Locale.T("explorer.standfirst")),
		Servers: l.site.profiles, Inferred: len(l.site.Report.Inferred.Servers) > 0,
		Plain: e.plain, Verdicts: e.index.verdicts, Unlisted: e.unlisted,
	}
	if page.Rows, err = l.join(e.rows); err != nil {
		return err
	}
	return l.write(address.Explorer, "tools.html", page)
}

// brief drops the deciding word, which leaves few distinct verdicts however many tools there are.
func brief(verdict classify.Verdict) classify.Verdict {
	verdict.Word = ""
	return verdict
}

func unlistedRows(server *Profile, u inventory.Unlisted) []UnlistedRow {
	if u.Tools() == 0 {
		return nil
	}
	rows := []UnlistedRow{{server, inventory.Read, "", u.Read}, {server, inventory.Write, "", u.Write}}
	add := func(access inventory.Access, hint string, amount inventory.Amount) {
		if amount.Known {
			rows = append(rows, UnlistedRow{server, access, hint, amount.N})
		}
	}
	add(inventory.Read, "read_only", inventory.Amount{N: u.Read, Known: server.Method == inventory.ByAnnotations})
	add(inventory.Write, "destructive", u.Destructive)
	add(inventory.Write, "idempotent", u.Idempotent)
	add("", "open_world", u.OpenWorld)
	return rows
}
