//go:build unix

package appconfig

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"toolcount/cmd/internal/importer/mcpclient"
)

type files map[string]string

// readAtHome writes the files into a new home folder, and reads one of them from its folder p/sub.
func readAtHome(t *testing.T, name string, all files) (servers []Server, home string) {
	home = t.TempDir()
	t.Setenv("HOME", home)
	t.Setenv("CLAUDE_CONFIG_DIR", "")
	all["p/sub/.keep"] = ""
	for name, text := range all {
		path := filepath.Join(home, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(strings.ReplaceAll(text, "HOME", home)), 0o700); err != nil {
			t.Fatal(err)
		}
	}
	t.Chdir(filepath.Join(home, "p/sub"))
	servers, err := Read(filepath.Join(home, name))
	if err != nil {
		t.Fatal(err)
	}
	return servers, home
}

func TestAnEntryIsReadAsItsAppReadsIt(t *testing.T) {
	t.Setenv("KEY", "k")
	t.Setenv("EMPTY", "")
	t.Setenv("PATH", "/bin")
	const plain = `{"mcpServers": {"a": {"command": "x"}}}`
	entry := func(keys string) string { return `{"mcpServers": {"a": {` + keys + `}}}` }
	for _, c := range []struct {
		about, file, text string
		others            files
		want              string
	}{
		{"header helper", "p/.mcp.json", entry(`"url": "http://127.0.0.1", "headersHelper": "x"`), files{}, `error: its key "headersHelper" is not supported`},
		{"Codex's header helper", "c.toml", "[mcp_servers.a]\nurl = 'http://127.0.0.1'\nhttp_headers_helper = 'x'", files{}, `error: its key "http_headers_helper"`},
		{"unknown key", "p/.mcp.json", entry(`"command": "x", "tenant": "t"`), files{}, `its key "tenant" is unknown`},
		{"command and address", "mcp.json", entry(`"command": "x", "url": "http://127.0.0.1"`), files{}, `error: it has both`},
		{"the type decides", "mcp.json", entry(`"type": "http", "command": "x", "url": "http://127.0.0.1"`), files{}, "http://127.0.0.1"},
		{"off for the project", "p/.mcp.json", plain, files{".claude.json": `{"projects": {"HOME/p": {"disabledMcpServers": ["a"]}}}`}, "off: it is in disabledMcpServers"},
		{"off for the user", "p/.mcp.json", plain, files{".claude/settings.json": `{"disabledMcpjsonServers": ["a"]}`}, "off: it is in disabledMcpjsonServers"},
		{"off for an ancestor", "p/.mcp.json", plain, files{".claude.json": `{"projects": {"HOME": {"disabledMcpServers": ["a"]}}}`}, `["x"]`},
		{"local entry", "p/.mcp.json", plain, files{".claude.json": `{"projects": {"HOME/p": {"mcpServers": {"a": {"command": "local"}}}}}`}, `["local"]`},
		{"home's project", ".claude.json", `{"mcpServers": {"a": {"command": "own"}}, "projects": {"HOME": {"mcpServers": {"a": {"command": "home"}}}}}`, files{}, `["own"]`},
		{"repository's project", ".claude.json", `{"mcpServers": {"a": {"command": "own"}}, "projects": {"HOME/p": {"mcpServers": {"a": {"command": "p"}}}}}`, files{"p/.git": ""}, `["p"]`},
		{"Claude Code's folder", "p/.mcp.json", entry(`"command": "x", "cwd": "sub"`), files{}, `["CLAUDE_PROJECT_DIR=HOME/p"] in HOME/p; its "cwd" was not used`},
		{"empty variable", "p/.mcp.json", entry(`"command": "x${EMPTY:-d}"`), files{}, `["x"]`},
		{"settings' variable", "p/.mcp.json", entry(`"command": "${KEY}"`), files{"p/.claude/settings.local.json": `{"env": {"KEY": "set"}}`}, `["set"]`},
		{"plugin", "plugin/.mcp.json", `{"a": {"command": "${CLAUDE_PLUGIN_ROOT}/x"}}`, files{}, `["HOME/plugin/x"]`},
		{"plugin's setting", "plugin/.mcp.json", `{"a": {"command": "${user_config.x}"}}`, files{}, "error: only Claude Code can fill in"},
		{"nested variable", "p/.mcp.json", entry(`"command": "${NO_SUCH:-${KEY}}"`), files{}, "error: it has a variable inside"},
		{"nested and set", "p/.mcp.json", entry(`"command": "${KEY:-a${KEY}}"`), files{}, "error: it has a variable inside"},
		{"two variables", "p/.mcp.json", entry(`"command": "${NO_SUCH:-a}${KEY}"`), files{}, `["ak"]`},
		{"Codex's remote variable", "c.toml", "[mcp_servers.a]\ncommand = 'x'\nenv_vars = [{name = 'KEY', source = 'remote'}]", files{}, "from another machine"},
		{"Gemini's switch", "p/.gemini/settings.json", plain, files{".gemini/mcp-server-enablement.json": `{"a": {"enabled": false}}`}, "off: mcp-server-enablement.json"},
		{"Gemini's user list", "p/.gemini/settings.json", plain, files{".gemini/settings.json": `{"mcp": {"excluded": ["a"]}}`}, "off: it is in mcp.excluded"},
		{"Gemini's extension", "e/gemini-extension.json", entry(`"command": "${extensionPath}${/}x", "args": ["$KEY"]`), files{}, `["HOME/e/x" "k"]`},
		{"opencode's other layout", "p/opencode.json", `{"mcp": {"servers": {"a": {"type": "local", "command": ["x", "{env:KEY}"]}}}}`, files{}, `["x" "k"]`},
		{"opencode's file", ".config/opencode/opencode.json", `{"mcp": {"a": {"command": ["{file:./key}"]}}}`, files{".config/opencode/key": "v\n"}, `["v"]`},
		{"VS Code's home and path", "p/.vscode/mcp.json", `{"servers": {"a": {"command": "~/x", "args": ["~", "~y"], "env": {"PATH": "/z", "KEY": null}}}}`, files{}, `["HOME/x" "HOME" "~y"] ["PATH=/bin:/z"]`},
		{"Cursor's whole line", "p/.cursor/mcp.json", entry(`"command": "x -y ${env:KEY}"`), files{}, `["x" "-y" "k"]`},
		{"Cursor's path with a space", "p/.cursor/mcp.json", entry(`"command": "HOME/my x"`), files{"my x": ""}, `["HOME/my x"]`},
	} {
		t.Run(c.about, func(t *testing.T) {
			c.others[c.file] = c.text
			servers, home := readAtHome(t, c.file, c.others)
			if got := strings.ReplaceAll(summary(servers[0]), home, "HOME"); !strings.Contains(got, c.want) {
				t.Errorf("got %s, want %s", got, c.want)
			}
		})
	}
}

