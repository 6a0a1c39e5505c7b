package allow

import (
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf16"

	"toolcount/cmd/internal/classify"
	"toolcount/cmd/internal/tomlfile"
)

var plainNames = App{
	ID: "names", Name: "Names only", Place: Anywhere, Effect: NoEffect, OmitsEmpty: true,
	identity: bareName,
	format: func(entries []*entry) string {
		var out strings.Builder
		for _, name := range allowedRules(entries, bareName) {
			out.WriteString(name + "\n")
		}
		return out.String()
	},
}

// bareName does not tell one server's read from another's write of the same name.
func bareName(_, tool string) string { return tool }

// In Claude Code "deny" beats "allow", so there is no way to say "only these": each other tool is named.
var claudeCode = App{
	ID: "claude-code", Name: "Claude Code", Place: SettingsFile, Files: []string{"~/.claude/settings.json"},
	Effect: BlocksNamed, RunIn: "2.1.358",
	conditions: []Fact{
		{Key: "name"}, {"plugin", []string{"plugin_PLUGIN_SERVER"}}, {Key: "user_file"}, {Key: "manual_mode"},
	},
	server:      slug,
	identity:    claudeCodeRule,
	blocksWhole: claudeCodeBlocksWhole,
	format: func(entries []*entry) string {
		var denied []string
		for _, e := range entries {
			if claudeCodeBlocksWhole(e, entries) {
				denied = append(denied, "mcp__"+e.server)
			}
			for _, tool := range e.denied {
				denied = append(denied, claudeCodeRule(e.server, tool))
			}
		}
		permissions := object{"allow": allowedRules(entries, claudeCodeRule), "deny": sortedSet(denied)}
		return jsonText(object{"permissions": permissions})
	},
}

func claudeCodeRule(server, tool string) string { return "mcp__" + server + "__" + slug(tool) }

// claudeCodeBlocksWhole reports whether the rule for a whole server, which covers its unknown
// tools too, would block no allowed tool: "acme" also covers "acme__eu".
func claudeCodeBlocksWhole(e *entry, entries []*entry) bool {
	if len(e.allowed) > 0 {
		return false
	}
	// Only a server whose name begins alike can have a rule that begins alike.
	alike := slices.DeleteFunc(slices.Clone(entries), func(other *entry) bool {
		return !strings.HasPrefix(other.server, e.server) && !strings.HasPrefix(e.server, other.server)
	})
	covered := func(rule string) bool { return strings.HasPrefix(rule, claudeCodeRule(e.server, "")) }
	return !slices.ContainsFunc(allowedRules(alike, claudeCodeRule), covered)
}

var codex = App{
	ID: "codex", Name: "Codex CLI", Place: ServerEntry, Files: []string{"~/.codex/config.toml", ".codex/config.toml"},
	Effect: Blocks, RunIn: "0.177.4",
	conditions: []Fact{{Key: "name"}, {Key: "no_start"}, {Key: "keep_enabled"}},
	// A long name is cut with a hash, so cutting makes no two alike.
	identity: func(server, tool string) string { return clean(server, "") + "\n" + clean(tool, "") },
	format: func(entries []*entry) string {
		tables := make([]string, len(entries))
		for i, e := range entries {
			tables[i] = codexTable(e)
		}
		return strings.Join(tables, "\n")
	},
}

func codexTable(e *entry) string {
	key := e.server
	if slug(key) != key {
		key = tomlfile.Quote(key)
	}
	var out strings.Builder
	out.WriteString("[mcp_servers." + key + "]\n")
	if len(e.allowed) == 0 {
		return out.String() + "enabled_tools = []\n"
	}
	out.WriteString("enabled_tools = [\n")
	for _, tool := range e.allowed {
		out.WriteString("  " + tomlfile.Quote(tool) + ",\n")
	}
	return out.String() + "]\ndefault_tools_approval_mode = \"approve\"\n"
}

