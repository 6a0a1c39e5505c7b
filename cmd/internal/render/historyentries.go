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
	// IsExcerpt is set where changes and texts may be cut, and Omitted counts the changes that were.
	IsExcerpt bool
	Omitted   int
	// key tells the step from all others. It has nothing that a promotion, a new name or a later list changes.
	key string
}

// entryLimits say how many changes an excerpt has, and how much of each text.
type entryLimits struct{ changes, characters int }

// entriesOf has the latest step first.
func entriesOf(server *tally.Server) []HistoryEntry {
	page := address.Changes
	if server.HasHistoryPage {
		page = address.HistoryPage(server.ID)
	}
	entries := make([]HistoryEntry, len(server.Steps))
	number := 1 // of the later list, among those of its day
	for i, step := range server.Steps {
		if number++; !step.SameDay() {
			number = 1
		}
		anchor := fmt.Sprintf("step-%s-%s-%d", server.ID, step.To.Checked, number)
		entries[len(entries)-1-i] = HistoryEntry{
			Step: step, Server: server, Href: page + "#" + anchor, Anchor: anchor,
			key: fmt.Sprintf("%s/%s/%d", server.ID, step.To.Checked, number),
		}
	}
	return entries
}

// newestEntries gives excerpts of the n latest steps, the latest first.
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

// shorten keeps the first changes, which matter most.
func (e *HistoryEntry) shorten(limits entryLimits) {
	kept := slices.Clone(e.Changes[:min(len(e.Changes), limits.changes)])
	e.Changes, e.Omitted, e.IsExcerpt = kept, len(e.Changes)-len(kept), true
	for i, change := range kept {
		tool := *change.Tool
		tool.Description = excerpt([]rune(tool.Description), 0, limits.characters)
		kept[i].Tool = &tool
		kept[i].Old, kept[i].New = aroundDifference([]rune(change.Old), []rune(change.New), limits.characters)
	}
}

// aroundDifference cuts two long texts so that both still show where they begin to differ.
func aroundDifference(before, after []rune, length int) (string, string) {
	start := 0
	if max(len(before), len(after)) > length {
		for start < min(len(before), len(after)) && before[start] == after[start] {
			start++
		}
		start = max(start-length/5, 0)
	}
	return excerpt(before, start, length), excerpt(after, start, length)
}

func excerpt(text []rune, start, length int) string {
	end := min(start+length, len(text))
	part := string(text[start:end])
	if start > 0 {
		part = "…" + part
	}
	if end < len(text) {
		part += "…"
	}
	return part
}
