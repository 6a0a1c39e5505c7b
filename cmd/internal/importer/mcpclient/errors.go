package mcpclient

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"regexp"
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

// isRefusal reports whether the server answered, and refused the request.
func isRefusal(err error) bool {
	if status, is := errors.AsType[statusError](err); is {
		return status.mayBeVersionMismatch()
	}
	_, answered := errors.AsType[*jsonrpc.Error](err)
	return answered
}

// The SDK passes these causes on as text only.
var (
	malformed = regexp.MustCompile(`failed to decode|unmarshaling|invalid message|invalid trailing data`)
	brokenOff = regexp.MustCompile(`failed to read body|terminated without response|failed to reconnect|retries without progress`)
)

// explain gives the user's message for a failure that either transport can have.
func explain(err error) error {
	if explained, is := errors.AsType[userError](err); is {
		return explained
	}
	_, isSyntax := errors.AsType[*json.SyntaxError](err)
	answer, answered := errors.AsType[*jsonrpc.Error](err)
	switch {
	case isSyntax || malformed.MatchString(err.Error()):
		return errors.New("the server sent something that is not valid JSON-RPC; check that it is an MCP server, and logs only to standard error")
	case errors.Is(err, io.EOF), errors.Is(err, io.ErrUnexpectedEOF), errors.Is(err, syscall.EPIPE),
		errors.Is(err, mcp.ErrConnectionClosed), brokenOff.MatchString(err.Error()):
		return errors.New("the server stopped before its list was complete; check that it runs, and try again")
	case answered:
		return fmt.Errorf("the server answered with the error %.300q; check that it offers tools to this account", answer.Message)
	}
	return fmt.Errorf("the server could not be read: %.300s; check that it is an MCP server", err.Error())
}