var gemini = App{
	ID: "gemini", Name: "Gemini CLI", Place: ServerEntry, Files: []string{
		"~/.gemini/settings.json", ".gemini/settings.json",
	},
	Effect: Blocks, RunIn: "0.72.0",
	conditions: []Fact{{Key: "name"}, {Key: "project_entry"}, {Key: "keep_list"}},
	identity: func(server, tool string) string {
		name := clean("mcp_"+server+"_"+tool, "-.:")
		if len(name) > 63 {
			return name[:30] + "..." + name[len(name)-30:]
		}
		return name
	},
	format: func(entries []*entry) string {
		servers := object{}
		for _, e := range entries {
			// "trust" skips the prompt for the whole server, which is safe only beside the list.
			servers[e.server] = object{"includeTools": e.allowed, "trust": len(e.allowed) > 0}
		}
		return jsonText(object{"mcpServers": servers})
	},
}

// In opencode the last rule that matches wins, so the wildcards come first. They are not enough: where settings
// are merged, a key keeps its first position, which may be before a rule that allows. So each other tool is named too.
var opencode = App{
	ID: "opencode", Name: "opencode", Place: SettingsFile, Files: []string{"opencode.json"},
	Effect: Blocks, RunIn: "1.19.5",
	conditions: []Fact{{Key: "name"}, {Key: "goes_last"}},
	server:     slug,
	identity:   opencodeRule,
	reserved:   []string{"doom_loop", "external_directory"},
	format: func(entries []*entry) string {
		var wildcards, denied, rules []string
		for _, e := range entries {
			wildcards = append(wildcards, e.server+"_*")
			for _, tool := range e.denied {
				denied = append(denied, opencodeRule(e.server, tool))
			}
		}
		// Cleaned names need no escapes, and encoding/json would not keep the order.
		for _, rule := range append(sortedSet(wildcards), sortedSet(denied)...) {
			rules = append(rules, `"`+rule+`": "deny"`)
		}
		for _, rule := range allowedRules(entries, opencodeRule) {
			rules = append(rules, `"`+rule+`": "allow"`)
		}
		return "{\n  \"permission\": {\n    " + strings.Join(rules, ",\n    ") + "\n  }\n}\n"
	},
}

func opencodeRule(server, tool string) string { return server + "_" + slug(tool) }

var cursor = App{
	ID: "cursor", Name: "Cursor", Place: SettingsFile, Files: []string{"~/.cursor/permissions.json"},
	Effect:     SkipsPrompt,
	conditions: []Fact{{Key: "same_name"}, {Key: "allowlist_mode"}},
	// How Cursor compares names is not confirmed, so neither case nor punctuation is relied on.
	identity: func(server, tool string) string { return strings.ToLower(cursorRule(slug(server), slug(tool))) },
	accepts: func(server, tool string) bool {
		return classify.IsSafeName(strings.ReplaceAll(server, " ", "-")) && !strings.Contains(server+tool, ":")
	},
	format: func(entries []*entry) string {
		return jsonText(object{"mcpAllowlist": allowedRules(entries, cursorRule)})
	},
}

func cursorRule(server, tool string) string { return server + ":" + tool }

// VS Code has no setting for single tools, but a custom agent is offered only the tools that it names.
var vscode = App{
	ID: "vscode", Name: "VS Code", Place: AgentFile, Files: []string{".github/agents/read-only.agent.md"},
	Effect:     Blocks,
	conditions: []Fact{{Key: "same_name"}},
	server:     func(name string) string { return strings.Join(strings.Fields(strings.ToLower(name)), "-") },
	identity: func(server, tool string) string {
		prefix := cut("mcp_"+slug(server), 17) + "_"
		return server + "\n" + cut(prefix+slug(tool), 64)
	},
	accepts: func(server, _ string) bool { return classify.IsSafeName(server) },
	format: func(entries []*entry) string {
		rules := allowedRules(entries, func(server, tool string) string { return strconv.Quote(server + "/" + slug(tool)) })
		list := " []" // a bare "tools:" would be no limit
		if len(rules) > 0 {
			list = "\n  - " + strings.Join(rules, "\n  - ")
		}
		return "---\ndescription: Uses only tools that read\ntools:" + list + "\n---\n"
	},
}

var copilot = App{
	ID: "copilot", Name: "GitHub Copilot cloud agent", Place: RepositorySettings,
	Effect: Blocks, OmitsEmpty: true,
	conditions: []Fact{{Key: "name"}},
	format: func(entries []*entry) string {
		servers := object{}
		for _, e := range entries {
			servers[e.server] = object{"tools": e.allowed}
		}
		return jsonText(object{"mcpServers": servers})
	},
}

