package importer

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"toolcount/cmd/internal/inventory"
)

// The steps that change what a project reads as. Tests kill the process between them.
var rename, remove = os.Rename, os.Remove

// File is a list to write.
type File struct {
	Path  string // within the project
	isNew bool
	data  []byte
	// Edits are all that changes in a file that keeps its list, such as "verified = 2026-10-28".
	Edits []string
	// old is what to put back if a later file cannot be written.
	old []byte
	// definitions is nil if there are none to write beside the file.
	definitions   []byte
	definitionsID string
}

// move is a file to rename.
type move struct{ from, to string }

// Written returns the Path and the Edits of all that the plan writes: each list with its definitions, and then those
// that a kill left pending.
func (p *Plan) Written() []*File {
	var files []*File
	for _, file := range p.Files {
		files = append(files, file)
		if file.definitions != nil {
			files = append(files, &File{Path: inventory.DefinitionsPath(file.Path)})
		}
	}
	for _, m := range p.moves {
		if filepath.Ext(m.to) == ".json" && !slices.ContainsFunc(files, func(f *File) bool { return f.Path == m.to }) {
			files = append(files, &File{Path: m.to})
		}
	}
	return files
}

// Disk is where plans are carried out.
type Disk struct {
	// Root is the project's folder, which must be locked.
	Root string
	// DryRun makes every plan succeed with nothing written.
	DryRun bool
}

// Write carries out the plans of different servers, and returns an error or nil for each.
// If a plan fails, each of its lists is as it was.
//
// All files are first written under hidden names and synced. They then take their places one by one, so each appears
// whole or not at all. Between those steps, a server has a snapshot that the inventory supersedes, and definitions at
// their inventory.PendingPath. So after a kill it reads as the old list or as the new.
func (d Disk) Write(plans ...*Plan) []error {
	errs := make([]error, len(plans))
	if d.DryRun {
		return errs
	}
	w := writer{root: d.Root, prepared: map[string]bool{}}
	outputs := make([][]*output, len(plans))
	for i, plan := range plans {
		outputs[i] = w.outputsOf(plan.Files)
	}
	all := slices.Concat(outputs...)
	stage(all)
	for i, plan := range plans {
		errs[i] = w.commit(plan, outputs[i])
	}
	if cmp.Or(errs...) != nil {
		w.cleanUp(all)
	}
	return errs
}

// stagedSuffix ends the name of a file that is yet to take its place.
const stagedSuffix = ".toolcount.tmp"

type writer struct {
	root string
	// prepared are the folders that are ready for staged files, and made are those that are new.
	prepared map[string]bool
	made     []string
}

// output is a list, or its pending definitions, on the way to the disk.
type output struct {
	of     *File
	isList bool
	data   []byte
	// It is written as staged, and then renamed to name.
	staged, name string
	// replaced is the list that is at that name, if any.
	replaced fs.FileInfo
	err      error
}

func (w *writer) name(path string) string { return filepath.Join(w.root, filepath.FromSlash(path)) }

// outputsOf returns the outputs in the order in which they are to take their places.
func (w *writer) outputsOf(files []*File) []*output {
	var outputs []*output
	for _, file := range files {
		if file.definitions != nil {
			pending := inventory.PendingPath(file.Path, file.definitionsID)
			outputs = append(outputs, &output{of: file, name: w.name(pending), data: file.definitions})
		}
		outputs = append(outputs, &output{of: file, name: w.name(file.Path), data: file.data, isList: true})
	}
	for _, out := range outputs {
		out.err = w.locate(out)
	}
	return outputs
}

// locate makes room to stage an output beside its place. A list that is replaced keeps any link to it.
func (w *writer) locate(out *output) (err error) {
	if out.isList && !out.of.isNew {
		if out.replaced, err = os.Stat(out.name); err != nil {
			return err
		}
		if out.name, err = filepath.EvalSymlinks(out.name); err != nil {
			return err
		}
	}
	folder := filepath.Dir(out.name)
	out.staged = filepath.Join(folder, "."+filepath.Base(out.name)+stagedSuffix)
	if w.prepared[folder] {
		return nil
	}
	err = w.prepareFolder(folder)
	w.prepared[folder] = err == nil
	return err
}

