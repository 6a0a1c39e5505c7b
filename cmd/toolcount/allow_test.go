package main

import (
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"toolcount/cmd/internal/allow"
	"toolcount/cmd/internal/cli"
	"toolcount/cmd/internal/sitetest"
)

// allowProject has a server with every reason for leaving a tool out, and one with nothing to allow.
func allowProject(t *testing.T) *sitetest.Project {
	t.Helper()
	const read = "readOnlyHint = true"
	p := sitetest.Fixture(t)
	p.Write("data/servers/fern.toml", "config_name = \"Fern-EU\"\n"+fern+
		tool("get_jar", read)+tool("get_old", read)+tool("jar_state")+tool("delete_jar"))
	p.Write("data/snapshots/fern/2026-11-02.toml", strings.Replace(fern, "10-28", "11-02", 1)+
		tool("get_jar", read)+tool("list.jars", read)+tool("jar_state", read)+tool("delete_jar")+tool("jar.lid", read)+tool("jar_lid")+
		tool("update_jar", read)+tool("get_once", read, "destructiveHint = true")+tool("get_*", read))
	p.Write("data/servers/gorse.toml", "name = \"Gorse\"\nmethod = \"verbs\"\nchecked = 2026-10-28\nunlisted = {read = 2, write = 1}\n"+tool("zork"))
	return p
}

// With UPDATE_EXPECTED=1, the test writes the expected files.
func TestAllowPrintsEachAppsSettingsAndNotes(t *testing.T) {
	t.Parallel()
	p := allowProject(t)
	for _, app := range allow.Apps {
		result := p.Run(allowCommand, "-for", app.ID, "fern", "gorse")
		exits(t, result, cli.Done)
		got, file := "-- stdout --\n"+result.Stdout+"-- stderr --\n"+result.Stderr, filepath.Join("testdata", "allow", app.ID+".txt")
		if os.Getenv("UPDATE_EXPECTED") != "" {
			if err := os.WriteFile(file, []byte(got), 0o644); err != nil {
				t.Fatal(err)
			}
		}
		if want, err := os.ReadFile(file); err != nil || got != string(want) {
			t.Errorf("the output differs from %s (%v):\n%s", file, err, got)
		}
	}
}

func TestAllowChoosesServersAndSuggests(t *testing.T) {
	t.Parallel()
	p := allowProject(t)
	contains(t, p.Run(allowCommand, "-for", "codex").Stdout, "[mcp_servers.acme]", "[mcp_servers.Fern-EU]", "[mcp_servers.gorse]")
	if got, want := p.Run(allowCommand, "gorse", "Fern", "fern", "-for", "Codex"), p.Run(allowCommand, "-for", "codex", "fern", "gorse"); got.Stdout != want.Stdout {
		t.Errorf("order, case or repetition changes the settings:\n%s", got.Stdout)
	}
	exits(t, p.Run(allowCommand, "-for", "names", "gorse"), cli.Done, "The list is empty")
	exits(t, p.Run(allowCommand, "fern"), cli.WrongUsage, `name the app with -for: "names", "claude-code"`)
	exits(t, p.Run(allowCommand, "-for", "claude"), cli.WrongUsage, `did you mean "claude-code"?`)
	exits(t, p.Run(allowCommand, "-for", "codex", "fren"), cli.BadInput, `did you mean "fern"?`)
}

func TestAllowNeverFallsBackOnAnOlderList(t *testing.T) {
	t.Parallel()
	p := allowProject(t)
	p.Append("data/snapshots/fern/2026-11-02.toml", "oops\n")
	for _, args := range [][]string{{"-for", "codex", "fern"}, {"-for", "codex"}} {
		result := p.Run(allowCommand, args...)
		exits(t, result, cli.BadInput, "data/snapshots/fern/2026-11-02.toml:")
		lacks(t, result.Stdout, "mcp_servers")
	}
	exits(t, p.Run(allowCommand, "-for", "codex", "acme"), cli.Done)
}

func TestDownloadsAllowWhatTheCommandAllows(t *testing.T) {
	t.Parallel()
	p := allowProject(t)
	p.Replace("data/servers/gorse.toml", "\nmethod", "\ncounted = false\nmethod")
	p.Build()
	var rows []struct {
		Server, Name string
		Allowed      bool
	}
	if err := json.Unmarshal([]byte(p.Read("site/data/tools.json")), &rows); err != nil {
		t.Fatal(err)
	}
	names := map[string][]string{}
	for _, row := range rows {
		if _, known := names[row.Server]; !known {
			names[row.Server] = strings.Fields(p.Run(allowCommand, "-for", "names", row.Server).Stdout)
		}
		if row.Allowed != slices.Contains(names[row.Server], row.Name) {
			t.Errorf("%s of %s: allowed is %t, unlike in the command", row.Name, row.Server, row.Allowed)
		}
	}
	for line := range strings.Lines(p.Read("site/data/tools.csv")) {
		if strings.HasPrefix(line, "fern,") && strings.HasSuffix(line, ",true,,false,,false,\r\n") != strings.Contains(line, ",get_jar,") {
			t.Errorf("of Fern's counted tools, just get_jar is allowed: %s", line)
		}
	}
	contains(t, p.Read("site/data/tools.csv"), ",disputed_by,allowed,deletes_checked,withheld,categories,incomplete,tags\r\n", "\nfern,")
	contains(t, p.Read("site/data/tools-history.csv"), ",disputed_by,allowed,deletes_checked,withheld,categories,incomplete,tags\r\n")
}
