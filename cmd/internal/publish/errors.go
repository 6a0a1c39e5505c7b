package publish

import (
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"syscall"

	"toolcount/cmd/internal/diag"
)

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