// prepareFolder makes a folder, or clears it of the staged files that a kill left.
func (w *writer) prepareFolder(folder string) error {
	entries, err := os.ReadDir(folder)
	if errors.Is(err, fs.ErrNotExist) {
		return w.makeFolder(folder)
	}
	for _, entry := range entries {
		if strings.HasSuffix(entry.Name(), stagedSuffix) {
			_ = os.Remove(filepath.Join(folder, entry.Name())) // one that stays is never read
		}
	}
	return err
}

func (w *writer) makeFolder(name string) error {
	if _, err := os.Stat(filepath.Dir(name)); errors.Is(err, fs.ErrNotExist) {
		if err := w.makeFolder(filepath.Dir(name)); err != nil {
			return err
		}
	}
	if err := os.Mkdir(name, 0o777); err != nil {
		return err
	}
	w.made = append(w.made, name)
	return nil
}

// stage writes many outputs at once, since a sync mostly waits and a disk serves many in the time of one.
func stage(outputs []*output) {
	const syncsAtOnce = 32
	var group errgroup.Group
	group.SetLimit(syncsAtOnce)
	for _, out := range outputs {
		group.Go(func() error {
			if out.err == nil {
				out.err = out.write(out.data)
			}
			return nil
		})
	}
	_ = group.Wait() // each output keeps its own error
}

// write makes the staged file, with the permissions of the one that it is to replace.
func (out *output) write(data []byte) error {
	file, err := os.OpenFile(out.staged, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	_, err = file.Write(data)
	if err == nil && out.replaced != nil {
		err = file.Chmod(out.replaced.Mode())
	}
	return cmp.Or(err, file.Sync(), file.Close())
}

// commit puts the staged outputs of a plan in their places, and removes what they replace.
func (w *writer) commit(p *Plan, outputs []*output) error {
	for _, out := range outputs {
		if out.err != nil {
			return out.failure(out.err)
		}
	}
	if err := w.move(p.moves); err != nil {
		return err
	}
	var pending []move
	for i, out := range outputs {
		if err := out.place(); err != nil {
			undo(outputs[:i])
			return out.failure(err)
		}
		if file := out.of; !out.isList {
			from := inventory.PendingPath(file.Path, file.definitionsID)
			pending = append(pending, move{from, inventory.DefinitionsPath(file.Path)})
		}
	}
	if err := w.move(pending); err != nil {
		return err
	}
	if p.Removed != "" {
		if err := remove(w.name(p.Removed)); err != nil {
			return fmt.Errorf("%s: cannot remove this: %w; the inventory holds its list now, so remove it by hand",
				p.Removed, cause(err))
		}
	}
	for _, path := range p.leftovers {
		_ = os.Remove(w.name(path)) // one that stays is never read
	}
	return nil
}

// place never puts a new list over another file.
func (out *output) place() error {
	if out.isList && out.of.isNew {
		if _, err := os.Lstat(out.name); err == nil {
			return fs.ErrExist
		}
	}
	return rename(out.staged, out.name)
}

func (out *output) failure(err error) error {
	return fmt.Errorf("%s: cannot write this: %w; nothing of this server was changed, so check the folder and try again",
		out.of.Path, cause(err))
}

// cause is an error without the system's own path.
func cause(err error) error { return cmp.Or(errors.Unwrap(err), err) }

func (w *writer) move(moves []move) error {
	for _, m := range moves {
		if err := rename(w.name(m.from), w.name(m.to)); err != nil {
			return fmt.Errorf("%s: cannot rename this to %s: %w; nothing is lost, so check the folder and try again",
				m.from, m.to, cause(err))
		}
	}
	return nil
}

// undo takes back outputs that are in their places, the last first. It reports no error, since the first one matters.
func undo(outputs []*output) {
	for _, out := range slices.Backward(outputs) {
		if out.replaced == nil {
			_ = os.Remove(out.name)
		} else if out.of.old != nil && out.write(out.of.old) == nil {
			_ = rename(out.staged, out.name)
		}
	}
}

// cleanUp removes what is still staged after a failure, and the folders that were made for nothing.
func (w *writer) cleanUp(outputs []*output) {
	for _, out := range outputs {
		_ = os.Remove(out.staged)
	}
	for _, folder := range slices.Backward(w.made) {
		_ = os.Remove(folder) // which fails if it is in use
	}
}
