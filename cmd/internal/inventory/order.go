package inventory

import (
	"cmp"
	"fmt"
	"math"
	"path"
	"slices"
	"strconv"
	"strings"

	"toolcount/cmd/internal/civil"
	"toolcount/cmd/internal/tomlfile"
)

// A server's lists are ordered by day, and those of one day by their turn, from 1. A snapshot
// has its turn in its name. An inventory has it in the key "turn", or else is the last of its day.

// Order compares the places of two lists of a server.
func Order(a, b *Profile) int {
	return cmp.Or(a.Checked.Compare(b.Checked), cmp.Compare(cmp.Or(a.turn, math.MaxInt), cmp.Or(b.turn, math.MaxInt)))
}

// Follows reports whether a list is later than another.
func (l *List) Follows(other *List) bool { return Order(&l.Profile, &other.Profile) > 0 }

// History returns an inventory and its snapshots, oldest first. The inventory follows its own copy, which has the same turn.
func (l *List) History() []*List {
	lists := append(slices.Clone(l.Snapshots), l)
	slices.SortStableFunc(lists, func(a, b *List) int { return Order(&a.Profile, &b.Profile) })
	return lists
}

// Newest returns the last snapshot if that is later than the inventory, and else the inventory.
func (l *List) Newest() *List { return l.History()[len(l.Snapshots)] }

// Stored returns an inventory and all its snapshots, the superseded ones too.
func (l *List) Stored() []*List { return slices.Concat([]*List{l}, l.Snapshots, l.superseded) }

// Supersedes reports whether a list holds all that another of its day does. The other is then
// no part of the history: it is a second record of one list, or the copy that an interrupted import left.
func (l *List) Supersedes(other *List) bool {
	return l.Checked == other.Checked && Compare(other, l) != Changed
}

// SetSnapshots puts an inventory's snapshots in order, and sets those apart that the next list supersedes.
func (l *List) SetSnapshots(snapshots []*List) {
	for _, snapshot := range snapshots {
		_, snapshot.turn, _ = splitSnapshotName(snapshot.Path)
	}
	l.Snapshots = snapshots
	lists := l.History()
	l.Snapshots, l.superseded = nil, nil
	for i, list := range lists {
		switch {
		case list == l:
		case i+1 < len(lists) && lists[i+1].Supersedes(list):
			l.superseded = append(l.superseded, list)
		default:
			l.Snapshots = append(l.Snapshots, list)
		}
	}
}

// EndsDay reports whether an inventory is of the day, and is later than any snapshot that the day may get.
func (l *List) EndsDay(day civil.Date) bool { return l.Checked == day && l.turn == 0 }

// TakeTurn gives an inventory the next turn of its day, so that a snapshot can follow it.
// It returns the value for the key "turn".
func (l *List) TakeTurn() int {
	l.turn = l.nextTurn(l.Checked)
	return l.turn
}

// NextPath is where in a folder the next snapshot of a day belongs.
func (l *List) NextPath(folder string, day civil.Date) string {
	return snapshotPath(folder, day, l.nextTurn(day))
}

// CopyPath is where in a folder an inventory belongs once it is a snapshot.
func (l *List) CopyPath(folder string) string {
	return snapshotPath(folder, l.Checked, cmp.Or(l.turn, l.nextTurn(l.Checked)))
}

// LeftoverCopy returns the superseded snapshot in an inventory's own place, which an interrupted import may have left, or nil.
func (l *List) LeftoverCopy() *List {
	for _, snapshot := range slices.Backward(l.superseded) {
		if l.EndsDay(snapshot.Checked) || Order(&snapshot.Profile, &l.Profile) == 0 {
			return snapshot
		}
	}
	return nil
}

func (l *List) nextTurn(day civil.Date) int {
	last := 0
	for _, list := range l.Stored() {
		if list.Checked == day {
			last = max(last, list.turn)
		}
	}
	return last + 1
}

func snapshotPath(folder string, day civil.Date, turn int) string {
	if turn == 1 {
		return path.Join(folder, day.String()+".toml")
	}
	return path.Join(folder, fmt.Sprintf("%s_%d.toml", day, turn))
}

// splitSnapshotName reads a path that ends in "2026-10-28.toml", or in "2026-10-28_2.toml" for the second list of that day.
func splitSnapshotName(file string) (day civil.Date, turn int, err error) {
	stem := strings.TrimSuffix(path.Base(file), path.Ext(file))
	date, suffix, _ := strings.Cut(stem, "_")
	if turn, err = strconv.Atoi(suffix); err != nil {
		date = stem
	}
	day, err = civil.Parse(date)
	return day, max(turn, 1), err
}

func parseTurn(root *tomlfile.Table) int {
	turn, given := root.Int("turn")
	if given && turn < 1 {
		root.Errorf("turn", `"turn" is %d, but the lists of a day are numbered from 1; correct it, or remove it if this list is the last of its day`, turn)
	}
	return turn
}
