package appconfig

import (
	"path/filepath"
	"regexp"
	"strings"
)

// app is what differs between the apps. Their entries' keys do not clash, so one type reads them all.
type app struct {
	// keys lead to the table of servers.
	keys []string
	// variables matches a variable. It is nil if the app has none.
	variables *regexp.Regexp
	// switchedOff gives the servers that are switched off outside their entries, each with the place.
	switchedOff func(path string, root object) (map[string]string, error)
}

var (
	// claudeCode also serves for Cursor, and for a file with "mcpServers" whose name tells no app.
	claudeCode    = app{[]string{"mcpServers"}, syntax(shellVariable, editorVariable), offInClaudeCode}
	claudeDesktop = app{keys: []string{"mcpServers"}}
	gemini        = app{[]string{"mcpServers"}, syntax(shellVariable, bareVariable()), offInGemini}
	vsCode        = app{keys: []string{"servers"}, variables: syntax(editorVariable)}
	// vsCodeSettings is the older place, in settings.json.
	vsCodeSettings = app{keys: []string{"mcp", "servers"}, variables: vsCode.variables}
	codex          = app{keys: []string{"mcp_servers"}}
	zed            = app{keys: []string{"context_servers"}}
	opencode       = app{keys: []string{"mcp"}, variables: syntax(opencodeVariable)}
)

// appOf tells the app by the key of its servers, and by the file's name where apps share the key.
func appOf(path string, root object) app {
	name, folder := strings.ToLower(filepath.Base(path)), filepath.Base(filepath.Dir(path))
	switch {
	case name == "claude_desktop_config.json":
		return claudeDesktop
	case root["mcpServers"] != nil && (folder == ".gemini" || root["mcp"] != nil || name == "settings.json" && folder != ".claude"):
		return gemini
	}
	for _, app := range []app{claudeCode, codex, zed, vsCode, vsCodeSettings, opencode} {
		if len(root.at(app.keys...)) > 0 {
			return app
		}
	}
	return claudeCode // which may have servers under "projects" alone
}
