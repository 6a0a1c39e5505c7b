// Package mcpclient takes a live MCP server, as a command or an address, and
// gives its whole list of tools. It never calls a tool, leaves no process
// behind, and lets no secret into what it gives, errors included.
package mcpclient

import (
	"context"
	"errors"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"toolcount/cmd/internal/importer/toollist"
	"toolcount/cmd/internal/inventory"
	"toolcount/cmd/internal/support/diag"
)

// Target is a Command or an Endpoint.
type Target interface {
	newLink(ctx context.Context, tap *tap) link
	secrets() secrets
	// source says what may be published of where the server is.
	source() inventory.Source
}

// link is one connection to a server.
type link interface {
	mcp.Transport
	// close ends the connection. If it failed, close says why, in an editor's words.
	close(failure error) error
}

type listing struct {
	*toollist.List
	source inventory.Source
}

// handshakeVersion is the last revision that opens with "initialize". It goes
// first, because older servers may leave its successor's "server/discover"
// unanswered, whereas newer ones refuse "initialize" at once.
const (
	handshakeVersion = "2025-11-25"
	latestVersion    = ""
)

// List fetches every page, and gives the list with a source that is fit to
// publish. It tells progress the number of tools so far.
func List(ctx context.Context, server Target, progress func(tools int)) (*toollist.List, inventory.Source, error) {
	found, refused, err := attempt(ctx, server, handshakeVersion, progress)
	if refused {
		// If both handshakes fail, the first has the more telling error.
		if second, refused, secondErr := attempt(ctx, server, latestVersion, progress); !refused {
			found, err = second, secondErr
		}
	}
	if err != nil {
		return nil, inventory.Source{}, errors.New(server.secrets().hideInMessage(err.Error()))
	}
	server.secrets().hideInListing(found)
	return found.List, found.source, nil
}

// attempt reports a failure in the handshake as refused.
func attempt(ctx context.Context, server Target, version string, progress func(int)) (_ *listing, refused bool, err error) {
	tap := &tap{}
	link := server.newLink(ctx, tap)
	tap.transport = link
	client := mcp.NewClient(&mcp.Implementation{Name: "toolcount", Version: "1"}, &mcp.ClientOptions{Capabilities: &mcp.ClientCapabilities{}})
	session, err := client.Connect(ctx, tap, &mcp.ClientSessionOptions{ProtocolVersion: version})
	if err != nil {
		return nil, version == latestVersion || isRefusal(err), link.close(cause(ctx, err))
	}
	list, err := pages(ctx, session, tap, progress)
	_ = session.Close() // the list is whole or not, however the server takes its leave
	if err := link.close(cause(ctx, err)); err != nil {
		return nil, false, err
	}
	source := server.source()
	source.Title = "Tools of the live server"
	if info := session.InitializeResult().ServerInfo; info != nil && info.Name != "" {
		source.Title += " " + strings.TrimSpace(info.Name+" "+info.Version)
	}
	return &listing{list, source}, false, nil
}

func pages(ctx context.Context, session *mcp.ClientSession, tap *tap, progress func(int)) (*toollist.List, error) {
	var all toollist.List
	cursors, names := map[string]bool{}, map[string]bool{}
	for cursor, number := "", 1; number <= toollist.MaxPages; number++ {
		if _, err := session.ListTools(ctx, &mcp.ListToolsParams{Cursor: cursor}); err != nil {
			return nil, err
		}
		var faults diag.List
		page := toollist.ParsePage(tap.lastPage(), &faults)
		if page == nil {
			return nil, faultf("page %d of the server's list is faulty: %s", number, faults.Sorted()[0].Message)
		}
		if cursor = page.NextCursor; cursors[cursor] {
			return nil, faultf("the server repeats a cursor on page %d, so its list would never end; report that to its vendor", number)
		}
		for _, tool := range page.Tools {
			if names[tool.Name] {
				return nil, faultf("tool %q is listed twice, the second time on page %d; try again", diag.Excerpt(tool.Name), number)
			}
			names[tool.Name] = true
		}
		all.Tools, cursors[cursor] = append(all.Tools, page.Tools...), true
		progress(len(all.Tools))
		switch {
		case len(all.Tools) > inventory.MaxTools:
			return nil, faultf("the server is past the limit of 20,000 tools; have it offer fewer")
		case cursor == "" && len(all.Tools) == 0:
			return nil, faultf("the server lists no tools; check that the account may see any")
		case cursor == "":
			return &all, nil
		}
	}
	return nil, faultf("the server is past the limit of 1,000 pages of tools/list; have it send larger ones")
}
