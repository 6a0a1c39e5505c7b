package publish

import (
	"bytes"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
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

// keptPrefix starts the name of a folder in the site for a user file that was
// added during the exchange, under a name that the new site uses.
const keptPrefix = ".toolcount-kept-"

// removeOldSite removes a site, if it exists, and moves to the site dst each
// user file that dst lacks. It can be stopped at any point and run again.
func removeOldSite(site, dst string) error {
	if !exists(site) {
		return nil
	}
	entries, err := listSite(site)
	if err != nil {
		return err
	}
	// User files go first, which leaves the least time for their copies in dst to change.
	for _, e := range entries {
		if e.isUserFile {
			if err := moveUserFile(site, dst, e); err != nil {
				return err
			}
		}
	}
	// Unlike RemoveAll, this fails on a folder that has gained a file since it was listed.
	for _, e := range slices.Backward(entries) {
		if !e.isUserFile || e.kind.IsDir() {
			if err := removeIfPresent(filepath.Join(site, e.name)); err != nil {
				return err
			}
		}
	}
	if err := removeIfPresent(filepath.Join(site, manifestName)); err != nil {
		return err
	}
	return remove(site)
}

func moveUserFile(site, dst string, e entry) error {
	from, to := filepath.Join(site, e.name), filepath.Join(dst, e.name)
	if e.kind.IsDir() {
		if !exists(to) {
			_ = makeFolderLike(to, from) // If a file is in the way, the contents go to a keptPrefix folder.
		}
		return nil
	}
	if isSameContent(from, to) {
		return removeIfPresent(from)
	}
	if exists(to) || os.MkdirAll(filepath.Dir(to), 0o777) != nil {
		kept, err := os.MkdirTemp(dst, keptPrefix)
		if err != nil {
			return err
		}
		to = filepath.Join(kept, e.name)
		if err := os.MkdirAll(filepath.Dir(to), 0o777); err != nil {
			return err
		}
	}
	return rename(from, to)
}

// isSameContent reports whether two paths are one file, or equal copies.
func isSameContent(a, b string) bool {
	infoA, errA := os.Lstat(a)
	infoB, errB := os.Lstat(b)
	switch {
	case errA != nil || errB != nil || infoA.Mode().Type() != infoB.Mode().Type():
		return false
	case os.SameFile(infoA, infoB):
		return true
	case infoA.Mode().Type() == fs.ModeSymlink:
		targetA, errA := os.Readlink(a)
		targetB, errB := os.Readlink(b)
		return errA == nil && errB == nil && targetA == targetB
	case infoA.Mode().IsRegular() && infoA.Size() == infoB.Size():
		dataA, errA := os.ReadFile(a)
		dataB, errB := os.ReadFile(b)
		return errA == nil && errB == nil && bytes.Equal(dataA, dataB)
	default:
		return false
	}
}

// removeIfPresent removes a file or an empty folder, even from a read-only one.
func removeIfPresent(path string) error {
	err := remove(path)
	if errors.Is(err, fs.ErrPermission) && os.Chmod(filepath.Dir(path), 0o700) == nil {
		err = remove(path)
	}
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	return err
}
