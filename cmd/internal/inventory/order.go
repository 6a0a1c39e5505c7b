package inventory

import (
	"cmp"
	"math"
)

// Order compares two lists of a server: by day, and then by turn. An inventory with no turn is the last of its day.
func Order(a, b *Profile) int {
	return cmp.Or(a.Checked.Compare(b.Checked), cmp.Compare(cmp.Or(a.Turn, math.MaxInt), cmp.Or(b.Turn, math.MaxInt)))
}

// OldestFirst is Order for sorting files. The sort must be stable, and an inventory
// follow the snapshots, since its copy has the same turn.
func OldestFirst(a, b *List) int { return Order(&a.Profile, &b.Profile) }

// Follows reports whether a list is later than another.
func (l *List) Follows(other *List) bool { return OldestFirst(l, other) > 0 }
