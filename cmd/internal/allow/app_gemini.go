package allow

var gemini = App{
	ID: "gemini", Name: "Gemini CLI", Place: ServerEntry, File: "~/.gemini/settings.json",
	Effect: Blocks, Conditions: []string{"name", "keep_list"}, RunIn: "0.61.0",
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
