package mcpclient

import (
	"context"
	"encoding/json"
	"errors"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"
)

// rawListRecorder keeps the JSON of each reply to tools/list, and passes an empty
// list on to the SDK. The SDK would merge an absent hint with false, fail on "true"
// in quotes, and silently drop a tool whose schema it finds invalid.
type rawListRecorder struct {
	mcp.Connection
	transport mcp.Transport

	// announcesChanges is set if the answer to "initialize" says that the list can change.
	announcesChanges atomic.Bool

	mu      sync.Mutex
	call    jsonrpc.Request // the latest handshake or tools/list; these never overlap
	failure error           // of that call
	cursor  *string
	page    string
	version string
}

const (
	methodInitialize = "initialize"
	methodDiscover   = "server/discover"
	methodListTools  = "tools/list"
)

func (r *rawListRecorder) Connect(ctx context.Context) (_ mcp.Connection, err error) {
	r.Connection, err = r.transport.Connect(ctx)
	return r, err
}

func (r *rawListRecorder) Write(ctx context.Context, message jsonrpc.Message) error {
	request, is := message.(*jsonrpc.Request)
	if !is || !slices.Contains([]string{methodInitialize, methodDiscover, methodListTools}, request.Method) {
		return r.Connection.Write(ctx, message)
	}
	if err := r.begin(request); err != nil {
		return err
	}
	err := r.Connection.Write(ctx, request)
	if err != nil {
		r.mu.Lock()
		r.failure = err
		r.mu.Unlock()
	}
	return err
}

// begin notes a call, and adds the cursor to a tools/list: the SDK cannot send an empty one.
func (r *rawListRecorder) begin(request *jsonrpc.Request) (err error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	// The SDK follows a failed server/discover with "initialize", whose error would hide the cause.
	if request.Method == methodInitialize && r.call.Method == methodDiscover && r.failure != nil {
		return r.failure
	}
	r.call, r.failure = *request, nil
	if request.Method == methodListTools && r.cursor != nil {
		params := map[string]any{}
		_ = json.Unmarshal(request.Params, &params) // the SDK's own, or none
		params["cursor"] = *r.cursor
		request.Params, err = json.Marshal(params)
	}
	return err
}

func (r *rawListRecorder) Read(ctx context.Context) (jsonrpc.Message, error) {
	message, err := r.Connection.Read(ctx)
	r.mu.Lock()
	defer r.mu.Unlock()
	response, is := message.(*jsonrpc.Response)
	if !is || response.ID != r.call.ID {
		return message, err
	}
	switch {
	case response.Error != nil:
		if answer, is := errors.AsType[*jsonrpc.Error](response.Error); is {
			response.Error = serverError{answer}
		}
		r.failure = response.Error
	case r.call.Method == methodListTools:
		r.page, response.Result = string(response.Result), json.RawMessage(`{"tools":[]}`)
	case r.call.Method == methodInitialize:
		response.Result, err = r.readHandshake(response.Result)
	}
	return message, err
}

// readHandshake returns only what is needed of the result of "initialize".
// The SDK would refuse [] for an object, or a version that it does not know, though tools/list is the same in all.
func (r *rawListRecorder) readHandshake(result json.RawMessage) (json.RawMessage, error) {
	var kept struct {
		ProtocolVersion string `json:"protocolVersion"`
		Capabilities    struct {
			Tools mcp.ToolCapabilities `json:"tools"`
		} `json:"capabilities"`
		ServerInfo struct {
			Name    string `json:"name"`
			Version string `json:"version"`
		} `json:"serverInfo"`
	}
	_ = json.Unmarshal(result, &kept) // a value of the wrong type is skipped
	r.version = kept.ProtocolVersion
	r.announcesChanges.Store(kept.Capabilities.Tools.ListChanged)
	if !isKnownVersion(r.version) {
		kept.ProtocolVersion = handshakeVersion
	}
	return json.Marshal(kept)
}

func isKnownVersion(version string) bool {
	return slices.Contains(mcp.SupportedProtocolVersions(), version)
}

// setCursor sets the cursor of the next tools/list. With nil, that asks for the first page.
func (r *rawListRecorder) setCursor(cursor *string) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.cursor = cursor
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
