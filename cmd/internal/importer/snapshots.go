package importer

import (
	"bytes"
	"cmp"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strconv"

	"toolcount/cmd/internal/inventory"
	"toolcount/cmd/internal/support/civil"
	"toolcount/cmd/internal/support/tomlfile"
)

// nextTurn follows all the turns of a day.
func (j job) nextTurn(day civil.Date) int {
	last := 0
	for _, list := range slices.Concat([]*inventory.List{j.current}, j.current.Snapshots, j.current.Superseded) {
		if list.Checked == day {
			last = max(last, list.Turn)
		}
	}
	return last + 1
}

func (j job) snapshotPath(day civil.Date, turn int) string {
	if turn == 1 {
		return path.Join(j.snapshotFolder, day.String()+".toml")
	}
	return path.Join(j.snapshotFolder, fmt.Sprintf("%s_%d.toml", day, turn))
}

// giveTurn fixes the inventory's place among the lists of its day, and gives its file with that one change.
func (j job) giveTurn(turn int) *File {
	j.current.Turn = turn
	doc := tomlfile.Split(j.currentText)
	doc.Blocks[0].Set("turn", strconv.Itoa(turn), profileWidth)
	return &File{Path: j.current.Path, data: []byte(j.text(doc)), old: j.currentBytes}
}

// orderIsUnknown is true of a snapshot that was saved at some time on the inventory's day.
func (j job) orderIsUnknown() bool {
	return j.Snapshot && j.Saved && j.DateGiven && j.Date == j.current.Checked
}

// precedesInventory reports whether such a snapshot is taken for the earlier list. Before an inventory with a turn there is no room.
func (j job) precedesInventory() bool { return j.orderIsUnknown() && j.current.Turn == 0 }

// fileOldList adds a copy of the inventory to the plan, unless a snapshot holds one already, and gives that snapshot.
func (j job) fileOldList(plan *Plan) *inventory.List {
	filed, isNew := new(*j.current), true
	filed.Turn = cmp.Or(filed.Turn, j.nextTurn(filed.Checked))
	filed.Path = j.snapshotPath(filed.Checked, filed.Turn)
	for _, snapshot := range slices.Backward(j.current.Superseded) {
		if snapshot.Checked == j.current.Checked && (j.current.Turn == 0 || snapshot.Turn == j.current.Turn) {
			if data, err := fs.ReadFile(j.fsys, snapshot.Path); err == nil && bytes.Equal(data, j.currentBytes) {
				return snapshot
			}
			isNew = snapshot.Path != filed.Path // a kill left a copy in that place, and the inventory was edited since
			break
		}
	}
	plan.Snapshot = &File{Path: filed.Path, IsNew: isNew, data: j.currentBytes}
	if len(definitionsOf(filed.Tools)) > 0 {
		// A copy, so that the id stays the one that the list names.
		data, err := fs.ReadFile(j.fsys, filed.DefinitionsAt)
		if err != nil {
			data = encodeDefinitions(filed.Path, filed.Tools).data
		}
		plan.Snapshot.definitions = &definitionsFile{filed.DefinitionsID, inventory.DefinitionsPath(filed.Path), data}
	}
	return filed
}

// listOn is the list to compare a new snapshot of the day with: the one
// before it, or the first if none is earlier.
func (j job) listOn(day civil.Date) *inventory.List {
	lists := append(slices.Clone(j.current.Snapshots), j.current)
	slices.SortStableFunc(lists, inventory.OldestFirst)
	found := lists[0]
	for _, list := range lists {
		if list.Checked.Compare(day) <= 0 && (list != j.current || found.Checked != day || !j.precedesInventory()) {
			found = list
		}
	}
	return found
}
