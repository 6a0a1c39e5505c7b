package mcpclient

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"net/http"
	"net/http/httptrace"
	"net/url"
	"strconv"
	"strings"
	"sync/atomic"
	"syscall"
	"time"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/modelcontextprotocol/go-sdk/oauthex"

	"toolcount/cmd/internal/textfile"
)

// Endpoint is a server that speaks streamable HTTP, or the older HTTP+SSE.
type Endpoint struct {
	URL *url.URL
	// Header is sent with each request. Its values are secret.
	Header http.Header
	// Secrets are further values to hide, such as a variable that is part of the address.
	Secrets []string
	// SSE says that the server is known to speak the old HTTP+SSE transport, so that one is tried first.
	SSE bool
	// Login is used if the server asks for a sign-in. With nil, that is an error.
	Login *Login
}

// httpTransport connects to an Endpoint. Every request goes through its send, which checks the host and adds the
// credentials.
type httpTransport struct {
	ctx      context.Context // of the whole listing
	endpoint Endpoint
	recorder *rawListRecorder
	// signingIn stays set if a sign-in fails, so that a timeout is not blamed on the server.
	signingIn atomic.Bool
	// paused is set between a refused request and its repetition.
	paused  atomic.Bool
	usesSSE atomic.Bool
	// tooLarge is set once a reply has passed the limit, which the SDK would report as the end of a stream.
	tooLarge atomic.Bool
}

func (e Endpoint) newTransport(ctx context.Context, recorder *rawListRecorder) transport {
	return &httpTransport{ctx: ctx, endpoint: e, recorder: recorder}
}

const maxAttempts = 5

// RoundTrip repeats a refused request after a sign-in, or after the wait that the server asks for.
func (t *httpTransport) RoundTrip(request *http.Request) (*http.Response, error) {
	for attempt := 1; ; attempt++ {
		response, err := t.send(request)
		status, refused := errors.AsType[statusError](err)
		// DELETE only ends the session, which is worth neither a wait nor a sign-in.
		if !refused || attempt == maxAttempts || request.Method == http.MethodDelete {
			return response, err
		}
		if err := t.prepareRetry(request.Context(), status); err != nil {
			return nil, err
		}
		if request.GetBody != nil {
			request = request.Clone(request.Context())
			if request.Body, err = request.GetBody(); err != nil {
				return nil, err
			}
		}
	}
}

// prepareRetry returns the status as its error if nothing can be done about it in time.
func (t *httpTransport) prepareRetry(ctx context.Context, status statusError) error {
	t.paused.Store(true)
	defer t.paused.Store(false)
	if login := t.endpoint.Login; login.mayHelp(t.endpoint.URL, status) {
		t.signingIn.Store(true)
		err := login.signIn(t.ctx, t.endpoint.URL, status)
		t.signingIn.Store(err != nil)
		return err
	}
	wait, asked := status.retryAfter()
	if deadline, has := t.ctx.Deadline(); !asked || has && wait >= time.Until(deadline) {
		return status
	}
	select {
	case <-time.After(wait):
		return nil
	case <-ctx.Done():
		return status
	}
}

// send makes one request, with the secrets, and only to the endpoint's own host.
func (t *httpTransport) send(request *http.Request) (*http.Response, error) {
	// The SDK closes the session with its own context, which would outlast the timeout.
	if err := t.ctx.Err(); err != nil {
		return nil, err
	}
	if !isSameOrigin(request.URL, t.endpoint.URL) {
		return nil, otherHostError(request.URL)
	}
	status := statusError{inSession: request.Header.Get("Mcp-Session-Id") != ""}
	request = request.Clone(httptrace.WithClientTrace(request.Context(), &httptrace.ClientTrace{
		GotConn: func(info httptrace.GotConnInfo) { status.fromIntranet = isIntranet(info.Conn.RemoteAddr().String()) },
	}))
	if user := t.endpoint.URL.User; user != nil {
		password, _ := user.Password()
		request.SetBasicAuth(user.Username(), password)
	}
	maps.Copy(request.Header, t.endpoint.Header)
	token := t.endpoint.Login.grantFor(t.endpoint.URL).token
	if token != "" {
		request.Header.Set("Authorization", "Bearer "+token)
		status.signedIn = true
	}
	// The SDK sets this header only on its own type of connection, which the recorder wraps.
	if version := t.recorder.agreedVersion(); version != "" {
		request.Header.Set("Mcp-Protocol-Version", version)
	}
	response, err := http.DefaultTransport.RoundTrip(request)
	switch {
	case errors.Is(err, io.EOF), errors.Is(err, syscall.ECONNRESET):
		return nil, errStopped
	case err != nil:
		return nil, userErrorf("cannot reach the server: %w; check the address", err)
	case response.StatusCode >= http.StatusBadRequest:
		status.read(response)
		return nil, status
	}
	to, err := response.Location()
	if err == nil && response.StatusCode >= http.StatusMultipleChoices && !isSameOrigin(to, t.endpoint.URL) {
		response.Body.Close()
		return nil, otherHostError(to)
	}
	isStream := strings.HasPrefix(response.Header.Get("Content-Type"), eventStream)
	response.Body = &limitedBody{ReadCloser: response.Body, isStream: isStream, tooLarge: &t.tooLarge}
	return response, nil
}

