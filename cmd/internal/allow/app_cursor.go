package allow

import (
	"strings"

	"toolcount/cmd/internal/classify"
)

var cursor = App{
	ID: "cursor", Name: "Cursor", Place: SettingsFile, File: "~/.cursor/permissions.json",
	Effect: SkipsPrompt, Conditions: []string{"same_name", "allowlist_mode"},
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
