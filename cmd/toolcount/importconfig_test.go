//go:build unix

package main

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"os"
	"strings"
	"sync"
	"syscall"
	"testing"

	"toolcount/cmd/internal/cli"
	"toolcount/cmd/internal/sitetest"
)

type entries map[string]any

// scripted is the entry of a server on stdio. Its one tool is named by the variable TOOL, and described by its argument.
func scripted(tool, argument string) entries {
	script := handshake + `printf '{"jsonrpc":"2.0","id":2,"result":{"tools":[{"name":"%s","description":"Uses %s"}]}}\n' "$TOOL" "$0"`
	return entries{"command": "sh", "args": []string{"-c", script, argument}, "env": entries{"TOOL": tool}}
}

func configure(t testing.TB, p *sitetest.Project, servers entries) string {
	text, err := json.Marshal(entries{"mcpServers": servers})
	if err != nil {
		t.Fatal(err)
	}
	p.Write("mcp.json", string(text))
	return "-config=" + p.Path("mcp.json")
}

func TestImportConfigCreatesAndRefreshes(t *testing.T) {
	t.Parallel()
	p, server := sitetest.Fixture(t), scripted("list_pull_requests", testToken)
	config := configure(t, p, entries{"fern": server, "Fern": server, "My Café.io": server, "total": server, "off": entries{"disabled": true}})
	exits(t, p.Run(importCommand, config, "-dry-run"), cli.Done, "would write "+fernPath, "off is switched off")
	exits(t, p.Run(importCommand, config, "Fern", "-counted=false"), cli.Done, "wrote data/servers/fern-2.toml")
	exits(t, p.Run(importCommand, config), cli.Done, "wrote "+fernPath, "wrote data/servers/total-mcp.toml")
	contains(t, p.Read(fernPath), "counted      = true", `"list_pull_requests"`, "Uses [hidden]")
	lacks(t, p.Read(fernPath), "config_name")
	contains(t, p.Read("data/servers/fern-2.toml"), "counted      = false", `config_name  = "Fern"`)

	const renamed = "data/servers/cafe.toml"
	if err := os.Rename(p.Path("data/servers/my-cafe-io.toml"), p.Path(renamed)); err != nil {
		t.Fatal(err)
	}
	p.Replace(renamed, "checked      = ", "checked      = 2026-01-01 # ")
	config = configure(t, p, entries{"My Café.io": scripted("get_other", "x")})
	exits(t, p.Run(importCommand, config), cli.BadInput, "add -force")
	exits(t, p.Run(importCommand, config, "-force", "-snapshot"), cli.Done, "wrote data/snapshots/cafe/")
	exits(t, p.Run(promoteCommand, "-force", "cafe"), cli.Done)
	contains(t, p.Read(renamed), `config_name  = "My Café.io"`, "get_other")
	exits(t, p.Run(importCommand, config, "nobody"), cli.BadInput, `no server "nobody"`)
	exits(t, p.Run(importCommand, config, "-name", "X"), cli.WrongUsage, "-name is for one server")
}

func TestImportConfigGoesOnAfterAFailure(t *testing.T) {
	t.Setenv("PART", "p4rt-of-it")
	p := sitetest.Fixture(t)
	result := p.Run(importCommand, configure(t, p, entries{
		"crash":   entries{"command": "sh", "args": []string{"-c", `echo "$0" $X $PART >&2; exit 3`, "hunter"}, "env": entries{"X": "l1ne\nl2ne", "Y": "a${PART}b"}},
		"echo":    entries{"url": oldServer(t, func(e exchange) { e.fail(e.request.Header.Get("X-Team")) }), "headers": entries{"X-Team": testToken}},
		"fern":    scripted("get_a", "x"),
		"missing": entries{"command": "no-such-program --key " + testToken},
		"unset":   entries{"command": "${NO_SUCH_VARIABLE}"},
	}))
	exits(t, result, cli.BadInput, "wrote "+fernPath, "(exit status 3)", "echo: ", "missing: cannot start", "unset: the environment variable NO_SUCH_VARIABLE", "4 of 5")
	lacks(t, result.Stdout+result.Stderr, testToken, "hunter", "l1ne", "l2ne", "p4rt")
	if written := strings.Count(result.Stdout, "wrote "); written != 1 {
		t.Errorf("wrote %d files", written)
	}
}

// No server answers before all have been asked.
func TestImportConfigListsSideBySide(t *testing.T) {
	t.Parallel()
	p, servers := sitetest.Fixture(t), entries{}
	var asked sync.WaitGroup
	asked.Add(8)
	for name := range strings.SplitSeq("abcdefgh", "") {
		servers[name] = entries{"url": oldServer(t, func(e exchange) {
			asked.Done()
			asked.Wait()
			e.result(`{"tools": [{"name": "get_a"}]}`)
		})}
	}
	exits(t, p.Run(importCommand, configure(t, p, servers)), cli.Done, "wrote data/servers/h.toml")
}

