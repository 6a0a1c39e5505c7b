package importer

import (
	"io/fs"
	"path"

	"toolcount/cmd/internal/classify/verbs"
	"toolcount/cmd/internal/diag"
	"toolcount/cmd/internal/inventory"
	"toolcount/cmd/internal/textfile"
)

// Project is a project as it was when it was opened. Its inventories are read once, and a plan reads
// only its own server's history, so that a run over many servers takes time in step with their number.
// It serves for one plan a server.
type Project struct {
	fsys  fs.FS
	rule  *verbs.Rule
	index *inventory.Index
	// pending are the definitions that a kill left beside the inventories.
	pending []string
	// profiles are those of the inventories that have no error.
	profiles []*inventory.List
}

// Open lists a project's servers. Take its Lock first. It reports an error only if they are past the limit of tools.
func Open(fsys fs.FS, rule *verbs.Rule, diags *diag.List) *Project {
	var ignored diag.List // stray files are for a build to report
	index := inventory.NewIndex(fsys, textfile.List(fsys, ".", &ignored).Folder("data"), &ignored)
	p := &Project{fsys: fsys, rule: rule, index: index, profiles: index.Inventories(diags)}
	p.pending, _ = fs.Glob(fsys, inventory.PendingPath(path.Join(index.Folder, "*.toml"), "*"))
	return p
}

// pendingOf returns the definitions that a kill left pending, of all a server's lists.
func (p *Project) pendingOf(server *inventory.Server) []string {
	left, _ := fs.Glob(p.fsys, inventory.PendingPath(path.Join(p.index.SnapshotFolder(server.ID), "*.toml"), "*"))
	for _, file := range p.pending {
		if isOwn, _ := path.Match(inventory.PendingPath(server.Path, "*"), file); isOwn {
			left = append(left, file)
		}
	}
	return left
}
