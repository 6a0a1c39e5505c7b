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
	var table strings.Builder
	for _, app := range allow.Apps[1:] {
		facts := app.Facts(app.Effect, "ID")
		for key, values := range facts {
			if len(values) > 0 {
				facts[key] = []string{"`" + values[0] + "`."}
			}
		}
		table.WriteString("| `" + app.ID + "` |")
		for _, keys := range [][]string{allow.EffectKeys, allow.PlaceKeys, allow.ConditionKeys} {
			for _, key := range keys {
				if values, applies := facts[key]; applies {
					table.WriteString(" " + factNote(english, key, values))
				}
			}
			table.WriteString(" |")
		}
		table.WriteString("\n")
	}
	manual, err := os.ReadFile("../../docs/acting.md")
	if err != nil || !strings.Contains(string(manual), "|---|\n"+table.String()+"\n") {
		t.Errorf("docs/acting.md (%v) must have these rows:\n%s", err, &table)
	}
}

func TestAllowOutcomeIsTheSameOnThePageAndInTheTerminal(t *testing.T) {
	t.Parallel()
	const read = "readOnlyHint = true"
	p := allowProject(t)
	p.Write("data/servers/holly.toml", "name = \"Holly\"\nmethod = \"verbs\"\nchecked = 2026-10-28\nunlisted = {read = 1, write = 2}\n"+
		tool("get_jar", read)+tool("list_jars")+tool("delete_jar"))
	p.Build()
	for _, test := range []struct{ server, app, want string }{
		{"holly", "codex", "2 tools run, 4 are blocked. A tool that Holly adds later is blocked."},
		{"holly", "claude-code", "2 tools run, one is blocked. 3 whose names we do not know are not blocked. A tool that Holly adds later is not blocked."},
		{"holly", "cursor", "2 tools run without asking. Nothing is blocked."},
		{"fern", "gemini", "3 tools run, 6 are blocked."},
		{"fern", "opencode", "2 tools run, 7 are blocked."}, // jar.lid clashes
		{"gorse", "claude-code", "Every tool is blocked, including any that Gorse adds later."},
		{"gorse", "cursor", "The settings allow no tool, and block none."},
		{"gorse", "openai", "Nothing is blocked: no tool is allowed"},
	} {
		exits(t, p.Run(allowCommand, "-for", test.app, test.server), cli.Done, test.want)
		_, group, _ := strings.Cut(p.Read("site/en/servers/"+test.server+".html"), `class="allow-outcomes"`)
		_, group, _ = strings.Cut(group, test.app)
		group, _, _ = strings.Cut(group, "</div>")
		contains(t, group, test.want)
	}
	contains(t, readable(p.Read("site/en/servers/holly.html")), "by this name: holly",
		"For one, that rests on the server’s hint. For one, we infer it from the name or description.")
}

func TestAllowListRestsOnDeclaredHintsWhateverTheMethod(t *testing.T) {
	t.Parallel()
	p := sitetest.Fixture(t)
	p.Write("data/servers/fern.toml", strings.Replace(fern, "annotations", "verbs", 1)+tool("get_jar", "readOnlyHint = true"))
	p.Build()
	contains(t, readable(p.Read("site/en/servers/fern.html")), "it only reads. That rests on the server’s hints")
}

func TestAllowPageHasEachAppsConditionsWithoutScripts(t *testing.T) {
	t.Parallel()
	p := sitetest.Fixture(t)
	p.Build()
	contains(t, readable(p.Read("site/en/servers/acme.html")),
		"Claude Code In a project’s own settings file, they block nothing when the app starts in a subfolder. Use the manual permission mode.",
		"opencode Put these rules after your own, in this order. A wildcard", "Cursor Use the Allowlist run mode.",
		"Without JavaScript, this page cannot show the settings.")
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
