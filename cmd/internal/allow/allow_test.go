package allow_test

import (
	"encoding/json"
	"fmt"
	"path"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/BurntSushi/toml"

	"toolcount/cmd/internal/allow"
	"toolcount/cmd/internal/tally/tallytest"
	"toolcount/cmd/internal/tomlfile"
)

// inventory declares each tool a read, unless its name has "!" before it.
func inventory(configName string, tools ...string) string {
	var text strings.Builder
	fmt.Fprintf(&text, "config_name = %s\n", tomlfile.Quote(configName))
	for _, tool := range tools {
		name, writes := strings.CutPrefix(tool, "!")
		fmt.Fprintf(&text, "[[tools]]\nname = %s\nreadOnlyHint = %t\n", tomlfile.Quote(name), !writes)
	}
	return tallytest.Inventory("Acme", "annotations", "2025-03-10", text.String())
}

func decide(t *testing.T, inventories ...string) []*allow.List {
	t.Helper()
	var lists []*allow.List
	for i, text := range inventories {
		lists = append(lists, allow.Decide(tallytest.Report(t, tallytest.Files{fmt.Sprint("s", i): text}).All.Servers[0]))
	}
	return lists
}

func reasons(tools []allow.Exclusion) map[string]allow.Reason {
	byName := map[string]allow.Reason{}
	for _, tool := range tools {
		byName[tool.Name] = tool.Reason
	}
	return byName
}

func equal[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Errorf("%s: got %v, want %v", what, got, want)
	}
}

func TestDecideGoesByTheNewestListUnlessTheCountedOneObjects(t *testing.T) {
	list := allow.Decide(tallytest.Report(t, tallytest.Files{
		"acme": inventory("jars", "get_jar", "get_gone", "!drop_gone", "jar_turns_write", "!jar_turns_read"),
		"acme/2025-04-01": tallytest.Inventory("Acme", "annotations", "2025-04-01", `unlisted = {read = 2, write = 1}
		tools = [
			{name = "get_jar", readOnlyHint = true}, {name = "get_new", readOnlyHint = true},
			{name = "jar_turns_write", readOnlyHint = false}, {name = "jar_turns_read", readOnlyHint = true},
			{name = "update_jar", readOnlyHint = true}, {name = "get_once", readOnlyHint = true, destructiveHint = true},
			{name = "get_*", readOnlyHint = true},
		]`),
	}).All.Servers[0])
	equal(t, "allowed", list.Allowed, []string{"get_jar", "get_new"})
	equal(t, "left out", reasons(list.LeftOut), map[string]allow.Reason{
		"get_gone": allow.Gone, "drop_gone": allow.Writes, "jar_turns_write": allow.Writes, "jar_turns_read": allow.Conflict,
		"update_jar": allow.Disputed, "get_once": allow.Destructive, "get_*": allow.UnsafeName,
	})
	equal(t, "the rest", fmt.Sprintf("%s %s %d", list.ConfigName, list.Date, list.Unlisted), "jars 2025-04-01 3")

	unsure := decide(t, tallytest.Inventory("Acme", "verbs", "2025-03-10", `tools = [{name = "zork"}]`))[0]
	equal(t, "unsure", reasons(unsure.LeftOut), map[string]allow.Reason{"zork": allow.Unsure})
	equal(t, "the name in apps", unsure.ConfigName, "s0")
}

func TestReadsThatAnAppWouldTakeForAnotherToolAreLeftOut(t *testing.T) {
	long := strings.Repeat("x", 40)
	for name, test := range map[string]struct {
		inventories []string
		apps        string
	}{
		"dot":            {[]string{inventory("acme", "jar.lid", "!jar_lid")}, "claude-code codex opencode cursor vscode"},
		"hyphen":         {[]string{inventory("acme", "jar-lid", "!jar_lid")}, "codex"},
		"case":           {[]string{inventory("acme", "Jar", "!jar")}, "cursor"},
		"beyond 16 bits": {[]string{inventory("acme", "jar__", "!jar𝒳")}, "claude-code codex gemini opencode cursor vscode"},
		"end cut":        {[]string{inventory("acme", long+long+"a", "!"+long+long+"b")}, "vscode"},
		"middle cut":     {[]string{inventory("acme", long+"a"+long, "!"+long+"b"+long)}, "gemini"},
		"joined":         {[]string{inventory("acme", "x_jar"), inventory("acme_x", "!jar")}, "gemini opencode"},
		"joined twice":   {[]string{inventory("acme", "x__jar"), inventory("acme__x", "!jar")}, "claude-code"},
		"other server":   {[]string{inventory("acme", "jar"), inventory("birch", "!jar")}, "names"},
		"built in":       {[]string{inventory("external", "directory")}, "opencode"},
		"two reads":      {[]string{inventory("acme", "jar.lid", "jar_lid")}, ""},
		"one name":       {[]string{inventory("acme", "jar"), inventory("acme", "!jar")}, "names claude-code codex gemini opencode cursor vscode copilot openai anthropic"},
	} {
		lists := decide(t, test.inventories...)
		var apps []string
		for _, app := range allow.Apps {
			if settings := app.Settings(lists...); len(settings.LeftOut) > 0 {
				apps = append(apps, app.ID)
				equal(t, name+" in "+app.ID, reasons(settings.LeftOut), map[string]allow.Reason{lists[0].Allowed[0]: allow.Clash})
			}
		}
		equal(t, name, strings.Join(apps, " "), test.apps)
	}
}

