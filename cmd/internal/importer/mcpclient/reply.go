package mcpclient

import (
	"bytes"
	"errors"
	"io"
	"mime"
	"net/http"
	"sync"
	"sync/atomic"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"

	"toolcount/cmd/internal/textfile"
)

// replyRecorder keeps the latest reply over streamable HTTP. When the SDK cannot read one,
// it returns the cause only as text, so the reply itself has to show what was wrong.
type replyRecorder struct {
	transport http.RoundTripper
	latest    atomic.Pointer[reply]
}

func (r *replyRecorder) RoundTrip(request *http.Request) (*http.Response, error) {
	response, err := r.transport.RoundTrip(request)
	if err != nil || response.StatusCode != http.StatusOK {
		return response, err
	}
	mediaType, _, _ := mime.ParseMediaType(response.Header.Get("Content-Type")) // the SDK refuses a faulty one
	body := &reply{ReadCloser: response.Body, isStream: mediaType == "text/event-stream"}
	r.latest.Store(body)
	response.Body = body
	return response, nil
}

// reply is a body that keeps what was read of it, and ends at the size limit.
type reply struct {
	io.ReadCloser
	isStream bool

	mu   sync.Mutex
	body []byte
	err  error // of the latest Read
}

func (r *reply) Read(into []byte) (int, error) {
	n, err := r.ReadCloser.Read(into)
	r.mu.Lock()
	defer r.mu.Unlock()
	r.body, r.err = append(r.body, into[:n]...), err
	if len(r.body) > textfile.MaxSize {
		return 0, errTooLarge
	}
	return n, err
}

// explain returns what was wrong with the latest reply, or else the SDK's own error.
func (r *replyRecorder) explain(failure error) error {
	latest := r.latest.Load()
	if latest == nil {
		return failure
	}
	latest.mu.Lock()
	defer latest.mu.Unlock()
	switch {
	case len(latest.body) > textfile.MaxSize:
		return errTooLarge
	case latest.isStream:
		return newEventReader(bytes.NewReader(latest.body)).eachMessage(func(jsonrpc.Message) {})
	case latest.err == nil:
		return failure
	case !errors.Is(latest.err, io.EOF):
		return io.ErrUnexpectedEOF
	}
	if _, err := jsonrpc.DecodeMessage(latest.body); err != nil {
		return errMalformed
	}
	return failure
}