func summary(server Server) string {
	switch target := server.Target.(type) {
	case mcpclient.Program:
		return fmt.Sprintf("%q %q in %s; %s", target.Command, target.Env, target.Dir, strings.Join(server.Notices, "; "))
	case mcpclient.Endpoint:
		return target.URL.String()
	}
	if server.Err != nil {
		return "error: " + server.Err.Error()
	}
	return "off: " + server.Off
}

func TestEnvFileValuesStayAsTyped(t *testing.T) {
	for line, want := range map[string]string{
		`A=ab$CDE1f`:           `["A=ab$CDE1f"]`,
		`A="C:\dir\$B"`:        `["A=C:\\dir\\$B"]`,
		`my-key = "a\nb" # c`:  `["my-key=a\nb"]`,
		`export A='a#b\n'`:     `["A=a#b\\n"]`,
		"A\u00a0=\u00a0b=c d ": `["A=b=c d"]`,
		"A= # none":            `["A="]`,
		"\nA=ab#cd":            "faulty on line 2",
		"A=“b”":                "faulty on line 1",
		"A=\"b\nc\"":           "faulty on line 1",
	} {
		servers, _ := readAtHome(t, "p/mcp.json", files{"p/mcp.json": `{"servers": {"a": {"command": "x", "envFile": ".env"}}}`, "p/.env": line})
		if got := summary(servers[0]); !strings.Contains(got, want) {
			t.Errorf("%s gives %s, want %s", line, got, want)
		}
	}
}

func TestAServerLacksTheVariablesThatItsAppWithholds(t *testing.T) {
	t.Setenv("A_TOKEN", "t")
	t.Setenv("REGION", "r")
	for name, text := range (files{
		".gemini/settings.json": `{"mcpServers": {"a": {"command": "x"}}}`,
		".codex/config.toml":    "[mcp_servers.a]\ncommand = 'x'\nenv_vars = ['REGION']",
		"p/.codex/config.toml":  "[mcp_servers.a]\ncommand = 'x'\nenv_vars = ['B', {name = 'REGION', source = 'local'}]",
		"p/.vscode/mcp.json":    `{"servers": {"a": {"command": "x", "env": {"A_TOKEN": null}}}}`,
	}) {
		servers, _ := readAtHome(t, name, files{name: text})
		unset := servers[0].Target.(mcpclient.Program).Unset
		if !slices.Contains(unset, "A_TOKEN") || slices.Contains(unset, "REGION") || slices.Contains(unset, "PATH") {
			t.Errorf("%s withholds %s", name, unset)
		}
	}
}

func TestAPluginsServerHasTheNameOfClaudeCodesRules(t *testing.T) {
	const manifest, servers = "v1/.claude-plugin/plugin.json", `"mcpServers": {"a": {"command": "x"}}`
	for _, c := range []struct {
		file string
		all  files
		want string
	}{
		{"v1/.mcp.json", files{"v1/.mcp.json": "{" + servers + "}", manifest: `{"name": "jars"}`}, "plugin_jars_a"},
		{manifest, files{manifest: `{"name": "jars", ` + servers + "}"}, "plugin_jars_a"},
		{"shed/.mcp.json", files{"shed/.mcp.json": `{"a": {"command": "x"}}`}, "plugin_shed_a"},
		{"p/.mcp.json", files{"p/.mcp.json": "{" + servers + "}"}, "a"},
	} {
		if found, _ := readAtHome(t, c.file, c.all); found[0].Name != "a" || found[0].ConfigName != c.want {
			t.Errorf("%s: got %+v, want %s", c.file, found[0], c.want)
		}
	}
}

func TestCodexSkipsAHeaderWhoseVariableIsUnset(t *testing.T) {
	t.Setenv("KEY", "k")
	const text = "[mcp_servers.a]\nurl = 'http://127.0.0.1'\nenv_http_headers = {A = 'KEY', B = 'NO_SUCH'}"
	servers, _ := readAtHome(t, "c.toml", files{"c.toml": text})
	endpoint, _ := servers[0].Target.(mcpclient.Endpoint)
	const want = "map[A:[k]] [the environment variable NO_SUCH of env_http_headers is not set]"
	if got := fmt.Sprint(endpoint.Header, servers[0].Notices); got != want {
		t.Errorf("got %s, %v", got, servers[0].Err)
	}
}
