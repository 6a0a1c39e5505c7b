// Package importer takes a tool list and a project, and returns a Plan: the
// server's new inventory with all that the editor wrote, the snapshot of its
// old list, and what changes. A promotion is an import whose list is a
// snapshot. Only Plan.Write changes the disk.
package importer

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"toolcount/cmd/internal/civil"
	"toolcount/cmd/internal/diag"
	"toolcount/cmd/internal/importer/toollist"
	"toolcount/cmd/internal/inventory"
	"toolcount/cmd/internal/tally"
	"toolcount/cmd/internal/textfile"
)

// Request is what the editor asks for.
type Request struct {
	ID     string
	List   *toollist.List
	Source inventory.Source // its kind and date are set here
	Date   civil.Date
	// DateGiven is true if the editor named the day.
	DateGiven bool
	// Saved is true for a list from a file, which may lack what the server declares.
	Saved bool
	// SourceTitle and SourceURL replace those of Source, unless they are empty.
	SourceTitle, SourceURL string
	// Author is whose words the list's descriptions are. Empty means the vendor's.
	Author inventory.Author
	// Name, ConfigName and Counted leave an existing server as it is where they are zero.
	Name, ConfigName string
	Counted          *bool
	// Categories are added to those that the server has.
	Categories []string
	// Force allows the import to remove over a third of the tools, and a saved list to drop the recorded hints.
	Force bool
	// Snapshot records the list and leaves the inventory's list alone.
	Snapshot bool
}

// Plan is what an import does.
type Plan struct {
	// Snapshot and Inventory are nil where there is none to write.
	Snapshot, Inventory *File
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
	// Before and After are the server without the plan and with it. Before is nil for a new server.
	Before, After *tally.Server
	// Steps has the one step from the list that this one replaces or follows, if there is such a list.
	Steps []tally.Step
	// News is the step from the list that was known before. It is empty for a first list and for an unchanged one.
	News []tally.Step
	// Advice is what the editor has yet to do.
	Advice []diag.Diagnostic

	// amended is an inventory that keeps its list, with new categories or with the turn that it needs before a snapshot of its day can follow it.
	amended *File
	// moves come first. They change nothing in what the project reads as.
	moves []move
	// leftovers are the server's pending definitions, which no list names once the plan is carried out.
	leftovers []string
}

// File is a file to write.
type File struct {
	Path  string // within the project
	IsNew bool
	data  []byte
	// edits are all that changes in a file that keeps its list, such as "verified = 2026-10-28".
	edits []string
	// old is what to put back if a later file cannot be written.
	old []byte
	// definitions is nil if there are none to write beside the file.
	definitions *definitionsFile
}

// ErrBroken says that the server's files have errors, which are among the diagnostics.
var ErrBroken = errors.New("the server's files have errors")

// Prepare works out an import.
func (p *Project) Prepare(request Request, diags *diag.List) (*Plan, error) {
	j := p.newJob(request)
	if !p.index.Has(request.ID) {
		return j.create(path.Join(p.index.Folder, request.ID+".toml"))
	}
	server := p.index.Load(request.ID, diags)
	if server == nil {
		return nil, ErrBroken
	}
	if err := j.open(server); err != nil {
		return nil, err
	}
	if len(j.newCategories()) > 0 { // there may be too many
		if _, err := j.parse(server.Path, j.withProfile()); err != nil {
			return nil, err
		}
	}
	prepare := j.update
	if request.Snapshot {
		prepare = j.addSnapshot
	}
	plan, err := j.withNews(prepare)
	if err != nil {
		return nil, err
	}
	// Categories are the server's and not a list's, so they go into an inventory that otherwise stays.
	if plan.Categories = j.newCategories(); len(plan.Categories) > 0 && plan.Inventory == nil && plan.amended == nil {
		plan.amended = j.amend(j.withProfile())
	}
	return plan, nil
}

// job is one import in progress.
type job struct {
	Request
	*Project
	// hasDescriptions, hasHints, hasTitles and hasOutputs are about the imported list.
	hasDescriptions, hasHints, hasTitles, hasOutputs bool
	// current is the inventory before the import, with its bytes on disk and their decoded text.
	current      *inventory.Server
	currentBytes []byte
	currentText  string
	// method and tools are those of the file to write. The tools are in the order of the list.
	method inventory.Method
	tools  []inventory.Tool
}

func (p *Project) newJob(request Request) job {
	j := job{Request: request, Project: p, hasDescriptions: request.List.HasDescriptions(), hasHints: request.List.HasHints()}
	j.hasTitles = request.List.HasTitles()
	j.hasOutputs = slices.ContainsFunc(request.List.Tools, func(tool inventory.Tool) bool { return tool.Output != "" })
	return j
}

// open reads the server's inventory, and merges its tools with the list.
func (j *job) open(server *inventory.Server) (err error) {
	j.current = server
	j.tools = j.mergedTools()
	j.method = server.Method.For(j.tools)
	j.currentBytes, j.currentText, err = j.read(server.Path)
	return err
}

// read returns the bytes and the text of a file that was loaded without an error.
func (j job) read(path string) ([]byte, string, error) {
	data, err := fs.ReadFile(j.fsys, path)
	text, _ := textfile.Decode(bytes.NewReader(data), path, &diag.List{})
	return data, text, err
}

