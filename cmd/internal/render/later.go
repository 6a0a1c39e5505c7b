package render

import (
	"html/template"
	"slices"

	"toolcount/cmd/internal/address"
	"toolcount/cmd/internal/civil"
	"toolcount/cmd/internal/classify"
	"toolcount/cmd/internal/inventory"
	"toolcount/cmd/internal/tally"
)

// Later is what the templates know of a list that is later than the counted one.
type Later struct {
	Checked            Day
	Verified           civil.Date
	Incomplete, Edited bool
	Count              tally.Counts
	Method             inventory.Method
	Descriptions       inventory.Author
	Sources            []inventory.Source
	// Added, Changed and Gone are those of tally.News. The first two have the worst first.
	Added, Changed []LaterTool
	Gone           []*classify.Tool
	// IsSeen is set if both lists are observations. If not, we say only which of them has a tool.
	IsSeen bool
	// Headline sums up every change since the counted list, if both were seen.
	Headline []tally.NewsCount
	// Deletions has those of Added and Changed that delete, the gravest first.
	Deletions []LaterDeletion
	// HasSection says whether the server's page has the anchor "later". A project's own templates may leave it out.
	HasSection bool
}

// LaterTool is a tool of a later list, with the place of its row. Href starts from a language's folder.
type LaterTool struct {
	Tool         *classify.Tool
	Anchor, Href string
	// HasRow says whether the server's page has the row. If not, Href leads to the page.
	HasRow bool
}

// LaterDeletion is the later tools that delete in one way.
type LaterDeletion struct {
	Kind  inventory.Deletes
	Tools []LaterTool
}

// LaterTable is a server's later tools as rows in one language.
type LaterTable struct {
	Server *Profile
	Rows   template.HTML
}

// newLater returns nil if the counted list is the newest. hasAnchor tells which anchors the server's page has.
func newLater(server *tally.Server, hasAnchor func(string) bool) *Later {
	newest := server.Newest()
	if newest == server.List {
		return nil
	}
	news, step := server.News(), server.CompareAsSeen(server.List, newest)
	place := map[string]int{}
	for i, changed := range step.ByTool() {
		place[changed.Tool.Name] = i
	}
	for _, tools := range [][]*classify.Tool{news.Added, news.Changed} {
		slices.SortFunc(tools, func(a, b *classify.Tool) int { return place[a.Name] - place[b.Name] })
	}
	later := &Later{
		Checked: Day{newest.Checked, newest.Inferred}, Verified: verified(newest), Incomplete: newest.Incomplete, Count: newest.Count,
		Method: newest.Method, Descriptions: newest.Descriptions, Sources: newest.Sources,
		Added: laterTools(server, news.Added, "", hasAnchor),
		// The counted row of a changed tool has the plain anchor.
		Changed: laterTools(server, news.Changed, "later-", hasAnchor),
		Gone:    news.Gone, HasSection: hasAnchor("later"),
		Edited: newest.Edited, IsSeen: step.IsSeen(),
	}
	if later.IsSeen {
		later.Headline = step.Headline()
	}
	for _, deletion := range newest.Deletions() {
		if tools := slices.DeleteFunc(later.tools(), func(t LaterTool) bool { return t.Tool.DeletionKind() != deletion.Kind }); len(tools) > 0 {
			later.Deletions = append(later.Deletions, LaterDeletion{deletion.Kind, tools})
		}
	}
	return later
}

func laterTools(server *tally.Server, tools []*classify.Tool, prefix string, hasAnchor func(string) bool) []LaterTool {
	placed := make([]LaterTool, len(tools))
	for i, tool := range tools {
		anchor := prefix + address.Anchor(tool.Name)
		placed[i] = LaterTool{tool, anchor, address.Server(server.ID), hasAnchor(anchor)}
		if placed[i].HasRow {
			placed[i].Href += "#" + anchor
		}
	}
	return placed
}

// tools returns the tools that have a row. A nil list has none.
func (l *Later) tools() []LaterTool {
	if l == nil {
		return nil
	}
	return slices.Concat(l.Added, l.Changed)
}

// laterRows makes the first halves of the rows, for the server's page or the explorer.
func (r *renderer) laterRows(templateName string, server *Profile, tools []LaterTool) ([]row, error) {
	rows := rowBuilder{renderer: r}
	for _, t := range tools {
		data := &ToolRow{Name: t.Tool.Name, Description: t.Tool.Description, Reason: t.Tool.Reason, Anchor: t.Anchor, Href: t.Href, Server: server}
		if err := rows.add(templateName, data, t.Tool.Verdict); err != nil {
			return nil, err
		}
	}
	return rows.rows, nil
}
