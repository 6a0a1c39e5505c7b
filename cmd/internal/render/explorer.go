package render

import (
	"html/template"

	"toolcount/cmd/internal/address"
	"toolcount/cmd/internal/classify"
	"toolcount/cmd/internal/inventory"
	"toolcount/cmd/internal/tally"
)

// maxPlainRows is how many tools the explorer shows without scripts. With more, it leads to the servers' pages.
const maxPlainRows = 1500

// ExplorerPage is the table of every tool.
type ExplorerPage struct {
	Page
	Report *tally.Report
	// Plain is set if Rows has every named tool.
	Plain    bool
	Rows     template.HTML
	Verdicts []classify.Verdict
	Unlisted []UnlistedRow
}

// UnlistedRow stands for tools that have no names. With a Hint, it is the
// number that have that hint; whether those read or write may not be known.
type UnlistedRow struct {
	Server *tally.Server
	Access inventory.Access
	Hint   string
	Tools  int
}

func (s *site) explorerPages(index *explorerIndex) error {
	all := s.Report.All
	rows, plain := rowMaker{site: s}, all.Count.Named() <= maxPlainRows
	var unlisted []UnlistedRow
	for _, server := range all.Servers {
		unlisted = append(unlisted, unlistedRows(server)...)
		if !plain {
			continue
		}
		for _, tool := range server.Tools {
			data := &ToolRow{
				Name: tool.Name, Description: tool.Description, Href: address.Tool(server.ID, tool.Name),
				Server: server, ServerHref: address.Server(server.ID),
			}
			if err := rows.add("explorer-tool", data, brief(tool.Verdict)); err != nil {
				return err
			}
		}
	}
	for _, l := range s.languages {
		page := &ExplorerPage{
			Page:   l.newPage(address.Explorer, "tools", l.Locale.T("explorer.title"), l.Locale.T("explorer.standfirst")),
			Report: s.Report, Plain: plain, Verdicts: index.verdicts, Unlisted: unlisted,
		}
		var err error
		if page.Rows, err = l.join(rows.rows); err != nil {
			return err
		}
		if err := l.write(address.Explorer, "tools.html", page); err != nil {
			return err
		}
	}
	return nil
}

// brief drops the deciding word, which leaves few distinct verdicts however many tools there are.
func brief(verdict classify.Verdict) classify.Verdict {
	verdict.Word = ""
	return verdict
}

func unlistedRows(server *tally.Server) []UnlistedRow {
	u := server.Unlisted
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
