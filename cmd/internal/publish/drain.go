package publish

import (
	"bytes"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
)

// keptPrefix starts the name of a folder in the site for a foreign file that
// arrived during the exchange and found its place taken.
const keptPrefix = ".toolcount-kept-"

// drain removes a site, if it exists, and hands to its heir each foreign file
// that the heir lacks. It can be stopped at any point and run again.
func drain(site, heir string) error {
	if !exists(site) {
		return nil
	}
	entries, err := survey(site)
	if err != nil {
		return err
	}
	// Foreign files go first: the sooner, the less the heir's can have changed.
	for _, e := range entries {
		if e.foreign {
			if err := handOver(site, heir, e); err != nil {
				return err
			}
		}
	}
	// A folder that gained a file since the survey stops this, as RemoveAll would not.
	for _, e := range slices.Backward(entries) {
		if !e.foreign || e.kind.IsDir() {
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

func handOver(site, heir string, e entry) error {
	from, to := filepath.Join(site, e.name), filepath.Join(heir, e.name)
	if e.kind.IsDir() {
		if !exists(to) {
			_ = makeFolderLike(to, from) // If a file is in the way, the contents are kept apart.
		}
		return nil
	}
	if isSame(from, to) {
		return removeIfPresent(from)
	}
	if exists(to) || os.MkdirAll(filepath.Dir(to), 0o777) != nil {
		kept, err := os.MkdirTemp(heir, keptPrefix)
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

// isSame reports whether two paths are one file, or equal copies.
func isSame(a, b string) bool {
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
