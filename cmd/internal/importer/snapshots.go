package importer

import (
	"bytes"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strconv"
	"strings"

	"toolcount/cmd/internal/inventory"
	"toolcount/cmd/internal/support/civil"
)

// snapshotPath names a snapshot so that it follows all others of its day.
func (j job) snapshotPath(day civil.Date) string {
	last := 0
	for _, snapshot := range slices.Concat(j.current.Snapshots, j.current.Superseded) {
		if snapshot.Checked == day {
			_, suffix, _ := strings.Cut(path.Base(snapshot.Path), "_")
			number, _ := strconv.Atoi(strings.TrimSuffix(suffix, path.Ext(suffix))) // the first has none
			last = max(last, number, 1)
		}
	}
	if last == 0 {
		return path.Join(j.snapshotFolder, day.String()+".toml")
	}
	return path.Join(j.snapshotFolder, fmt.Sprintf("%s_%d.toml", day, last+1))
}

// fileOldState adds a copy of the inventory to the plan, unless a snapshot holds one already, and gives that snapshot.
func (j job) fileOldState(plan *Plan) *inventory.File {
	for _, snapshot := range slices.Backward(j.current.Superseded) {
		if snapshot.Checked == j.current.Checked {
			if data, err := fs.ReadFile(j.fsys, snapshot.Path); err == nil && bytes.Equal(data, j.currentBytes) {
				return snapshot
			}
			break
		}
	}
	filed := new(*j.current)
	filed.Path = j.snapshotPath(filed.Checked)
	plan.Snapshot = &File{Path: filed.Path, IsNew: true, data: j.currentBytes}
	if file := encodeDefinitions(filed.Path, filed.Tools); file != nil {
		// A copy, so that the id stays the one that the list names.
		file.id = filed.DefinitionsID
		if data, err := fs.ReadFile(j.fsys, filed.DefinitionsAt); err == nil {
			file.data = data
		}
		plan.Snapshot.definitions = file
	}
	return filed
}

// setSnapshots gives a server the history that it will have when it is next loaded.
func setSnapshots(server *inventory.File, snapshots []*inventory.File) {
	slices.SortStableFunc(snapshots, byDay)
	server.SetSnapshots(snapshots)
}

func byDay(a, b *inventory.File) int { return a.Checked.Compare(b.Checked) }

// stateOn is the state to compare a new snapshot of the day with: the one
// before it, or the first if none is earlier.
func (j job) stateOn(day civil.Date) *inventory.File {
	// The inventory follows the snapshots of its own day, new ones too.
	states := append(slices.Clone(j.current.Snapshots), j.current)
	slices.SortStableFunc(states, byDay)
	found := states[0]
	for _, state := range states {
		if state.Checked.Compare(day) <= 0 && (state != j.current || found.Checked != day) {
			found = state
		}
	}
	return found
}
