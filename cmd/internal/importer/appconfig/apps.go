package appconfig

import (
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// app is what differs between the apps. Their entries' keys do not clash, so one type reads them all.
type app struct {
	// keys lead to the table of servers.
	keys []string
	// variables matches a variable. It is nil if the app has none.
	variables *regexp.Regexp
	// scopes adds what the app's other files say to a file's own scope, and returns all scopes by precedence.
	scopes func(own scope, root object) ([]scope, error)
	// inherits reports whether a server gets that variable of the user's environment. With nil, it gets all.
	inherits func(name string) bool
}

var (
	claudeSyntax  = syntax(shellVariable, editorVariable, pluginVariable)
	claudeCode    = &app{keys: []string{"mcpServers"}, variables: claudeSyntax, scopes: claudeScopes}
	claudePlugin  = &app{variables: claudeSyntax, scopes: claudeScopes}
	claudeDesktop = &app{keys: []string{"mcpServers"}}
	cursor        = &app{keys: []string{"mcpServers"}, variables: syntax(shellVariable, editorVariable)}
	// unknownApp is for a file with "mcpServers" whose name tells no app.
	unknownApp = &app{keys: []string{"mcpServers"}, variables: claudeSyntax, scopes: projectScopes}
	gemini     = &app{
		keys: []string{"mcpServers"}, variables: syntax(shellVariable, bareVariable(), `\$\{/\}`), scopes: geminiScopes,
		inherits: func(name string) bool { return !secretToGemini.MatchString(name) },
	}
	vsCode = &app{keys: []string{"servers"}, variables: syntax(editorVariable)}
	// vsCodeSettings is the older place, in settings.json.
	vsCodeSettings = &app{keys: []string{"mcp", "servers"}, variables: vsCode.variables}
	codex          = &app{keys: []string{"mcp_servers"}, inherits: passedByCodex.MatchString}
	zed            = &app{keys: []string{"context_servers"}}
	opencode       = &app{keys: []string{"mcp"}, variables: syntax(opencodeVariable)}
)

var (
	secretToGemini = regexp.MustCompile(`(?i)TOKEN|SECRET|PASSW(OR)?D|KEY|AUTH|CREDENTIAL|CREDS|PRIVATE|CERT`)
	passedByCodex  = regexp.MustCompile(`(?i)^(HOME|LOGNAME|PATH|SHELL|USER|LANG|LC_ALL|TERM|TMPDIR|TZ|` +
		`PATHEXT|COMSPEC|SYSTEM(ROOT|DRIVE)|USER(NAME|DOMAIN|PROFILE)|HOME(DRIVE|PATH)|` +
		`PROGRAM(FILES.*|W6432|DATA)|(LOCAL)?APPDATA|TE?MP)$`)
)

// appOf tells the app by the key of its servers, and by the file's name where apps share the key.
func appOf(path string, root object) *app {
	name, folder := strings.ToLower(filepath.Base(path)), filepath.Base(filepath.Dir(path))
	isShared := root["mcpServers"] != nil
	isGemini := folder == ".gemini" || root["mcp"] != nil || name == "gemini-extension.json" ||
		name == "settings.json" && folder != ".claude"
	types := root.at("mcp", "servers").values("type")
	switch {
	case name == "claude_desktop_config.json":
		return claudeDesktop
	case name == ".claude.json", isShared && (name == ".mcp.json" || folder == manifestFolder):
		return claudeCode
	case isShared && folder == ".cursor":
		return cursor
	case isShared && isGemini:
		return gemini
	case slices.Contains(types, `"local"`), slices.Contains(types, `"remote"`),
		root["mcp"] != nil && strings.HasPrefix(name, "opencode."):
		return opencode
	}
	for _, app := range []*app{unknownApp, codex, zed, vsCode, vsCodeSettings, opencode} {
		if len(root.at(app.keys...)) > 0 {
			return app
		}
	}
	if name == ".mcp.json" && len(root.values("command"))+len(root.values("url")) > 0 {
		return claudePlugin
	}
	return unknownApp // which may have servers under "projects" alone
}

// entries returns a file's own servers. opencode has them under "mcp", under "mcp.servers", or both.
func (a *app) entries(root object) object {
	entries := root.at(a.keys...)
	if nested := entries.at("servers"); a == opencode && nested != nil && nested["type"] == nil {
		delete(entries, "servers")
		maps.Copy(entries, nested)
	}
	return entries
}