func otherHostError(to *url.URL) error {
	return userErrorf("the server redirects to another host, %s://%s; "+
		"if you trust it, give its address with -url or in the -config file", to.Scheme, to.Host)
}

const eventStream = "text/event-stream"

// limitedBody ends a reply, or a line of a stream, at the size limit.
type limitedBody struct {
	io.ReadCloser
	isStream bool
	size     int
	tooLarge *atomic.Bool
}

func (b *limitedBody) Read(into []byte) (int, error) {
	n, err := b.ReadCloser.Read(into)
	b.size += n
	if end := bytes.LastIndexByte(into[:n], '\n'); b.isStream && end >= 0 {
		b.size = n - end
	}
	if b.size > textfile.MaxSize {
		b.tooLarge.Store(true)
		return 0, errTooLarge
	}
	return n, err
}

func isSameOrigin(a, b *url.URL) bool {
	return a.Scheme == b.Scheme && strings.EqualFold(a.Host, b.Host)
}

func (t *httpTransport) annotate(found *listing) {
	found.Notices = append(found.Notices, t.endpoint.Login.notices(t.endpoint.URL)...)
	found.transport = "streamable HTTP"
	if t.usesSSE.Load() {
		found.transport = "HTTP+SSE"
	}
	if t.usesSSE.Load() && !t.endpoint.SSE {
		found.Warnings = append(found.Warnings, "the server speaks only the old HTTP+SSE transport at this address; "+
			"if it has one that ends in /mcp, prefer that")
	}
}

func (t *httpTransport) close(failure error) error {
	if failure == nil {
		return nil
	}
	if t.tooLarge.Load() {
		return errTooLarge
	}
	if t.signingIn.Load() && errors.Is(t.ctx.Err(), context.DeadlineExceeded) {
		return errSignInUnfinished
	}
	if status, is := errors.AsType[statusError](failure); is {
		return status
	}
	if request, is := errors.AsType[*url.Error](failure); is {
		failure = request.Err // without the address, whose path or query may be a secret
	}
	return explain(failure)
}

// statusError is an HTTP failure.
type statusError struct {
	code   int
	header http.Header
	// answer is the JSON-RPC error in the body, if any. No other body is quoted: it may be a whole page.
	answer jsonrpc.Error
	// These describe the request.
	signedIn, inSession, fromIntranet bool
}

const maxErrorBody = 64 << 10

// read closes the response.
func (s *statusError) read(response *http.Response) {
	defer response.Body.Close()
	var body struct{ Error jsonrpc.Error }
	_ = json.NewDecoder(io.LimitReader(response.Body, maxErrorBody)).Decode(&body) // any other body has no error
	s.code, s.header, s.answer = response.StatusCode, response.Header, body.Error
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
	case s.endsSession():
		return "it keeps ending the session, so try again later"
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

func (s statusError) endsSession() bool { return s.code == http.StatusNotFound && s.inSession }

func (s statusError) lacksScope() bool {
	return s.code == http.StatusForbidden && s.challenge("error") == "insufficient_scope"
}

// mayBeVersionMismatch reports whether a server might refuse a protocol version with this status.
func (s statusError) mayBeVersionMismatch() bool {
	return s.code == http.StatusBadRequest || s.code == http.StatusNotFound && !s.inSession
}

// refusesVersion reports whether the body has a code that the specification gives for an unsupported protocol version.
func (s statusError) refusesVersion() bool {
	return s.answer.Code == mcp.CodeUnsupportedProtocolVersion || s.answer.Code == jsonrpc.CodeInvalidParams
}

// mayBeOtherTransport reports whether a server might answer so to the transport that it does not speak.
func (s statusError) mayBeOtherTransport() bool {
	return s.mayBeVersionMismatch() || s.code == http.StatusMethodNotAllowed
}
