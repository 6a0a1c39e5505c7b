package render

import (
	"cmp"
	"slices"

	"toolcount/cmd/internal/address"
	"toolcount/cmd/internal/allow"
	"toolcount/cmd/internal/classify"
	"toolcount/cmd/internal/tally"
)

// AllowList is the part #allow-list of a server's page. It is the same in every language.
type AllowList struct {
	// Href leads from the language's folder to the server's settings.
	Href string
	// Names has one allowed tool a line.
	Names   string
	Summary AllowSummary
	// ByReason has the reads that are left out.
	ByReason []*LeftOutGroup
}

// AllowSummary is a value, so that servers can share its output.
type AllowSummary struct {
	// LeftOut counts the reads that are in doubt, and Unlisted those with no name.
	Tools, LeftOut, Unlisted int
	// Writes and LaterWrites say which parts of the page have writes.
	Writes, LaterWrites bool
	// Checked is the day of the newest list, by which the allow-list goes.
	Checked tally.Day
}

// LeftOutGroup is the reads that are left out for one reason.
type LeftOutGroup struct {
	Reason allow.Reason
	Tools  []LeftOutRead
}

// LeftOutRead is a tool that the page shows as a read, but does not allow.
type LeftOutRead struct {
	Name, Anchor string
	Reason       allow.Reason
}

// allowList writes the script with a server's settings, and returns what the template "allow-list" takes.
func (r *renderer) allowList(server *tally.Server) (*AllowList, error) {
	list, newest := allow.Decide(server), server.Newest()
	if err := r.site.writeFile("js/allow/"+server.ID+".js", allow.Script(list)); err != nil {
		return nil, err
	}
	leftOut := leftOutReads(list)
	writes := func(tool *classify.Tool) bool { return !tool.Reads() }
	return &AllowList{
		Href: address.Settings(server.ID), Names: allow.Apps[0].Settings(list).Text, ByReason: groupByReason(leftOut),
		Summary: AllowSummary{
			Tools: len(list.Allowed), LeftOut: len(leftOut), Unlisted: newest.Count.UnlistedRead,
			Writes: server.Count.Write > 0, LaterWrites: slices.ContainsFunc(server.SinceCounted().Tools(), writes),
			Checked: tally.Day{Date: list.Date, Approximate: newest.Inferred},
		},
	}, nil
}

func leftOutReads(list *allow.List) []LeftOutRead {
	laterAnchors := map[string]string{}
	for _, tool := range list.Server.SinceCounted().Tools() {
		laterAnchors[tool.Name] = rowAnchor(list.Server, tool)
	}
	var reads []LeftOutRead
	for _, tool := range list.LeftOut {
		anchor := cmp.Or(laterAnchors[tool.Name], address.Anchor(tool.Name))
		if tool.Reason == allow.Writes || tool.Reason == allow.Unsure {
			// A write is named only if the counted list still has it among the reads.
			isCountedRead := func(t classify.Tool) bool { return t.Name == tool.Name && t.Reads() }
			if laterAnchors[tool.Name] == "" || !slices.ContainsFunc(list.Server.Tools, isCountedRead) {
				continue
			}
			tool.Reason = allow.Writes
		}
		reads = append(reads, LeftOutRead{tool.Name, anchor, tool.Reason})
	}
	return reads
}

func groupByReason(reads []LeftOutRead) []*LeftOutGroup {
	var groups []*LeftOutGroup
	for _, read := range reads {
		if n := slices.IndexFunc(groups, func(g *LeftOutGroup) bool { return g.Reason == read.Reason }); n >= 0 {
			groups[n].Tools = append(groups[n].Tools, read)
		} else {
			groups = append(groups, &LeftOutGroup{read.Reason, []LeftOutRead{read}})
		}
	}
	return groups
}

// AllowPage is the page that has each server's settings for each app.
type AllowPage struct {
	Page Page
	// Servers is a pointer, by which the cache knows the list again in the next language.
	Servers *[]*tally.Server
	// Apps begins with the plain list of names.
	Apps []*allow.App
	// Words are the keys of the facts that the page's script may state.
	Words []string
}

func (r *renderer) allowPages(spec pageSpec) error {
	servers := byName(r.site.Report.All.Servers)
	words := slices.Concat(allow.OutcomeKeys, []string{string(allow.Clash), string(allow.UnsafeName)})
	return r.inEachLanguage(func() error {
		page := r.newPage(spec.path, spec.kind, r.Locale.T("allow.title"), r.Locale.T("allow.standfirst"))
		return r.write(spec.path, "allow.html", &AllowPage{page, &servers, allow.Apps, words})
	})
}
