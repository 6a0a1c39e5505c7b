package main

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/url"
	"strings"
	"sync/atomic"
	"testing"

	"toolcount/cmd/internal/cli"
	"toolcount/cmd/internal/importer/mcpclient"
	"toolcount/cmd/internal/sitetest"
)

func serveAt(t *testing.T, handler http.Handler) string {
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	return server.URL + "/mcp"
}

// stream sends the events until the client leaves.
func stream(w http.ResponseWriter, r *http.Request, events <-chan string) {
	w.Header().Set("Content-Type", "text/event-stream")
	for {
		w.(http.Flusher).Flush()
		select {
		case event := <-events:
			fmt.Fprint(w, event+"\r\n\r\n")
		case <-r.Context().Done():
			return
		}
	}
}

// sseServer speaks only HTTP+SSE, with a ping before each reply.
func sseServer(endpoint string, list func(exchange)) *http.ServeMux {
	events, mux := make(chan string, 16), http.NewServeMux()
	mux.HandleFunc("GET /mcp", func(w http.ResponseWriter, r *http.Request) {
		events <- ": hello\n\nevent: endpoint\ndata: " + endpoint
		stream(w, r, events)
	})
	mux.HandleFunc("POST /messages", func(_ http.ResponseWriter, r *http.Request) {
		reply := httptest.NewRecorder()
		listing(list).ServeHTTP(reply, r)
		events <- "event: ping\ndata: still here"
		events <- "data: " + reply.Body.String()
	})
	return mux
}

func TestImportOverTheOldTransport(t *testing.T) {
	t.Parallel()
	sitetest.Slow(t)
	p := sitetest.Fixture(t)
	result := p.Run(importCommand, "fern", "-url", new(authServer).start(t).guard(t, sseServer("/messages", echoToken)), "-login")
	exits(t, result, cli.Done, "1 tool, 1 read")
	contains(t, result.Stderr, "warning: the server speaks only the old HTTP+SSE")
	contains(t, p.Read(fernPath), "Bearer [hidden]", "Listed over HTTP+SSE.", "live  = true")

	padded := func(mebibytes int) func(exchange) {
		return func(e exchange) {
			next := map[string]string{"": `, "nextCursor": "2"`}[e.Params.Cursor]
			e.result(`{"tools": [{"name": "get` + e.Params.Cursor + `"}]` + next + strings.Repeat(" ", mebibytes<<20) + `}`)
		}
	}
	exits(t, p.Run(classifyCommand, "-url", serveAt(t, sseServer("/messages", padded(9)))), cli.Done, "2 tools")
	exits(t, p.Run(classifyCommand, "-url", serveAt(t, sseServer("/messages", padded(17)))), cli.BadInput, "limit of 16 MiB")
	elsewhere := listen(t, func(exchange) { t.Error("an endpoint on another host was used") })
	exits(t, p.Run(classifyCommand, "-url", serveAt(t, sseServer(elsewhere, nil))), cli.BadInput, "another host")
}

func TestAnEndpointSaidToSpeakSSEMaySpeakEither(t *testing.T) {
	t.Parallel()
	onlySSE := sseServer("/messages", echoToken)
	onlySSE.HandleFunc("POST /mcp", func(http.ResponseWriter, *http.Request) { t.Error("streamable HTTP was tried first") })
	for note, handler := range map[string]http.Handler{"HTTP+SSE": onlySSE, "streamable HTTP": listing(echoToken)} {
		address, _ := url.Parse(serveAt(t, handler))
		list, source, err := mcpclient.List(t.Context(), mcpclient.Endpoint{URL: address, SSE: true}, func(int) {})
		if err != nil || len(list.Tools) != 1 || len(list.Warnings) != 0 {
			t.Fatalf("%s: got %v, %v", note, list, err)
		}
		contains(t, source.Note, note)
	}
}

func TestImportTellsTheServersOwnCause(t *testing.T) {
	t.Parallel()
	// statuses answers each request with the next status, and all further ones with the last.
	statuses := func(header, value, body string, codes ...int) string {
		var requests atomic.Int64
		return serveAt(t, http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set(header, value)
			w.WriteHeader(codes[min(int(requests.Add(1)), len(codes))-1])
			fmt.Fprint(w, body)
		}))
	}
	const challenge, retry = "WWW-Authenticate", "Retry-After"
	p := sitetest.Fixture(t)
	for _, c := range [][2]string{
		{"401 Unauthorized", statuses(challenge, "Bearer", "", 401, 404)},
		{"401 Unauthorized", statuses(challenge, "Bearer", "", 405, 401, 404)},
		{"401 Unauthorized", statuses(challenge, "Bearer", "", 400, 405, 401)},
		{`401 Unauthorized with the error "expired"`, statuses(challenge, `Bearer error_description="expired"`, "", 401)},
		{`it needs the scope "jars:read jars:write"`, statuses(challenge, `Bearer error="insufficient_scope", scope="jars:read jars:write"`, "", 403)},
		{`400 Bad Request with the error "no plan for [hidden]"`, statuses(retry, "", `{"jsonrpc": "2.0", "id": null, "error": {"code": -32000, "message": "no plan for `+testToken+`"}}`, 400)},
		{"429 Too Many Requests; it asks for a wait of 1h0m0s", statuses(retry, "3600", "", 429)},
		{"503 Service Unavailable; try again later", statuses(retry, "0", "", 503)},
	} {
		result := p.Run(classifyCommand, "-url", c[1], "-token-env", variable(t, "ACME", testToken))
		exits(t, result, cli.BadInput, c[0])
		lacks(t, result.Stderr, testToken[:8])
	}
}

