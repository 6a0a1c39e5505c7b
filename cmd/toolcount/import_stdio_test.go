//go:build unix

package main

import (
	"context"
	"io"
	"os"
	"os/exec"
	"strings"
	"syscall"
	"testing"

	"toolcount/cmd/internal/cli"
	"toolcount/cmd/internal/sitetest"
)

// inheritedToken is not testToken, which would then be hidden in parallel tests too.
const inheritedToken = "1nher1ted-9876543210"

// handshake is a shell script that answers up to the first tools/list.
const handshake = `read -r _; echo '{"jsonrpc":"2.0","id":1,"result":{"protocolVersion":"2024-11-05","capabilities":{}}}'; read -r _; read -r _; `

func TestImportFromRealServers(t *testing.T) {
	t.Parallel()
	sitetest.Slow(t)
	if _, err := exec.LookPath("npx"); err != nil {
		sitetest.Skip(t, "npx is not installed")
	}
	for _, c := range []struct {
		command                 []string
		tools, readOnly, writes int
	}{
		{[]string{"@modelcontextprotocol/server-filesystem@2026.8.31", t.TempDir()}, 14, 10, 4},
		{[]string{"@modelcontextprotocol/server-memory@2026.8.31"}, 9, 3, 6},
		{[]string{"@notionhq/notion-mcp-server@2.5.2"}, 24, 12, 0},
	} {
		t.Run(c.command[0], func(t *testing.T) {
			t.Parallel()
			p := sitetest.Fixture(t)
			exits(t, p.Run(importCommand, append([]string{"fern", "-timeout", "5m", "--", "npx", "-y"}, c.command...)...), cli.Done, "by annotations")
			text := p.Read(fernPath)
			for line, want := range map[string]int{"[[tools]]": c.tools, "readOnlyHint = true": c.readOnly, "readOnlyHint = false": c.writes} {
				if got := strings.Count(text, "\n"+line+"\n"); got != want {
					t.Errorf("%s has %s %d times, not %d", c.command[0], line, got, want)
				}
			}
			contains(t, text, `"Listed over stdio."`)
			clean(t, p)
		})
	}
}

func TestARealServerOffersItsGatedTools(t *testing.T) {
	t.Parallel()
	sitetest.Slow(t)
	if _, err := exec.LookPath("npx"); err != nil {
		sitetest.Skip(t, "npx is not installed")
	}
	exits(t, sitetest.Fixture(t).Run(classifyCommand, "-timeout", "5m", "--", "npx", "-y", "@modelcontextprotocol/server-everything@2026.8.31"), cli.Done, "17 tools")
}

// shellServer has functions for a script: "reply RESULT" answers the next call, and "send MEMBERS" sends a message.
const shellServer = `
send() { printf '{"jsonrpc":"2.0",%s}\n' "$1"; }
next() { while read -r call; do case $call in *'"id":'*) id=${call#*'"id":'}; id=${id%%,*}; return;; esac; done; exit; }
answer() { send "\"id\":$id,\"result\":$1"; }
reply() { next; answer "$1"; }
plain='{"protocolVersion":"2025-06-18","capabilities":{}}'
changing='{"protocolVersion":"2025-06-18","capabilities":{"tools":{"listChanged":true}}}'
changed='"method":"notifications/tools/list_changed"'
one='{"tools":[{"name":"get_a"}]}'
two='{"tools":[{"name":"get_a"},{"name":"set_b"}]}'
`

