package build

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"strings"

	"toolcount/cmd/internal/content/article"
	"toolcount/cmd/internal/diag"
	"toolcount/cmd/internal/project"
	"toolcount/cmd/internal/render/download"
)

// printSummary prints the totals, and what changed since the summary of the last build.
func printSummary(w io.Writer, out string, previous []byte, now download.Summary) {
	fmt.Fprintf(w, "published %s: %s\n", diag.Printable(out), now.Headline())
	var before download.Summary
	if json.Unmarshal(previous, &before) == nil {
		fmt.Fprintln(w, diag.Printable(describeChanges(before, now)))
	}
}

func describeChanges(before, now download.Summary) string {
	const maxListed = 20
	gone := map[string]download.ServerSummary{}
	for _, server := range before.Servers {
		gone[server.ID] = server
	}
	var changes []string
	for _, server := range now.Servers {
		old, existed := gone[server.ID]
		delete(gone, server.ID)
		switch {
		case !existed:
			changes = append(changes, fmt.Sprintf("%s is new (%d read, %d write)", server.ID, server.Read, server.Write))
		case old.Tools != server.Tools:
			changes = append(changes, fmt.Sprintf("%s %d -> %d tools", server.ID, old.Tools, server.Tools))
		case old.Read != server.Read:
			changes = append(changes, fmt.Sprintf("%s %d -> %d read", server.ID, old.Read, server.Read))
		case old.Counted && !server.Counted:
			changes = append(changes, server.ID+" is no longer counted")
		case !old.Counted && server.Counted:
			changes = append(changes, server.ID+" is now counted")
		}
	}
	for _, server := range before.Servers {
		if _, isGone := gone[server.ID]; isGone {
			changes = append(changes, server.ID+" is gone")
		}
	}
	if len(changes) == 0 {
		return "no count moved since the last build"
	}
	changes = diag.Shortlist(changes, maxListed, "%d more servers")
	if before.Total.Tools != now.Total.Tools {
		changes = append(changes, fmt.Sprintf("all %d -> %d", before.Total.Tools, now.Total.Tools))
	}
	if before.Total.Read != now.Total.Read {
		changes = append(changes, fmt.Sprintf("read %d -> %d", before.Total.Read, now.Total.Read))
	}
	return strings.Join(changes, "; ")
}

// hiddenPath is the file of the site in which a build notes, for the next, what {{when}} has left out.
const hiddenPath = ".toolcount-hidden"

// conditionals are the passages that begin with {{when}}.
// The source language has them all, since a translation has the same.
type conditionals []article.Conditional

func conditionalsOf(p *project.Project) conditionals {
	var all conditionals
	for _, text := range p.Languages[0].SortedTexts() {
		all = append(all, text.Conditionals...)
	}
	return all
}

// checksum stays the same when a passage is reworded or moves to another line. It tells readers none of its words.
func checksum(c article.Conditional) string {
	sum := sha256.Sum256(fmt.Appendf(nil, "%q %q %q %q", c.Pos.Path, c.Section, c.Kind, c.Claim))
	return fmt.Sprintf("%x", sum[:8])
}

// hidden returns the text of the file at hiddenPath.
func (all conditionals) hidden() []byte {
	var text []byte
	for _, c := range all {
		if !c.IsShown {
			text = fmt.Appendln(text, checksum(c))
		}
	}
	return text
}

// printChanges names each passage that was dropped or brought back since the build that wrote hiddenBefore.
func (all conditionals) printChanges(w io.Writer, hiddenBefore []byte) {
	checksums := strings.Fields(string(hiddenBefore))
	for _, c := range all {
		var change string
		switch wasHidden := slices.Contains(checksums, checksum(c)); {
		case c.IsShown && wasHidden:
			change = "brought back"
		case !c.IsShown && !wasHidden:
			change = "dropped"
		default:
			continue
		}
		line := fmt.Sprintf("%s: {{when %s}} %s the %s %q", c.Pos, c.Claim, change, c.Kind, c.Excerpt)
		fmt.Fprintln(w, diag.Readable(line))
	}
}
