package render

import (
	"toolcount/cmd/internal/address"
	"toolcount/cmd/internal/civil"
	"toolcount/cmd/internal/inventory"
	"toolcount/cmd/internal/render/links"
	"toolcount/cmd/internal/tally"
)

// Profile is what the templates know of a server, the same in each language.
// Like all their data it is flat, because a field of an embedded struct takes
// a template ten times as long to find.
type Profile struct {
	ID, Name string
	// Href and HistoryHref start from a language's folder. HistoryHref is empty with no snapshot.
	Href, HistoryHref string
	// AllowHref is empty if the server's page has no allow-list.
	AllowHref          string
	Categories         []string
	Counted, Inferred  bool
	Incomplete, Quoted bool
	Edited             bool
	Method             inventory.Method
	Checked            Day
	// Verified is the last day on which the list was seen unchanged, if that is after Checked.
	Verified  civil.Date
	Count     tally.Counts
	Groups    []tally.GroupSize
	Deletions []*tally.Deletion
	// Deletion is how the server deletes where its tools have no names.
	Deletion     inventory.Deletes
	Descriptions inventory.Author
	Sources      []inventory.Source
	// Later is nil unless a snapshot is later than the counted list.
	Later *Later
}

// Day is the day that a list describes.
type Day struct {
	Date        civil.Date
	Approximate bool
}

// profile describes a server so that no link leads to an allow-list or a later list's row which its page lacks.
// A project's own templates may leave those out, so the page is then drafted to see what it has.
func (r *renderer) profile(server *tally.Server) *Profile {
	complete := newProfile(server, func(string) bool { return true })
	if !r.site.templates.HasOverrides() {
		return complete
	}
	draft, err := r.draftServerPage(server, complete)
	if err != nil {
		return complete // the template's failure is recorded, and stops the build
	}
	anchors := links.Values([]byte(draft), "id")
	return newProfile(server, func(anchor string) bool { return anchors[anchor] })
}

func newProfile(server *tally.Server, hasAnchor func(string) bool) *Profile {
	p := &Profile{
		ID: server.ID, Name: server.Name, Href: address.Server(server.ID), Categories: server.Categories,
		Counted: server.Counted, Inferred: server.Inferred, Method: server.Method, Checked: Day{server.Checked, server.Inferred},
		Incomplete: server.Incomplete, Quoted: server.IsQuoted(), Count: server.Count, Groups: server.GroupSizes(), Deletions: server.Deletions(),
		Edited: server.Edited, Deletion: server.Deletion, Descriptions: server.Descriptions, Sources: server.Sources,
		Verified: verified(server.List), Later: newLater(server, hasAnchor),
	}
	if hasAnchor("allow-list") {
		p.AllowHref = p.Href + "#allow-list"
	}
	if len(server.Steps) > 0 {
		p.HistoryHref = address.History(server.ID)
	}
	return p
}

func verified(list *tally.List) civil.Date {
	if list.Verified.Compare(list.Checked) > 0 && !list.Edited {
		return list.Verified
	}
	return civil.Date{}
}
