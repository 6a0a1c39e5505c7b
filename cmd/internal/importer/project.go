package importer

import (
	"io/fs"
	"path"
	"slices"
	"sync"

	"toolcount/cmd/internal/classify/verbs"
	"toolcount/cmd/internal/inventory"
	"toolcount/cmd/internal/support/diag"
	"toolcount/cmd/internal/support/parallel"
	"toolcount/cmd/internal/support/textfile"
)

// Project is a project as it was when it was opened. Its folders are listed once, and a plan reads
// only its own server's files, so that a run over many servers takes time in step with their number.
// It serves for one plan a server.
type Project struct {
	fsys  fs.FS
	rule  *verbs.Rule
	index *inventory.Index
	// pending are the definitions that a kill left beside the inventories.
	pending []string
	// profiles gives those of the inventories that have no error.
	profiles func() []*inventory.Profile
}

// Open lists a project's servers. Take its Lock first.
func Open(fsys fs.FS, rule *verbs.Rule) *Project {
	var ignored diag.List // stray files are for a build to report
	index := inventory.NewIndex(fsys, textfile.List(fsys, ".", &ignored).Folder("data"), &ignored)
	p := &Project{fsys: fsys, rule: rule, index: index}
	p.pending, _ = fs.Glob(fsys, inventory.PendingPath(path.Join(index.Folder, "*.toml"), "*"))
	p.profiles = sync.OnceValue(func() []*inventory.Profile {
		return slices.DeleteFunc(parallel.Map(index.IDs, index.Profile), func(profile *inventory.Profile) bool { return profile == nil })
	})
	return p
}

// pendingOf gives the definitions that a kill left pending, of all a server's lists.
func (p *Project) pendingOf(server *inventory.List) []string {
	left, _ := fs.Glob(p.fsys, inventory.PendingPath(path.Join(p.index.SnapshotFolder(server.ID), "*.toml"), "*"))
	for _, file := range p.pending {
		if isOwn, _ := path.Match(inventory.PendingPath(server.Path, "*"), file); isOwn {
			left = append(left, file)
		}
	}
	return left
}
