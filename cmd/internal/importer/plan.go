package importer

import (
	"bytes"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"

	"toolcount/cmd/internal/diag"
	"toolcount/cmd/internal/inventory"
	"toolcount/cmd/internal/tally"
)

// Plan is what an import or a promotion does to one server.
type Plan struct {
	// Files are written in this order, so that the old list is safe before the new one takes its place.
	Files []*File
	// Removed is the path of the snapshot that becomes the inventory, if any.
	Removed string
	// List is the imported list as the project will hold it.
	List *tally.List
	// Unchanged is true if the project held that list before.
	Unchanged bool
	// Categories are those that the server gains.
	Categories []string
	// Version is the one that the server has just stated, if any.
	Version string
	// Before and After are the server without the plan and with it. Before is nil for a new or unchanged server.
	Before, After *tally.Server
	// Steps has the one step from the list that this one replaces or follows, if there is such a list.
	Steps []tally.Step
	// NewSteps has the one step from the newest list that was known, if the import changes anything.
	// Steps differs where it spans earlier imports, or leaves out a list that this one supersedes.
	NewSteps []tally.Step
	// Advice is what the editor has yet to do.
	Advice diag.List

	// moves come first. They change nothing in what the project reads as.
	moves []move
	// leftovers are the server's pending definitions, which no list names once the plan is carried out.
	leftovers []string
}

// planner collects the files of a plan.
type planner struct {
	*Project
	plan *Plan
	// before is the server as it is stored, and after as the plan leaves it.
	before, after *inventory.Server
	// result is the list that the plan is about, once it is finished.
	result *inventory.List
	// conflicts are the decisions in that list that contradict its verdicts.
	conflicts []diag.Diagnostic
}

func (p *Project) newPlanner(server *inventory.Server) *planner {
	return &planner{Project: p, plan: &Plan{}, before: server, after: new(*server)}
}

// add plans the file of a new list.
func (p *planner) add(d *draft) error {
	if err := d.define(p.fsys); err != nil {
		return err
	}
	file, err := d.file()
	p.plan.Files = append(p.plan.Files, file)
	return err
}

// amend plans the edits to a file that keeps its list, if there are any.
func (p *planner) amend(file *File, err error) error {
	if file != nil {
		p.plan.Files = append(p.plan.Files, file)
	}
	return err
}

// amendInventory plans the edits to the server's own keys.
func (p *planner) amendInventory() error { return p.amend(p.Edit(p.before.List, p.after.List)) }

// replaceInventory files the old inventory as a snapshot, puts the draft in its place, and finishes the plan.
func (p *planner) replaceInventory(d *draft) error {
	filed, err := p.fileInventory(d.stored)
	if err != nil {
		return err
	}
	if err := p.add(d); err != nil {
		return err
	}
	snapshots := slices.DeleteFunc(slices.Clone(p.before.Snapshots), func(snapshot *inventory.List) bool {
		return snapshot.Path == p.plan.Removed
	})
	p.after.List = d.list
	p.after.SetSnapshots(append(snapshots, filed))
	p.finish(filed, d.list)
	p.adviseOfKeptFacts(filed)
	return nil
}

// adviseOfKeptFacts names the facts that may describe the old list, such as its size in tokens.
func (p *planner) adviseOfKeptFacts(old *inventory.List) {
	var kept []string
	for _, name := range slices.Sorted(maps.Keys(old.Facts)) {
		if p.result.Facts[name] == old.Facts[name] {
			kept = append(kept, name)
		}
	}
	if len(kept) > 0 {
		p.plan.Advice.Noticef(diag.File(p.result.Path),
			"these facts are kept from the list of %s, so check that they still hold: %s", old.Checked, strings.Join(kept, ", "))
	}
}

