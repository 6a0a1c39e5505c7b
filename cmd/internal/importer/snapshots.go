package importer

import (
	"bytes"
	"io/fs"
	"strconv"

	"toolcount/cmd/internal/civil"
	"toolcount/cmd/internal/inventory"
	"toolcount/cmd/internal/tomlfile"
)

// takeTurn fixes the inventory's place among the lists of its day, and returns its file with that change.
func (j job) takeTurn() *File {
	doc := j.withProfile()
	doc.Blocks[0].Set("turn", strconv.Itoa(j.current.TakeTurn()), profileWidth)
	return j.amend(doc)
}

// amend returns the file of an inventory that keeps its list.
func (j job) amend(doc *tomlfile.Document) *File {
	return &File{Path: j.current.Path, data: []byte(j.text(doc)), old: j.currentBytes, edits: doc.ChangesFrom(tomlfile.Split(j.currentText))}
}

// orderIsUnknown is true of a snapshot that was saved at some time on the inventory's day.
func (j job) orderIsUnknown() bool {
	return j.Snapshot && j.Saved && j.DateGiven && j.Date == j.current.Checked
}

// precedesInventory reports whether such a snapshot is taken for the earlier list. Before an inventory with a turn there is no room.
func (j job) precedesInventory() bool { return j.orderIsUnknown() && j.current.EndsDay(j.Date) }

// fileOldList adds a copy of the inventory to the plan, unless a snapshot holds one already, and returns that snapshot.
func (j job) fileOldList(plan *Plan) *inventory.List {
	filed, isNew := new(*j.current.List), true
	filed.Path = j.current.CopyPath(j.index.SnapshotFolder(j.ID))
	if leftover := j.current.LeftoverCopy(); leftover != nil {
		if data, err := fs.ReadFile(j.fsys, leftover.Path); err == nil && bytes.Equal(data, j.currentBytes) {
			return leftover
		}
		isNew = leftover.Path != filed.Path // a kill left a copy in that place, and the inventory was edited since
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
	lists := j.current.History()
	found := lists[0]
	for _, list := range lists {
		if list.Checked.Compare(day) <= 0 && (list != j.current.List || found.Checked != day || !j.precedesInventory()) {
			found = list
		}
	}
	return found
}
