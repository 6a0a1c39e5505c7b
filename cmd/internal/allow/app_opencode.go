package allow

// In opencode the last rule that matches wins. "*" sorts before every character of a cleaned
// name, so each allowed tool comes after all the wildcards that reach it, another server's too.
var opencode = App{
	ID: "opencode", Name: "opencode", Place: SettingsFile, File: "opencode.json",
	Effect: Hides, Later: Hidden, Caution: GoesLast, RunIn: "1.18.33",
	server:   slug,
	identity: opencodeRule,
	reserved: []string{"doom_loop", "external_directory"},
	format: func(entries []*entry) string {
		rules := object{}
		for _, e := range entries {
			rules[e.server+"_*"] = "deny"
		}
		for _, rule := range allowedRules(entries, opencodeRule) {
			rules[rule] = "allow"
		}
		return jsonText(object{"permission": rules})
	},
}

func opencodeRule(server, tool string) string { return server + "_" + slug(tool) }
