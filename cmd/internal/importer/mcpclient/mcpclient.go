// Package mcpclient takes a live MCP server, as a command or an address, and
// returns its whole list of tools. It never calls a tool, leaves no process
// behind, and lets no secret into what it returns, errors included.
package mcpclient

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"toolcount/cmd/internal/diag"
	"toolcount/cmd/internal/importer/toollist"
	"toolcount/cmd/internal/inventory"
)

// Target is a Command, a Program or an Endpoint.
type Target interface {
	newTransport(ctx context.Context, recorder *rawListRecorder) transport
	secrets() *secrets
}

// transport is one connection to a server.
type transport interface {
	mcp.Transport
	// close ends the connection. If it failed, close says why, in a message for the user.
	close(failure error) error
	// annotate adds what the transport knows about the list.
	annotate(found *listing)
}

type listing struct {
	*toollist.List
	serverName string
	// transport completes the words "Listed over".
	transport string
}

// maxTries bounds how often a request is sent, or a session started, if the server drops it.
const maxTries = 3

// handshakeVersion is the last revision that opens with "initialize". It goes
// first, because older servers may leave its successor's "server/discover"
// unanswered, whereas newer ones refuse "initialize" at once.
const (
	handshakeVersion = "2025-11-25"
	latestVersion    = ""
)

// olderVersions are for servers that refuse a newer one, where they should answer with their own.
var olderVersions = []string{"2025-06-18", "2025-03-26", "2024-11-05"}

// List fetches every page, and returns the list with a source that names no
// address or command. It calls progress with the number of tools so far.
func List(ctx context.Context, target Target, progress func(tools int)) (*toollist.List, inventory.Source, error) {
	found, err := listWithAnyVersion(ctx, target, progress)
	if err != nil {
		return nil, inventory.Source{}, errors.New(target.secrets().redactMessage(err.Error()))
	}
	target.secrets().redactListing(found)
	title := strings.Fields("Tools of the live server " + found.serverName + " " + found.ServerVersion)
	source := inventory.Source{Title: strings.Join(title, " "), Note: "Listed over " + found.transport + "."}
	return found.List, source, nil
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

// listWithVersion starts over if the server drops the session. Its error is a refusal if another version may fare
// better.
func listWithVersion(ctx context.Context, target Target, version string, progress func(int)) (*listing, error) {
	_, isHTTP := target.(Endpoint)
	l := lister{progress: progress, isHTTP: isHTTP, version: version}
	for try := 1; ; try++ {
		found, err := l.listInSession(ctx, target)
		status, _ := errors.AsType[statusError](err)
		if try == maxTries || !status.endsSession() && !l.mayResend(err) {
			return found, err
		}
	}
}

// listInSession has a lister of its own, since the handlers of an earlier session may still run.
func (l lister) listInSession(ctx context.Context, target Target) (*listing, error) {
	l.recorder = &rawListRecorder{}
	l.changed = make(chan struct{}, 1)
	conn := target.newTransport(ctx, l.recorder)
	l.recorder.transport = conn
	var err error
	l.session, err = l.newClient().Connect(ctx, l.recorder, &mcp.ClientSessionOptions{ProtocolVersion: l.version})
	if err != nil {
		err = contextCause(ctx, err)
		return nil, asRefusal(ctx, err, conn.close(err), l.version)
	}
	list, err := l.stableList(ctx)
	_ = l.session.Close() // a failure to close does not affect the list
	if err := conn.close(contextCause(ctx, err)); err != nil {
		return nil, err
	}
	if agreed := l.recorder.agreedVersion(); agreed != "" && !isKnownVersion(agreed) {
		const format = "the server speaks the unknown protocol version %q; its list is read as in %s"
		list.Warnings = append(list.Warnings, fmt.Sprintf(format, diag.Excerpt(agreed), handshakeVersion))
	}
	found := &listing{List: list}
	if info := l.session.InitializeResult().ServerInfo; info != nil && info.Name != "" {
		found.serverName, found.ServerVersion = info.Name, info.Version
	}
	conn.annotate(found)
	return found, nil
}

// refusal is a failed handshake that may succeed with another protocol version.
type refusal struct {
	error
	cause likelyCause
	// suggestsLatest is true if the server answered as one does that speaks only the latest revision.
	suggestsLatest bool
}

// likelyCause ranks refusals: if every version is refused, the user is told the first of the highest rank.
type likelyCause int

const (
	causeVersion likelyCause = iota
	causeUnknown
	causeOther // such as an expired account
)

// asRefusal returns explained as a refusal, if the handshake's failure is one.
func asRefusal(ctx context.Context, failure, explained error, version string) error {
	if errors.Is(ctx.Err(), context.DeadlineExceeded) || errors.Is(explained, errCrashed) {
		return refusal{error: explained, cause: causeUnknown}
	}
	if status, is := errors.AsType[statusError](failure); is && status.mayBeVersionMismatch() {
		return refusal{error: explained, cause: causeVersion}
	}
	refused, is := errors.AsType[serverError](failure)
	if !is {
		return explained
	}
	switch code := refused.answer.Code; {
	case code == jsonrpc.CodeMethodNotFound, code == mcp.CodeUnsupportedProtocolVersion:
		return refusal{error: explained, cause: causeVersion, suggestsLatest: true}
	// An older server may say anything to server/discover.
	case code == jsonrpc.CodeInvalidParams, version == latestVersion:
		return refusal{error: explained, cause: causeUnknown}
	}
	return refusal{error: explained, cause: causeOther}
}
