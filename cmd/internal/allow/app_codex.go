package allow

import (
	"strings"

	"toolcount/cmd/internal/tomlfile"
)

var codex = App{
	ID: "codex", Name: "Codex CLI", Place: ServerEntry, File: "~/.codex/config.toml",
	Effect: Blocks, Conditions: []string{"name"}, RunIn: "0.169.0",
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
