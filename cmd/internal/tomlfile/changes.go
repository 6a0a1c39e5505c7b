package tomlfile

import (
	"cmp"
	"slices"
)

// ChangesFrom says, in alphabetical order, how a document's values differ from an earlier one's.
// A top-level key that was set is given as "key = value". A removed one, and a table, is only named.
func (d *Document) ChangesFrom(earlier *Document) []string {
	old, now := earlier.assignments(), d.assignments()
	var changes []string
	for name, assignments := range now {
		switch {
		case slices.Equal(assignments, old[name]):
		case d.Blocks[0].Text(name) != "":
			changes = append(changes, assignments...)
		default:
			changes = append(changes, name)
		}
	}
	for name := range old {
		if now[name] == nil {
			changes = append(changes, name)
		}
	}
	slices.Sort(changes)
	return changes
}

// assignments gives each "key = value" under the name of its table or, at the top level, under its key.
func (d *Document) assignments() map[string][]string {
	byName := map[string][]string{}
	for _, block := range d.Blocks {
		for _, s := range block.statements {
			if name := cmp.Or(block.Name, s.key); s.key != "" { // a removed statement has no key
				byName[name] = append(byName[name], s.key+" = "+s.value)
			}
		}
	}
	return byName
}