func (j job) create(path string) (*Plan, error) {
	if j.Snapshot {
		return nil, fmt.Errorf("%s: there is no such server, so it can have no snapshot; import it without -snapshot first", path)
	}
	j.current = &inventory.Server{List: &inventory.List{Method: j.List.Method()}}
	j.method, j.tools = j.current.Method, j.mergedTools()
	j.currentText = j.newInventory()
	file, server, err := j.encode(path, j.merge())
	if err != nil {
		return nil, err
	}
	file.IsNew = true
	return j.completePlan(&Plan{Inventory: file, Categories: j.newCategories()}, server, server.List, server.List), nil
}

func (j job) update() (*Plan, error) {
	if j.Date.Compare(j.current.Checked) < 0 {
		return nil, fmt.Errorf("%s: the inventory is of %s, which is later than %s; add -snapshot to record an earlier list", j.current.Path, j.current.Checked, j.Date)
	}
	// A snapshot since the inventory may show a change that this list undoes.
	since := j.listOn(j.Date)
	if j.matches(j.current.List) {
		if !since.Follows(j.current.List) {
			return j.confirm(j.current.List)
		}
		if j.matches(since) {
			return j.confirm(j.current.List, since)
		}
	}
	if err := cmp.Or(j.checkRemovals(j.current.List), j.checkHints(j.current.List), j.checkHints(since)); err != nil {
		return nil, err
	}
	file, server, err := j.encode(j.current.Path, j.merge())
	if err != nil {
		return nil, err
	}
	plan := &Plan{Inventory: file}
	before := j.fileOldList(plan)
	server.SetSnapshots(append(slices.Clone(j.current.Snapshots), before))
	return j.completePlan(plan, server, before, server.List), nil
}

func (j job) addSnapshot() (*Plan, error) {
	before := j.listOn(j.Date)
	if j.matches(before) {
		return j.confirm(before)
	}
	if err := cmp.Or(j.checkRemovals(before), j.checkHints(before)); err != nil {
		return nil, err
	}
	plan := &Plan{}
	if j.current.EndsDay(j.Date) && !j.precedesInventory() {
		plan.amended = j.takeTurn()
	}
	file, snapshot, err := j.encode(j.current.NextPath(j.index.SnapshotFolder(j.ID), j.Date), j.merge())
	if err != nil {
		return nil, err
	}
	if !before.Follows(j.current.List) && j.current.Supersedes(snapshot.List) {
		return j.completePlan(&Plan{Unchanged: true}, j.current, j.current.List, j.current.List), nil
	}
	plan.Snapshot, file.IsNew = file, true
	j.current.SetSnapshots(append(j.current.Snapshots, snapshot.List))
	j.completePlan(plan, j.current, before, snapshot.List)
	if j.orderIsUnknown() {
		guess := "the earlier one; if it is the later, delete this file and import without -snapshot"
		if !j.precedesInventory() {
			guess = `the latest of that day; if it is not, correct the numbers in the snapshots' names and the inventory's "turn"`
		}
		plan.Advice = append(plan.Advice, diag.Diagnostic{Pos: diag.File(file.Path), Severity: diag.Warning,
			Message: "the inventory is of the same day, and the history takes this list for " + guess})
	}
	return plan, nil
}

// matches reports whether the import would leave a list as it is.
func (j job) matches(list *inventory.List) bool {
	imported := &inventory.List{
		Method: list.Method, Groups: list.Groups, Incomplete: j.List.Incomplete(), Descriptions: cmp.Or(j.Author, inventory.Vendor),
	}
	recorded := inventory.ByName(list.Tools)
	for _, listed := range j.List.Tools {
		imported.Tools = append(imported.Tools, j.mergeTool(recorded[listed.Name], listed))
	}
	return inventory.Compare(list, imported) == inventory.Same
}

// checkHints refuses a saved list that would drop all the recorded hints, or each readOnlyHint: many catalogues leave them out.
func (j job) checkHints(list *inventory.List) error {
	var lost string
	switch {
	case j.Force || !j.Saved || j.namesOnly():
		return nil
	case inventory.HasHints(list.Tools) && !j.hasHints:
		lost = "hints"
	case inventory.HasReadOnlyHint(list.Tools) && !inventory.HasReadOnlyHint(j.List.Tools):
		lost = "values of readOnlyHint"
	default:
		return nil
	}
	return fmt.Errorf("%s: this records %s, and the saved list has none, so they would be lost; import the live server or a list with its annotations, or add -force",
		diag.File(list.Path), lost)
}

func (j job) checkRemovals(list *inventory.List) error {
	var removed []string
	for _, pair := range inventory.Pairs(list.Tools, j.List.Tools) {
		if pair.New == nil {
			removed = append(removed, pair.Old.Name)
		}
	}
	if j.Force || 3*len(removed) <= len(list.Tools) {
		return nil
	}
	return fmt.Errorf("%s: %d of its %d names would vanish (%s), so this may be the wrong server; if it is the right one, add -force",
		diag.File(list.Path), len(removed), len(list.Tools), diag.Excerpt(strings.Join(removed, ", ")))
}
