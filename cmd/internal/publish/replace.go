package publish

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"
)

// Tests swap these to stand in for other file systems, and to die between steps.
var (
	exchange = atomicExchange
	rename   = os.Rename
	link     = os.Link
	remove   = os.Remove
)

// replace makes the draft the output. It leaves to tidy the old site or, if a
// step fails, the way back to it.
func (o output) replace() error {
	if !exists(o.path) {
		return rename(o.draft, o.path)
	}
	if err := rename(o.draft, o.swap); err != nil {
		return err
	}
	if exchange(o.swap, o.path) == nil {
		return nil
	}
	err := rename(o.path, o.aside)
	if errors.Is(err, syscall.EXDEV) {
		// A folder from a container's image cannot be moved, only emptied.
		if err := rename(o.swap, o.aside); err != nil {
			return err
		}
		return o.restore()
	}
	if err != nil {
		return err
	}
	if err := rename(o.swap, o.path); err != nil {
		return err
	}
	return rename(o.aside, o.swap)
}

// restore makes the site that was set aside the output.
func (o output) restore() error {
	if rename(o.path, o.swap) != nil { // Only what cannot go at once is emptied in place.
		if err := drain(o.path, o.aside); err != nil {
			return err
		}
	}
	return rename(o.aside, o.path)
}

// tidy leaves one whole site and no work folders, wherever a build stopped.
func (o output) tidy() error {
	if exists(o.aside) {
		if err := o.restore(); err != nil {
			return err
		}
	}
	if err := drain(o.swap, o.path); err != nil {
		return err
	}
	makeRemovable(o.draft)
	return os.RemoveAll(o.draft)
}

// makeRemovable opens up the read-only folders of a tree.
func makeRemovable(root string) {
	_ = filepath.WalkDir(root, func(path string, found fs.DirEntry, err error) error {
		if err == nil && found.IsDir() {
			_ = os.Chmod(path, 0o700)
		}
		return nil
	})
}
