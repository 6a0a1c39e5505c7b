package mcpclient

import (
	"context"
	"errors"
	"io"
	"maps"
	"net/http"
	"net/url"
	"strings"
	"sync/atomic"
	"time"
)

// httpTransport connects to an Endpoint. Every request goes through its send, which checks the host and adds the credentials.
type httpTransport struct {
	ctx      context.Context // of the whole listing
	endpoint Endpoint
	recorder *rawListRecorder
	// signingIn stays set if a sign-in fails, so that a timeout is not blamed on the server.
	signingIn atomic.Bool
	// oldEndpoint is where messages go on the old transport. It is nil on streamable HTTP.
	oldEndpoint atomic.Pointer[url.URL]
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
	if to := request.URL; !isSameOrigin(to, t.endpoint.URL) {
		return nil, userErrorf("the server redirects to another host, %s://%s; if you trust it, give its address with -url or in the -config file", to.Scheme, to.Host)
	}
	request = request.Clone(request.Context())
	maps.Copy(request.Header, t.endpoint.Header)
	token := t.endpoint.Login.grantFor(t.endpoint.URL).token
	if token != "" {
		request.Header.Set("Authorization", "Bearer "+token)
	}
	// The SDK sets this header only on its own type of connection, which the recorder wraps.
	if version := t.recorder.agreedVersion(); version != "" {
		request.Header.Set("Mcp-Protocol-Version", version)
	}
	response, err := http.DefaultTransport.RoundTrip(request)
	switch {
	case errors.Is(err, io.EOF):
		return nil, errStopped
	case err != nil:
		return nil, userErrorf("cannot reach the server: %w; check the address", err)
	case response.StatusCode >= http.StatusBadRequest:
		return nil, readStatusError(response, token != "")
	}
	return response, nil
}

func isSameOrigin(a, b *url.URL) bool {
	return a.Scheme == b.Scheme && strings.EqualFold(a.Host, b.Host)
}

// noteTransport says if the list came over the old transport, and warns unless that was known.
func (t *httpTransport) noteTransport(found *listing) {
	if t.oldEndpoint.Load() == nil {
		return
	}
	found.source.Note = "Listed over HTTP+SSE."
	if !t.endpoint.SSE {
		found.Warnings = append(found.Warnings, "the server speaks only the old HTTP+SSE transport at this address; if it has one that ends in /mcp, prefer that")
	}
}

func (t *httpTransport) close(failure error) error {
	if failure == nil {
		return nil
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
