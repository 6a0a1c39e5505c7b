package main

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"toolcount/cmd/internal/cli"
	"toolcount/cmd/internal/sitetest"
)

const testToken = "s3cr3t-t0ken-0123456789"

var variables atomic.Int64

// variable sets an environment variable for one test, and returns its name. Unlike t.Setenv, it works in
// a parallel test, because the name is numbered.
func variable(t *testing.T, prefix, value string) string {
	name := fmt.Sprintf("%s_%d", prefix, variables.Add(1))
	if err := os.Setenv(name, value); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = os.Unsetenv(name) })
	return name
}

// exchange is one request to a mock server.
type exchange struct {
	http.ResponseWriter
	request *http.Request
	ID      json.RawMessage
	Method  string
	Params  struct{ Cursor string }
}

func (e exchange) send(body string) {
	e.Header().Set("Content-Type", "application/json")
	fmt.Fprint(e, body)
}

func (e exchange) result(result string) {
	e.send(fmt.Sprintf(`{"jsonrpc": "2.0", "id": %s, "result": %s}`, e.ID, result))
}

func (e exchange) fail(message string) {
	e.send(fmt.Sprintf(`{"jsonrpc": "2.0", "id": %s, "error": {"code": -32601, "message": %q}}`, e.ID, message))
}

func (e exchange) hang() { <-e.request.Context().Done() }

// answering passes on each call, and accepts anything else.
func answering(answer func(exchange)) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		e := exchange{ResponseWriter: w, request: r}
		if err := json.NewDecoder(r.Body).Decode(&e); err != nil || e.ID == nil {
			w.WriteHeader(http.StatusAccepted)
			return
		}
		answer(e)
	})
}

func listen(t *testing.T, answer func(exchange)) string {
	server := httptest.NewServer(answering(answer))
	t.Cleanup(server.Close)
	return server.URL
}

// oldServer ignores server/discover, insists on its revision's header, and is never to be asked for more than a list.
func oldServer(t *testing.T, list func(exchange)) string {
	return listen(t, func(e exchange) {
		switch {
		case e.Method == "server/discover":
			e.hang()
		case e.Method == "initialize":
			e.result(`{"protocolVersion": "2025-06-18", "capabilities": {"tools": {}}, "serverInfo": {"name": "pantry", "version": "1.2"}}`)
		case e.Method != "tools/list" || e.request.Header.Get("Mcp-Protocol-Version") != "2025-06-18":
			t.Errorf("got %s with %v", e.Method, e.request.Header)
			e.WriteHeader(http.StatusBadRequest)
		default:
			list(e)
		}
	})
}

func TestImportFollowsPagesWithSecrets(t *testing.T) {
	t.Parallel()
	address := oldServer(t, func(e exchange) {
		if header := e.request.Header; header.Get("Authorization") != "Bearer "+testToken || header.Get("X-Team") != "jars" {
			t.Errorf("got %v", header)
		}
		e.result(map[string]string{
			"":   `{"tools": [{"name": "get_jars", "description": "Gets jars as ` + testToken + `", "annotations": {"readOnlyHint": "true"}}], "nextCursor": "2+"}`,
			"2+": `{"tools": [], "nextCursor": "3"}`,
			"3": `{"tools": [{"name": "b", "annotations": {"readOnlyHint": false}},
				{"name": "c", "inputSchema": {"type": "object", "properties": {"a": {"type": "object", "x-mcp-header": "a b"}}}}]}`,
		}[e.Params.Cursor])
	})
	p := sitetest.Fixture(t)
	exits(t, p.Run(importCommand, "fern", "-url", address+"/mcp?key=hush", "-token-env", variable(t, "ACME", testToken), "-header-env", "X-Team="+variable(t, "ACME", "jars")), cli.Done, "3 tools, 1 read")
	contains(t, p.Read(fernPath), `title = "Tools of the live server pantry 1.2"`, `"Gets jars as [hidden]"`, "\"b\"\nreadOnlyHint = false\n")
	lacks(t, p.Read(fernPath), testToken, "hush", "127.0.0.1", "\"c\"\nreadOnlyHint")
	clean(t, p)
}

func TestImportFromTheSDKsServer(t *testing.T) {
	t.Parallel()
	sitetest.Slow(t)
	server := mcp.NewServer(&mcp.Implementation{Name: "sdk"}, &mcp.ServerOptions{PageSize: 2})
	for _, name := range []string{"get_a", "get_b", "set_c"} {
		mcp.AddTool(server, &mcp.Tool{Name: name}, func(context.Context, *mcp.CallToolRequest, struct{}) (*mcp.CallToolResult, any, error) {
			t.Error("a tool was called")
			return nil, nil, nil
		})
	}
	for _, stateless := range []bool{false, true} {
		t.Run(fmt.Sprint("stateless ", stateless), func(t *testing.T) {
			t.Parallel()
			web := httptest.NewServer(mcp.NewStreamableHTTPHandler(func(*http.Request) *mcp.Server { return server }, &mcp.StreamableHTTPOptions{Stateless: stateless}))
			t.Cleanup(web.Close)
			exits(t, sitetest.Fixture(t).Run(importCommand, "fern", "-url", web.URL), cli.Done, "3 tools, 2 read (67%), 1 write (33%), by verbs")
		})
	}
}