func TestAnEmptyListAllowsNothing(t *testing.T) {
	want := map[string]string{
		"names":       "",
		"claude-code": `{"permissions":{"allow":[],"deny":["mcp__acme","mcp__acme__set"]}}`,
		"codex":       `[mcp_servers.acme]enabled_tools=[]`,
		"gemini":      `{"mcpServers":{"acme":{"includeTools":[],"trust":false}}}`,
		"opencode":    `{"permission":{"acme_*":"deny","acme_set":"deny"}}`,
		"cursor":      `{"mcpAllowlist":[]}`,
		"vscode":      `---description:Usesonlytoolsthatreadtools:[]---`,
		"copilot":     `{"mcpServers":{}}`,
		"openai":      `{"tools":[]}`,
		"anthropic":   `{"tools":[{"type":"mcp_toolset","mcp_server_name":"acme","default_config":{"enabled":false},"configs":{}}]}`,
	}
	lists := decide(t, inventory("acme", "!set"))
	for _, app := range allow.Apps {
		equal(t, app.ID, strings.Join(strings.Fields(app.Settings(lists...).Text), ""), want[app.ID])
	}
}

var oddNames = []string{"*", "a*", "a?", "a(b)", "[a]", "{env:A}", "$A", `a"b`, `a\`, "a\nb", "a b", "a,b", "#a", "a\u202eb", "a\u009bb", "a\u2028b", "a\x1bb"}

func TestOddToolNamesAreNeverAllowed(t *testing.T) {
	list := decide(t, inventory("acme", append([]string{"größe.get-1"}, oddNames...)...))[0]
	equal(t, "allowed", list.Allowed, []string{"größe.get-1"})
}

func TestOddServerNamesStayInTheirStringAndMatchNothingElse(t *testing.T) {
	for _, name := range oddNames {
		lists := decide(t, inventory(name, "jar", "!a*"))
		for _, app := range allow.Apps {
			text := app.Settings(lists...).Text
			var parsed map[string]any
			var err error
			switch app.ID {
			case "names":
				equal(t, name, text, "jar\n")
			case "vscode":
				if !regexp.MustCompile(`^---\ndescription: .+\ntools:( \[\]|\n  - "a-b/jar")\n---\n$`).MatchString(text) {
					t.Errorf("%q gives %s", name, text)
				}
			case "codex":
				err = toml.Unmarshal([]byte(text), &parsed)
			default:
				err = json.Unmarshal([]byte(text), &parsed)
			}
			if err != nil || strings.ContainsAny(text, "\x1b\u009b\u202e") {
				t.Errorf("%q in %s: %v\n%q", name, app.ID, err, text)
			}
			switch app.ID {
			case "codex", "gemini", "copilot":
				for _, servers := range parsed {
					if servers.(map[string]any)[name] == nil {
						t.Errorf("%q is no key in %s", name, text)
					}
				}
			case "claude-code", "cursor", "opencode":
				if strings.ContainsAny(strings.Replace(text, `_*": "deny"`, "", 1), `*?()$\`) {
					t.Errorf("%q gives a pattern: %s", name, text)
				}
			}
		}
	}
}

func TestOneServersRuleDoesNotDecideForAnother(t *testing.T) {
	lists := decide(t, inventory("acme_x", "jar", "!set"), inventory("acme", "x_lid", "-", "!set"))
	rules := regexp.MustCompile(`"(.+)": "(.+)"`).FindAllStringSubmatch(allow.Find("opencode").Settings(lists...).Text, -1)
	for tool, want := range map[string]string{"acme_x_jar": "allow", "acme_x_lid": "allow", "acme_x_set": "deny", "acme_set": "deny", "acme_later": "deny"} {
		var last string
		for _, rule := range rules {
			if matches, _ := path.Match(rule[1], tool); matches {
				last = rule[2]
			}
		}
		equal(t, tool, last, want)
	}

	text := allow.Find("claude-code").Settings(decide(t, inventory("acme", "!set"), inventory("acme__x", "jar"))...).Text
	if slices.Contains(strings.Split(text, `"`), "mcp__acme") {
		t.Errorf("the rule for all of acme covers acme__x: %s", text)
	}
}

// BenchmarkEveryApp does what a build does for the pages of 400 servers with 50 tools each.
func BenchmarkEveryApp(b *testing.B) {
	var tools []string
	for i := range 25 {
		tools = append(tools, fmt.Sprint("get_jar_", i), fmt.Sprint("!update_jar_", i))
	}
	server := tallytest.Report(b, tallytest.Files{"acme": inventory("acme", tools...)}).All.Servers[0]
	for b.Loop() {
		for range 400 {
			script := allow.Script(allow.Decide(server))
			b.ReportMetric(float64(len(script)), "B/script")
		}
	}
}
