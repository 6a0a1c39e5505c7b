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
	newTransport(ctx context.Context, recorder *rawListRecorder) transport
	secrets() secrets
	// source says what may be published of where the server is.
	source() inventory.Source
}

// transport is one connection to a server.
type transport interface {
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

// List fetches every page, and gives the list with a source that is safe to
// publish. It calls progress with the number of tools so far.
func List(ctx context.Context, target Target, progress func(tools int)) (*toollist.List, inventory.Source, error) {
	found, refused, err := listWithVersion(ctx, target, handshakeVersion, progress)
	if refused {
		// If both handshakes fail, the first has the more useful error.
		if second, refused, secondErr := listWithVersion(ctx, target, latestVersion, progress); !refused {
			found, err = second, secondErr
		}
	}
	if err != nil {
		return nil, inventory.Source{}, errors.New(target.secrets().redactMessage(err.Error()))
	}
	target.secrets().redactListing(found)
	return found.List, found.source, nil
}

// listWithVersion connects with one protocol version. Refused means that the handshake failed.
func listWithVersion(ctx context.Context, target Target, version string, progress func(int)) (_ *listing, refused bool, err error) {
	recorder := &rawListRecorder{}
	conn := target.newTransport(ctx, recorder)
	recorder.transport = conn
	client := mcp.NewClient(&mcp.Implementation{Name: "toolcount", Version: "1"}, &mcp.ClientOptions{Capabilities: &mcp.ClientCapabilities{}})
	session, err := client.Connect(ctx, recorder, &mcp.ClientSessionOptions{ProtocolVersion: version})
	if err != nil {
		return nil, version == latestVersion || isRefusal(err), conn.close(cause(ctx, err))
	}
	list, err := listPages(ctx, session, recorder, progress)
	_ = session.Close() // a failure to close does not affect the list
	if err := conn.close(cause(ctx, err)); err != nil {
		return nil, false, err
	}
	source := target.source()
	source.Title = "Tools of the live server"
	if info := session.InitializeResult().ServerInfo; info != nil && info.Name != "" {
		source.Title += " " + strings.TrimSpace(info.Name+" "+info.Version)
	}
	return &listing{list, source}, false, nil
}

func listPages(ctx context.Context, session *mcp.ClientSession, recorder *rawListRecorder, progress func(int)) (*toollist.List, error) {
	var all toollist.List
	cursors, names := map[string]bool{}, map[string]bool{}
	for cursor, number := "", 1; number <= toollist.MaxPages; number++ {
		if _, err := session.ListTools(ctx, &mcp.ListToolsParams{Cursor: cursor}); err != nil {
			return nil, err
		}
		var faults diag.List
		page := toollist.ParsePage(recorder.lastPage(), &faults)
		if page == nil {
			return nil, userErrorf("page %d of the server's list is faulty: %s", number, faults.Sorted()[0].Message)
		}
		if cursor = page.NextCursor; cursors[cursor] {
			return nil, userErrorf("the server repeats a cursor on page %d, so its list would never end; report that to its vendor", number)
		}
		for _, tool := range page.Tools {
			if names[tool.Name] {
				return nil, userErrorf("tool %q is listed twice, the second time on page %d; try again", diag.Excerpt(tool.Name), number)
			}
			names[tool.Name] = true
		}
		all.Tools, cursors[cursor] = append(all.Tools, page.Tools...), true
		progress(len(all.Tools))
		switch {
		case len(all.Tools) > inventory.MaxTools:
			return nil, userErrorf("the server is past the limit of 20,000 tools; have it offer fewer")
		case cursor == "" && len(all.Tools) == 0:
			return nil, userErrorf("the server lists no tools; check that the account may see any")
		case cursor == "":
			return &all, nil
		}
	}
	return nil, userErrorf("the server is past the limit of 1,000 pages of tools/list; have it send larger ones")
}
