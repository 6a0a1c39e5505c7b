package publish

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"

	"toolcount/cmd/internal/diag"
	"toolcount/cmd/internal/textfile"
)

// maxLinks ends the search along symbolic links that form a loop.
const maxLinks = 8

// hostingFiles may be in a folder before its first build, in any letter case.
var hostingFiles = []string{
	"cname", "robots.txt", "favicon.ico", "_headers", "_redirects",
	"netlify.toml", "vercel.json", "staticwebapp.config.json", "web.config",
}

// output is the folder to publish in, with the work folders beside it.
type output struct {
	shown              string // as the editor gave it
	path               string // absolute, and free of symbolic links
	draft, swap, aside string
}

func (o output) workPath(role string) string {
	return filepath.Join(filepath.Dir(o.path), "."+filepath.Base(o.path)+".toolcount-"+role)
}

// locate finds the output folder, and refuses a place where no site belongs.
func locate(out, projectRoot string) (output, error) {
	o := output{shown: filepath.Clean(out), path: resolve(out)}
	o.draft, o.swap, o.aside = o.workPath("draft"), o.workPath("swap"), o.workPath("aside")

	if projectRoot != "" {
		if isWithin(resolve(projectRoot), o.path) {
			return o, o.errorf("", "the site would replace the project's own folder; %s", chooseAnother)
		}
		for _, source := range textfile.SourceFolders {
			if isWithin(o.path, resolve(filepath.Join(projectRoot, source))) {
				return o, o.errorf("", "the site would be among the project's sources in %q; %s", source, chooseAnother)
			}
		}
	}
	if isWithin(resolve("."), o.path) {
		return o, o.errorf("", "the site would replace the folder that you are working in; %s", chooseAnother)
	}
	if info, err := os.Stat(o.path); err == nil && !info.IsDir() {
		return o, o.errorf("", "this is a file, not a folder; %s", chooseAnother)
	}
	return o, nil
}

// checkContents refuses a folder that seems to serve some other purpose.
func (o output) checkContents() error {
	entries, err := os.ReadDir(o.path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return o.systemError("", "cannot read this folder", err)
	}
	if exists(filepath.Join(o.path, manifestName)) {
		return nil
	}
	for _, entry := range entries {
		name := entry.Name()
		if !textfile.IsJunkFile(name) && !slices.Contains(hostingFiles, strings.ToLower(name)) {
			return o.errorf("", "this folder holds files that toolcount did not write, such as %q; %s",
				diag.Excerpt(name), chooseAnother)
		}
	}
	return nil
}

// resolve makes a path absolute and follows its symbolic links, even to a place
// that does not exist yet. What it cannot follow fails later, when it is used.
func resolve(path string) string {
	path = filepath.Clean(path)
	if strings.HasPrefix(path, "..") {
		// Abs would climb from $PWD, which may itself lead through a link.
		path = filepath.Join(resolve("."), path)
	}
	if absolute, err := filepath.Abs(path); err == nil {
		path = absolute
	}
	return followLinks(path, maxLinks)
}

func followLinks(path string, linksLeft int) string {
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		return resolved
	}
	if linksLeft == 0 || path == filepath.Dir(path) {
		return path
	}
	parent := followLinks(filepath.Dir(path), linksLeft)
	target, err := os.Readlink(path)
	if err != nil {
		return filepath.Join(parent, filepath.Base(path))
	}
	if !filepath.IsAbs(target) {
		target = filepath.Join(parent, target)
	}
	return followLinks(target, linksLeft-1)
}

// isWithin reports whether path is the folder or is inside it. It compares
// identities as well as names, since some file systems ignore letter case.
func isWithin(path, folder string) bool {
	folderInfo, _ := os.Stat(folder)
	for ; ; path = filepath.Dir(path) {
		if info, _ := os.Stat(path); path == folder || os.SameFile(info, folderInfo) {
			return true
		}
		if path == filepath.Dir(path) {
			return false
		}
	}
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

const chooseAnother = "choose a new or empty folder with -out"

// errorf returns an error about the named file of the site, or about the whole
// folder if the name is empty.
func (o output) errorf(name, format string, args ...any) error {
	return fmt.Errorf("%s: %w", diag.Printable(filepath.Join(o.shown, name)), fmt.Errorf(format, args...))
}

// systemError explains an error of the system, and leaves out the work folder's path.
func (o output) systemError(name, what string, err error) error {
	if errno, ok := errors.AsType[syscall.Errno](err); ok {
		err = errno
	}
	return o.errorf(name, "%s: %w; %s", what, err, suggestFix(err))
}

func suggestFix(err error) string {
	switch {
	case isAny(err, syscall.ENOSPC, syscall.EDQUOT, syscall.EFBIG):
		return "make room on the disk and build again"
	case isAny(err, syscall.EBUSY, syscall.EXDEV):
		return "a mounted folder cannot be moved, so choose a new folder inside it with -out"
	case isAny(err, fs.ErrPermission):
		return "check the permissions, and close any program that has it open"
	default:
		return "build again, or " + chooseAnother
	}
}

// isPathTaken reports whether a write failed because the path, or that of its folder, is in use.
func isPathTaken(err error) bool { return isAny(err, fs.ErrExist, syscall.ENOTDIR, syscall.EISDIR) }

func isAny(err error, targets ...error) bool {
	for _, target := range targets {
		if errors.Is(err, target) {
			return true
		}
	}
	return false
}
