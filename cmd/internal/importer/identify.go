package importer

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"toolcount/cmd/internal/diag"
	"toolcount/cmd/internal/inventory"
)

// identity is how a project knows a server that a configuration or a catalogue names.
type identity struct {
	ID string
	// NewName is the name for readers of a server that the project does not have yet. Otherwise it is empty.
	NewName string
	// Notice tells of an id that is reserved, or that another name leads to as well.
	Notice string
}

// configName is what an app's configuration calls a server, where that is not its id.
func configName(server *inventory.List) string { return server.ConfigName }

// listedName is what a catalogue calls a server: its name for readers, without what identify may have added.
func listedName(server *inventory.List) string {
	return strings.TrimSuffix(server.Name, " ("+server.ID+")")
}

// identify assigns each name a server of its own: the one that is known by that
// name, or else the one with that id, or else a new one.
func (p *Project) identify(names []string, knownAs func(*inventory.List) string) map[string]identity {
	found, owners, shown := map[string]identity{}, map[string]string{}, map[string]bool{}
	knownNames := map[string]string{} // by id
	claim := func(name, id string) {
		_, done := found[name]
		if _, taken := owners[id]; done || taken {
			return
		}
		given, other := identity{ID: id}, knownNames[id]
		if !p.index.Has(id) {
			given.NewName = cmp.Or(strings.TrimSpace(name), id)
			if shown[strings.ToLower(given.NewName)] {
				given.NewName += " (" + id + ")"
			}
			shown[strings.ToLower(given.NewName)] = true
			if owner, taken := owners[idFor(name)]; taken {
				given.Notice = fmt.Sprintf("its id is %s, since %q has %s; if the two are one server, give them one name",
					id, diag.Excerpt(owner), idFor(name))
			} else if id != name && id != slug(name) {
				given.Notice = fmt.Sprintf("its id is %s, since its name gives none that can be used", id)
			}
		} else if other != "" && idFor(other) == id && !strings.EqualFold(other, strings.TrimSpace(name)) {
			given.Notice = fmt.Sprintf("it is taken for %q, since both names give the id %s; "+
				"if it is another server, give it another name", diag.Excerpt(other), id)
		}
		found[name], owners[id] = given, name
	}
	known := map[string]string{}
	for _, server := range slices.Backward(p.inventories) {
		known[knownAs(server)] = server.ID
		shown[strings.ToLower(server.Name)] = true
		knownNames[server.ID] = knownAs(server)
	}
	delete(known, "")
	for _, name := range names {
		if id, isKnown := known[strings.TrimSpace(name)]; isKnown {
			claim(name, id)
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
		for n, base := 2, idFor(name); found[name].ID == ""; n++ {
			if id := fmt.Sprintf("%s-%d", base, n); !p.index.Has(id) {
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

// slug is a name in the characters that an id may have.
func slug(name string) string {
	const longest = 56 // which leaves room for a suffix
	id := notInID.ReplaceAllString(accents.ReplaceAllString(norm.NFD.String(strings.ToLower(name)), ""), "-")
	return strings.Trim(id[:min(len(id), longest)], "-_")
}

// idFor makes a safe id of any name.
func idFor(name string) string {
	id := cmp.Or(slug(name), "server")
	if inventory.CheckID(id) != nil {
		return id + "-mcp"
	}
	return id
}
