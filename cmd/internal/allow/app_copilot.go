package allow

var copilot = App{
	ID: "copilot", Name: "GitHub Copilot cloud agent", Place: RepositorySettings,
	Effect: Blocks, Conditions: []string{"name"}, OmitsEmpty: true,
	format: func(entries []*entry) string {
		servers := object{}
		for _, e := range entries {
			servers[e.server] = object{"tools": e.allowed}
		}
		return jsonText(object{"mcpServers": servers})
	},
}
