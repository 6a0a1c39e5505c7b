package importer

import (
	"cmp"
	"fmt"
	"io/fs"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"toolcount/cmd/internal/inventory"
	"toolcount/cmd/internal/support/diag"
)

// Identity is how a project knows a server of an app's configuration.
type Identity struct {
	ID string
	// NewName is the name for readers of a server that the project does not have yet. Otherwise it is empty.
	NewName string
}

// Identify gives each name of a configuration a server of its own: the one with that
// "config_name", or else the one with that id, or else a new one.
func Identify(fsys fs.FS, names []string) map[string]Identity {
	set := load(fsys, &diag.List{})
	exists, taken, shown := map[string]bool{}, map[string]bool{}, map[string]bool{}
	found := map[string]Identity{}
	claim := func(name, id string) {
		if _, done := found[name]; done || taken[id] {
			return
		}
		identity := Identity{ID: id}
		if !exists[id] {
			identity.NewName = cmp.Or(strings.TrimSpace(name), id)
			if shown[strings.ToLower(identity.NewName)] {
				identity.NewName += " (" + id + ")"
			}
			shown[strings.ToLower(identity.NewName)] = true
		}
		found[name], taken[id] = identity, true
	}
	for _, id := range set.Broken {
		exists[id] = true
	}
	for _, server := range set.Servers {
		exists[server.ID], shown[strings.ToLower(server.Name)] = true, true
		if i := slices.IndexFunc(names, func(name string) bool { return strings.TrimSpace(name) == server.ConfigName }); i >= 0 && server.ConfigName != "" {
			claim(names[i], server.ID)
		}
	}
	// A name that is an id already goes before those that only turn into it.
	for _, name := range names {
		if inventory.CheckID(name) == nil {
			claim(name, name)
		}
	}
	for _, name := range names {
		claim(name, idFor(name))
	}
	for _, name := range names {
		for n := 2; found[name].ID == ""; n++ {
			if id := fmt.Sprintf("%s-%d", idFor(name), n); !exists[id] {
				claim(name, id)
			}
		}
	}
	return found
}

var (
	accents = regexp.MustCompile(`\pM`)
	notInID = regexp.MustCompile(`[^a-z0-9_]+`)
)

// idFor makes a safe id of any name.
func idFor(name string) string {
	const longest = 56 // which leaves room for a suffix
	id := notInID.ReplaceAllString(accents.ReplaceAllString(norm.NFD.String(strings.ToLower(name)), ""), "-")
	id = cmp.Or(strings.Trim(id[:min(len(id), longest)], "-_"), "server")
	if inventory.CheckID(id) != nil {
		return id + "-mcp"
	}
	return id
}
