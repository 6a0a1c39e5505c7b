package mcpclient

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strings"
	"syscall"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"
)

// userError is an error whose message is already written for the user.
type userError struct{ error }

func userErrorf(format string, args ...any) error { return userError{fmt.Errorf(format, args...)} }

// cause replaces a connection error with the timeout or interrupt that led to it.
func cause(ctx context.Context, err error) error {
	if err != nil && ctx.Err() != nil {
		return userError{context.Cause(ctx)}
	}
	return err
}

// serverError is the server's own answer to a call. The SDK also uses jsonrpc.Error for failures on this side.
type serverError struct{ answer *jsonrpc.Error }

func (e serverError) Error() string { return e.answer.Message }
func (e serverError) Unwrap() error { return e.answer }

// quoted adds the error's data, where some servers put the cause.
func (e serverError) quoted() string {
	if data := string(e.answer.Data); data != "" && data != "null" && data != `""` {
		return fmt.Sprintf("%.300q (%.300s)", e.answer.Message, data)
	}
	return fmt.Sprintf("%.300q", e.answer.Message)
}

// refusal is a handshake that the server has refused, or has crashed on because of its version.
type refusal struct {
	error
	// aboutVersion is true if the server gave no cause but the version, so that any other cause tells more.
	aboutVersion bool
	// noSuchHandshake is true if the server does not know the method at all.
	noSuchHandshake bool
}

var (
	versionWords = regexp.MustCompile(`(?i)version|not initiali[sz]ed|before initiali[sz]`)
	// versionCrash is narrower, since a crashing program may name any version, such as that of Node.js.
	versionCrash = regexp.MustCompile(`(?i)protocol[ _-]?version`)
)

// markRefusal gives the explanation of a failed handshake, as a refusal if the failure is one.
func markRefusal(failure, explained error, version string) error {
	if status, is := errors.AsType[statusError](failure); is && status.mayBeVersionMismatch() {
		return refusal{error: explained, aboutVersion: true}
	}
	if refused, is := errors.AsType[serverError](failure); is {
		unknown := refused.answer.Code == jsonrpc.CodeMethodNotFound
		return refusal{explained, unknown || versionWords.MatchString(refused.answer.Message), unknown}
	}
	_, isOurs := errors.AsType[userError](failure)
	if said := explained.Error(); !isOurs && (versionCrash.MatchString(said) || version != latestVersion && strings.Contains(said, version)) {
		return refusal{error: explained, aboutVersion: true}
	}
	return explained
}

var errMalformed = userErrorf("the server sent something that is not valid JSON-RPC; check that it is an MCP server, and logs only to standard error")

// The SDK passes these causes on as text only.
var (
	malformed = regexp.MustCompile(`failed to decode|unmarshal|invalid message|invalid trailing data`)
	brokenOff = regexp.MustCompile(`failed to read body|terminated without response|failed to reconnect|retries without progress`)
)

// explain gives the user's message for a failure that either transport can have.
func explain(err error) error {
	if explained, is := errors.AsType[userError](err); is {
		return explained
	}
	_, isSyntax := errors.AsType[*json.SyntaxError](err)
	refused, answered := errors.AsType[serverError](err)
	switch {
	case answered:
		return fmt.Errorf("the server answered with the error %s; check that it offers tools to this account", refused.quoted())
	case isSyntax || malformed.MatchString(err.Error()):
		return errMalformed
	case errors.Is(err, io.EOF), errors.Is(err, io.ErrUnexpectedEOF), errors.Is(err, syscall.EPIPE),
		errors.Is(err, mcp.ErrConnectionClosed), brokenOff.MatchString(err.Error()):
		return errors.New("the server stopped before its list was complete; check that it runs, and try again")
	}
	return fmt.Errorf("the server could not be read: %.300s; check that it is an MCP server", err.Error())
}
