package importer

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"toolcount/cmd/internal/inventory"
)

// The steps that change what a project reads as. Tests kill the process between them.
var rename, remove = os.Rename, os.Remove

// File is a list to write.
type File struct {
	Path  string // within the project
	isNew bool
	data  []byte
	// edits are all that changes in a file that keeps its list, such as "verified = 2026-10-28".
	edits []string
	// old is what to put back if a later file cannot be written.
	old []byte
	// definitions is nil if there are none to write beside the file.
	definitions   []byte
	definitionsID string
}

// move is a file to rename.
type move struct{ from, to string }

// Paths returns what the plan writes: each list with its definitions, and then those that a kill left pending.
func (p *Plan) Paths() []string {
	var paths []string
	for _, file := range p.Files {
		paths = append(paths, file.Path)
		if file.definitions != nil {
			paths = append(paths, inventory.DefinitionsPath(file.Path))
		}
	}
	for _, m := range p.moves {
		if filepath.Ext(m.to) == ".json" && !slices.Contains(paths, m.to) {
			paths = append(paths, m.to)
		}
	}
	return paths
}

// EditsOf returns all that changes in a file that keeps its list. For any other path it is nil.
func (p *Plan) EditsOf(path string) []string {
	for _, file := range p.Files {
		if file.Path == path {
			return file.edits
		}
	}
	return nil
}

// Write carries the plan out in the project's folder, which must be locked. If it fails, each list is as it was.
//
// Each file appears whole or not at all. Between the steps, the project has a snapshot that the
// inventory supersedes, and definitions at their inventory.PendingPath. So after a kill it
// reads as the old list or as the new.
func (p *Plan) Write(root string) error {
	w := writer{root: root}
	if err := w.move(p.moves); err != nil {
		return err
	}
	var pending []move
	for i, file := range p.Files {
		if err := w.write(file); err != nil {
			w.undo(p.Files[:i+1])
			return fmt.Errorf("%s: cannot write this: %w; "+
				"nothing of this server was changed, so check the folder and try again", file.Path, cause(err))
		}
		if file.definitions != nil {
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

// cause is an error without the system's own path.
func cause(err error) error { return cmp.Or(errors.Unwrap(err), err) }

// writer remembers the files and folders that it made.
type writer struct {
	root string
	made []string
}

func (w *writer) name(path string) string { return filepath.Join(w.root, filepath.FromSlash(path)) }

// write leaves the file's definitions pending.
func (w *writer) write(file *File) error {
	if file.definitions != nil {
		pending := w.name(inventory.PendingPath(file.Path, file.definitionsID))
		_ = os.Remove(pending) // a kill may have left it; if it stays, the next line says so
		if err := w.create(pending, file.definitions); err != nil {
			return err
		}
	}
	if file.isNew {
		return w.create(w.name(file.Path), file.data)
	}
	return w.replace(w.name(file.Path), file.data)
}

func (w *writer) move(moves []move) error {
	for _, m := range moves {
		if err := rename(w.name(m.from), w.name(m.to)); err != nil {
			return fmt.Errorf("%s: cannot rename this to %s: %w; nothing is lost, so check the folder and try again",
				m.from, m.to, cause(err))
		}
	}
	return nil
}

// undo removes what was made, and puts back each of the files that was edited.
func (w *writer) undo(files []*File) {
	for _, file := range files {
		if file.old != nil {
			_ = w.replace(w.name(file.Path), file.old) // the first error is the one to report
		}
	}
	for _, name := range slices.Backward(w.made) {
		_ = os.Remove(name) // likewise
	}
}

// create never overwrites.
func (w *writer) create(name string, data []byte) error {
	if err := w.makeFolder(filepath.Dir(name)); err != nil {
		return err
	}
	if _, err := os.Lstat(name); err == nil {
		return fs.ErrExist
	}
	staged, err := w.stage(name, data)
	if err != nil {
		return err
	}
	w.made = append(w.made, name)
	return rename(staged, name)
}

// stage writes a hidden file beside the named one. Its name is fixed, so that it replaces one that a kill left.
func (w *writer) stage(name string, data []byte) (string, error) {
	staged := filepath.Join(filepath.Dir(name), ".toolcount.tmp")
	_ = os.Remove(staged) // if it stays, the next line says why
	file, err := os.OpenFile(staged, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return "", err
	}
	w.made = append(w.made, staged)
	_, err = file.Write(data)
	return staged, cmp.Or(err, file.Sync(), file.Close())
}

func (w *writer) makeFolder(name string) error {
	if _, err := os.Stat(name); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	if err := w.makeFolder(filepath.Dir(name)); err != nil {
		return err
	}
	if err := os.Mkdir(name, 0o777); err != nil {
		return err
	}
	w.made = append(w.made, name)
	return nil
}

// replace swaps a file in one step, and keeps its permissions and any link to it.
func (w *writer) replace(name string, data []byte) error {
	name, err := filepath.EvalSymlinks(name)
	if err != nil {
		return err
	}
	info, err := os.Stat(name)
	if err != nil {
		return err
	}
	staged, err := w.stage(name, data)
	if err != nil {
		return err
	}
	if err := os.Chmod(staged, info.Mode()); err != nil {
		return err
	}
	return rename(staged, name)
}
