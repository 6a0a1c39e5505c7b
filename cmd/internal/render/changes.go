package render

import (
	"slices"

	"toolcount/cmd/internal/address"
	"toolcount/cmd/internal/tally"
)

// ChangesPage is the history of every server that has one.
type ChangesPage struct {
	Page      Page
	Chart     *Figure // nil if no server has a snapshot
	Histories []History
	ECharts   string
}

// History is one server's steps, the latest first.
type History struct {
	Server *tally.Server
	Href   string
	Steps  []tally.Step
	// Current has the names of the tools that are on the server's page.
	Current map[string]bool
}

func (r *renderer) changesPage(spec pageSpec) error {
	page := &ChangesPage{
		Page:    r.newPage(spec.path, spec.kind, r.Locale.T("changes.title"), r.Locale.T("changes.standfirst")),
		ECharts: r.site.echartsHref(),
	}
	servers := r.site.Report.Changing()
	for _, server := range servers {
		history := History{Server: server, Href: address.Server(server.ID), Steps: slices.Clone(server.Steps), Current: map[string]bool{}}
		slices.Reverse(history.Steps)
		for _, tool := range server.Tools {
			history.Current[tool.Name] = true
		}
		page.Histories = append(page.Histories, history)
	}
	if len(servers) > 0 {
		var err error
		if page.Chart, err = r.figure(r.charts.History(servers)); err != nil {
			return err
		}
	}
	return r.write(spec.path, "changes.html", page)
}
