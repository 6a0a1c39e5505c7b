package appconfig

import (
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// scope is one table of servers. Only Claude Code has several in a file: the user's, and one for each project.
type scope struct {
	entries object
	// file is the configuration, folder the workspace in which servers start, and here the current folder.
	file, folder, here string
	// off says, by name, how a server is switched off outside its entry.
	off map[string]string
	// variables are those that the app adds to the user's environment.
	variables map[string]string
	// notice is for each server that is taken from this scope.
	notice string
	// isElsewhere is true for a project that the user is not in.
	isElsewhere bool
}

// workspace is the project that a configuration belongs to. A user's own belongs to wherever they are.
func workspace(path, here string) string {
	folder := filepath.Dir(path)
	if slices.Contains([]string{".codex", ".cursor", ".gemini", ".opencode", ".vscode", ".zed"}, filepath.Base(folder)) {
		folder = filepath.Dir(folder)
	}
	home, _ := os.UserHomeDir()
	settings, _ := os.UserConfigDir()
	if folder == home || isWithin(folder, settings) || isWithin(folder, filepath.Join(home, ".config")) {
		return here
	}
	return folder
}

func isWithin(path, folder string) bool {
	relative, err := filepath.Rel(folder, path)
	return err == nil && filepath.IsLocal(relative)
}

func geminiScopes(own scope, root object) ([]scope, error) {
	const switchesFile = "mcp-server-enablement.json"
	home, _ := os.UserHomeDir()
	files, err := readOptional(filepath.Join(home, ".gemini", "settings.json"), filepath.Join(home, ".gemini", switchesFile))
	if err != nil {
		return nil, err
	}
	user, switches := files[0].at("mcp"), files[1]
	excluded := slices.Concat(root.at("mcp").names("excluded"), user.names("excluded"))
	allowed := root.at("mcp").names("allowed")
	if allowed == nil {
		allowed = user.names("allowed")
	}
	isOff := func(key string) bool { return sameJSON(switches.at(key)["enabled"], json.RawMessage("false")) }
	for name := range own.entries {
		switch {
		case slices.Contains(excluded, name):
			own.off[name] = "it is in mcp.excluded"
		case len(allowed) > 0 && !slices.Contains(allowed, name):
			own.off[name] = "it is not in mcp.allowed"
		case isOff(name) || isOff(strings.ToLower(name)):
			own.off[name] = switchesFile + " says so"
		}
	}
	if filepath.Base(own.file) == "gemini-extension.json" {
		own.folder = own.here
		own.variables = map[string]string{"extensionPath": filepath.Dir(own.file), "workspacePath": own.here}
	}
	return []scope{own}, nil
}
