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

// Selections are the lists of tools on a server's page.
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

// serverParts are what a server's page has in every language.
type serverParts struct {
	server         *tally.Server
	profile        *Profile
	allowScript    []byte
	selections     *Selections
	rows           map[inventory.Access]*rowBuilder
	added, changed []row
}

func (r *renderer) serverPages(server *tally.Server, profile *Profile) error {
	parts, err := r.serverParts(server, profile)
	if err != nil {
		return err
	}
	if err := r.site.writeFile(settingsScript(server.ID), parts.allowScript); err != nil {
		return err
	}
	return r.inEachLanguage(func() error {
		model := r.charts.Server(server)
		page, err := r.serverPage(parts, model)
		if err != nil {
			return err
		}
		return cmp.Or(r.writePicture(model.ID, model), r.write(profile.Href, "server.html", page))
	})
}

// draftServerPage renders a server's page in the source language, and writes no file.
func (r *renderer) draftServerPage(server *tally.Server, profile *Profile) (template.HTML, error) {
	parts, err := r.serverParts(server, profile)
	if err != nil {
		return "", err
	}
	page, err := r.serverPage(parts, r.charts.Server(server))
	if err != nil {
		return "", err
	}
	return r.part("server.html", page)
}

func (r *renderer) serverParts(server *tally.Server, profile *Profile) (*serverParts, error) {
	rows := map[inventory.Access]*rowBuilder{inventory.Read: {renderer: r}, inventory.Write: {renderer: r}}
	for _, tool := range server.Tools {
		data := &ToolRow{Name: tool.Name, Description: tool.Description, Reason: tool.Reason, Anchor: address.Anchor(tool.Name)}
		if err := rows[tool.Access].add("server-tool", data, tool.Verdict); err != nil {
			return nil, err
		}
	}
	later := cmp.Or(profile.Later, &Later{})
	added, addedErr := r.laterRows("server-tool", profile, later.Added)
	changed, changedErr := r.laterRows("server-tool", profile, later.Changed)
	selections, list := &Selections{Disputed: server.Select(func(tool *classify.Tool) bool { return tool.Disputed() })}, allow.Decide(server)
	allowScript, outcomes := allow.Script(list)
	selectAllowed(selections, list, outcomes, profile)
	return &serverParts{server, profile, allowScript, selections, rows, added, changed}, cmp.Or(addedErr, changedErr)
}

func (r *renderer) serverPage(parts *serverParts, model *chart.Chart) (_ *ServerPage, err error) {
	server, c := parts.server, parts.server.Count
	layout := r.newPage(address.Server(server.ID), "server", r.Locale.T("server.title", "name", server.Name), model.Title)
	page := &ServerPage{
		Page: layout, Server: parts.profile, Selections: r.withOutcomeTexts(*parts.selections),
		Notes: r.note(content.Note(server.ID)),
		Chart: &Figure{Chart: model.Directed(), DataHref: layout.Frame.Root + download.CSVPath, Image: layout.Frame.Up + address.Chart(model.ID, "svg")},
		Classes: []AccessTable{
			{Class: AccessHeading{inventory.Read, c.Read, server.Inferred}, Unlisted: c.UnlistedRead},
			{Class: AccessHeading{inventory.Write, c.Write, server.Inferred}, Unlisted: c.UnlistedWrite},
		},
	}
	for i, table := range page.Classes {
		if page.Classes[i].Rows, err = r.join(parts.rows[table.Class.Access].rows); err != nil {
			return nil, err
		}
	}
	if page.AddedRows, err = r.join(parts.added); err != nil {
		return nil, err
	}
	page.ChangedRows, err = r.join(parts.changed)
	return page, err
}
