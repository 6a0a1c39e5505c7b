package publish

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"time"
)

const manifestName = ".toolcount-manifest"

// manifest holds the type, file or folder, of each name that a build made.
type manifest map[string]fs.FileMode

// readManifest returns an empty manifest for a folder that was never built.
func readManifest(site string) (manifest, error) {
	file := filepath.Join(site, manifestName)
	if info, err := os.Lstat(file); err != nil || !info.Mode().IsRegular() {
		return manifest{}, nil //nolint:nilerr // With no manifest, nothing is ours to remove.
	}
	text, err := os.ReadFile(file)
	if err != nil {
		return nil, err
	}
	made := manifest{}
	for line := range strings.Lines(string(text)) {
		name := strings.TrimRight(line, "\r\n") // git may have changed the line ends
		made[name] = 0
		for dir := path.Dir(name); dir != "." && !made[dir].IsDir(); dir = path.Dir(dir) {
			made[dir] = fs.ModeDir
		}
	}
	return made, nil
}

// entry is a file or folder found in a site.
type entry struct {
	name       string // slash-separated
	kind       fs.FileMode
	isUserFile bool // not written by a build
}

// listSite lists all of a site but its manifest, each folder before its contents.
// Names come from the disk and links are not followed, so nothing that a
// manifest says can lead outside.
func listSite(site string) ([]entry, error) {
	made, err := readManifest(site)
	if err != nil {
		return nil, err
	}
	var entries []entry
	err = filepath.WalkDir(site, func(file string, found fs.DirEntry, err error) error {
		if err != nil || file == site {
			return err
		}
		name := filepath.ToSlash(file[len(site)+1:])
		if name != manifestName || !found.Type().IsRegular() {
			kind, listed := made[name]
			entries = append(entries, entry{name, found.Type(), !listed || kind != found.Type()})
		}
		return nil
	})
	return entries, err
}

// copyUserFiles copies the user's files from the published site into the draft.
// The originals stay in place, so the output holds them at every moment.
func (o output) copyUserFiles() error {
	if !exists(o.path) {
		return nil
	}
	entries, err := listSite(o.path)
	if err != nil {
		return o.systemError("", "cannot read all of this folder", err)
	}
	entries = slices.DeleteFunc(entries, func(e entry) bool { return !e.isUserFile })
	for _, e := range entries {
		from := filepath.Join(o.path, e.name)
		err := copyEntry(from, filepath.Join(o.draft, e.name), e.kind)
		if isPathTaken(err) {
			return o.errorf(e.name, "toolcount did not write this, and it is in the way of the new site; move it away")
		}
		if err != nil && !errors.Is(err, fs.ErrNotExist) { // Its owner may just have removed it.
			return o.systemError(e.name, "cannot keep this in the new site", err)
		}
	}
	// Permissions come last, since no file can be copied into a read-only folder.
	for _, e := range append(entries, entry{name: ".", kind: fs.ModeDir}) {
		if e.kind.IsDir() {
			copyPermissions(filepath.Join(o.path, e.name), filepath.Join(o.draft, e.name), 0)
		}
	}
	return nil
}

// copyEntry copies a folder, a symbolic link or a file, by a hard link if it can. It never overwrites.
func copyEntry(from, to string, kind fs.FileMode) error {
	if kind.IsDir() {
		return makeFolderLike(to, from)
	}
	if err := os.MkdirAll(filepath.Dir(to), 0o777); err != nil {
		return err
	}
	if kind == fs.ModeSymlink { // On macOS a hard link would be to its target.
		target, err := os.Readlink(from)
		if err != nil {
			return err
		}
		return os.Symlink(target, to)
	}
	err := link(from, to)
	// A file on another disk is an error: once copied, its original would be removed with the old site.
	if err == nil || !kind.IsRegular() || errors.Is(err, syscall.EXDEV) {
		return err
	}
	return copyFile(from, to)
}

func copyFile(from, to string) error {
	source, err := os.Open(from)
	if err != nil {
		return err
	}
	defer source.Close()
	info, err := source.Stat()
	if err != nil {
		return err
	}
	copied, err := os.OpenFile(to, os.O_WRONLY|os.O_CREATE|os.O_EXCL, info.Mode().Perm())
	if err != nil {
		return err
	}
	_, err = io.Copy(copied, source)
	err = errors.Join(err, copied.Close())
	copyPermissions(from, to, 0)
	_ = os.Chtimes(to, time.Time{}, info.ModTime())
	return err
}

// makeFolderLike makes a writable folder with the permissions of another, the model.
// If the model does not exist, the umask decides.
func makeFolderLike(dir, model string) error {
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return err
	}
	copyPermissions(model, dir, 0o700)
	return nil
}

// copyPermissions copies owner and mode, where the system allows it.
func copyPermissions(from, to string, extra fs.FileMode) {
	if info, err := os.Stat(from); err == nil {
		copyOwner(info, to)
		_ = os.Chmod(to, info.Mode()|extra)
	}
}
