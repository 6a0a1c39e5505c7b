// Package theme takes the built-in templates and static files and a project's
// own, and gives one set in which the project's win, file by file.
package theme

import (
	"errors"
	"io/fs"
	"path"
	"slices"
	"strings"

	"toolcount/cmd/internal/support/diag"
	"toolcount/cmd/internal/support/textfile"
	"toolcount/static"
	"toolcount/templates"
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
	// fsys has the file under the name source.
	fsys   fs.FS
	source string
}

// Read gives the file's bytes.
func (f File) Read() ([]byte, error) { return fs.ReadFile(f.fsys, f.source) }

// hostingFiles begin with a dot, and are published all the same.
var hostingFiles = []string{".nojekyll", ".htaccess", ".well-known"}

// Load lays a project's files over the built-in ones.
func Load(project fs.FS, faults *diag.List) *Theme {
	t := &Theme{Static: overlay(static.Files, project, "static", faults)}
	for _, file := range overlay(templates.Files, project, "templates", faults) {
		if !slices.Contains([]string{".html", ".svg", ".js"}, strings.ToLower(path.Ext(file.Name))) {
			continue
		}
		if text, ok := textfile.Read(file.fsys, file.source, faults); ok {
			t.Templates = append(t.Templates, Template{strings.ToLower(file.Name), file.Path, text})
		}
	}
	return t
}

func overlay(builtin, project fs.FS, folder string, faults *diag.List) []File {
	own := list(project, folder, folder, faults)
	kept := slices.DeleteFunc(list(builtin, ".", folder, faults), func(file File) bool {
		return slices.ContainsFunc(own, func(other File) bool { return other.Name == file.Name })
	})
	return append(kept, own...)
}

// list gives the files below dir, as those of the project's folder.
func list(fsys fs.FS, dir, folder string, faults *diag.List) []File {
	var files []File
	// The walk never fails, since each error becomes a fault.
	_ = fs.WalkDir(fsys, dir, func(name string, entry fs.DirEntry, err error) error {
		switch {
		case errors.Is(err, fs.ErrNotExist), name == dir && err == nil, name == folder+"/embed.go":
		case err != nil:
			faults.Errorf(diag.File(name), "cannot read this: %v; check its permissions", errors.Unwrap(err))
		case textfile.IsJunkFile(entry.Name()) && !slices.Contains(hostingFiles, entry.Name()):
			if entry.IsDir() {
				return fs.SkipDir
			}
		case !entry.IsDir():
			inner := strings.TrimPrefix(name, dir+"/")
			files = append(files, File{inner, path.Join(folder, inner), fsys, name})
		}
		return nil
	})
	return files
}
