package render

import (
	"cmp"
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

func (p *press) explorerPages() error {
	s, index := p.site, newExplorerIndex(p.site.Report)
	page := &ExplorerPage{
		Servers: s.profiles, Inferred: len(s.Report.Inferred.Servers) > 0,
		Plain: s.Report.All.Count.Named() <= maxPlainRows, Verdicts: index.verdicts,
	}
	rows := rowMaker{press: p}
	for i, server := range s.Report.All.Servers {
		page.Unlisted = append(page.Unlisted, unlistedRows(s.profiles[i], server.Unlisted)...)
		if !page.Plain {
			continue
		}
		for _, tool := range server.Tools {
			data := &ToolRow{Name: tool.Name, Description: tool.Description, Href: address.Tool(server.ID, tool.Name), Server: s.profiles[i]}
			if err := rows.add("explorer-tool", data, brief(tool.Verdict)); err != nil {
				return err
			}
		}
	}
	return cmp.Or(s.writeIndex(index), p.inEachLanguage(func() (err error) {
		page.Page = p.newPage(address.Explorer, "tools", p.Locale.T("explorer.title"), p.Locale.T("explorer.standfirst"))
		if page.Rows, err = p.join(rows.rows); err != nil {
			return err
		}
		return p.write(address.Explorer, "tools.html", page)
	}))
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