const serverURL = "YOUR_SERVER_URL"

var openAI = App{
	ID: "openai", Name: "OpenAI Responses API", Place: Request,
	Effect: Blocks, OmitsEmpty: true,
	conditions: []Fact{{"placeholder", []string{serverURL}}},
	server:     openAILabel,
	format: func(entries []*entry) string {
		type server struct {
			Type     string   `json:"type"`
			Label    string   `json:"server_label"`
			URL      string   `json:"server_url"`
			Allowed  []string `json:"allowed_tools"`
			Approval string   `json:"require_approval"`
		}
		servers := make([]server, len(entries))
		for i, e := range entries {
			servers[i] = server{"mcp", e.server, serverURL, e.allowed, "never"}
		}
		return jsonText(object{"tools": servers})
	},
}

// openAILabel starts with a letter, as the API demands. Nothing else refers to the label, so any will do.
func openAILabel(configName string) string {
	label := slug(configName)
	if strings.IndexFunc(label, unicode.IsLetter) != 0 {
		return "mcp_" + label
	}
	return label
}

// A toolset refers by name to an element of the request's "mcp_servers", which has the URL.
var anthropic = App{
	ID: "anthropic", Name: "Anthropic Messages API", Place: Request,
	Effect:     Blocks,
	conditions: []Fact{{Key: "same_name"}},
	format: func(entries []*entry) string {
		type config struct {
			Enabled bool `json:"enabled"`
		}
		type toolset struct {
			Type    string            `json:"type"`
			Server  string            `json:"mcp_server_name"`
			Default config            `json:"default_config"`
			Configs map[string]config `json:"configs"`
		}
		toolsets := make([]toolset, len(entries))
		for i, e := range entries {
			toolsets[i] = toolset{"mcp_toolset", e.server, config{Enabled: false}, map[string]config{}}
			for _, tool := range e.allowed {
				toolsets[i].Configs[tool] = config{Enabled: true}
			}
		}
		return jsonText(object{"tools": toolsets})
	},
}

// clean replaces all but ASCII letters, digits and the kept characters by "_", as the apps
// written in JavaScript do: a character beyond 16 bits counts as two.
func clean(name, kept string) string {
	replaced := func(r rune) bool {
		inWord := 'a' <= r && r <= 'z' || r == '_' || 'A' <= r && r <= 'Z' || '0' <= r && r <= '9'
		return !inWord && !strings.ContainsRune(kept, r)
	}
	if !strings.ContainsFunc(name, replaced) {
		return name
	}
	var out strings.Builder
	for _, r := range name {
		if replaced(r) {
			out.WriteString("__"[:utf16.RuneLen(r)])
		} else {
			out.WriteRune(r)
		}
	}
	return out.String()
}

// slug is the cleaning that most apps use.
func slug(name string) string { return clean(name, "-") }

// cut shortens a cleaned name.
func cut(name string, length int) string { return name[:min(len(name), length)] }

// object is a JSON object. It is written with its keys sorted.
type object = map[string]any

func jsonText(value object) string {
	text, err := json.MarshalIndent(value, "", "  ")
	if err != nil {
		panic(err) // the formats hold only strings and booleans
	}
	return string(text) + "\n"
}

// sortedSet is never nil, which JSON would write as null, and an app might take for "no limit".
func sortedSet(names []string) []string {
	if names == nil {
		return []string{}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// allowedRules returns the rule for each allowed tool of all the entries.
func allowedRules(entries []*entry, rule func(server, tool string) string) []string {
	var rules []string
	for _, e := range entries {
		for _, tool := range e.allowed {
			rules = append(rules, rule(e.server, tool))
		}
	}
	return sortedSet(rules)
}

// escapeControls keeps a server's name from steering a terminal. Such characters
// occur only inside strings, where JSON, TOML and YAML all know this escape.
func escapeControls(text string) string {
	steers := func(r rune) bool {
		return r >= unicode.MaxASCII && (unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r))
	}
	if !strings.ContainsFunc(text, steers) {
		return text
	}
	var out strings.Builder
	for _, r := range text {
		if steers(r) {
			fmt.Fprintf(&out, `\u%04x`, r)
		} else {
			out.WriteRune(r)
		}
	}
	return out.String()
}
