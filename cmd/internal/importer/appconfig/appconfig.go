// Package appconfig takes an AI app's configuration file, and returns its MCP
// servers with their variables filled in. Any value in such a file may be a
// secret, so a message quotes only the names of servers, keys and variables.
package appconfig

import (
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"toolcount/cmd/internal/diag"
	"toolcount/cmd/internal/importer/mcpclient"
)

// Server is one entry of a configuration.
type Server struct {
	Name string
	// ConfigName is what the app calls the server in its rules. That is the Name, except in a plugin.
	ConfigName string
	// Off says how the entry is switched off. It is empty for one that is on.
	Off string
	// Err says why an entry that is on has no Target.
	Err error
	// Target is an mcpclient.Program or an mcpclient.Endpoint.
	Target mcpclient.Target
	// SignInKey is the key, if any, that says how the app signs in. Its settings are not used.
	SignInKey string
	// Notices are what the user should know about the entry.
	Notices []string
}

// Read returns the servers of a configuration, in the order of their names.
// A faulty entry is no error of the file.
func Read(path string) ([]Server, error) {
	root, err := readObject(path)
	if err != nil {
		return nil, err
	}
	absolute, err := filepath.Abs(path)
	if err != nil {
		return nil, err
	}
	app := appOf(absolute, root)
	here, err := os.Getwd()
	if err != nil {
		return nil, err
	}
	scopes := []scope{{
		entries: app.entries(root), file: absolute, folder: workspace(absolute, here), here: here,
		off: map[string]string{}, variables: map[string]string{},
	}}
	if app.scopes != nil {
		if scopes, err = app.scopes(scopes[0], root); err != nil {
			return nil, err
		}
	}
	definitions := map[string][]definition{}
	for _, scope := range scopes {
		for name, raw := range scope.entries {
			definitions[name] = append(definitions[name], definition{scope, name, raw})
		}
	}
	if len(definitions) == 0 {
		return nil, fmt.Errorf("%s: this configures no servers; give the file in which the app lists them, under %s",
			path, diag.Choices([]string{"mcpServers", "servers", "context_servers", "mcp", "mcp_servers"}))
	}
	var servers []Server
	for _, name := range slices.Sorted(maps.Keys(definitions)) {
		servers = append(servers, app.choose(definitions[name]))
	}
	return servers, nil
}

// definition is an entry as it stands in one scope.
type definition struct {
	scope
	name string
	raw  json.RawMessage
}

// choose takes the first definition of a name. Among other folders' projects none is
// first, so those that are on must agree.
func (a *app) choose(all []definition) Server {
	if all[0].isElsewhere {
		on := slices.DeleteFunc(slices.Clone(all), func(d definition) bool { return d.off[d.name] != "" })
		for _, other := range on {
			if !sameJSON(other.raw, on[0].raw) {
				err := fmt.Errorf("the projects %s and %s define it differently; "+
					"run this in the one that you mean, with -root for the report", on[0].folder, other.folder)
				return Server{Name: other.name, Err: err}
			}
		}
		if len(on) > 0 {
			all = on
		}
	}
	return a.server(all[0])
}