func TestAnImperfectServerKeepsItsList(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct{ script, stderr string }{
		"logs":          {`echo Up; echo; echo '{"level":30}'; echo '[1]'; reply "$plain"; printf '{\n a: 1\n}\n'; reply "$two"`, "6 lines that are no messages"},
		"no line break": {`printf 'Loading...'; reply "$plain"; reply "$two"`, "a line that is no message"},
		"indented":      {`reply "$plain"; next; printf '{\r\n "jsonrpc": "2.0", "id": 2,\r\n "result": %s\r\n}\r\n' "$two"`, ""},
		"arrays":        {`reply '{"protocolVersion":"2025-06-18","capabilities":{"tools":[],"logging":[]},"serverInfo":{"version":1}}'; reply "$two"`, ""},
		"draft version": {`reply '{"protocolVersion":"2024-10-07"}'; reply "$two"`, `unknown protocol version "2024-10-07"`},
		"one version":   {`next; case $call in *2024-11-05*) answer "$plain"; reply "$two";; *) send '"id":1,"error":{"code":-32602,"message":"no"}';; esac`, ""},
		"crash":         {`next; case $call in *2024-11-05*) answer "$plain"; reply "$two";; *) echo 'Bad protocolVersion' >&2; exit 1;; esac`, ""},
		"silent crash":  {`next; case $call in *2025-06-18*) answer "$plain"; reply "$two";; *) exit 1;; esac`, ""},
		"no such key":   {`next; case $call in *2025-03-26*) answer "$plain"; reply "$two";; *) echo "KeyError: $(echo "$call" | grep -o '202.-..-..')" >&2; exit 1;; esac`, ""},
		"late":          {`reply "$changing"; reply '{"tools":[]}'; send "$changed"; reply "$one"; send "$changed"; reply "$two"`, ""},
		"restless":      {`reply "$changing"; while :; do reply "$two"; send "$changed"; done`, "still changing"},
		"two pages":     {`reply "$plain"; reply '{"tools":[{"name":"get_a"}],"nextCursor":"2"}'; reply "$two"`, `"get_a" is listed more than once`},
		"same cursor":   {`reply "$plain"; reply '{"tools":[{"name":"get_a"}],"nextCursor":"c"}'; reply '{"tools":[{"name":"set_b"}],"nextCursor":"c"}'; reply '{"tools":[]}'`, ""},
		"app only": {
			`reply "$plain"; reply '{"tools":[{"name":"get_a"},{"name":"set_b"},{"name":"redraw","_meta":{"ui":{"visibility":["app"]}}}]}'`,
			`notice: tool "redraw" is left out`,
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			result := sitetest.Fixture(t).Run(classifyCommand, "--", "sh", "-c", shellServer+c.script+"; next")
			exits(t, result, cli.Done, "2 tools, 1 read")
			if contains(t, result.Stderr, c.stderr); c.stderr == "" && result.Stderr != "" {
				t.Error(result.Stderr)
			}
		})
	}
}

func TestWhatIsAnnouncedIsDeclined(t *testing.T) {
	t.Parallel()
	p := sitetest.Fixture(t)
	script := shellServer + `reply "$plain"; echo "$call" >"$0"; next
ask() { send "\"id\":\"q\",\"method\":\"$1\",\"params\":$2"; read -r line; echo "$line" >>"$0"; }
ask roots/list '{}'
ask sampling/createMessage '{"messages":[],"maxTokens":1}'
ask elicitation/create '{"message":"Name?","requestedSchema":{"type":"object"}}'
ask elicitation/create '{"mode":"url","message":"Go","url":"http://localhost/","elicitationId":"e"}'
answer "$two"; next`
	exits(t, p.Run(classifyCommand, "--", "sh", "-c", script, p.Path("heard")), cli.Done, "2 tools")
	heard := p.Read("heard")
	contains(t, heard, `"roots":{`, `"sampling":{}`, `"elicitation":{"form":{},"url":{}}`, `{"roots":[]}`, "declines sampling")
	contains(t, heard, `"io.modelcontextprotocol/ui":{"mimeTypes":["text/html;profile=mcp-app"]}`)
	if strings.Count(heard, `"action":"decline"`) != 2 {
		t.Error(heard)
	}
}

func TestImportExplainsACommandsErrors(t *testing.T) {
	t.Parallel()
	token := "$" + variable(t, "ACME_TOKEN", inheritedToken)
	p := sitetest.Fixture(t)
	staysAsItIs(t, p)
	for script, want := range map[string]string{
		`echo "bad ` + token + `" >&2; exit 3`:                                "(exit status 3); its last words: bad [hidden]",
		handshake + "exit 1":                                                  "stopped before its list was complete",
		handshake + `printf '{"jsonrpc":'`:                                    "stopped before its list was complete",
		handshake + `echo "no ` + token + `"`:                                 "not valid JSON-RPC: no [hidden]",
		handshake + `echo '{"jsonrpc":"2.0","id":2,"result":NaN}'; read -r _`: "not valid JSON-RPC",
		handshake + `head -c 17000000 /dev/zero; read -r _`:                   "limit of 16 MiB",
	} {
		exits(t, p.Run(importCommand, "fern", "--", "sh", "-c", script), cli.BadInput, want)
	}
	exits(t, p.Run(importCommand, "fern", "--", p.Path("missing")), cli.BadInput, "cannot start the server")
}

