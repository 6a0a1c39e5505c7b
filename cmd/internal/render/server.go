package render

import (
	"cmp"
	"html/template"

	"toolcount/cmd/internal/address"
	"toolcount/cmd/internal/allow"
	"toolcount/cmd/internal/chart"
	"toolcount/cmd/internal/classify"
	"toolcount/cmd/internal/content"
	"toolcount/cmd/internal/inventory"
	"toolcount/cmd/internal/render/download"
	"toolcount/cmd/internal/tally"
)

// ServerPage is one server in one language.
type ServerPage struct {
	Page       Page
	Server     *Profile
	Notes      []PageSection
	Chart      *Figure
	Classes    []AccessTable
	Selections *Selections
	// AddedRows and ChangedRows are the rows of Server.Later.
	AddedRows, ChangedRows template.HTML
}

// Selections are the lists of tools on a server's page that are the same in each language.
type Selections struct {
	Disputed []*classify.Tool
	// Allowed are the names for an allow-list, one a line.
	Allowed      string
	AllowList    AllowList
	AllowDetails *AllowDetails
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

// ToolRow is the data of the first half of a tool's row.
type ToolRow struct {
	Name, Description, Reason string
	Anchor                    string
	// Href and Server are for the explorer.
	Href   string
	Server *Profile
}

func (r *renderer) serverPages(server *tally.Server, profile *Profile) error {
	rows := map[inventory.Access]*rowBuilder{inventory.Read: {renderer: r}, inventory.Write: {renderer: r}}
	for _, tool := range server.Tools {
		data := &ToolRow{Name: tool.Name, Description: tool.Description, Reason: tool.Reason, Anchor: address.Anchor(tool.Name)}
		if err := rows[tool.Access].add("server-tool", data, tool.Verdict); err != nil {
			return err
		}
	}
	later := cmp.Or(profile.Later, &Later{})
	added, addedErr := r.laterRows("server-tool", profile, later.Added)
	changed, changedErr := r.laterRows("server-tool", profile, later.Changed)
	if err := cmp.Or(addedErr, changedErr); err != nil {
		return err
	}
	selections, list := &Selections{Disputed: server.Select(func(tool *classify.Tool) bool { return tool.Disputed() })}, allow.Decide(server)
	r.site.selectAllowed(selections, list, profile)
	if err := r.site.writeSettings(list); err != nil {
		return err
	}
	return r.inEachLanguage(func() (err error) {
		model := r.charts.Server(server)
		page := r.serverPage(server, profile, model, selections)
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
		return cmp.Or(r.writePicture(model.ID, model), r.write(profile.Href, "server.html", page))
	})
}

func (l *language) serverPage(server *tally.Server, profile *Profile, model *chart.Chart, selections *Selections) *ServerPage {
	c := server.Count
	page := l.newPage(address.Server(server.ID), "server", l.Locale.T("server.title", "name", server.Name), model.Title)
	return &ServerPage{
		Page: page, Server: profile, Selections: selections,
		Notes: l.note(content.Note(server.ID)),
		Chart: &Figure{Chart: model.Directed(), DataHref: page.Frame.Root + download.CSVPath, Image: page.Frame.Up + address.Chart(model.ID, "svg")},
		Classes: []AccessTable{
			{Class: AccessHeading{inventory.Read, c.Read, server.Inferred}, Unlisted: c.UnlistedRead},
			{Class: AccessHeading{inventory.Write, c.Write, server.Inferred}, Unlisted: c.UnlistedWrite},
		},
	}
}
