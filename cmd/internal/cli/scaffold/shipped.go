// Package scaffold takes a folder and gives it a new project: a copy of the
// shipped report, or a starter for one's own servers.
package scaffold

import (
	"fmt"
	"io/fs"
	"testing/fstest"

	"toolcount"
)

// Shipped returns the report that comes with the program, laid out as a project.
func Shipped() (fs.FS, error) {
	// The standard library's one way to select from a file system.
	project := fstest.MapFS{}
	for _, folder := range []string{"data", "content"} {
		if err := copyFolder(project, toolcount.Report, folder); err != nil {
			return nil, fmt.Errorf(`this program was compiled without a report; start one with "toolcount init -empty": %w`, err)
		}
	}
	return project, nil
}

func copyFolder(dst fstest.MapFS, src fs.FS, folder string) error {
	return fs.WalkDir(src, folder, func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		text, err := fs.ReadFile(src, name)
		dst[name] = &fstest.MapFile{Data: text}
		return err
	})
}
