package mcpclient

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"strconv"
	"time"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/modelcontextprotocol/go-sdk/oauthex"
)

// statusError is an HTTP failure.
type statusError struct {
	code   int
	header http.Header
	// answer is the JSON-RPC error in the body, if any. No other body is quoted: it may be a whole page.
	answer   jsonrpc.Error
	signedIn bool
}

const maxErrorBody = 64 << 10

// readStatusError closes the response.
func readStatusError(response *http.Response, signedIn bool) statusError {
	defer response.Body.Close()
	var body struct{ Error jsonrpc.Error }
	_ = json.NewDecoder(io.LimitReader(response.Body, maxErrorBody)).Decode(&body) // any other body leaves the error empty
	return statusError{response.StatusCode, response.Header, body.Error, signedIn}
}

func (s statusError) Error() string {
	text := fmt.Sprintf("the server answered %d %s", s.code, http.StatusText(s.code))
	if reason := cmp.Or(s.answer.Message, s.challenge("error_description")); reason != "" {
		text += fmt.Sprintf(" with the error %.300q", reason)
	}
	return text + "; " + s.advice()
}

func (s statusError) advice() string {
	wait, asksToWait := s.retryAfter()
	switch scope := s.challenge("scope"); {
	case s.code == http.StatusForbidden && scope != "":
		return fmt.Sprintf("it needs the scope %.300q, so use a token or an account that has it", scope)
	case s.deniesAccess() && s.signedIn:
		return "it does not accept the sign-in, so check that the account may use this server"
	case s.code == http.StatusUnauthorized:
		return "give a valid token with -token-env NAME or in the -config file, or sign in with -login"
	case s.code == http.StatusForbidden:
		return "check that the account may use this server, and give its token with -token-env NAME or in the -config file"
	case s.mayBeOtherTransport():
		return "check that the address is its MCP endpoint, which often ends in /mcp"
	case asksToWait && wait > 0:
		return fmt.Sprintf("it asks for a wait of %s, so try again then, or raise -timeout", wait.Round(time.Second))
	}
	return "try again later"
}

// challenge returns a parameter of the WWW-Authenticate header.
func (s statusError) challenge(name string) string {
	challenges, _ := oauthex.ParseWWWAuthenticate(s.header.Values("WWW-Authenticate")) // a faulty header names nothing
	for _, challenge := range challenges {
		if value := challenge.Params[name]; value != "" {
			return value
		}
	}
	return ""
}

// retryAfter returns the wait that a busy server asks for, in seconds or as a date.
func (s statusError) retryAfter() (wait time.Duration, asked bool) {
	if s.code != http.StatusTooManyRequests && s.code != http.StatusServiceUnavailable {
		return 0, false
	}
	value := s.header.Get("Retry-After")
	if seconds, err := strconv.ParseUint(value, 10, 32); err == nil {
		return time.Duration(seconds) * time.Second, true
	}
	date, err := http.ParseTime(value)
	return time.Until(date), err == nil
}

func (s statusError) deniesAccess() bool {
	return s.code == http.StatusUnauthorized || s.code == http.StatusForbidden
}

func (s statusError) lacksScope() bool {
	return s.code == http.StatusForbidden && s.challenge("error") == "insufficient_scope"
}

// mayBeVersionMismatch reports whether a server might refuse a protocol version with this status.
func (s statusError) mayBeVersionMismatch() bool {
	return s.code == http.StatusBadRequest || s.code == http.StatusNotFound
}

// refusesVersion reports whether the body has a code that the specification gives for an unsupported protocol version.
func (s statusError) refusesVersion() bool {
	return s.answer.Code == mcp.CodeUnsupportedProtocolVersion || s.answer.Code == jsonrpc.CodeInvalidParams
}

// mayBeOtherTransport reports whether a server might answer so to the transport that it does not speak.
func (s statusError) mayBeOtherTransport() bool {
	return s.mayBeVersionMismatch() || s.code == http.StatusMethodNotAllowed
}