// fileInventory plans a copy of the inventory's bytes, unless a kill has left one, and returns that snapshot.
func (p *planner) fileInventory(stored []byte) (*inventory.List, error) {
	filed := new(*p.before.List)
	filed.Path = p.before.CopyPath(p.index.SnapshotFolder(filed.ID))
	file := &File{Path: filed.Path, isNew: true, data: stored}
	if leftover := p.before.LeftoverCopy(); leftover != nil {
		if data, err := fs.ReadFile(p.fsys, leftover.Path); err == nil && bytes.Equal(data, stored) {
			return leftover, nil
		}
		file.isNew = leftover.Path != filed.Path // the inventory was edited since the kill
	}
	if filed.DefinitionsAt != "" {
		data, err := fs.ReadFile(p.fsys, filed.DefinitionsAt)
		if err != nil {
			return nil, err
		}
		file.definitionsID, file.definitions = filed.DefinitionsID, data
	}
	p.plan.Files = append(p.plan.Files, file)
	return filed, nil
}

// finishUnchanged finishes a plan that records no new list. It removes a promoted snapshot that a kill left half moved.
func (p *planner) finishUnchanged(list *inventory.List) {
	p.plan.Unchanged = true
	left := p.before.LeftoverCopy()
	if left != nil && left.DefinitionsAt == inventory.PendingPath(left.Path, left.DefinitionsID) {
		p.plan.Removed = left.Path
	}
	p.finish(list, list)
}

// finish counts the server, and compares the list that the plan is about with the previous one.
func (p *planner) finish(previous, list *inventory.List) {
	p.result = list
	p.arrangeDefinitions()
	var diags diag.List
	plan, after := p.plan, tally.NewServer(p.after, p.rule, &diags)
	from, to := placeOf(previous, after), placeOf(list, after)
	plan.List, plan.After = after.Lists[to], after
	if from != to {
		plan.Steps = []tally.Step{after.Compare(after.Lists[min(from, to)], after.Lists[max(from, to)])}
	}
	if plan.Unchanged {
		return
	}
	if p.index.Has(list.ID) {
		plan.Before = tally.NewServer(p.before, p.rule, &diag.List{})
	}
	for _, diagnostic := range diags.Sorted() {
		if diagnostic.Path == list.Path {
			p.conflicts = append(p.conflicts, diagnostic)
			diagnostic.Severity = diag.Warning // the import is done; it is the next build that may stop
			plan.Advice.Add(diagnostic)
		}
	}
}

// placeOf returns the index of a list in a history, or that of the later list of its day that supersedes it.
func placeOf(list *inventory.List, history *tally.Server) int {
	if i := slices.IndexFunc(history.Lists, func(l *tally.List) bool { return l.Path == list.Path }); i >= 0 {
		return i
	}
	return slices.IndexFunc(history.Lists, func(l *tally.List) bool { return inventory.Order(l.List, list) >= 0 })
}

// adviseOfMethod tells the editor if the list does not have the method that was set for it.
func (p *planner) adviseOfMethod(wanted inventory.Method) {
	switch pos := diag.File(p.result.Path); p.result.Method {
	case wanted:
	case inventory.ByAnnotations:
		p.plan.Advice.Noticef(pos, `the method changes from "verbs" to "annotations", since the server now declares hints; `+
			`a tool without a readOnlyHint counts as a write`)
	default:
		p.plan.Advice.Noticef(pos, `the method changes from "annotations" to "verbs", `+
			`since no tool has a readOnlyHint and all would count as writes`)
	}
}

// arrangeDefinitions finishes what a kill left pending, and sets aside the definitions that lose their list.
func (p *planner) arrangeDefinitions() {
	plan := p.plan
	plan.leftovers = p.pendingOf(p.before)
	for _, list := range p.before.Stored() {
		pending := inventory.PendingPath(list.Path, list.DefinitionsID)
		switch {
		case list.DefinitionsAt == "":
		case list.Path == plan.Removed, list == p.before.List && p.after.DefinitionsID == "":
			plan.moves = append(plan.moves, move{list.DefinitionsAt, pending})
			plan.leftovers = append(plan.leftovers, pending)
		case list.DefinitionsAt == pending:
			plan.moves = append(plan.moves, move{pending, inventory.DefinitionsPath(list.Path)})
		}
	}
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
