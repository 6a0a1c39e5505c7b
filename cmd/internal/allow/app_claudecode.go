package allow

import (
	"slices"
	"strings"
)

// In Claude Code "deny" beats "allow", so there is no way to say "only these": each other tool is named.
var claudeCode = App{
	ID: "claude-code", Name: "Claude Code", Place: SettingsFile, File: ".claude/settings.json",
	Effect: HidesNamed, Later: Asks, Caution: NeedsTrust, RunIn: "2.1.328",
	server:   slug,
	identity: claudeCodeRule,
	format: func(entries []*entry) string {
		allowed := allowedRules(entries, claudeCodeRule)
		var denied []string
		for _, e := range entries {
			// The rule for a whole server covers its unknown tools too, but "acme" would also cover "acme__eu".
			whole := "mcp__" + e.server
			if len(e.allowed) == 0 && !slices.ContainsFunc(allowed, func(rule string) bool { return strings.HasPrefix(rule, whole+"__") }) {
				denied = append(denied, whole)
			}
			for _, tool := range e.denied {
				denied = append(denied, claudeCodeRule(e.server, tool))
			}
		}
		return jsonText(object{"permissions": object{"allow": allowed, "deny": sortedSet(denied)}})
	},
}

func claudeCodeRule(server, tool string) string { return "mcp__" + server + "__" + slug(tool) }
