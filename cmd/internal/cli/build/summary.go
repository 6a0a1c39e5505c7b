package build

import (
	"encoding/json"
	"fmt"
	"io"
	"strings"

	"toolcount/cmd/internal/render/download"
	"toolcount/cmd/internal/support/diag"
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
