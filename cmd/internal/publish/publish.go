// Package publish is the only writer of the output folder. It takes the files of
// a site one by one, and returns a folder that holds either all of them or, after
// an error or a kill, the whole site that was there before.
//
// A manifest in the site names the files that a build wrote. Every other file
// is a user file: it is copied from one version to the next, and never overwritten.
//
// The work happens beside the folder, under names that tell the next build what
// to do with anything that is left:
//
//	.site.toolcount-draft  the site being written; can be thrown away
//	.site.toolcount-swap   the new site before the exchange, and the old one after;
//	                       may hold the only copy of a user file
//	.site.toolcount-aside  a whole site, moved away where there is no atomic
//	                       exchange; the next build moves it back
package publish

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"syscall"
)

// Draft is a site that is not yet published.
type Draft struct {
	out    output
	unlock func() // nil once closed

	mu      sync.Mutex
	written []string
	folders map[string]bool // those already made, to save a system call for each file
	failure error           // the first failed write, which rules out Commit
}

// Begin locks the folder that holds the output, waiting for any other build, and cleans up
// after an interrupted one. It refuses a folder that is unsafe to replace.
// The project's root is empty for the embedded report.
func Begin(out, projectRoot string) (*Draft, error) {
	folder, err := locate(out, projectRoot)
	if err != nil {
		return nil, err
	}
	unlock, err := lock(filepath.Dir(folder.draft))
	if err != nil {
		return nil, folder.systemError("", "cannot work in the folder that holds it", err)
	}
	d := &Draft{out: folder, unlock: unlock, folders: map[string]bool{}}
	if err := d.start(); err != nil {
		d.Close()
		return nil, err
	}
	return d, nil
}

func (d *Draft) start() error {
	// This comes first, so that the user files that cleanUp restores do not count.
	if err := d.out.checkContents(); err != nil {
		return err
	}
	if err := d.out.cleanUp(); err != nil {
		return d.out.systemError("", "cannot clean up "+filepath.Base(d.out.workPath("*"))+" after an earlier build", err)
	}
	if err := makeFolderLike(d.out.draft, d.out.path); err != nil {
		return d.out.systemError("", "cannot work in the folder that holds it", err)
	}
	return nil
}

// Previous reads a file of the site that is now published. If there is no such
// file, the error matches fs.ErrNotExist.
func (d *Draft) Previous(name string) ([]byte, error) {
	data, err := fs.ReadFile(os.DirFS(d.out.path), name)
	if err != nil {
		return nil, d.out.systemError(name, "cannot read this", err)
	}
	return data, nil
}

// WriteFile adds a file under a slash-separated name that is not yet taken. It
// is safe for concurrent use, and does not keep the reader.
func (d *Draft) WriteFile(name string, content io.Reader) error {
	err := d.write(name, content)
	d.mu.Lock()
	defer d.mu.Unlock()
	if err == nil {
		d.written = append(d.written, name)
	} else if d.failure == nil {
		d.failure = err
	}
	return err
}

func (d *Draft) write(name string, content io.Reader) error {
	local, err := filepath.Localize(name)
	if err != nil || name == manifestName || strings.ContainsAny(name, "\r\n") {
		return d.out.errorf("", "a file of the site cannot be named %q; rename it", name)
	}
	file := filepath.Join(d.out.draft, local)
	if err = d.makeFolder(filepath.Dir(file)); err == nil {
		err = createFile(file, content)
	}
	if isPathTaken(err) {
		return d.out.errorf(name, "two files of the site need this name; rename the one in static")
	}
	if err != nil {
		return d.out.systemError(name, "cannot write this", err)
	}
	return nil
}

func (d *Draft) makeFolder(dir string) error {
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.folders[dir] {
		return nil
	}
	err := os.MkdirAll(dir, 0o777)
	d.folders[dir] = err == nil
	return err
}

func createFile(path string, content io.Reader) error {
	// O_NONBLOCK means nothing to a plain file, but saves the four system calls by which Go would set and clear it.
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL|syscall.O_NONBLOCK, 0o666)
	if err != nil {
		return err
	}
	_, err = io.Copy(file, content)
	return errors.Join(err, file.Close())
}

// Commit replaces the published site with the draft, once every WriteFile has
// returned. It fails if one of them did.
func (d *Draft) Commit() error {
	if d.failure != nil {
		return d.failure
	}
	names := strings.Join(slices.Sorted(slices.Values(d.written)), "\n") + "\n"
	if err := createFile(filepath.Join(d.out.draft, manifestName), strings.NewReader(names)); err != nil {
		return d.out.systemError(manifestName, "cannot write this", err)
	}
	if err := d.out.copyUserFiles(); err != nil {
		return err
	}
	if err := d.out.replace(); err != nil {
		return d.out.systemError("", "cannot replace this folder", err)
	}
	return nil
}

// Close removes the version that is not published, and unlocks the folder.
func (d *Draft) Close() {
	if d.unlock == nil {
		return
	}
	_ = d.out.cleanUp() // The next Begin tries again, and reports the error.
	d.unlock()
	d.unlock = nil
}
