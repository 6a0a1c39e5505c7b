package allow

import "strings"

// In opencode the last rule that matches wins, so the wildcards come first. They are not enough: where settings
// are merged, a key keeps its first position, which may be before a rule that allows. So each other tool is named too.
var opencode = App{
	ID: "opencode", Name: "opencode", Place: SettingsFile, File: "opencode.json",
	Effect: Blocks, Conditions: []string{"name", "goes_last"}, RunIn: "1.19.5",
	server:   slug,
	identity: opencodeRule,
	reserved: []string{"doom_loop", "external_directory"},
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
