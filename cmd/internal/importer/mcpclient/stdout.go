package mcpclient

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"sync"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"

	"toolcount/cmd/internal/textfile"
)

// messageFilter passes on the messages in a server's standard output. The SDK would give up at the first banner or log line.
type messageFilter struct {
	lines  *bufio.Scanner
	unread []byte
	// indented holds the lines since a lone "{", which may turn out to be one message.
	indented []byte

	mu         sync.Mutex
	strayLines int
	strayText  lastLines
}

func newMessageFilter(stdout io.Reader) *messageFilter {
	f := &messageFilter{lines: bufio.NewScanner(stdout)}
	f.lines.Buffer(nil, textfile.MaxSize)
	return f
}

func (f *messageFilter) Read(into []byte) (int, error) {
	for len(f.unread) == 0 {
		scanned := f.lines.Scan()
		switch err := f.lines.Err(); {
		case errors.Is(err, bufio.ErrTooLong), len(f.indented) > textfile.MaxSize:
			return 0, errTooLarge
		case err != nil:
			return 0, err
		case !scanned:
			f.skip(f.indented)
			return 0, io.EOF
		}
		message, err := f.messageIn(f.lines.Bytes())
		if err != nil {
			return 0, err
		}
		if message != nil {
			f.unread = slices.Concat(bytes.TrimSpace(message), []byte("\n"))
		}
	}
	n := copy(into, f.unread)
	f.unread = f.unread[n:]
	return n, nil
}

// messageIn returns the message that a line holds or completes, or nil.
func (f *messageFilter) messageIn(line []byte) ([]byte, error) {
	if isMessage(line) {
		f.skip(f.indented)
		f.indented = nil
		return line, nil
	}
	if f.indented != nil || string(line) == "{" {
		if f.indented = append(append(f.indented, line...), '\n'); string(line) != "}" {
			return nil, nil
		}
		if line, f.indented = f.indented, nil; isMessage(line) {
			return line, nil
		}
	}
	// Output that lacks its line break runs into the next reply.
	start := bytes.IndexByte(line, '{')
	if start > 0 {
		message, _ := jsonrpc.DecodeMessage(line[start:])
		if _, isReply := message.(*jsonrpc.Response); isReply {
			f.skip(line[:start])
			return line[start:], nil
		}
	}
	// To skip a broken reply would be to wait for it until the timeout.
	if start == 0 && bytes.Contains(line, []byte(`"jsonrpc"`)) && bytes.Contains(line, []byte(`"result"`)) && !json.Valid(line) {
		return nil, errMalformed
	}
	f.skip(line)
	return nil, nil
}

// isMessage reports whether text is one JSON-RPC message, or a batch of them.
func isMessage(text []byte) bool {
	var batch []json.RawMessage
	if json.Unmarshal(text, &batch) != nil {
		batch = []json.RawMessage{text}
	}
	return len(batch) > 0 && json.Valid(text) && !slices.ContainsFunc(batch, func(message json.RawMessage) bool {
		_, err := jsonrpc.DecodeMessage(message)
		return err != nil
	})
}

func (f *messageFilter) skip(text []byte) {
	if text = bytes.TrimSpace(text); len(text) == 0 {
		return
	}
	f.mu.Lock()
	defer f.mu.Unlock()
	f.strayLines += 1 + bytes.Count(text, []byte("\n"))
	fmt.Fprintf(&f.strayText, "%s\n", text)
}

// skipped returns the number of lines that were no message, and the last of them.
func (f *messageFilter) skipped() (lines int, last string) {
	f.mu.Lock()
	defer f.mu.Unlock()
	return f.strayLines, f.strayText.String()
}
