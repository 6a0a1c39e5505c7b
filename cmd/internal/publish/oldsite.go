package publish

import (
	"bytes"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
)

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
