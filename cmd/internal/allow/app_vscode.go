package allow

import (
	"strconv"
	"strings"

	"toolcount/cmd/internal/classify"
)

// VS Code has no setting for single tools, but a custom agent is offered only the tools that it names.
var vscode = App{
	ID: "vscode", Name: "VS Code", Place: AgentFile, File: ".github/agents/read-only.agent.md",
	Effect: Blocks, Conditions: []string{"same_name"},
	server: func(name string) string { return strings.Join(strings.Fields(strings.ToLower(name)), "-") },
	identity: func(server, tool string) string {
		prefix := cut("mcp_"+slug(server), 17) + "_"
		return server + "\n" + cut(prefix+slug(tool), 64)
	},
	accepts: func(server, _ string) bool { return classify.IsSafeName(server) },
	format: func(entries []*entry) string {
		rules := allowedRules(entries, func(server, tool string) string { return strconv.Quote(server + "/" + slug(tool)) })
		list := " []" // a bare "tools:" would be no limit
		if len(rules) > 0 {
			list = "\n  - " + strings.Join(rules, "\n  - ")
		}
		return "---\ndescription: Uses only tools that read\ntools:" + list + "\n---\n"
	},
}
