package main

import (
	"os"
	"strings"
	"testing"

	"toolcount/cmd/internal/allow"
	"toolcount/cmd/internal/cli"
	"toolcount/cmd/internal/locale"
	"toolcount/cmd/internal/sitetest"
)

func TestAllowManualsTableSaysWhatTheLabelsSay(t *testing.T) {
	t.Parallel()
	english := locale.Builtin("en")
	manual, err := os.ReadFile("../../docs/acting.md")
	if err != nil {
		t.Fatal(err)
	}
	outcome := func(app *allow.App) string {
		var notes []string
		for _, key := range app.UsualOutcome() {
			notes = append(notes, factNote(english, allow.Fact{Key: key}))
		}
		return strings.Join(notes, " ")
	}
	const readsOnly = "All of the server’s tools are blocked, except the allowed reads. A tool that the server adds later is blocked."
	for _, app := range allow.Apps[1:] {
		opening := "| `" + app.ID + "` | " + strings.Replace(outcome(app), readsOnly, "Reads only.", 1) + " |"
		_, rest, found := strings.Cut(string(manual), opening)
		if !found {
			t.Errorf("docs/acting.md has no row that begins %q", opening)
		}
		row, _, _ := strings.Cut(rest, "\n")
		contains(t, row, app.Where().Values...)
	}
}

func TestAllowStatesTheOutcome(t *testing.T) {
	t.Parallel()
	const read = "readOnlyHint = true"
	p := allowProject(t)
	p.Write("data/servers/holly.toml", "unlisted = {read = 1, write = 2}\n"+fern+
		tool("get_jar", read)+tool("list_jars", read)+tool("delete_jar"))
	p.Write("data/servers/ivy.toml", fern+tool("get_jar", read))
	for _, test := range []struct{ server, app, want string }{
		{"holly", "codex", "2 allowed, 4 blocked. All of the server’s tools are blocked, except the allowed reads. " +
			"The tools that our list lacks are blocked too. A tool that the server adds later is blocked."},
		{"holly", "claude-code", "2 allowed, 1 blocked, 3 not blocked. The server’s other tools are blocked, but only those that we know by name. " +
			"The tools that our list lacks are not blocked. A tool that the server adds later is not blocked."},
		{"holly", "cursor", "2 allowed, 0 blocked, 4 not blocked. Nothing is blocked."},
		{"ivy", "claude-code", "1 allowed, 0 blocked. Nothing is blocked, since"},
		{"fern", "gemini", "3 allowed, 6 blocked."},
		{"fern", "opencode", "2 allowed, 7 blocked."}, // jar.lid clashes
		{"gorse", "claude-code", "0 allowed, 4 blocked. Every tool of the server is blocked."},
		{"gorse", "cursor", "The settings change nothing: they block no tool, and spare none its prompt."},
		{"gorse", "openai", "4 not blocked. Nothing is blocked: no tool is allowed"},
	} {
		exits(t, p.Run(allowCommand, "-for", test.app, test.server), cli.Done, test.want)
	}
}

func TestAllowSaysWhichAppsLeaveMissingToolsUnblocked(t *testing.T) {
	t.Parallel()
	p := allowProject(t)
	list := fern + tool("get_jar", "readOnlyHint = true") + tool("delete_jar")
	p.Write("data/servers/holly.toml", "incomplete = true\n"+list)
	p.Write("data/servers/ivy.toml", "incomplete = true\n"+list)
	p.Write("data/snapshots/ivy/2026-11-02.toml", strings.Replace(list, "10-28", "11-02", 1))
	for _, app := range allow.Apps {
		exits(t, p.Run(allowCommand, "-for", app.ID, "holly"), cli.Done, "missing tools unblocked: Claude Code, Cursor\n")
		lacks(t, p.Run(allowCommand, "-for", app.ID, "ivy").Stderr, "lacks") // its newest list is whole
	}
	exits(t, p.Run(allowCommand, "-for", "codex", "gorse"), cli.Done,
		"missing tools unblocked: Cursor, GitHub Copilot cloud agent, OpenAI Responses API\n")
}

func TestAllowStartsOpenAIsLabelWithALetter(t *testing.T) {
	t.Parallel()
	p := sitetest.Fixture(t)
	for name, label := range map[string]string{"1password": "mcp_1password", "@fern": "mcp__fern", "Fern-1": "Fern-1"} {
		p.Write("data/servers/fern.toml", `config_name = "`+name+"\"\n"+fern+tool("get_jar", "readOnlyHint = true"))
		contains(t, p.Run(allowCommand, "-for", "openai", "fern").Stdout, `"server_label": "`+label+`"`)
	}
}

func TestAllowPageHasEachAppsOutcomeAndConditionsWithoutScripts(t *testing.T) {
	t.Parallel()
	p := sitetest.Fixture(t)
	p.Build()
	contains(t, readable(p.Read("site/en/allow.html")),
		"Claude Code The server’s other tools are blocked, but only those that we know by name.", "Cursor Nothing is blocked.",
		"in the file that defines the server", "can stop the app from starting", "settings in your home folder block nothing",
		"Without JavaScript, this page cannot show the settings.", "toolcount allow -for APP ID")
	server := p.Read("site/en/servers/acme.html")
	contains(t, server, `href="../allow.html?server=acme"`)
	lacks(t, server, "Claude Code", "allow-list.js")
}

func TestAllowPageTakesItsNameFromAProjectsOwn(t *testing.T) {
	t.Parallel()
	p := sitetest.Fixture(t)
	p.Write("content/en/allow.md", "# What we allow\n")
	stopped(t, p, "content/en/allow.md", `a page cannot be named "allow"`, "rename the file")
}

func TestAllowPageTellsTheListFromTheReads(t *testing.T) {
	t.Parallel()
	p := sitetest.Fixture(t)
	secret := tool("get_env", "readOnlyHint = true", "allow = false", `reason = "Returns secrets."`)
	p.Write("data/servers/fern.toml", fern+secret+tool("get_jar", "readOnlyHint = true"))
	p.Write("data/servers/vault.toml", strings.Replace(fern, "Fern", "Vault", 1)+secret)
	p.Build()
	const leftOut = "One tool that we show as a read is left out."
	contains(t, readable(p.Read("site/en/servers/fern.html")), "2 tools only read", "One tool is on the list.", leftOut)
	contains(t, readable(p.Read("site/en/servers/vault.html")), "We know of no named tool that we can put on the list. "+leftOut)
}
