package publish

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"
)

// Tests replace these to simulate other file systems, and a kill between two steps.
var (
	exchange = atomicExchange
	rename   = os.Rename
	link     = os.Link
	remove   = os.Remove
)

// replace makes the draft the output. Afterwards cleanUp removes the old site,
// or restores it if a step failed.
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
	if rename(o.path, o.swap) != nil { // A folder that cannot be moved is emptied in place.
		if err := removeOldSite(o.path, o.aside); err != nil {
			return err
		}
	}
	return rename(o.aside, o.path)
}

// cleanUp leaves one whole site and no work folders, wherever a build stopped.
func (o output) cleanUp() error {
	if exists(o.aside) {
		if err := o.restore(); err != nil {
			return err
		}
	}
	if err := removeOldSite(o.swap, o.path); err != nil {
		return err
	}
	makeRemovable(o.draft)
	return os.RemoveAll(o.draft)
}

// makeRemovable makes the read-only folders of a tree writable.
func makeRemovable(root string) {
	_ = filepath.WalkDir(root, func(path string, found fs.DirEntry, err error) error {
		if err == nil && found.IsDir() {
			_ = os.Chmod(path, 0o700)
		}
		return nil
	})
}