func TestACommandIsStartedAgainOnlyIfItReadTheHandshake(t *testing.T) {
	t.Parallel()
	for script, starts := range map[string]int{"": 1, "read -r _;": 5, handshake: 1} {
		const lastWords = "Unsupported protocol version"
		p := sitetest.Fixture(t)
		exits(t, p.Run(classifyCommand, "--", "sh", "-c", script+`echo start >>"$0"; echo `+lastWords+` >&2; exit 1`, p.Path("log")), cli.BadInput, lastWords)
		if got := strings.Count(p.Read("log"), "start"); got != starts {
			t.Errorf("%q: started %d times, not %d", script, got, starts)
		}
	}
}

// The server and its child ignore all but force, and hold a pipe open for as long as either lives.
func TestImportLeavesNoProcess(t *testing.T) {
	t.Parallel()
	sitetest.Slow(t)
	for _, c := range []struct{ want, script, timeout string }{
		{"1 tool, 1 read", handshake + `echo '{"jsonrpc":"2.0","id":2,"result":{"tools":[{"name":"get_a"}]}}'`, "1m"},
		{"timed out", ":", "1s"},
		{"interrupted", ":", "1m"},
	} {
		t.Run(c.want, func(t *testing.T) {
			t.Parallel()
			p := sitetest.Fixture(t)
			if err := syscall.Mkfifo(p.Path("alive"), 0o600); err != nil {
				t.Fatal(err)
			}
			ctx, interrupt := context.WithCancel(t.Context())
			defer interrupt()
			ended := make(chan error)
			go func() {
				pipe, err := os.Open(p.Path("alive"))
				if c.want == "interrupted" {
					interrupt()
				}
				if err == nil {
					_, err = io.ReadAll(pipe)
					pipe.Close()
				}
				ended <- err
			}()
			var out strings.Builder
			script := `trap '' TERM; exec 3>"$0"; sleep 3600 & ` + c.script + "; wait"
			importCommand.Execute(ctx, "toolcount import", []string{"fern", "-root", p.Root, "-timeout", c.timeout, "--", "sh", "-c", script, p.Path("alive")},
				cli.Call{Stdout: &out, Stderr: &out})
			contains(t, out.String(), c.want)
			if err := <-ended; err != nil {
				t.Error(err)
			}
		})
	}
}

func TestSecretsInArgumentsStayHidden(t *testing.T) {
	t.Parallel()
	p := englishOnly(t)
	for _, argument := range []string{
		"http://localhost/mcp?v=1&token=" + testToken + "&x=1", "http://localhost/" + testToken + "/mcp",
		"Authorization: Bearer " + testToken, "--env=API_KEY=" + testToken, `{"apiKey": "` + testToken + `"}`,
	} {
		result := p.Run(importCommand, "fern", "--", "sh", "-c", `echo "bad $0" >&2; exit 3`, argument)
		contains(t, result.Stderr, "[hidden]")
		lacks(t, result.Stderr, testToken)
	}
}

func TestAnInheritedValueIsNotPublished(t *testing.T) {
	t.Parallel()
	p, value := sitetest.Fixture(t), "$"+variable(t, "PAT", inheritedToken)
	script := shellServer + `reply '{"protocolVersion":"2025-06-18","serverInfo":{"name":"'` + value + `'","version":"2"}}'
reply '{"tools":[{"name":"get_a","description":"Gets '"$0 as ` + value + `"'"}]}'; next`
	exits(t, p.Run(importCommand, "fern", "--", "sh", "-c", script, "/home/someone/jars"), cli.Done)
	contains(t, p.Read(fernPath), `"Gets [hidden] as [hidden]"`, `"Tools of the live server 2"`)
}

func TestAnUnreadableEntryIsQuotedWithoutItsSecret(t *testing.T) {
	t.Parallel()
	token := "$" + variable(t, "ACME", inheritedToken)
	script := shellServer + `reply "$plain"; reply '{"tools":[{"name":"get_a"},{"key":"'` + token + `'"}]}'; next`
	result := sitetest.Fixture(t).Run(classifyCommand, "-incomplete", "--", "sh", "-c", script)
	exits(t, result, cli.Done, "1 tool", `{"key":"[hidden]"}`)
}
