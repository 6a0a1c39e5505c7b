// Package mcpclient takes a live MCP server, as a command or an address, and
// gives its whole list of tools. It never calls a tool, leaves no process
// behind, and lets no secret into what it returns, errors included.
package mcpclient

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"toolcount/cmd/internal/diag"
	"toolcount/cmd/internal/importer/toollist"
	"toolcount/cmd/internal/inventory"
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
	// close ends the connection. If it failed, close says why, in a message for the user.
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

// olderVersions are for servers that refuse a newer one, where they should answer with their own.
var olderVersions = []string{"2025-06-18", "2025-03-26", "2024-11-05"}

// List fetches every page, and returns the list with a source that is safe to
// publish. It calls progress with the number of tools so far.
func List(ctx context.Context, target Target, progress func(tools int)) (*toollist.List, inventory.Source, error) {
	found, err := listWithAnyVersion(ctx, target, progress)
	if err != nil {
		return nil, inventory.Source{}, errors.New(target.secrets().redactMessage(err.Error()))
	}
	target.secrets().redactListing(found)
	return found.List, found.source, nil
}

// listWithAnyVersion tries one protocol version after another, for as long as the server refuses the handshake.
func listWithAnyVersion(ctx context.Context, target Target, progress func(int)) (*listing, error) {
	found, err := listWithVersion(ctx, target, handshakeVersion, progress)
	reported, refused := errors.AsType[refusal](err)
	if !refused {
		return found, err
	}
	versions := slices.Concat(olderVersions, []string{latestVersion})
	if reported.suggestsLatest {
		versions = slices.Concat([]string{latestVersion}, olderVersions)
	}
	for _, version := range versions {
		if ctx.Err() != nil {
			break
		}
		found, err = listWithVersion(ctx, target, version, progress)
		next, refused := errors.AsType[refusal](err)
		if !refused {
			return found, err
		}
		if next.cause > reported.cause {
			reported = next
		}
	}
	return nil, reported
}

// listWithVersion connects with one protocol version. Its error is a refusal if another version may fare better.
func listWithVersion(ctx context.Context, target Target, version string, progress func(int)) (*listing, error) {
	recorder := &rawListRecorder{}
	conn := target.newTransport(ctx, recorder)
	recorder.transport = conn
	program, isStdio := conn.(*process)
	l := &lister{recorder: recorder, progress: progress, changed: make(chan struct{}, 1), mayMissChanges: !isStdio}
	var err error
	if l.session, err = l.newClient().Connect(ctx, recorder, &mcp.ClientSessionOptions{ProtocolVersion: version}); err != nil {
		err = contextCause(ctx, err)
		return nil, asRefusal(ctx, err, conn.close(err), version)
	}
	list, err := l.stableList(ctx)
	_ = l.session.Close() // a failure to close does not affect the list
	if err := conn.close(contextCause(ctx, err)); err != nil {
		return nil, err
	}
	if isStdio {
		list.Warnings = append(list.Warnings, program.warnings()...)
	}
	if agreed := recorder.agreedVersion(); agreed != "" && !isKnownVersion(agreed) {
		list.Warnings = append(list.Warnings, fmt.Sprintf("the server speaks the unknown protocol version %q; its list is read as in %s", diag.Excerpt(agreed), handshakeVersion))
	}
	source := target.source()
	source.Title = "Tools of the live server"
	if info := l.session.InitializeResult().ServerInfo; info != nil && info.Name != "" {
		source.Title += " " + strings.TrimSpace(info.Name+" "+info.Version)
		list.ServerVersion = info.Version
	}
	found := &listing{list, source}
	if web, is := conn.(*httpTransport); is {
		web.noteTransport(found)
		list.Notices = append(list.Notices, web.endpoint.Login.notices(web.endpoint.URL)...)
	}
	return found, nil
}
