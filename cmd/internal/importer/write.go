package importer

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
)

// Files are those that the plan writes, in order: the old state is safe before the new one takes its place.
func (p *Plan) Files() []*File {
	return slices.DeleteFunc([]*File{p.Snapshot, p.Inventory}, func(file *File) bool { return file == nil })
}

// Write carries the plan out in the project's folder. If it fails, each file is as it was.
func (p *Plan) Write(root string) error {
	var w writer
	for _, file := range p.Files() {
		write := w.replace
		if file.IsNew {
			write = w.create
		}
		if err := write(filepath.Join(root, filepath.FromSlash(file.Path)), file.data); err != nil {
			w.undo()
			if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
				err = pathErr.Err
			}
			return fmt.Errorf("%s: cannot write this: %w; nothing was changed, so check the folder and try again", file.Path, err)
		}
	}
	return nil
}

// writer remembers the files and folders that it made.
type writer struct{ made []string }

func (w *writer) undo() {
	for _, name := range slices.Backward(w.made) {
		_ = os.Remove(name) // the first error is the one to report
	}
}

// create never overwrites.
func (w *writer) create(name string, data []byte) error {
	if err := w.makeFolder(filepath.Dir(name)); err != nil {
		return err
	}
	file, err := os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	w.made = append(w.made, name)
	_, err = file.Write(data)
	return errors.Join(err, file.Sync(), file.Close())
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
	staged := filepath.Join(filepath.Dir(name), "."+rand.Text()+".tmp")
	if err := w.create(staged, data); err != nil {
		return err
	}
	if err := os.Chmod(staged, info.Mode()); err != nil {
		return err
	}
	return os.Rename(staged, name)
}
