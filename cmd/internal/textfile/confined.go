package textfile

import (
	"errors"
	"io/fs"
	"os"
)

// ErrLinkLeaves is the error for a symbolic link that a Confined folder does not follow.
var ErrLinkLeaves = errors.New("a link here is absolute or leads out of the project, and might publish a private file")

// Confined is a folder on disk whose symbolic links cannot lead out of it. It keeps nothing open between calls.
type Confined string

// Open implements fs.FS.
func (c Confined) Open(name string) (fs.File, error) { return within(c, name, fs.FS.Open) }

// Stat implements fs.StatFS, so that a named pipe is seen without being opened.
func (c Confined) Stat(name string) (fs.FileInfo, error) { return within(c, name, fs.Stat) }

func within[T any](folder Confined, name string, do func(fs.FS, string) (T, error)) (result T, err error) {
	root, err := os.OpenRoot(string(folder))
	if err != nil {
		return result, err
	}
	defer root.Close()
	if result, err = do(root.FS(), name); err == nil {
		return result, nil
	}
	// Package os does not export its error for a path that escapes, so we ask for one.
	if _, escape := root.Stat(".."); errors.Is(err, errors.Unwrap(escape)) {
		err = &fs.PathError{Op: "open", Path: name, Err: ErrLinkLeaves}
	}
	return result, err
}
