package appconfig

import (
	"cmp"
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
	// file is the configuration, folder the workspace in which servers start, and here the current folder.
	file, folder, here string
	// off says, by name, how a server is switched off outside its entry.
	off map[string]string
	// variables are those that the app adds to the user's environment.
	variables map[string]string
	// notice is for each server that is taken from this scope.
	notice string
	// namePrefix is what the app puts before the name of each server.
	namePrefix string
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
	files, err := readOptional(filepath.Join(home, ".gemini", "settings.json"),
		filepath.Join(home, ".gemini", switchesFile))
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

// manifestFolder is where a plugin of Claude Code has its plugin.json.
const manifestFolder = ".claude-plugin"

// claudeScopes reads Claude Code's settings, which switch servers off and supply variables.
func claudeScopes(own scope, root object) ([]scope, error) {
	isProjectFile := filepath.Base(own.file) == ".mcp.json"
	pluginRoot := strings.TrimSuffix(filepath.Dir(own.file), string(filepath.Separator)+manifestFolder)
	_, err := os.Stat(filepath.Join(pluginRoot, manifestFolder))
	isPlugin := pluginRoot != filepath.Dir(own.file) || isProjectFile && (err == nil || root["mcpServers"] == nil)
	if isPlugin {
		if err := own.enterPlugin(pluginRoot); err != nil {
			return nil, err
		}
	}
	home, _ := os.UserHomeDir()
	moved := os.Getenv("CLAUDE_CONFIG_DIR")
	settings, err := readOptional(
		filepath.Join(cmp.Or(moved, filepath.Join(home, ".claude")), "settings.json"),
		filepath.Join(own.folder, ".claude", "settings.json"),
		filepath.Join(own.folder, ".claude", "settings.local.json"))
	if err != nil {
		return nil, err
	}
	for _, file := range settings {
		for name, raw := range file.at("env") {
			var value text
			if json.Unmarshal(raw, &value) == nil {
				own.variables[name] = string(value)
			}
		}
	}
	if isPlugin {
		return []scope{own}, nil
	} else if !isProjectFile {
		return projectScopes(own, root)
	}
	state, err := readOptional(filepath.Join(cmp.Or(moved, home), ".claude.json"))
	if err != nil {
		return nil, err
	}
	projects := state[0].at("projects")
	project := projects.at(projectOf(own.folder, projects))
	for _, table := range append(settings, root, project) {
		own.switchOff(table, "disabledMcpServers")
		own.switchOff(table, "disabledMcpjsonServers")
	}
	local := own
	local.entries = project.at("mcpServers")
	local.notice = "it is taken from this project's entry in ~/.claude.json, which Claude Code prefers"
	maps.DeleteFunc(local.entries, func(name string, _ json.RawMessage) bool { return own.entries[name] == nil })
	return []scope{local, own}, nil
}

// enterPlugin makes this the scope of a plugin, whose servers Claude Code names after it.
func (s *scope) enterPlugin(root string) error {
	manifest, err := readOptional(filepath.Join(root, manifestFolder, "plugin.json"))
	if err != nil {
		return err
	}
	var name string
	if json.Unmarshal(manifest[0]["name"], &name) != nil || name == "" {
		name = filepath.Base(root)
		s.notice = "no plugin.json names its plugin, so its config_name has the folder's name; " +
			"compare that with /mcp in Claude Code"
	}
	s.namePrefix = "plugin_" + name + "_"
	s.folder = s.here
	s.variables["CLAUDE_PLUGIN_ROOT"] = root
	return nil
}

// projectScopes returns the scopes of ~/.claude.json: the project that the user is in, the file's own, the other
// projects.
func projectScopes(own scope, root object) ([]scope, error) {
	projects := root.at("projects")
	current := projectOf(own.here, projects)
	own.switchOff(root, "disabledMcpServers")
	own.switchOff(root, "disabledMcpjsonServers")
	own.switchOff(projects.at(current), "disabledMcpServers")
	scopes := []scope{own}
	for _, folder := range slices.Sorted(maps.Keys(projects)) {
		project := own
		project.entries, project.folder, project.off = projects.at(folder, "mcpServers"), folder, map[string]string{}
		project.switchOff(projects.at(folder), "disabledMcpServers")
		if folder == current {
			scopes = slices.Insert(scopes, 0, project)
		} else {
			project.isElsewhere, project.variables = true, nil
			project.notice = "it belongs to the project " + folder + ", which you are not in"
			scopes = append(scopes, project)
		}
	}
	return scopes, nil
}

// projectOf returns the key of a folder's project: the folder itself, or else the root of its Git repository.
// Any other ancestor, such as the home folder, is another project.
func projectOf(folder string, projects object) string {
	candidates := []string{folder}
	for ; folder != filepath.Dir(folder); folder = filepath.Dir(folder) {
		if _, err := os.Stat(filepath.Join(folder, ".git")); err == nil {
			candidates = append(candidates, folder)
			break
		}
	}
	for _, candidate := range candidates {
		resolved, _ := filepath.EvalSymlinks(candidate)
		for _, key := range []string{candidate, resolved, filepath.ToSlash(resolved)} {
			if projects[key] != nil {
				return key
			}
		}
	}
	return ""
}

func (s scope) switchOff(settings object, key string) {
	for _, name := range settings.names(key) {
		s.off[name] = "it is in " + key
	}
}