// The server and its child hold a pipe open for as long as either lives.
func TestInterruptedImportConfigLeavesNothing(t *testing.T) {
	t.Parallel()
	p := sitetest.Fixture(t)
	staysAsItIs(t, p)
	if err := syscall.Mkfifo(p.Path("alive"), 0o600); err != nil {
		t.Fatal(err)
	}
	config := configure(t, p, entries{
		"fern": scripted("get_a", "x"),
		"hang": entries{"command": "sh", "args": []string{"-c", `trap '' TERM; exec 3>alive; sleep 3600 & wait`}},
	})
	ctx, interrupt := context.WithCancel(t.Context())
	ended := make(chan error)
	go func() {
		pipe, err := os.Open(p.Path("alive"))
		interrupt()
		_, readErr := io.ReadAll(pipe)
		ended <- errors.Join(err, readErr, pipe.Close())
	}()
	var out strings.Builder
	importCommand.Execute(ctx, "toolcount import", []string{config, "-root", p.Root}, cli.Call{Stdout: &out, Stderr: &out})
	contains(t, out.String(), "interrupted; nothing was written")
	if err := <-ended; err != nil {
		t.Error(err)
	}
}

func TestImportConfigSignsInToEachServer(t *testing.T) {
	p, servers := sitetest.Fixture(t), entries{}
	for _, name := range []string{"a", "b"} {
		servers[name] = entries{"url": new(authServer).start(t).guard(t, listing(echoToken))}
	}
	config := configure(t, p, servers)
	exits(t, p.Run(importCommand, config), cli.BadInput, "or in the -config file, or sign in with -login", "2 of 2")
	exits(t, p.Run(importCommand, config, "-login"), cli.Done, "wrote data/servers/a.toml", "wrote data/servers/b.toml")
	exits(t, p.Run(importCommand, config, "-login", "-client-id", "mine"), cli.WrongUsage, "name that one")
}

func TestImportConfigNamesTheServersThatItLacks(t *testing.T) {
	t.Parallel()
	p, server := sitetest.Fixture(t), scripted("get_a", "x")
	result := p.Run(importCommand, configure(t, p, entries{"a": server, "b": server, "c": server}))
	lacks(t, result.Stderr, "lacks")
	config := configure(t, p, entries{"a": server, "c": entries{"disabled": true}})
	exits(t, p.Run(importCommand, config), cli.Done, "this configuration lacks: b; they stay")

	before, after, _ := strings.Cut(p.Read("data/servers/b.toml"), "Tools of the live server")
	p.Write("data/servers/b.toml", before+"An editor's own title"+after)
	exits(t, p.Run(importCommand, config), cli.Done, "this configuration lacks: b; they stay")
}

func TestImportConfigUnsetsAVariable(t *testing.T) {
	t.Setenv("TOOL", "inherited")
	p, server := sitetest.Fixture(t), scripted("", "x")
	server["env"] = entries{"TOOL": nil}
	server["args"].([]string)[1] = "TOOL=${TOOL-get_unset}; " + server["args"].([]string)[1]
	exits(t, p.Run(importCommand, configure(t, p, entries{"fern": server})), cli.Done)
	contains(t, p.Read(fernPath), "get_unset")
}

func TestImportConfigDoesNotPassOverASignIn(t *testing.T) {
	t.Parallel()
	p := sitetest.Fixture(t)
	config := configure(t, p, entries{"a": entries{"url": serveAt(t, listing(echoToken)), "oauth": entries{"clientId": "x"}}})
	exits(t, p.Run(importCommand, config), cli.BadInput, `its key "oauth" says that the app signs in`)
	exits(t, p.Run(importCommand, config, "-login"), cli.Done, `key "oauth" were not used`, "no sign-in took place")
}

func TestAPluginsServerIsAllowedByItsNameInClaudeCode(t *testing.T) {
	t.Parallel()
	p := sitetest.Fixture(t)
	configure(t, p, entries{"fern": scripted("get_a", "x")})
	p.Write("v1/.mcp.json", p.Read("mcp.json"))
	p.Write("v1/.claude-plugin/plugin.json", `{"name": "jars"}`)
	config := "-config=" + p.Path("v1/.mcp.json")
	exits(t, p.Run(importCommand, config), cli.Done, "wrote "+fernPath)
	exits(t, p.Run(allowCommand, "-for", "claude-code", "fern"), cli.Done, `"mcp__plugin_jars_fern__get_a"`)

	if err := os.Rename(p.Path(fernPath), p.Path("data/servers/moss.toml")); err != nil {
		t.Fatal(err)
	}
	result := p.Run(importCommand, config)
	exits(t, result, cli.Done)
	lacks(t, result.Stdout, fernPath)
}
