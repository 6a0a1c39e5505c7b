package allow

import (
	"slices"
	"strings"
)

// In Claude Code "deny" beats "allow", so there is no way to say "only these": each other tool is named.
var claudeCode = App{
	ID: "claude-code", Name: "Claude Code", Place: SettingsFile, File: "~/.claude/settings.json",
	Effect: BlocksNamed, Conditions: []string{"name", "user_file", "manual_mode"}, RunIn: "2.1.328",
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
		return jsonText(object{"permissions": object{"allow": allowedRules(entries, claudeCodeRule), "deny": sortedSet(denied)}})
	},
}

func claudeCodeRule(server, tool string) string { return "mcp__" + server + "__" + slug(tool) }

// claudeCodeBlocksWhole reports whether the rule for a whole server, which covers its unknown
// tools too, would block no allowed tool: "acme" also covers "acme__eu".
func claudeCodeBlocksWhole(e *entry, entries []*entry) bool {
	covered := func(rule string) bool { return strings.HasPrefix(rule, claudeCodeRule(e.server, "")) }
	return len(e.allowed) == 0 && !slices.ContainsFunc(allowedRules(entries, claudeCodeRule), covered)
}
