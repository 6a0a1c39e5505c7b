package render

import (
	"cmp"
	"html/template"

	"toolcount/cmd/internal/address"
	"toolcount/cmd/internal/chart"
	"toolcount/cmd/internal/classify"
	"toolcount/cmd/internal/content"
	"toolcount/cmd/internal/inventory"
	"toolcount/cmd/internal/render/download"
	"toolcount/cmd/internal/tally"
)

// ServerPage is one server in one language.
type ServerPage struct {
	Page     Page
	Server   *tally.Server
	Notes    []PageSection
	Chart    *Figure
	Disputed []*classify.Tool
	Allow    *AllowList
	Classes  []AccessTable
	// AddedRows and ChangedRows are the rows of the server's later list.
	AddedRows, ChangedRows template.HTML
}

// AccessTable is a server's reads or its writes.
type AccessTable struct {
	Class    AccessHeading
	Unlisted int
	Rows     template.HTML
}

// AccessHeading is the heading of an AccessTable.
type AccessHeading struct {
	Access   inventory.Access
	Tools    int
	Inferred bool
}

func (r *renderer) serverPages(server *tally.Server) error {
	rows := map[inventory.Access]*rowBuilder{inventory.Read: {renderer: r}, inventory.Write: {renderer: r}}
	for _, tool := range server.Tools {
		data := &ToolRow{
			Name: tool.Name, Description: tool.Description, Reason: tool.Reason, Anchor: address.Anchor(tool.Name),
		}
		if err := rows[tool.Access].add("server-tool", data, tool.Verdict); err != nil {
			return err
		}
	}
	added, err := r.laterRows("server-tool", server, server.SinceCounted().Added)
	if err != nil {
		return err
	}
	changed, err := r.laterRows("server-tool", server, server.SinceCounted().Changed)
	if err != nil {
		return err
	}
	allowList, err := r.allowList(server)
	if err != nil {
		return err
	}
	disputed := server.Select((*classify.Tool).Disputed)

	return r.inEachLanguage(func() (err error) {
		model := r.charts.Server(server)
		page := r.newServerPage(server, model)
		page.Disputed, page.Allow = disputed, allowList
		for i, table := range page.Classes {
			if page.Classes[i].Rows, err = r.join(rows[table.Class.Access].rows); err != nil {
				return err
			}
		}
		if page.AddedRows, err = r.join(added); err != nil {
			return err
		}
		if page.ChangedRows, err = r.join(changed); err != nil {
			return err
		}
		return cmp.Or(r.writePicture(model.ID, model), r.write(address.Server(server.ID), "server.html", page))
	})
}

func (l *language) newServerPage(server *tally.Server, model *chart.Chart) *ServerPage {
	title := l.Locale.T("server.title", "name", server.Name)
	page := l.newPage(address.Server(server.ID), "server", title, model.Title)
	count := server.Count
	return &ServerPage{
		Page: page, Server: server, Notes: l.note(content.Note(server.ID)),
		Chart: &Figure{
			Chart:    model.Directed(),
			DataHref: page.Frame.Root + download.CSVPath,
			Image:    page.Frame.Up + address.Chart(model.ID, "svg"),
		},
		Classes: []AccessTable{
			{Class: AccessHeading{inventory.Read, count.Read, server.Inferred}, Unlisted: count.UnlistedRead},
			{Class: AccessHeading{inventory.Write, count.Write, server.Inferred}, Unlisted: count.UnlistedWrite},
		},
	}
}
