// Package importer records tool lists in a project.
//
// An import (import.go) and a promotion (promote.go) run one way. The new list is merged with what the project knows,
// as typed values (merge.go). The result is checked, and becomes edits to the TOML files (edit.go). A Plan holds those
// files and tells what changes (plan.go). Only Write changes the disk (write.go).
package importer

import (
	"errors"
	"fmt"
	"io/fs"
	"path"

	"toolcount/cmd/internal/classify"
	"toolcount/cmd/internal/classify/verbs"
	"toolcount/cmd/internal/diag"
	"toolcount/cmd/internal/inventory"
	"toolcount/cmd/internal/textfile"
)

// ErrBroken says that files have errors, which are among the diagnostics.
var ErrBroken = errors.New("the server's files have errors")

// Project is a project as it was when it was opened, and serves for one plan a server.
// A plan reads only its own server's history, so plans can be made side by side.
type Project struct {
	fsys  fs.FS
	rule  *verbs.Rule
	index *inventory.Index
	// pending are the definitions that a kill left beside the inventories.
	pending []string
}

// Open lists a project's servers, and reads no file. Lock its folder first.
func Open(fsys fs.FS, rule *verbs.Rule) *Project {
	var ignored diag.List // stray files are for a build to report
	index := inventory.NewIndex(fsys, textfile.List(fsys, ".", &ignored).Folder("data"), &ignored)
	pending, _ := fs.Glob(fsys, inventory.PendingPath(path.Join(index.Folder, "*.toml"), "*"))
	return &Project{fsys: fsys, rule: rule, index: index, pending: pending}
}

// Load reads a server with its snapshots. It returns nil if one of those files has an error. The id must exist.
func (p *Project) Load(id string, diags *diag.List) *inventory.Server { return p.index.Load(id, diags) }

// CheckIDs refuses an id that no server has.
func (p *Project) CheckIDs(ids ...string) error {
	for _, id := range ids {
		if !p.index.Has(id) {
			return inventory.UnknownID(id, p.index.IDs)
		}
	}
	return nil
}

// Check classifies a server's tools, and returns the decisions that contradict the verdicts.
func (p *Project) Check(server *inventory.Server) []diag.Diagnostic {
	var diags diag.List
	classify.Server(server, p.rule, &diags)
	return diags.Sorted()
}

// checkRoom refuses a project whose inventories have these sizes, by id, if no build could open it.
func (p *Project) checkRoom(sizes map[string]int) error {
	total := 0
	for _, size := range sizes {
		total += size
	}
	if total > inventory.MaxToolsInAll {
		return fmt.Errorf("%s: nothing was written, since the servers would have up to %d tools, "+
			"which is past the limit of 500,000 in all; split the report", p.index.Folder, total)
	}
	return nil
}
