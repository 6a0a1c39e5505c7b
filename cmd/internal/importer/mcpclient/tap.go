package mcpclient

import (
	"context"
	"encoding/json"
	"sync"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"
)

// tap takes each page of tools off a connection before the SDK sees it. The
// SDK would merge an absent hint with false, fail on "true" in quotes, and
// silently drop the tools whose schemas it dislikes.
type tap struct {
	mcp.Connection
	transport mcp.Transport

	mu      sync.Mutex
	call    jsonrpc.Request // the last; calls never overlap
	page    string
	version string
}

func (t *tap) Connect(ctx context.Context) (_ mcp.Connection, err error) {
	t.Connection, err = t.transport.Connect(ctx)
	return t, err
}

func (t *tap) Write(ctx context.Context, message jsonrpc.Message) error {
	if request, is := message.(*jsonrpc.Request); is && request.IsCall() {
		t.mu.Lock()
		t.call = *request
		t.mu.Unlock()
	}
	return t.Connection.Write(ctx, message)
}

func (t *tap) Read(ctx context.Context) (jsonrpc.Message, error) {
	message, err := t.Connection.Read(ctx)
	t.mu.Lock()
	defer t.mu.Unlock()
	response, is := message.(*jsonrpc.Response)
	if !is || response.ID != t.call.ID || response.Error != nil {
		return message, err
	}
	switch t.call.Method {
	case "tools/list":
		t.page, response.Result = string(response.Result), json.RawMessage(`{"tools":[]}`)
	case "initialize":
		var result struct{ ProtocolVersion string }
		err = json.Unmarshal(response.Result, &result)
		t.version = result.ProtocolVersion
	}
	return message, err
}

func (t *tap) lastPage() string {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.page
}

// agreedVersion is empty until "initialize" has been answered.
func (t *tap) agreedVersion() string {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.version
}
