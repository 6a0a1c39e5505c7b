package allow

const serverURL = "YOUR_SERVER_URL"

var openAI = App{
	ID: "openai", Name: "OpenAI Responses API", Place: Request,
	Effect: Blocks, Conditions: []string{"placeholder"}, OmitsEmpty: true,
	server: slug,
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
