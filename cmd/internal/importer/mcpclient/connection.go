package mcpclient

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"io"
	"net/http"
	"net/http/httptrace"
	"net/url"
	"sync/atomic"
	"time"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"toolcount/cmd/internal/textfile"
)

// httpConnection speaks streamable HTTP, or the old HTTP+SSE if the handshake shows that it must.
type httpConnection struct {
	mcp.Connection // streamable
	sse            atomic.Pointer[mcp.Connection]
	transport      *httpTransport

	ctx      context.Context // ends with the connection
	cancel   context.CancelFunc
	incoming chan received
}

type received struct {
	message jsonrpc.Message
	err     error
}

// maxEventSize is above the limit of limitedBody, which can tell the user what happened.
const maxEventSize = 2 * textfile.MaxSize

func (t *httpTransport) Connect(ctx context.Context) (mcp.Connection, error) {
	streamable := mcp.StreamableClientTransport{
		Endpoint: t.endpoint.URL.String(), HTTPClient: &http.Client{Transport: t}, MaxEventSize: maxEventSize,
	}
	conn, err := streamable.Connect(ctx)
	if err != nil {
		return nil, err
	}
	c := &httpConnection{Connection: conn, transport: t, incoming: make(chan received)}
	c.ctx, c.cancel = context.WithCancel(t.ctx)
	go c.forward(conn)
	return c, nil
}

// forward passes on what one of the SDK's connections reads, until that ends.
func (c *httpConnection) forward(conn mcp.Connection) {
	for {
		message, err := conn.Read(c.ctx)
		c.deliver(message, err)
		if err != nil {
			return
		}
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
	if sse := c.sse.Load(); sse != nil {
		return (*sse).Write(ctx, message)
	}
	if request, is := message.(*jsonrpc.Request); is {
		switch {
		case request.Method == methodInitialize:
			return c.initialize(ctx, message)
		case request.Method == "notifications/initialized" && c.transport.recorder.announcesChanges.Load():
			go c.readNotifications()
		}
	}
	return c.Connection.Write(ctx, message)
}

// initialize tries one transport and then the other.
func (c *httpConnection) initialize(ctx context.Context, message jsonrpc.Message) error {
	first, second := c.Connection.Write, c.startSSE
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
	return is && status.mayBeOtherTransport() && !status.refusesVersion() || errors.Is(err, errNoSSE)
}

var errNoSSE = errors.New("the server names no endpoint for messages")

// endpointWait is how long a stream may take to name its endpoint. A streamable server's never does.
const endpointWait = 5 * time.Second

// startSSE changes to HTTP+SSE, the transport of revision 2024-11-05, and sends the first message.
func (c *httpConnection) startSSE(ctx context.Context, message jsonrpc.Message) error {
	t := c.transport
	opening, cancel := context.WithCancel(c.ctx)
	defer cancel()
	// The wait starts anew with each request, and a sign-in does not count towards it.
	timer := time.AfterFunc(endpointWait, func() {
		if !t.paused.Load() {
			cancel()
		}
	})
	defer timer.Stop()
	trace := &httptrace.ClientTrace{GetConn: func(string) { timer.Reset(endpointWait) }}
	sse := mcp.SSEClientTransport{
		Endpoint: t.endpoint.URL.String(), HTTPClient: &http.Client{Transport: t}, MaxEventSize: maxEventSize,
	}
	conn, err := sse.Connect(httptrace.WithClientTrace(opening, trace))
	if err != nil {
		status, _ := errors.AsType[statusError](err)
		_, requestFailed := errors.AsType[*url.Error](err)
		if status.deniesAccess() || t.signingIn.Load() || t.endpoint.SSE && requestFailed && opening.Err() == nil {
			return err
		}
		return errNoSSE
	}
	context.AfterFunc(c.ctx, func() { _ = conn.Close() }) // which cannot fail
	c.sse.Store(&conn)
	t.usesSSE.Store(true)
	go c.forward(conn)
	return conn.Write(ctx, message)
}

// readNotifications reads the standalone stream, on which a server tells of a changed list. The SDK opens it only
// for a connection that is not wrapped. It is optional, so nothing waits for it and no failure of it counts.
func (c *httpConnection) readNotifications() {
	request, err := http.NewRequestWithContext(c.ctx, http.MethodGet, c.transport.endpoint.URL.String(), nil)
	if err != nil {
		return
	}
	request.Header.Set("Accept", eventStream)
	if id := c.SessionID(); id != "" {
		request.Header.Set("Mcp-Session-Id", id)
	}
	response, err := c.transport.send(request)
	if err != nil {
		return
	}
	defer response.Body.Close()
	var event []byte
	for lines := bufio.NewScanner(response.Body); lines.Scan() && len(event) < textfile.MaxSize; {
		if data, isData := bytes.CutPrefix(lines.Bytes(), []byte("data:")); isData {
			event = append(event, data...)
		} else if len(lines.Bytes()) == 0 {
			if message, err := jsonrpc.DecodeMessage(event); err == nil {
				c.deliver(message, nil)
			}
			event = nil
		}
	}
}

func (c *httpConnection) Close() error {
	c.cancel()
	return c.Connection.Close()
}
