package importer

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"toolcount/cmd/internal/diag"
	"toolcount/cmd/internal/inventory"
	"toolcount/cmd/internal/spelling"
)

// identity is how a project knows a server that a configuration or a catalogue names.
type identity struct {
	ID string
	// NewName is the name for readers of a server that the project does not have yet. Otherwise it is empty.
	NewName string
	// Notice tells of an id that is reserved, or that another name leads to as well.
	Notice string
}

// identify assigns each name a server of its own: the one that is known by that name, in any letter case, or else the
// one with that id, or else a new one. The order of the names does not matter.
func (p *Project) identify(
	names []string, inventories []*inventory.List, knownAs func(*inventory.List) string,
) map[string]identity {
	names = slices.Sorted(slices.Values(names))
	found, owners, shown := map[string]identity{}, map[string]string{}, map[string]bool{}
	exact, caseless := map[string]string{}, map[string]string{} // ids, by name
	knownNames := map[string]string{}                           // by id
	for _, server := range slices.Backward(inventories) {
		if name := knownAs(server); name != "" {
			exact[name], caseless[spelling.Caseless(name)], knownNames[server.ID] = server.ID, server.ID, name
		}
		shown[spelling.Caseless(server.Name)] = true
	}
	claim := func(name, id string) {
		_, done := found[name]
		if _, taken := owners[id]; done || taken || id == "" {
			return
		}
		given, other := identity{ID: id}, knownNames[id]
		if !p.index.Has(id) {
			given.NewName = cmp.Or(strings.TrimSpace(name), id)
			if shown[spelling.Caseless(given.NewName)] {
				given.NewName += " (" + id + ")"
			}
			shown[spelling.Caseless(given.NewName)] = true
			if owner, taken := owners[idFor(name)]; taken {
				given.Notice = fmt.Sprintf("its id is %s, since %q has %s; if the two are one server, give them one name",
					id, diag.Excerpt(owner), idFor(name))
			} else if id != name && id != slug(name) {
				given.Notice = fmt.Sprintf("its id is %s, since its name gives none that can be used", id)
			}
		} else if slug(other) == id && spelling.Caseless(other) != spelling.Caseless(name) {
			given.Notice = fmt.Sprintf("it is taken for %q, since both names give the id %s; "+
				"if it is another server, give it another name", diag.Excerpt(other), id)
		}
		found[name], owners[id] = given, name
	}
	for _, name := range names {
		claim(name, exact[strings.TrimSpace(name)])
	}
	// A name that is an id already goes before those that only turn into it.
	for _, name := range names {
		if p.index.Has(name) {
			claim(name, name)
		}
	}
	for _, name := range names {
		claim(name, caseless[spelling.Caseless(name)])
	}
	for _, name := range names {
		if inventory.CheckID(name) == nil {
			claim(name, name)
		}
	}
	for _, name := range names {
		claim(name, idFor(name))
	}
	suffixes := map[string]int{} // the last that was tried for each id
	for _, name := range names {
		for found[name].ID == "" {
			base := idFor(name)
			suffixes[base] = max(suffixes[base], 1) + 1
			if id := fmt.Sprintf("%s-%d", base, suffixes[base]); !p.index.Has(id) {
				claim(name, id)
			}
		}
	}
	return found
}

const longestSlug = 56 // which leaves room for a suffix

var (
	accents = regexp.MustCompile(`\pM`)
	notInID = regexp.MustCompile(`[^a-z0-9_]+`)
	// telling matches what tells names apart and is lost in a slug: other scripts, and the signs of C++ and C#.
	telling = regexp.MustCompile(`[^\PL[:ascii:]]|[^\PN[:ascii:]]|\w[+#]`)
)

func unaccented(name string) string {
	return accents.ReplaceAllString(norm.NFD.String(spelling.Caseless(name)), "")
}

// slug is a name in the characters that an id may have.
func slug(name string) string {
	id := notInID.ReplaceAllString(unaccented(name), "-")
	return strings.Trim(id[:min(len(id), longestSlug)], "-_")
}

// idFor makes a safe id of any name. Where the slug could be another name's too, a hash of the name follows it.
func idFor(name string) string {
	id, plain := slug(name), unaccented(name)
	if id == "" || len(plain) > longestSlug || telling.MatchString(plain) {
		hash := sha256.Sum256([]byte(spelling.Caseless(name)))
		start := strings.TrimRight(id[:min(len(id), longestSlug-len("-01234567"))], "-_")
		return fmt.Sprintf("%s-%x", cmp.Or(start, "server"), hash[:4])
	}
	if inventory.CheckID(id) != nil {
		return id + "-mcp"
	}
	return id
}