func TestImportRetriesWhenAsked(t *testing.T) {
	t.Parallel()
	for status, wait := range map[int]string{http.StatusTooManyRequests: "1", http.StatusServiceUnavailable: "Thu, 01 Oct 2020 00:00:00 GMT"} {
		var refused atomic.Bool
		address := serveAt(t, listing(func(e exchange) {
			if refused.Swap(true) {
				echoToken(e)
				return
			}
			e.Header().Set("Retry-After", wait)
			e.WriteHeader(status)
		}))
		exits(t, sitetest.Fixture(t).Run(classifyCommand, "-url", address), cli.Done, "1 tool")
	}
}

func TestImportUsesTheStandaloneStreamIfThereIsOne(t *testing.T) {
	t.Parallel()
	sitetest.Slow(t)
	events := make(chan string, 1)
	for _, c := range []struct {
		want string
		get  http.HandlerFunc
	}{
		{"1 tool,", http.NotFound},
		{"1 tool,", func(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() }},
		{"1 tool,", func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, "data: nonsense\n\n") }},
		{"2 tools,", func(w http.ResponseWriter, r *http.Request) {
			if r.Header.Get("Mcp-Session-Id") == "7" {
				stream(w, r, events)
			}
		}},
	} {
		t.Run(c.want, func(t *testing.T) {
			t.Parallel()
			var listings atomic.Int64
			mux := http.NewServeMux()
			mux.Handle("GET /", c.get)
			mux.Handle("POST /", answering(func(e exchange) {
				switch {
				case e.Method == "initialize":
					e.Header().Set("Mcp-Session-Id", "7")
					e.result(`{"protocolVersion": "2025-06-18", "capabilities": {"tools": {"listChanged": true}}, "serverInfo": {"name": "pantry"}}`)
				case listings.Add(1) > 2: // only a notification leads to a third listing
					e.result(`{"tools": [{"name": "get_jar"}, {"name": "add_jar"}]}`)
				default:
					e.result(`{"tools": [{"name": "get_jar"}]}`)
					if c.want == "2 tools," && listings.Load() == 2 {
						events <- `data: {"jsonrpc": "2.0", "method": "notifications/tools/list_changed"}`
					}
				}
			}))
			exits(t, sitetest.Fixture(t).Run(classifyCommand, "-url", serveAt(t, mux)), cli.Done, c.want)
		})
	}
}

func TestASessionThatEndsIsStartedAgain(t *testing.T) {
	t.Parallel()
	for lost, want := range map[int64]string{1: "2 tools", 99: "keeps ending the session"} {
		var sessions atomic.Int64
		address := listen(t, func(e exchange) {
			switch {
			case e.Method == "initialize":
				e.Header().Set("Mcp-Session-Id", fmt.Sprint(sessions.Add(1)))
				e.result(pantryHandshake)
			case e.Params.Cursor == "":
				e.result(`{"tools": [{"name": "get_a"}], "nextCursor": "2"}`)
			case sessions.Load() <= lost:
				e.WriteHeader(http.StatusNotFound)
			default:
				e.result(`{"tools": [{"name": "set_b"}]}`)
			}
		})
		result := sitetest.Fixture(t).Run(classifyCommand, "-url", address)
		contains(t, result.Stdout+result.Stderr, want)
	}
}

func TestARequestWhoseStreamBreaksIsSentAgain(t *testing.T) {
	t.Parallel()
	var requests atomic.Int64
	address := listen(t, func(e exchange) {
		switch {
		case e.Method == "initialize":
			e.fail("no such method")
		case requests.Add(1)%2 == 1:
			e.Header().Set("Content-Type", "text/event-stream")
		case e.Method == "server/discover":
			e.result(`{"supportedVersions": ["2026-07-28"], "capabilities": {"tools": {}}}`)
		case e.Params.Cursor == "":
			e.result(`{"tools": [{"name": "get_a"}], "nextCursor": "2"}`)
		default:
			e.result(`{"tools": [{"name": "set_b"}]}`)
		}
	})
	exits(t, sitetest.Fixture(t).Run(classifyCommand, "-url", address), cli.Done, "2 tools")
}
