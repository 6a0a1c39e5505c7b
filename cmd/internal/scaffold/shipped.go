// Package scaffold takes a folder and gives it a new project: a copy of the
// shipped report, or a starter for one's own servers.
package scaffold

import (
	"io/fs"
	"path"
	"testing/fstest"

	"toolcount/content"
	"toolcount/data"
)

// Shipped gives the report that comes with the program, laid out as a project.
func Shipped() (fs.FS, error) {
	// The standard library's one way to join two file systems.
	project := fstest.MapFS{}
	if err := mount(project, "data", data.Files); err != nil {
		return nil, err
	}
	return project, mount(project, "content", content.Files)
}

func mount(project fstest.MapFS, folder string, files fs.FS) error {
	return fs.WalkDir(files, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		text, err := fs.ReadFile(files, name)
		project[path.Join(folder, name)] = &fstest.MapFile{Data: text}
		return err
	})
}
