package mcpclient

import (
	"context"
	"encoding/json"
	"sync"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"
)

// rawListRecorder keeps the JSON of each reply to tools/list, and passes an empty
// list on to the SDK. The SDK would merge an absent hint with false, fail on "true"
// in quotes, and silently drop a tool whose schema it finds invalid.
type rawListRecorder struct {
	mcp.Connection
	transport mcp.Transport

	mu      sync.Mutex
	call    jsonrpc.Request // the latest request; calls never overlap
	page    string
	version string
}

func (r *rawListRecorder) Connect(ctx context.Context) (_ mcp.Connection, err error) {
	r.Connection, err = r.transport.Connect(ctx)
	return r, err
}

func (r *rawListRecorder) Write(ctx context.Context, message jsonrpc.Message) error {
	if request, is := message.(*jsonrpc.Request); is && request.IsCall() {
		r.mu.Lock()
		r.call = *request
		r.mu.Unlock()
	}
	return r.Connection.Write(ctx, message)
}

func (r *rawListRecorder) Read(ctx context.Context) (jsonrpc.Message, error) {
	message, err := r.Connection.Read(ctx)
	r.mu.Lock()
	defer r.mu.Unlock()
	response, is := message.(*jsonrpc.Response)
	if !is || response.ID != r.call.ID || response.Error != nil {
		return message, err
	}
	switch r.call.Method {
	case "tools/list":
		r.page, response.Result = string(response.Result), json.RawMessage(`{"tools":[]}`)
	case "initialize":
		var result struct{ ProtocolVersion string }
		err = json.Unmarshal(response.Result, &result)
		r.version = result.ProtocolVersion
	}
	return message, err
}

func (r *rawListRecorder) lastPage() string {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.page
}

// agreedVersion is empty until "initialize" has been answered.
func (r *rawListRecorder) agreedVersion() string {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.version
}
