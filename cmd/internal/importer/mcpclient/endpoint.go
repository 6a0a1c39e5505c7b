package mcpclient

import (
	"context"
	"encoding/base64"
	"errors"
	"fmt"
	"io"
	"maps"
	"net/http"
	"net/netip"
	"net/url"
	"regexp"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"toolcount/cmd/internal/inventory"
	"toolcount/cmd/internal/support/textfile"
)

// Endpoint is a server that speaks streamable HTTP.
type Endpoint struct {
	URL *url.URL
	// Header is sent with each request. Its values are secret.
	Header http.Header
	// SSE says that the server is known to speak the old HTTP+SSE transport, so that one is tried first.
	SSE bool
	// Login is used if the server asks for a sign-in. With nil, that is an error.
	Login *Login
}

// httpTransport is a connection to an Endpoint, and the RoundTripper below it.
type httpTransport struct {
	mcp.StreamableClientTransport
	endpoint   Endpoint
	recorder   *rawListRecorder
	contextErr func() error
}

func (e Endpoint) newTransport(ctx context.Context, recorder *rawListRecorder) transport {
	t := &httpTransport{endpoint: e, recorder: recorder, contextErr: ctx.Err}
	t.Endpoint, t.HTTPClient, t.DisableStandaloneSSE = e.URL.String(), &http.Client{Transport: t}, true
	return t
}

func (t *httpTransport) RoundTrip(request *http.Request) (*http.Response, error) {
	// The SDK closes the session with its own context, which would outlast the timeout.
	if err := t.contextErr(); err != nil {
		return nil, err
	}
	if to, given := request.URL, t.endpoint.URL; to.Scheme != given.Scheme || !strings.EqualFold(to.Host, given.Host) {
		return nil, userErrorf("the server redirects to another host, %s://%s; if you trust it, give its address with -url", to.Scheme, to.Host)
	}
	request = request.Clone(request.Context())
	maps.Copy(request.Header, t.endpoint.Header)
	// The SDK sets this header only on its own type of connection, which the recorder wraps.
	if version := t.recorder.agreedVersion(); version != "" {
		request.Header.Set("Mcp-Protocol-Version", version)
	}
	response, err := http.DefaultTransport.RoundTrip(request)
	switch {
	case errors.Is(err, io.EOF):
		return nil, userError{explain(err)}
	case err != nil:
		return nil, userErrorf("cannot reach the server: %w; check the address", err)
	case response.StatusCode >= http.StatusBadRequest:
		return nil, errors.Join(statusError(response.StatusCode), response.Body.Close())
	}
	response.Body = http.MaxBytesReader(nil, response.Body, textfile.MaxSize)
	return response, nil
}

func (t *httpTransport) close(failure error) error {
	if failure == nil {
		return nil
	}
	if status, is := errors.AsType[statusError](failure); is {
		return status
	}
	if strings.Contains(failure.Error(), new(http.MaxBytesError).Error()) {
		return fmt.Errorf("a reply is larger than the limit of %d MiB; have the server send smaller pages", textfile.MaxSize>>20)
	}
	if request, is := errors.AsType[*url.Error](failure); is {
		failure = request.Err // without the address, whose path or query may be a secret
	}
	return explain(failure)
}

// statusError is an HTTP failure. Its body is never read, since it may echo a secret.
type statusError int

func (s statusError) Error() string {
	mend := "try again later"
	switch {
	case s == http.StatusUnauthorized || s == http.StatusForbidden:
		mend = "give a valid token with -token-env NAME, or, if it only offers OAuth, save its list with an MCP client and import the file"
	case s.mayBeVersionMismatch() || s == http.StatusMethodNotAllowed:
		mend = "check that the address is its streamable HTTP endpoint, which often ends in /mcp"
	}
	return fmt.Sprintf("the server answered %d %s; %s", int(s), http.StatusText(int(s)), mend)
}

// mayBeVersionMismatch reports whether a server might refuse a protocol version with this status.
func (s statusError) mayBeVersionMismatch() bool {
	return s == http.StatusBadRequest || s == http.StatusNotFound
}

func (e Endpoint) secrets() secrets {
	var found secrets
	for name := range e.Header {
		found.add(e.Header.Get(name))
	}
	if user := e.URL.User; user != nil {
		password, _ := user.Password()
		found.add(user.Username(), password, base64.StdEncoding.EncodeToString([]byte(user.Username()+":"+password)))
	}
	for name, values := range e.URL.Query() {
		if secretName.MatchString(name) || len(values[0]) >= shortestKey {
			found.add(values...)
		}
	}
	for segment := range strings.SplitSeq(e.URL.Path, "/") {
		if len(segment) >= shortestKey {
			found.add(segment)
		}
	}
	return found
}

var (
	// plainPath matches a path of short words, which is safe to publish. Some vendors put the key into the path.
	plainPath = regexp.MustCompile(`^(/([a-z]{0,12}|v\d+))*$`)
	localName = regexp.MustCompile(`(?i)^[^.]*\.?$|^[\d.]+$|\.(localhost|local|internal)\.?$`)
)

func (e Endpoint) source() inventory.Source {
	source := inventory.Source{Note: inventory.ListedOver + "streamable HTTP."}
	if isPublic(e.URL.Hostname()) {
		address := url.URL{Scheme: e.URL.Scheme, Host: e.URL.Host, Path: plainPath.FindString(e.URL.Path)}
		source.URL = address.String()
	}
	return source
}

// isPublic reports whether a host is on the internet, and not on this machine or a private network.
func isPublic(host string) bool {
	if ip, err := netip.ParseAddr(host); err == nil {
		return ip.IsGlobalUnicast() && !ip.IsPrivate()
	}
	return !localName.MatchString(host)
}
