package appconfig

import (
	"cmp"
	"encoding/json"
	"maps"
	"os"
	"path/filepath"
	"slices"
)

// claudeScopes reads Claude Code's settings, which switch servers off and supply variables.
func claudeScopes(own scope, root object) ([]scope, error) {
	isProjectFile := filepath.Base(own.file) == ".mcp.json"
	_, err := os.Stat(filepath.Join(filepath.Dir(own.file), ".claude-plugin"))
	isPlugin := isProjectFile && (err == nil || root["mcpServers"] == nil)
	if isPlugin {
		own.folder, own.variables["CLAUDE_PLUGIN_ROOT"] = own.here, filepath.Dir(own.file)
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
	local.entries, local.notice = project.at("mcpServers"), "it is taken from this project's entry in ~/.claude.json, which Claude Code prefers"
	maps.DeleteFunc(local.entries, func(name string, _ json.RawMessage) bool { return own.entries[name] == nil })
	return []scope{local, own}, nil
}

// projectScopes returns the scopes of ~/.claude.json: the project that the user is in, the file's own, the other projects.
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
