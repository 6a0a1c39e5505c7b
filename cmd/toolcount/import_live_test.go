package main

import (
	"context"
	"encoding/json"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"toolcount/cmd/internal/cli"
	"toolcount/cmd/internal/sitetest"
)

func TestAnEmptyCursorIsFollowed(t *testing.T) {
	t.Parallel()
	const first, second = `{"tools": [{"name": "get_a"}], "nextCursor": ""}`, `{"tools": [{"name": "set_b"}]}`
	for _, c := range []struct {
		isNew        bool
		second, want string
	}{
		{true, second, "2 tools"},
		{false, second, "2 tools"},
		{true, first, "warning: page 1 ends in an empty cursor"},
		{false, first, "1 tool,"},
		{true, "", "incomplete"},
		{false, "", "incomplete"},
	} {
		web := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			e := exchange{ResponseWriter: w}
			body, _ := io.ReadAll(r.Body)
			switch err := json.Unmarshal(body, &e); {
			case err != nil || e.ID == nil:
				w.WriteHeader(http.StatusAccepted)
			case e.Method == "initialize" && c.isNew:
				e.fail("no such method")
			case e.Method != "tools/list":
				e.result(`{"protocolVersion": "2025-06-18", "supportedVersions": ["2026-07-28"], "capabilities": {}}`)
			case !strings.Contains(string(body), `"cursor":""`):
				e.result(first)
			case c.second == "":
				e.fail("bad cursor")
			default:
				e.result(c.second)
			}
		}))
		t.Cleanup(web.Close)
		p := sitetest.Fixture(t)
		if c.want == "incomplete" {
			exits(t, p.Run(importCommand, "fern", "-url", web.URL), cli.BadInput, "empty cursor", "insist with -incomplete")
			config := "-config=" + p.Path("mcp.json")
			p.Write("mcp.json", `{"mcpServers": {"moss": {"url": "`+web.URL+`"}}}`)
			exits(t, p.Run(importCommand, config), cli.BadInput, "insist with -incomplete")
			exits(t, p.Run(importCommand, config, "-incomplete"), cli.Done, "1 tool")
			exits(t, p.Run(importCommand, "fern", "-url", web.URL, "-incomplete"), cli.Done, "1 tool")
			contains(t, p.Read(fernPath), "\nincomplete ")
			continue
		}
		result := p.Run(classifyCommand, "-url", web.URL)
		exits(t, result, cli.Done, c.want)
		if !strings.HasPrefix(c.want, "warning") {
			lacks(t, result.Stderr, "warning")
		}
	}
}

func TestTheMostSpecificRefusalIsReported(t *testing.T) {
	t.Parallel()
	badRequest := func(e exchange) { e.WriteHeader(http.StatusBadRequest) }
	unknown := func(e exchange) { e.fail("no such method") }
	withCode := func(code, message string) func(exchange) {
		return func(e exchange) {
			e.send(`{"jsonrpc": "2.0", "id": ` + string(e.ID) + `, "error": {"code": ` + code + `, "message": "` + message + `"}}`)
		}
	}
	expired := func(e exchange) {
		e.send(`{"jsonrpc": "2.0", "id": ` + string(e.ID) + `, "error": {"code": -32000, "message": "No entry", "data": "trial expired"}}`)
	}
	for _, c := range []struct {
		initialize, discover func(exchange)
		want                 string
	}{
		{badRequest, func(e exchange) { e.WriteHeader(http.StatusUnauthorized) }, "401 Unauthorized"},
		{unknown, expired, `"No entry" ("trial expired")`},
		{expired, unknown, `"No entry" ("trial expired")`},
		{badRequest, expired, `"No entry" ("trial expired")`},
		{withCode("-32602", "key missing"), withCode("-32000", "too early"), "key missing"},
		{withCode("-32000", "upgrade to the paid version"), withCode("-32000", "too early"), "paid version"},
		{expired, badRequest, `"No entry" ("trial expired")`},
	} {
		address := listen(t, func(e exchange) {
			if e.Method == "initialize" {
				c.initialize(e)
			} else {
				c.discover(e)
			}
		})
		exits(t, sitetest.Fixture(t).Run(classifyCommand, "-url", address), cli.BadInput, c.want)
	}
}

// Over HTTP a notification may never arrive, so the list is read a second time.
func TestAToolAddedLateOverHTTPIsListed(t *testing.T) {
	t.Parallel()
	sitetest.Slow(t)
	server := mcp.NewServer(&mcp.Implementation{Name: "late"}, nil)
	add := func(name string) {
		server.AddTool(&mcp.Tool{Name: name, InputSchema: map[string]any{"type": "object"}}, nil)
	}
	add("get_a")
	var listed atomic.Bool
	server.AddReceivingMiddleware(func(next mcp.MethodHandler) mcp.MethodHandler {
		return func(ctx context.Context, method string, request mcp.Request) (mcp.Result, error) {
			if method == "tools/list" && !listed.Swap(true) {
				defer add("set_b")
			}
			return next(ctx, method, request)
		}
	})
	web := httptest.NewServer(mcp.NewStreamableHTTPHandler(func(*http.Request) *mcp.Server { return server }, nil))
	defer web.Close()
	exits(t, sitetest.Fixture(t).Run(classifyCommand, "-url", web.URL), cli.Done, "2 tools, 1 read")
}
