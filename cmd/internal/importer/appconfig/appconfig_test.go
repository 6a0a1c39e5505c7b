package appconfig

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"toolcount/cmd/internal/importer/mcpclient"
)

// describe reads a configuration in a folder that is shown as W, and returns a line for each server.
func describe(t *testing.T, name, text string) string {
	root := t.TempDir()
	t.Setenv("HOME", t.TempDir())
	for name, text := range map[string]string{
		name: text, "sub/.env": "# keys\nexport A='from file'\nB=1\n", "sub/bad.env": "A='hunter2\n",
		".claude/settings.local.json": `{"disabledMcpjsonServers": ["shunned"]}`,
	} {
		path := filepath.Join(root, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	servers, err := Read(filepath.Join(root, name))
	var lines []string
	if err != nil {
		lines = append(lines, err.Error())
	}
	for _, server := range servers {
		line := server.Off
		switch target := server.Target.(type) {
		case mcpclient.Program:
			line = fmt.Sprint(target.Command, target.Env, " ", target.Dir)
		case mcpclient.Endpoint:
			line = fmt.Sprint(target.URL, target.Header, target.SSE)
		}
		if server.Err != nil {
			line, _, _ = strings.Cut(server.Err.Error(), ";")
		}
		lines = append(lines, server.Name+": "+strings.TrimSpace(line))
	}
	return filepath.ToSlash(strings.ReplaceAll(strings.Join(lines, "\n"), root, "W"))
}

func TestEachApp(t *testing.T) {
	t.Setenv("KEY", "k")
	t.Setenv("TOOLCOUNT_INPUT_API_KEY", "typed")
	for _, c := range []struct{ file, text, want string }{
		{
			".mcp.json", `{"mcpServers": {"a": {"command": "x", "args": ["${KEY}", "$KEY", "${NO_SUCH:-d}", 80]}, "shunned": {"command": "x"},
			"b": {"type": "sse", "url": "https://b.example/${KEY}"}, "c": {"command": "${NO_SUCH}"}, "d": {"command": "x", "args": "y"}}}`,
			"a: [x k $KEY d 80] [CLAUDE_PROJECT_DIR=W] W\nb: https://b.example/k map[] true\nc: the environment variable NO_SUCH is not set\n" +
				"d: its key \"args\" has the wrong kind of value\nshunned: it is in disabledMcpjsonServers",
		},
		{
			".claude.json", `{"mcpServers": {"a": {"command": "own"}}, "projects": {
			"/p": {"mcpServers": {"a": {"command": "p"}, "b": {"command": "p"}, "c": {"command": "p"}, "d": {"command": "p"}}, "disabledMcpServers": ["c"]},
			"/q": {"mcpServers": {"b": {"command": "q"}, "d": {"command": "p"}}}}}`,
			"a: [own] [CLAUDE_PROJECT_DIR=W] W\nb: the projects /p and /q define it differently\nc: it is in disabledMcpServers\nd: [p] [CLAUDE_PROJECT_DIR=/p]",
		},
		{"claude_desktop_config.json", `{"mcpServers": {"a": {"command": "x", "args": ["${KEY}"]}}}`, "a: [x ${KEY}] [] W"},
		{
			".cursor/mcp.json", `{"mcpServers": {"a": {"command": "x", "args": ["${workspaceFolder}${/}y"], "envFile": "sub/.env", "env": {"B": "${env:KEY}"}},
			"b": {"command": "x", "envFile": "sub/bad.env"}}}`,
			"a: [x W/y] [A=from file B=1 B=k] W\nb: its \"envFile\" is faulty on line 1",
		},
		{
			".vscode/mcp.json", `{"servers": {"a": {"url": "https://a.example", "headers": {"k": "${input:api-key}"},}, /* b */ "b": {"command": "${input:other}"}}} // end`,
			"a: https://a.example map[K:[typed]] false\nb: VS Code would ask you for the input \"other\"",
		},
		{
			".gemini/settings.json", `{"mcp": {"excluded": ["b"], "allowed": ["a", "b"]}, "mcpServers": {"a": {"command": "$KEY", "cwd": "sub"}, "b": {}, "c": {}}}`,
			"a: [k] [] W/sub\nb: it is in mcp.excluded\nc: it is not in mcp.allowed",
		},
		{
			".codex/config.toml", "[mcp_servers.a]\nurl = 'https://a.example'\nbearer_token_env_var = 'KEY'\nenv_http_headers = {X = 'KEY'}\n[mcp_servers.b]\nenabled = false",
			"a: https://a.example map[Authorization:[Bearer k] X:[k]] false\nb: enabled is false",
		},
		{
			".zed/settings.json", `{"context_servers": {"a": {"command": {"path": "x", "args": ["y"], "env": {"A": "1"}}}, "b": {"settings": {}}}}`,
			"a: [x y] [A=1] W\nb: it has no \"command\" and no \"url\", as when an extension provides it",
		},
		{"opencode.jsonc", `{"mcp": {"a": {"command": ["x", "{env:KEY}", "${KEY}"], "environment": {"A": "1"}}}}`, "a: [x k ${KEY}] [A=1] W"},
	} {
		if got := describe(t, c.file, c.text); got != c.want {
			t.Errorf("%s gives:\n%s\nwant:\n%s", c.file, got, c.want)
		}
	}
}

func TestAFaultyFileIsNotQuoted(t *testing.T) {
	for _, c := range []struct{ file, text, want string }{
		{"a.json", "{\n\"key\": hunter2}", "W/a.json:2: this is not a configuration in valid JSON"},
		{"a.toml", "\nkey = hunter2", "W/a.toml:2: this is not a configuration in valid TOML"},
		{"a.toml", "key\u00a0= 1", "W/a.toml:1: this is not a configuration in valid TOML; this line has a no-break space"},
		{"a.json", "```json\n{}\n```", "W/a.json:1: this is not a configuration in valid JSON; remove the lines of backticks"},
		{"a.json", "", "W/a.json:1: this is not a configuration in valid JSON; it is empty"},
		{"a.json", `{"key": "hunter2"}`, "W/a.json: this configures no servers"},
		{"a.json", strings.Repeat("[", 5000), "W/a.json: this nests more than"},
	} {
		if got := describe(t, c.file, c.text); !strings.HasPrefix(got, c.want) || strings.Contains(got, "hunter") {
			t.Errorf("got %s, want %s", got, c.want)
		}
	}
}
