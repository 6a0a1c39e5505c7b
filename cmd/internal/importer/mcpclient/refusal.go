package mcpclient

import (
	"context"
	"errors"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"
)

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
	case code == jsonrpc.CodeInvalidParams, version == latestVersion: // an older server may say anything to server/discover
		return refusal{error: explained, cause: causeUnknown}
	}
	return refusal{error: explained, cause: causeOther}
}
