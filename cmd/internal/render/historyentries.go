package render

import (
	"cmp"
	"fmt"
	"slices"

	"toolcount/cmd/internal/address"
	"toolcount/cmd/internal/tally"
)

// HistoryEntry is a step of a server's history, on a page or in the feed.
type HistoryEntry struct {
	tally.Step
	Server *tally.Server
	// Href leads from a language's folder to the whole step, which has the id Anchor.
	Href, Anchor string
	// Up is the way from the page to the language's folder.
	Up string
	// Current has the names of the tools that are on the server's page.
	Current map[string]bool
	// Headline sums up the whole step, also in an excerpt.
	Headline []tally.NewsCount
	// IsExcerpt is set where changes may be left out, and Omitted counts the changes that were.
	IsExcerpt bool
	Omitted   int
	// key tells the step from all others. It has nothing that a promotion, a new name or a later list changes.
	key string
}

// entryLimits say how many tools an excerpt has, how many bytes of changed text, and how many characters of a tool's description.
type entryLimits struct{ tools, bytes, characters int }

// entriesOf has the latest step first.
func entriesOf(server *tally.Server) []HistoryEntry {
	page := address.History(server.ID)
	entries := make([]HistoryEntry, len(server.Steps))
	number := 1 // of the later list, among those of its day
	for i, step := range server.Steps {
		if number++; !step.SameDay() {
			number = 1
		}
		anchor := fmt.Sprintf("step-%s-%s-%d", server.ID, step.To.Checked, number)
		entries[len(entries)-1-i] = HistoryEntry{
			Step: step, Server: server, Href: page + "#" + anchor, Anchor: anchor, Headline: step.Headline(),
			key: fmt.Sprintf("%s/%s/%d", server.ID, step.To.Checked, number),
		}
	}
	return entries
}

// newestEntries returns excerpts of the n latest steps, the latest first.
func newestEntries(servers []*tally.Server, n int, limits entryLimits) []HistoryEntry {
	var entries []HistoryEntry
	for _, server := range servers {
		entries = append(entries, entriesOf(server)...)
	}
	slices.SortStableFunc(entries, func(a, b HistoryEntry) int {
		return cmp.Or(b.To.Checked.Compare(a.To.Checked), cmp.Compare(a.Server.ID, b.Server.ID))
	})
	entries = entries[:min(len(entries), n)]
	for i := range entries {
		entries[i].shorten(limits)
	}
	return entries
}

// shorten keeps the first changes, which matter most. It keeps or leaves out each whole, so that no edit of a text goes unseen.
func (e *HistoryEntry) shorten(limits entryLimits) {
	const perChange = 100 // bytes
	var kept []tally.Change
	tools, size := e.ByTool(), 0
	for _, changed := range tools[:min(len(tools), limits.tools)] {
		tool := *changed.Tool
		if description := []rune(tool.Description); len(description) > limits.characters {
			tool.Description = string(description[:limits.characters]) + "…"
		}
		for _, change := range changed.Changes {
			if size <= limits.bytes {
				size += perChange + redline(change.Old, change.New).size()
			}
			if change.Tool = &tool; size <= limits.bytes || kept == nil {
				kept = append(kept, change)
			}
		}
	}
	e.Changes, e.Omitted, e.IsExcerpt = kept, len(e.Changes)-len(kept), true
}
