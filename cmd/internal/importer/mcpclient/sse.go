package mcpclient

import (
	"bytes"
	"context"
	"errors"
	"net/http"
	"net/http/httptrace"
	"net/url"
	"strings"
	"time"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
)

// This file speaks HTTP+SSE, the transport of revision 2024-11-05. The SDK's client for it
// takes a "ping" event for a message, and does not say when it drops one that is too large.

var errNotOldTransport = errors.New("the server names no endpoint for messages")

// endpointWait is how long an open stream may take to name its endpoint. A streamable server's never does.
const endpointWait = 5 * time.Second

// startOld opens the stream that carries all replies, and sends the first message to the endpoint that it names.
func (c *httpConnection) startOld(ctx context.Context, message jsonrpc.Message) error {
	stream, closeStream := context.WithCancel(c.ctx)
	address, events, err := c.openOld(stream, closeStream)
	if err != nil {
		closeStream()
		return err
	}
	c.transport.oldEndpoint.Store(address)
	go func() {
		defer closeStream()
		c.deliver(nil, c.deliverEvents(events))
	}()
	return c.writeOld(ctx, message)
}

// openOld reads the stream's first event. The stream lasts as long as ctx.
func (c *httpConnection) openOld(ctx context.Context, cancel func()) (*url.URL, *eventReader, error) {
	// The timer runs only while the server is silent, and not during a sign-in or a wait that it asked for.
	timer := time.AfterFunc(endpointWait, cancel)
	defer timer.Stop()
	request, err := c.streamRequest(httptrace.WithClientTrace(ctx, &httptrace.ClientTrace{
		GetConn:              func(string) { timer.Reset(endpointWait) },
		GotFirstResponseByte: func() { timer.Stop() },
	}))
	if err != nil {
		return nil, nil, err
	}
	response, err := c.client.Do(request)
	if err != nil {
		status, _ := errors.AsType[statusError](err)
		if status.deniesAccess() || c.transport.signingIn.Load() || c.transport.endpoint.SSE && ctx.Err() == nil {
			return nil, nil, err
		}
		return nil, nil, errNotOldTransport
	}
	context.AfterFunc(ctx, func() { _ = response.Body.Close() }) // it was only read
	timer.Reset(endpointWait)
	events := newEventReader(response.Body)
	name, data, err := events.next()
	if err != nil || name != "endpoint" {
		return nil, nil, errNotOldTransport
	}
	address, err := response.Request.URL.Parse(strings.TrimSpace(data))
	if err != nil {
		return nil, nil, errNotOldTransport
	}
	address.User = request.URL.User // send refuses any other host
	return address, events, nil
}

func (c *httpConnection) writeOld(ctx context.Context, message jsonrpc.Message) error {
	body, err := jsonrpc.EncodeMessage(message)
	if err != nil {
		return err
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, c.transport.oldEndpoint.Load().String(), bytes.NewReader(body))
	if err != nil {
		return err
	}
	request.Header.Set("Content-Type", "application/json")
	response, err := c.client.Do(request)
	if err != nil {
		return err
	}
	return response.Body.Close()
}

func (c *httpConnection) streamRequest(ctx context.Context) (*http.Request, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, c.transport.endpoint.URL.String(), nil)
	if err == nil {
		request.Header.Set("Accept", "text/event-stream")
	}
	return request, err
}

// deliverEvents passes on a stream's messages, and returns the reason that it ended.
func (c *httpConnection) deliverEvents(events *eventReader) error {
	return events.eachMessage(func(message jsonrpc.Message) { c.deliver(message, nil) })
}
