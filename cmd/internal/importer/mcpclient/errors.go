package mcpclient

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"toolcount/cmd/internal/textfile"
)

// userError is an error whose message is already written for the user.
type userError struct{ error }

func userErrorf(format string, args ...any) error { return userError{fmt.Errorf(format, args...)} }

// contextCause replaces a connection error with the timeout or interrupt that led to it.
func contextCause(ctx context.Context, err error) error {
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

var (
	errMalformed = userErrorf("the server sent something that is not valid JSON-RPC; " +
		"check that it is an MCP server, and logs only to standard error")
	errTooLarge = userErrorf("a reply is larger than the limit of %d MiB; have the server send smaller pages",
		textfile.MaxSize>>20)
	errStopped = userErrorf("the server stopped before its list was complete; check that it runs, and try again")
	// errCrashed reads as errStopped. It is for a program that had read all that it was sent, and so may have stopped
	// because of that.
	errCrashed = fmt.Errorf("%w", errStopped)
)

// explain returns the user's message for a failure that either transport can have.
func explain(err error) error {
	if explained, is := errors.AsType[userError](err); is {
		return explained
	}
	refused, answered := errors.AsType[serverError](err)
	// The SDK says only in words why it could not read a reply over HTTP.
	says := func(words string) bool { return strings.Contains(err.Error(), words) }
	switch {
	case answered:
		return fmt.Errorf("the server answered with the error %s; check that it offers tools to this account",
			refused.quoted())
	case says("failed to decode"), says("unmarshaling jsonrpc"):
		return errMalformed
	case says("failed to read body"), says("terminated without response"),
		errors.Is(err, io.EOF), errors.Is(err, io.ErrUnexpectedEOF), errors.Is(err, mcp.ErrConnectionClosed):
		return errStopped
	}
	return fmt.Errorf("the server could not be read: %.300s; check that it is an MCP server", err.Error())
}
