// Package scaffold takes a folder and gives it a new project: a copy of the
// shipped report, or a starter for one's own servers.
package scaffold

import (
	"bytes"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"testing/fstest"

	"toolcount"
	"toolcount/cmd/internal/diag"
	"toolcount/cmd/internal/textfile"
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

//go:embed starter
var starter embed.FS

// Starter returns a project with no servers, whose article holds for any. The language must be built in.
func Starter(language string) (fs.FS, error) {
	files, err := fs.Sub(starter, "starter")
	if err != nil {
		return nil, err
	}
	project := fstest.MapFS{"data/servers": {Mode: fs.ModeDir}}
	for _, folder := range []string{"data", "content/" + language} {
		if err := copyFolder(project, files, folder); err != nil {
			return nil, err
		}
	}
	report := project["data/report.toml"]
	report.Data = bytes.Replace(report.Data, []byte(`["en"]`), []byte(`["`+language+`"]`), 1)
	return project, nil
}

// Create writes a project into a folder, which may hold other things but no part of a project.
func Create(dir string, project fs.FS) error {
	present := textfile.List(os.DirFS(dir), ".", &diag.List{})
	for _, folder := range []string{"data", "content"} {
		if name, taken := present.Take(folder); taken {
			return fmt.Errorf("%s: this exists already, and init overwrites nothing; choose another folder", filepath.Join(dir, name))
		}
	}
	if err := os.CopyFS(dir, project); err != nil {
		return fmt.Errorf("cannot make the project: %w", err)
	}
	ignore := filepath.Join(dir, ".gitignore")
	if _, err := os.Lstat(ignore); !errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	return os.WriteFile(ignore, []byte("/site/\n/.site.toolcount-*\n"), 0o666)
}
