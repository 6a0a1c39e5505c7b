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

// Server is all the lists of one server. The embedded one is its inventory, which the report counts.
type Server struct {
	*List
	// Snapshots are its other lists, oldest first.
	Snapshots []*List
	// superseded are the snapshots that are left out of those, since another list of their day says the same.
	superseded []*List
}

// A server's lists are ordered by day, and those of one day by their turn, from 1. A snapshot
// has its turn in its name. An inventory has it in the key "turn", or else is the last of its day.

// Order compares the places of two lists of a server.
func Order(a, b *List) int {
	return cmp.Or(a.Checked.Compare(b.Checked), cmp.Compare(cmp.Or(a.turn, math.MaxInt), cmp.Or(b.turn, math.MaxInt)))
}

// Follows reports whether a list is later than another.
func (l *List) Follows(other *List) bool { return Order(l, other) > 0 }

// History returns an inventory and its snapshots, oldest first.
// The inventory follows its own copy, which has the same turn.
func (s *Server) History() []*List {
	lists := append(slices.Clone(s.Snapshots), s.List)
	slices.SortStableFunc(lists, Order)
	return lists
}

// Newest returns the last snapshot if that is later than the inventory, and else the inventory.
func (s *Server) Newest() *List { return s.History()[len(s.Snapshots)] }

// Stored returns an inventory and all its snapshots, the superseded ones too.
func (s *Server) Stored() []*List { return slices.Concat([]*List{s.List}, s.Snapshots, s.superseded) }

// Supersedes reports whether a list holds all that another of its day does. The other is then
// no part of the history: it is a second record of one list, or the copy that an interrupted import left.
func (l *List) Supersedes(other *List) bool {
	return l.Checked == other.Checked && Compare(other, l) != Changed
}

// SetSnapshots puts an inventory's snapshots in order, and sets those apart that the next list supersedes.
func (s *Server) SetSnapshots(snapshots []*List) {
	for _, snapshot := range snapshots {
		_, snapshot.turn, _ = splitSnapshotName(snapshot.Path)
	}
	s.Snapshots = snapshots
	lists := s.History()
	s.Snapshots, s.superseded = nil, nil
	for i, list := range lists {
		switch {
		case list == s.List:
		case i+1 < len(lists) && lists[i+1].Supersedes(list):
			s.superseded = append(s.superseded, list)
		default:
			s.Snapshots = append(s.Snapshots, list)
		}
	}
}

// EndsDay reports whether an inventory is of the day, and is later than any snapshot that the day may get.
func (l *List) EndsDay(day civil.Date) bool { return l.Checked == day && l.turn == 0 }

// Turn is the list's place among those of its day, or 0 for an inventory that ends its day.
func (l *List) Turn() int { return l.turn }

// TakeTurn assigns an inventory the next turn of its day, so that a snapshot can follow it.
func (s *Server) TakeTurn() { s.turn = s.nextTurn(s.Checked) }

// ClearTurn makes a list the last of its day.
func (l *List) ClearTurn() { l.turn = 0 }

// NextPath is where in a folder the next snapshot of a day belongs.
func (s *Server) NextPath(folder string, day civil.Date) string {
	return snapshotPath(folder, day, s.nextTurn(day))
}

// CopyPath is where in a folder an inventory belongs once it is a snapshot.
func (s *Server) CopyPath(folder string) string {
	return snapshotPath(folder, s.Checked, cmp.Or(s.turn, s.nextTurn(s.Checked)))
}

// LeftoverCopy returns the superseded snapshot in an inventory's own place, which a kill may have left, or nil.
func (s *Server) LeftoverCopy() *List {
	for _, snapshot := range slices.Backward(s.superseded) {
		if s.EndsDay(snapshot.Checked) || Order(snapshot, s.List) == 0 {
			return snapshot
		}
	}
	return nil
}

func (s *Server) nextTurn(day civil.Date) int {
	last := 0
	for _, list := range s.Stored() {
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

// splitSnapshotName reads a path that ends in "2026-10-28.toml", or in "2026-10-28_2.toml" for that day's second list.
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
		root.Errorf("turn", `"turn" is %d, but the lists of a day are numbered from 1; `+
			`correct it, or remove it if this list is the last of its day`, turn)
	}
	return turn
}
