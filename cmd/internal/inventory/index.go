package inventory

import (
	"cmp"
	"io/fs"
	"path"

	"toolcount/cmd/internal/diag"
	"toolcount/cmd/internal/parallel"
	"toolcount/cmd/internal/textfile"
)

// Index knows where each server's files are, so that one server can be read without the others.
type Index struct {
	// Folder holds the inventories.
	Folder string
	// IDs are those of all servers, in order.
	IDs []string

	fsys        fs.FS
	history     string                    // the folder of all snapshots
	inventories map[string]textfile.Entry // by id
	snapshots   map[string]string         // folders, by id
	definitions map[string]string         // by the path of their inventory
	orphans     []textfile.Entry          // folders of snapshots without an inventory
}

// NewIndex lists the servers of a project's data folder, and reads no file.
func NewIndex(fsys fs.FS, data *textfile.Folder, diags *diag.List) *Index {
	folder, history := data.Folder("servers"), data.Folder("snapshots")
	entries := folder.TakeAll(".toml")
	index := &Index{
		Folder: folder.Path, fsys: fsys, history: history.Path,
		inventories: map[string]textfile.Entry{}, snapshots: map[string]string{},
		definitions: takeDefinitions(folder, entries, diags),
	}
	folder.WarnOfRest("an inventory is named <id>.toml, so rename or remove it")
	for _, entry := range entries {
		index.IDs, index.inventories[entry.Stem] = append(index.IDs, entry.Stem), entry
		if dir, exists := history.Take(entry.Stem); exists {
			index.snapshots[entry.Stem] = dir
		}
	}
	index.orphans = history.TakeAll("")
	history.WarnOfRest("a snapshot belongs in snapshots/<id>/<date>.toml")
	return index
}

// Has reports whether the project has the server, broken or not.
func (x *Index) Has(id string) bool {
	_, exists := x.inventories[id]
	return exists
}

// SnapshotFolder is where a server's snapshots are, or would be.
func (x *Index) SnapshotFolder(id string) string {
	return cmp.Or(x.snapshots[id], path.Join(x.history, id))
}

// Load reads a server with its snapshots. It returns nil if one of those files has an error.
func (x *Index) Load(id string, diags *diag.List) *Server {
	l := loader{fsys: x.fsys, diags: diags}
	return l.readServer(x, id)
}

// Inventories reads the inventories, and keeps only the number of their tools, by id. It leaves out those that have an
// error. The only diagnostic that it reports is that of too many tools in all.
func (x *Index) Inventories(diags *diag.List) (lists []*List, sizes map[string]int) {
	type sized struct {
		list *List
		size int
	}
	l := loader{fsys: x.fsys, diags: &diag.List{}}
	all := parallel.Map(x.IDs, func(id string) sized {
		list := l.parse(id, x.inventories[id].Path)
		if list == nil {
			return sized{}
		}
		l.count(list)
		size := list.Size()
		list.Tools = nil
		return sized{list, size}
	})
	sizes = map[string]int{}
	for _, read := range all {
		if read.list != nil {
			lists = append(lists, read.list)
			sizes[read.list.ID] = read.size
		}
	}
	l.refusePastLimit(x, diags)
	return lists, sizes
}
