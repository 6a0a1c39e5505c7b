package render

import (
	"html/template"
	"slices"

	"toolcount/cmd/internal/address"
	"toolcount/cmd/internal/tally"
)

// ChangesPage is the history of every server that has one.
type ChangesPage struct {
	Page      Page
	Chart     *Figure // nil if no server has a snapshot
	Histories []History
	// Edited are the servers of which the history leaves out a list, since an editor changed it.
	Edited []*Profile
	Update *Update
	// Digest replaces Histories where they are too long for one page.
	Digest  *Digest
	ECharts string
}

// HistoryPage is one server's whole history.
type HistoryPage struct {
	Page    Page
	History History
}

// History is one server's steps, the latest first.
type History struct {
	Server *tally.Server
	Href   string
	Steps  []tally.Step
	// Entries are the same steps, ready for the template "history-step".
	Entries []HistoryEntry
	// Current has the names of the tools that are on the server's page.
	Current map[string]bool
}

// Digest is what the page of changes shows of a long history.
type Digest struct {
	// Newest has the latest steps of all servers, and Index a link to each server's history.
	Newest, Index []template.HTML
	// Unindexed counts the servers for which the index has no room.
	Unindexed int
}

// The room on the page of a long history, in bytes. With the frame it stays under 500 KB.
const (
	digestBytes = 470_000
	chartBytes  = 200_000
	newestBytes = 40_000 // kept for the newest steps, however many servers there are
	newestSteps = 20
)

var digestLimits = entryLimits{tools: 8, bytes: 6000, characters: 300}

// newHistory takes the way from the page that shows it to the language's folder.
func newHistory(server *tally.Server, up string) History {
	history := History{Server: server, Href: address.Server(server.ID), Steps: slices.Clone(server.Steps), Entries: entriesOf(server), Current: currentNames(server)}
	slices.Reverse(history.Steps)
	for i := range history.Entries {
		history.Entries[i].Up, history.Entries[i].Current = up, history.Current
	}
	return history
}

func currentNames(server *tally.Server) map[string]bool {
	names := make(map[string]bool, len(server.Tools))
	for i := range server.Tools {
		names[server.Tools[i].Name] = true
	}
	return names
}

func (r *renderer) changesPages(spec pageSpec) error {
	servers := r.site.Report.Changing()
	var histories []History
	for _, server := range servers {
		histories = append(histories, newHistory(server, ""))
	}
	isLong := len(servers) > 0
	var newest []HistoryEntry
	if isLong {
		newest = newestEntries(servers, newestSteps, digestLimits)
		for i := range newest {
			newest[i].Current = currentNames(newest[i].Server)
		}
	}
	return r.inEachLanguage(func() (err error) {
		page := &ChangesPage{
			Page:      r.newPage(spec.path, spec.kind, r.Locale.T("changes.title"), r.Locale.T("changes.standfirst")),
			Histories: histories, Edited: r.site.edited(), Update: r.site.update(), ECharts: r.site.echartsHref(),
		}
		if len(servers) > 0 {
			if page.Chart, err = r.figure(r.charts.ThinLines(r.charts.History(servers))); err != nil {
				return err
			}
			r.charts.ShortenTable(page.Chart.Chart, servers) // after its CSV is written
		}
		if isLong {
			if err := r.addDigest(page, newest); err != nil {
				return err
			}
		}
		return r.write(spec.path, "changes.html", page)
	})
}

// addDigest measures each part as it is written, since labels and texts can have any length.
func (r *renderer) addDigest(page *ChangesPage, newest []HistoryEntry) error {
	chart, err := r.part("chart", page.Chart)
	if err != nil {
		return err
	}
	if len(chart) > chartBytes {
		page.Chart, chart = nil, ""
	}
	var servers []*Profile
	for _, server := range r.site.profiles {
		if server.HistoryHref != "" {
			servers = append(servers, server)
		}
	}
	index, room, err := partsThatFit(r, "history-link", byName(servers), digestBytes-newestBytes-len(chart))
	if err != nil {
		return err
	}
	page.Digest = &Digest{Index: index, Unindexed: len(servers) - len(index)}
	page.Digest.Newest, _, err = partsThatFit(r, "history-step", newest, room+newestBytes)
	return err
}

// partsThatFit runs a template for each item, and leaves out those for which there is no room.
func partsThatFit[T any](r *renderer, name string, items []T, room int) (parts []template.HTML, left int, err error) {
	for _, item := range items {
		part, err := r.part(name, item)
		if err != nil {
			return nil, 0, err
		}
		if len(part) <= room {
			parts, room = append(parts, part), room-len(part)
		}
	}
	return parts, room, nil
}

func (r *renderer) historyPages(server *tally.Server) error {
	history := newHistory(server, "../")
	return r.inEachLanguage(func() error {
		name, title := address.History(server.ID), r.Locale.T("feed.title", "subject", server.Name, "news", r.Locale.T("changes.title"))
		return r.write(name, "history.html", &HistoryPage{r.newPage(name, "changes", title, r.Locale.T("changes.standfirst")), history})
	})
}

func (s *site) edited() (servers []*Profile) {
	for i, server := range s.Report.All.Servers {
		if len(server.Lists) > 1 && slices.ContainsFunc(server.Lists, func(list *tally.List) bool { return list.Edited }) {
			servers = append(servers, s.profiles[i])
		}
	}
	return servers
}
