package build

import (
	"encoding/json"
	"fmt"
	"io"
	"strings"

	"toolcount/cmd/internal/render/download"
	"toolcount/cmd/internal/support/diag"
)

// announce prints the totals, and what moved since the summary of the last build.
func announce(w io.Writer, out string, previous []byte, now download.Summary) {
	fmt.Fprintf(w, "published %s: %s\n", diag.Printable(out), now.Headline())
	var before download.Summary
	if json.Unmarshal(previous, &before) == nil {
		fmt.Fprintln(w, diag.Printable(moves(before, now)))
	}
}

func moves(before, now download.Summary) string {
	const most = 20
	gone := map[string]download.ServerSummary{}
	for _, server := range before.Servers {
		gone[server.ID] = server
	}
	var moved []string
	for _, server := range now.Servers {
		old, existed := gone[server.ID]
		delete(gone, server.ID)
		switch {
		case !existed:
			moved = append(moved, fmt.Sprintf("%s is new (%d read, %d write)", server.ID, server.Read, server.Write))
		case old.Tools != server.Tools:
			moved = append(moved, fmt.Sprintf("%s %d -> %d tools", server.ID, old.Tools, server.Tools))
		case old.Read != server.Read:
			moved = append(moved, fmt.Sprintf("%s %d -> %d read", server.ID, old.Read, server.Read))
		case old.Counted && !server.Counted:
			moved = append(moved, server.ID+" is no longer counted")
		case !old.Counted && server.Counted:
			moved = append(moved, server.ID+" is now counted")
		}
	}
	for _, server := range before.Servers {
		if _, isGone := gone[server.ID]; isGone {
			moved = append(moved, server.ID+" is gone")
		}
	}
	if len(moved) == 0 {
		return "no count moved since the last build"
	}
	if len(moved) > most {
		moved = append(moved[:most], fmt.Sprintf("%d more servers", len(moved)-most))
	}
	if before.Total.Tools != now.Total.Tools {
		moved = append(moved, fmt.Sprintf("all %d -> %d", before.Total.Tools, now.Total.Tools))
	}
	if before.Total.Read != now.Total.Read {
		moved = append(moved, fmt.Sprintf("read %d -> %d", before.Total.Read, now.Total.Read))
	}
	return strings.Join(moved, "; ")
}
