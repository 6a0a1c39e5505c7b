package mcpclient

import (
	"bufio"
	"cmp"
	"errors"
	"io"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"

	"toolcount/cmd/internal/textfile"
)

// eventReader reads server-sent events, each within the size limit.
type eventReader struct{ lines *bufio.Scanner }

func newEventReader(stream io.Reader) *eventReader {
	lines := bufio.NewScanner(stream)
	lines.Buffer(nil, textfile.MaxSize)
	return &eventReader{lines}
}

// next returns the next event that has data.
func (r *eventReader) next() (name, data string, err error) {
	var text strings.Builder
	for r.lines.Scan() {
		line := r.lines.Text()
		switch field, value, _ := strings.Cut(line, ":"); {
		case line == "" && text.Len() > 0:
			return cmp.Or(name, "message"), text.String(), nil
		case line == "", field == "event":
			name = strings.TrimSpace(value)
		case field == "data" && text.Len()+len(value) > textfile.MaxSize:
			return "", "", errTooLarge
		case field == "data":
			text.WriteString(value + "\n")
		}
	}
	if errors.Is(r.lines.Err(), bufio.ErrTooLong) {
		return "", "", errTooLarge
	}
	return "", "", io.ErrUnexpectedEOF
}

// eachMessage passes on the stream's messages, and returns the reason that it ended.
func (r *eventReader) eachMessage(handle func(jsonrpc.Message)) error {
	for {
		name, data, err := r.next()
		if err != nil {
			return err
		}
		if name != "message" || strings.TrimSpace(data) == "" {
			continue
		}
		message, err := jsonrpc.DecodeMessage([]byte(data))
		if err != nil {
			return errMalformed
		}
		handle(message)
	}
}
