package render

import (
	"cmp"
	"slices"

	"toolcount/cmd/internal/address"
	"toolcount/cmd/internal/changelog"
	"toolcount/cmd/internal/tally"
)

// The page of changes shows so many steps, and so many changes of each. A server's history has them all.
const (
	newestSteps   = 20
	newestChanges = 10
)

// ChangesPage has the newest steps of all servers, and leads to the history of each.
type ChangesPage struct {
	Page   Page
	Newest []HistoryEntry
	// Histories are the servers that have one. Edited are those whose history leaves out a list that an editor changed.
	Histories, Edited []HistoryLink
	Update            *Update
	Chart             *Figure // nil if there is no history to draw
	ECharts           string
}

// HistoryLink is a server with the address of one of its pages.
type HistoryLink struct {
	Server *tally.Server
	Href   string
}

// HistoryPage is one server's whole history, the latest step first.
type HistoryPage struct {
	Page Page
	HistoryLink
	Entries []HistoryEntry
}

// HistoryEntry is a step of a server's history, on a page or in the feed.
type HistoryEntry struct {
	changelog.Description
	Step   tally.Step
	Server *tally.Server
	// IsWhole is set on the server's history page.
	IsWhole bool
	// index is its place in the server's Steps.
	index int
	// counted has the names of the tools that are on the server's page.
	counted map[string]bool
}

// Anchor is the step's id on both pages.
func (e HistoryEntry) Anchor() string { return e.Server.StepID(e.index) }

// Href leads from a language's folder to the whole step.
func (e HistoryEntry) Href() string { return address.History(e.Server.ID) + "#" + e.Anchor() }

// ToolHref leads from the entry's page to a tool's row, if the tool has one.
func (e HistoryEntry) ToolHref(name string) string {
	switch {
	case !e.counted[name]:
		return ""
	case e.IsWhole:
		return "../" + address.Tool(e.Server.ID, name)
	}
	return address.Tool(e.Server.ID, name)
}

// Snapshots returns the step's lists, the later first, but for the one whose sources are on the server's page.
func (e HistoryEntry) Snapshots() []*tally.List {
	lists := []*tally.List{e.Step.To, e.Step.From}
	return slices.DeleteFunc(lists, func(list *tally.List) bool { return list == e.Server.List })
}

// historyEntries returns the steps of the servers, the latest first and not yet described.
func historyEntries(servers ...*tally.Server) []HistoryEntry {
	var entries []HistoryEntry
	for _, server := range servers {
		counted := map[string]bool{}
		for i := range server.Tools {
			counted[server.Tools[i].Name] = true
		}
		for i, step := range server.Steps {
			entries = append(entries, HistoryEntry{Step: step, Server: server, index: i, counted: counted})
		}
	}
	slices.SortFunc(entries, func(a, b HistoryEntry) int {
		return cmp.Or(b.Step.To.Checked.Compare(a.Step.To.Checked), cmp.Compare(a.Server.ID, b.Server.ID), b.index-a.index)
	})
	return entries
}

func (r *renderer) changesPages(spec pageSpec) error {
	servers := r.site.Report.Changing()
	entries := historyEntries(servers...)
	page := ChangesPage{
		Newest: entries[:min(len(entries), newestSteps)], Update: r.site.update(), ECharts: r.site.echartsHref(),
	}
	for _, server := range byName(r.site.Report.All.Servers) {
		if len(server.Steps) > 0 {
			page.Histories = append(page.Histories, HistoryLink{server, address.History(server.ID)})
		}
		if len(server.Lists) > 1 && slices.ContainsFunc(server.Lists, leftOutForAnEdit) {
			page.Edited = append(page.Edited, HistoryLink{server, address.Server(server.ID)})
		}
	}
	return r.inEachLanguage(func() (err error) {
		page.Page = r.newPage(spec.path, spec.kind, r.Locale.T("changes.title"), r.Locale.T("changes.standfirst"))
		for i, entry := range page.Newest {
			page.Newest[i].Description = changelog.Describe(r.Locale, entry.Step, newestChanges)
		}
		if history := r.charts.History(servers); history != nil {
			page.Chart, err = r.figure(history)
			if err != nil {
				return err
			}
		}
		return r.write(spec.path, "changes.html", &page)
	})
}

// leftOutForAnEdit is false for an inferred list, which was never in the history.
func leftOutForAnEdit(list *tally.List) bool { return list.Edited && !list.Inferred }

func (r *renderer) historyPages(server *tally.Server) error {
	path := address.History(server.ID)
	page := HistoryPage{HistoryLink: HistoryLink{server, address.Server(server.ID)}, Entries: historyEntries(server)}
	return r.inEachLanguage(func() error {
		title := r.Locale.T("feed.title", "subject", server.Name, "news", r.Locale.T("changes.title"))
		page.Page = r.newPage(path, "changes", title, r.Locale.T("changes.standfirst"))
		for i, entry := range page.Entries {
			page.Entries[i].Description = changelog.Describe(r.Locale, entry.Step, len(entry.Step.Changes))
			page.Entries[i].IsWhole = true
		}
		return r.write(path, "history.html", &page)
	})
}
