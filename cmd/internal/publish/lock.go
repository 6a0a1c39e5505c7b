package publish

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/gofrs/flock"
)

// lock waits for the lock file at path. The system frees it if the holder dies.
//
// The holder removes the file before unlocking it, so a waiting build may lock a
// file that is gone, and must then try again.
// Windows does not remove an open file, so there it stays.
func lock(path string) (unlock func(), err error) {
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return nil, err
	}
	for {
		file := flock.New(path, flock.SetPermissions(0o666))
		if err := file.Lock(); err != nil {
			return nil, err
		}
		held, heldErr := file.Stat()
		current, currentErr := os.Stat(path)
		if os.SameFile(held, current) {
			return func() {
				_ = os.Remove(path)
				_ = file.Unlock()
			}, nil
		}
		_ = file.Unlock()
		if err := errors.Join(heldErr, currentErr); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return nil, err
		}
	}
}
