package allow

// A toolset refers by name to an element of the request's "mcp_servers", which has the URL.
var anthropic = App{
	ID: "anthropic", Name: "Anthropic Messages API", Place: Request,
	Effect: Blocks, Conditions: []string{"same_name"},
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