func TestImportFromAServerWithNoHandshake(t *testing.T) {
	t.Parallel()
	for _, refuse := range []func(exchange){
		func(e exchange) { e.WriteHeader(http.StatusBadRequest) },
		func(e exchange) { e.fail("no such method") },
	} {
		address := listen(t, func(e exchange) {
			switch e.Method {
			case "server/discover":
				e.result(`{"resultType": "complete", "supportedVersions": ["2026-07-28"], "capabilities": {"tools": {}}}`)
			case "tools/list":
				e.result(`{"resultType": "complete", "tools": [{"name": "get_a"}]}`)
			default:
				refuse(e)
			}
		})
		exits(t, sitetest.Fixture(t).Run(classifyCommand, "-url", address), cli.Done, "1 tool, 1 read")
	}
}

func TestImportExplainsAServersErrors(t *testing.T) {
	t.Parallel()
	elsewhere := listen(t, func(exchange) { t.Error("a redirect to another host was followed") })
	midway := func(second func(exchange)) string {
		return oldServer(t, func(e exchange) {
			if e.Params.Cursor == "" {
				e.result(`{"tools": [{"name": "a"}], "nextCursor": "2"}`)
			} else {
				second(e)
			}
		})
	}
	events := func(stream string) string {
		return midway(func(e exchange) {
			e.Header().Set("Content-Type", "text/event-stream")
			fmt.Fprint(e, stream)
		})
	}
	// A closed port could be taken by a parallel test, so the connection fails on TLS instead.
	unreachable := strings.Replace(elsewhere, "http:", "https:", 1)
	cases := []struct{ want, address, timeout string }{
		{want: "answered 401 Unauthorized; give a valid token with -token-env", address: listen(t, func(e exchange) { http.Error(e, testToken, http.StatusUnauthorized) })},
		{want: "answered 404 Not Found; check that the address", address: listen(t, func(e exchange) { e.WriteHeader(http.StatusNotFound) })},
		{want: "answered 500", address: midway(func(e exchange) { e.WriteHeader(http.StatusInternalServerError) })},
		{want: "timed out after 100ms", address: listen(t, exchange.hang), timeout: "100ms"},
		{want: "timed out after 300ms", address: midway(exchange.hang), timeout: "300ms"},
		{want: "stopped before its list was complete", address: midway(func(exchange) { panic(http.ErrAbortHandler) })},
		{want: "stopped before its list was complete", address: events("")},
		{want: "stopped before its list was complete", address: midway(func(e exchange) { e.Header().Set("Content-Length", "99"); e.send("{") })},
		{want: "not valid JSON-RPC", address: events("data: failed to read body\n\n")},
		{want: "limit of 16 MiB", address: events("data: " + strings.Repeat(" ", 17<<20))},
		{want: "repeats a cursor on page 2", address: midway(func(e exchange) { e.result(`{"tools": [{"name": "a"}], "nextCursor": "2"}`) })},
		{want: "limit of 1,000 pages", address: midway(func(e exchange) { e.result(`{"tools": [], "nextCursor": "x` + e.Params.Cursor + `"}`) })},
		{want: "limit of 16 MiB", address: midway(func(e exchange) { e.send(strings.Repeat(" ", 17<<20)) })},
		{want: "not valid JSON-RPC", address: midway(func(e exchange) { e.send(`{"jsonrpc": ` + testToken) })},
		{want: "mostly unreadable", address: midway(func(e exchange) { e.result(`{"tools": [{}, null]}`) })},
		{want: "page 2 of the server's list is faulty", address: midway(func(e exchange) { e.result(`{"name": "b"}`) })},
		{want: `the error "bad token [hidden]"`, address: midway(func(e exchange) { e.fail("bad token " + testToken) })},
		{want: "lists no tools", address: oldServer(t, func(e exchange) { e.result(`{"tools": []}`) })},
		{want: `unsupported content type "text/html"`, address: listen(t, func(e exchange) { fmt.Fprint(e, "<html>Sign in") })},
		{want: "redirects to another host", address: listen(t, func(e exchange) { http.Redirect(e, e.request, elsewhere, http.StatusTemporaryRedirect) })},
		{want: "cannot reach the server", address: unreachable},
	}
	p := sitetest.Fixture(t)
	staysAsItIs(t, p)
	for _, c := range cases {
		t.Run(c.want, func(t *testing.T) {
			result := p.Run(importCommand, "birch", "-force", "-url", c.address+"?q=hush", "-token-env", variable(t, "ACME", testToken), "-timeout", cmp.Or(c.timeout, "1m"))
			exits(t, result, cli.BadInput, c.want)
			lacks(t, result.Stderr, testToken[:8], "hush")
		})
	}
}

func TestImportNeverQuotesAMistypedSecret(t *testing.T) {
	t.Parallel()
	p := sitetest.Fixture(t)
	address := listen(t, func(exchange) { t.Error("a request was sent") })
	for flags, want := range map[string]string{
		"-token-env=ACME_UNSET":          "ACME_UNSET is empty or not set",
		"-token-env=" + testToken:        "give the variable's name",
		"-header-env=X-Key=" + testToken: "give the variable's name",
		"-header-env=X-Key:" + testToken: "as in X-Api-Key=ACME_KEY",
		"-url=ftp:" + testToken:          "starts with https://",
	} {
		result := p.Run(importCommand, "fern", "-url", address, flags)
		contains(t, result.Stderr, want)
		lacks(t, result.Stderr, testToken)
	}
}
