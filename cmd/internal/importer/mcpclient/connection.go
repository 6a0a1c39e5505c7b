package mcpclient

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"sync/atomic"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"toolcount/cmd/internal/textfile"
)

// httpConnection speaks streamable HTTP through the SDK, or the old transport if the handshake shows that it must.
type httpConnection struct {
	mcp.Connection // streamable
	transport      *httpTransport
	replies        *replyRecorder
	client         *http.Client // for the old transport

	ctx              context.Context // ends with the connection
	cancel           context.CancelFunc
	incoming         chan received
	announcesChanges atomic.Bool
}

type received struct {
	message jsonrpc.Message
	err     error
}

func (t *httpTransport) Connect(ctx context.Context) (mcp.Connection, error) {
	replies := &replyRecorder{transport: t}
	streamable, err := (&mcp.StreamableClientTransport{
		Endpoint: t.endpoint.URL.String(), HTTPClient: &http.Client{Transport: replies}, MaxEventSize: textfile.MaxSize, DisableStandaloneSSE: true,
	}).Connect(ctx)
	if err != nil {
		return nil, err
	}
	c := &httpConnection{Connection: streamable, transport: t, replies: replies, client: &http.Client{Transport: t}, incoming: make(chan received)}
	c.ctx, c.cancel = context.WithCancel(t.ctx)
	go c.readStreamable()
	return c, nil
}

func (c *httpConnection) readStreamable() {
	for first := true; ; {
		message, err := c.Connection.Read(c.ctx)
		if err != nil {
			c.deliver(nil, c.replies.explain(err))
			return
		}
		response, isResponse := message.(*jsonrpc.Response)
		if isResponse && response.Error != nil {
			// For a stream that ends too soon, the SDK makes up a response.
			if _, fromServer := errors.AsType[*jsonrpc.Error](response.Error); !fromServer {
				response.Error = c.replies.explain(response.Error)
			}
		}
		if isResponse && first {
			first = false
			var handshake struct {
				Capabilities struct{ Tools struct{ ListChanged bool } }
			}
			c.announcesChanges.Store(json.Unmarshal(response.Result, &handshake) == nil && handshake.Capabilities.Tools.ListChanged)
		}
		c.deliver(message, nil)
	}
}

func (c *httpConnection) deliver(message jsonrpc.Message, err error) {
	select {
	case c.incoming <- received{message, err}:
	case <-c.ctx.Done():
	}
}

func (c *httpConnection) Read(ctx context.Context) (jsonrpc.Message, error) {
	select {
	case next := <-c.incoming:
		return next.message, next.err
	case <-c.ctx.Done():
		return nil, io.EOF
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

func (c *httpConnection) Write(ctx context.Context, message jsonrpc.Message) error {
	if c.transport.oldEndpoint.Load() != nil {
		return c.writeOld(ctx, message)
	}
	if request, is := message.(*jsonrpc.Request); is {
		switch {
		case request.Method == methodInitialize:
			return c.initialize(ctx, message)
		case request.Method == "notifications/initialized" && c.announcesChanges.Load():
			go c.readNotifications()
		}
	}
	return c.Connection.Write(ctx, message)
}

// initialize tries one transport and then the other.
func (c *httpConnection) initialize(ctx context.Context, message jsonrpc.Message) error {
	first, second := c.Connection.Write, c.startOld
	if c.transport.endpoint.SSE {
		first, second = second, first
	}
	err := first(ctx, message)
	if !isOtherTransport(err) {
		return err
	}
	secondErr := second(ctx, message)
	if isOtherTransport(secondErr) && !c.transport.endpoint.SSE {
		return err // streamable HTTP's answer says whether to try another protocol version
	}
	return secondErr
}

// isOtherTransport reports whether an error says no more than that the server does not speak this transport.
func isOtherTransport(err error) bool {
	status, is := errors.AsType[statusError](err)
	return is && status.mayBeOtherTransport() && !status.refusesVersion() || errors.Is(err, errNotOldTransport)
}

// readNotifications reads the standalone stream, on which a server tells of a changed list.
// The stream is optional, so nothing waits for it and no failure of it counts.
func (c *httpConnection) readNotifications() {
	request, err := c.streamRequest(c.ctx)
	if err != nil {
		return
	}
	if id := c.SessionID(); id != "" {
		request.Header.Set("Mcp-Session-Id", id)
	}
	response, err := c.transport.send(request)
	if err != nil {
		return
	}
	defer response.Body.Close()
	_ = c.deliverEvents(newEventReader(response.Body))
}

func (c *httpConnection) Close() error {
	c.cancel()
	return c.Connection.Close()
}
