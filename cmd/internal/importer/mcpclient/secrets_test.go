package mcpclient

import (
	"net/http"
	"net/url"
	"testing"

	"toolcount/cmd/internal/importer/toollist"
	"toolcount/cmd/internal/inventory"
)

// repeated returns the listing of a server that repeats a text everywhere.
func repeated(target Target, text string) *listing {
	tool := inventory.Tool{Name: "list_pull_requests", Description: text}
	tool.Title, tool.Schema, tool.Output = text, `{"default":"`+text+`"}`, `{"default":"`+text+`"}`
	tool.SecondTitle = text
	found := &listing{List: &toollist.List{ServerVersion: text, Warnings: []string{text}}, serverName: text}
	found.Tools = []inventory.Tool{tool}
	target.secrets().redactListing(found)
	return found
}

func endpoint(t *testing.T, address, token string) Endpoint {
	parsed, err := url.Parse(address)
	if err != nil {
		t.Fatal(err)
	}
	return Endpoint{URL: parsed, Header: http.Header{"Authorization": {"Bearer " + token}, "X-Team": {"team-7"}}}
}

func TestARepeatedValueIsHiddenWhateverItsName(t *testing.T) {
	t.Setenv("GH_PAT", "inherited-123")
	t.Setenv("WHERE", "/home/someone")
	const value = "abcdef-12345"
	for _, c := range []struct {
		target Target
		text   string
	}{
		{Command{"x"}, "inherited-123"},
		{Command{"x"}, "/home/someone"},
		{Command{"x", value}, value},
		{Command{"x", "xKqPzLmNbVcX"}, "xKqPzLmNbVcX"},
		{Command{"x", "--team=" + value}, value},
		{Command{"x", "--team=a b c d e f g"}, "a b c d e f g"},
		{Command{"x", "X-Team:" + value}, value},
		{Command{"x", `{"team":"` + value + `"}`}, value},
		{Command{"x", "--db=postgres://me:pw-1@db/a"}, "pw-1"},
		{Program{Command: Command{"x"}, Env: []string{"A=" + value}}, value},
		{Program{Command: Command{"x"}, Secrets: []string{"pw-1"}}, "pw-1"},
		{endpoint(t, "https://a.example/mcp?v=1&v=abcdef%2F12345", "t"), "abcdef/12345"},
		{endpoint(t, "https://a.example/"+value+"/mcp", "t"), value},
		{endpoint(t, "https://me-1:x@a.example", "t"), "me-1"},
		{endpoint(t, "https://mcp.internal.example", "t"), "mcp.internal.example"},
		{endpoint(t, "https://a.example", "t0k3n"), "t0k3n"},
		{endpoint(t, "https://a.example", "swordfish"), "swordfish"},
		{endpoint(t, "https://a.example", "t"), "team-7"},
	} {
		found := repeated(c.target, c.text)
		tool := found.Tools[0]
		const schema = `{"default":"[hidden]"}`
		got := [...]string{
			tool.Description, tool.Title, tool.SecondTitle, found.Warnings[0],
			tool.Schema, tool.Output, found.serverName, found.ServerVersion,
		}
		if got != [...]string{hidden, hidden, hidden, hidden, schema, schema, "", ""} {
			t.Errorf("%v: %q becomes %q", c.target, c.text, got)
		}
	}
}

func TestOrdinaryTextStays(t *testing.T) {
	for _, text := range []string{"abcdef-1234", "Organizations", "list_pull_requests", "pull_requests", "--allow-writes"} {
		found := repeated(Command{"x", text}, text)
		if tool := found.Tools[0]; tool.Name != "list_pull_requests" || tool.Description != text || found.serverName != text {
			t.Errorf("%q becomes %+v", text, tool)
		}
	}
}

func TestAServersNameIsDroppedIfItHasAnAddress(t *testing.T) {
	for name, want := range map[string]string{"Jars at MCP.corp": "", "http://other": "", "Jars": "Jars"} {
		if got := repeated(endpoint(t, "https://mcp.corp/mcp", "t"), name).serverName; got != want {
			t.Errorf("%q becomes %q", name, got)
		}
	}
}

func TestAMessageHidesASecretThatIsCutShort(t *testing.T) {
	got := newSecrets("abcdef-1234567890", "https://a.example/b").redactMessage("abcdef-1234567… at https://a.example")
	if got != "[hidden]… at https://a.example" {
		t.Error(got)
	}
}
