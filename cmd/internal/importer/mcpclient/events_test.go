package mcpclient

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
)

type event struct{ name, data string }

func allEvents(t *testing.T, stream io.Reader) (events []event) {
	for reader := newEventReader(stream); ; {
		name, data, err := reader.next()
		if err != nil {
			if !errors.Is(err, io.ErrUnexpectedEOF) {
				t.Fatalf("the stream ended with %v", err)
			}
			return events
		}
		events = append(events, event{name, strings.TrimSpace(data)})
	}
}

// A stream gives the same events however it is cut into packets, and what is written as events is read back.
func FuzzEventReader(f *testing.F) {
	f.Add(": hello\n\nevent: endpoint\ndata: /messages\n\n")
	f.Add("id: 1\r\nretry: 5\r\ndata: {\"jsonrpc\":\r\ndata: \"2.0\", \"id\": 1, \"result\": {}}\r\n\r\n")
	f.Add("event: ping\n\ndata\n\ndata: cut off")
	f.Fuzz(func(t *testing.T, stream string) {
		events := allEvents(t, strings.NewReader(stream))
		if bytewise := allEvents(t, iotest.OneByteReader(strings.NewReader(stream))); !slices.Equal(bytewise, events) {
			t.Errorf("byte by byte it gives %q, not %q", bytewise, events)
		}
		var written strings.Builder
		for _, e := range events {
			fmt.Fprintf(&written, "event:%s\r\ndata:%s\r\n\r\n", e.name, strings.ReplaceAll(e.data, "\n", "\r\ndata:"))
		}
		if again := allEvents(t, strings.NewReader(written.String())); !slices.Equal(again, events) {
			t.Errorf("written and read again it gives %q, not %q", again, events)
		}
		err := newEventReader(strings.NewReader(stream)).eachMessage(func(jsonrpc.Message) {})
		if !errors.Is(err, io.ErrUnexpectedEOF) && !errors.Is(err, errMalformed) {
			t.Errorf("its messages end with %v", err)
		}
	})
}
