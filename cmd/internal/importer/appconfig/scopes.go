package appconfig

import (
	"encoding/json"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// scope is one table of servers. Only Claude Code has several in a file: the user's, and one for each project.
type scope struct {
	entries object
	// folder is the workspace, in which servers start.
	folder string
	// off says, by name, how a server is switched off outside its entry.
	off map[string]string
	// isElsewhere is true for a project that the user is not in.
	isElsewhere bool
}

// scopes gives a file's scopes by precedence: the project that the user is in, the file's own, the other projects.
func (a app) scopes(path string, root object) ([]scope, error) {
	here, err := os.Getwd()
	if err != nil {
		return nil, err
	}
	own := scope{entries: root.at(a.keys...), folder: workspace(path, here), off: map[string]string{}}
	if a.switchedOff != nil {
		if own.off, err = a.switchedOff(path, root); err != nil {
			return nil, err
		}
	}
	projects := root.at("projects")
	folders, current := slices.Sorted(maps.Keys(projects)), ""
	for _, folder := range folders {
		if isWithin(here, folder) {
			current = folder // a deeper one sorts later
		}
	}
	scopes := []scope{own}
	for _, folder := range folders {
		settings := projects.at(folder)
		project := scope{settings.at("mcpServers"), folder, listedAsOff(settings), folder != current}
		if project.isElsewhere {
			scopes = append(scopes, project)
		} else {
			scopes = slices.Insert(scopes, 0, project)
			maps.Copy(own.off, project.off)
		}
	}
	return scopes, nil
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

// listedAsOff reads Claude Code's lists of names.
func listedAsOff(settings ...object) map[string]string {
	off := map[string]string{}
	for _, table := range settings {
		for _, key := range []string{"disabledMcpServers", "disabledMcpjsonServers"} {
			names := table.names(key)
			for _, name := range names {
				off[name] = "it is in " + key
			}
		}
	}
	return off
}

func offInClaudeCode(path string, root object) (map[string]string, error) {
	all := []object{root}
	if filepath.Base(path) == ".mcp.json" {
		for _, name := range []string{"settings.json", "settings.local.json"} {
			settings, err := readOptional(filepath.Join(filepath.Dir(path), ".claude", name))
			if err != nil {
				return nil, err
			}
			all = append(all, settings)
		}
	}
	return listedAsOff(all...), nil
}

func offInGemini(path string, root object) (map[string]string, error) {
	const switchesFile = "mcp-server-enablement.json"
	switches, err := readOptional(filepath.Join(filepath.Dir(path), switchesFile))
	excluded := root.at("mcp").names("excluded")
	allowed := root.at("mcp").names("allowed")
	isOff := func(key string) bool { return sameJSON(switches.at(key)["enabled"], json.RawMessage("false")) }
	off := map[string]string{}
	for name := range root.at("mcpServers") {
		switch {
		case slices.Contains(excluded, name):
			off[name] = "it is in mcp.excluded"
		case len(allowed) > 0 && !slices.Contains(allowed, name):
			off[name] = "it is not in mcp.allowed"
		case isOff(name) || isOff(strings.ToLower(name)):
			off[name] = switchesFile + " says so"
		}
	}
	return off, err
}
