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
	for _, snapshot := range j.current.Snapshots {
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

// existingSnapshot is the snapshot that already holds a copy of the inventory, or nil.
func (j job) existingSnapshot() *inventory.File {
	for _, snapshot := range slices.Backward(j.current.Snapshots) {
		if snapshot.Checked == j.current.Checked {
			if data, err := fs.ReadFile(j.fsys, snapshot.Path); err == nil && bytes.Equal(data, j.currentBytes) {
				return snapshot
			}
			break
		}
	}
	return nil
}

// stateOn is the state to compare a new snapshot of the day with: the one
// before it, or the first if none is earlier.
func (j job) stateOn(day civil.Date) *inventory.File {
	// The inventory follows the snapshots of its own day, new ones too.
	states := append(slices.Clone(j.current.Snapshots), j.current)
	slices.SortStableFunc(states, func(a, b *inventory.File) int { return a.Checked.Compare(b.Checked) })
	found := states[0]
	for _, state := range states {
		if state.Checked.Compare(day) <= 0 && (state != j.current || found.Checked != day) {
			found = state
		}
	}
	return found
}
