// Package theme takes the built-in templates and static files and a project's
// own, and gives one set in which the project's win, file by file.
package theme

import (
	"errors"
	"io/fs"
	"path"
	"slices"
	"strings"

	"toolcount/cmd/internal/diag"
	"toolcount/cmd/internal/textfile"
)

// Theme is the look of the site.
type Theme struct {
	// Templates have the project's last, so that their definitions win.
	Templates []Template
	Static    []File
}

// Template is the text of one file in templates/.
type Template struct{ Name, Path, Text string }

// File is one file in static/, named as it is in the site.
type File struct {
	Name, Path string
	fsys       fs.FS
}

// Read gives the file's bytes.
func (f File) Read() ([]byte, error) { return fs.ReadFile(f.fsys, f.Path) }

// hostingFiles begin with a dot, and are published all the same.
var hostingFiles = []string{".nojekyll", ".htaccess", ".well-known"}

// Load lays a project's files over the built-in ones.
func Load(builtin, project fs.FS, faults *diag.List) *Theme {
	t := &Theme{Static: overlay(builtin, project, "static", faults)}
	for _, file := range overlay(builtin, project, "templates", faults) {
		if !slices.Contains([]string{".html", ".svg", ".js"}, strings.ToLower(path.Ext(file.Name))) {
			continue
		}
		if text, ok := textfile.Read(file.fsys, file.Path, faults); ok {
			t.Templates = append(t.Templates, Template{strings.ToLower(file.Name), file.Path, text})
		}
	}
	return t
}

func overlay(builtin, project fs.FS, folder string, faults *diag.List) []File {
	own := list(project, folder, faults)
	kept := slices.DeleteFunc(list(builtin, folder, faults), func(file File) bool {
		return slices.ContainsFunc(own, func(other File) bool { return other.Name == file.Name })
	})
	return append(kept, own...)
}

func list(fsys fs.FS, folder string, faults *diag.List) []File {
	var files []File
	// The walk never fails, since each error becomes a fault.
	_ = fs.WalkDir(fsys, folder, func(name string, entry fs.DirEntry, err error) error {
		switch {
		case errors.Is(err, fs.ErrNotExist):
		case err != nil:
			faults.Errorf(diag.File(name), "cannot read this: %v; check its permissions", errors.Unwrap(err))
		case textfile.IsDropping(entry.Name()) && !slices.Contains(hostingFiles, entry.Name()):
			if entry.IsDir() {
				return fs.SkipDir
			}
		case !entry.IsDir():
			files = append(files, File{strings.TrimPrefix(name, folder+"/"), name, fsys})
		}
		return nil
	})
	return files
}
