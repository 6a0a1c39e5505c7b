package main

import (
	"go/build"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// importOrder has the packages of cmd/internal, each of which may import only earlier ones.
// A package that is not named has the place of its nearest parent that is.
var importOrder = []string{
	"parallel", "spelling", "civil", "visible", "diag", "textfile", "tomlfile", "folderlock", "imagefile", "sheet",
	"locale", "inventory", "project/palette", "project/settings", "project/theme",
	"address", "classify", "tally", "changelog", "allow",
	"figure", "chart", "card", "content", "project", "publish", "render", "importer", "review",
	"cli", "sitetest", "browsertest",
}

func TestNoStageImportsALaterOne(t *testing.T) {
	t.Parallel()
	place := func(name string) int {
		for folder := name; folder != "."; folder = path.Dir(folder) {
			if i := slices.Index(importOrder, folder); i >= 0 {
				return i
			}
		}
		t.Fatalf("%s has no place in importOrder", name)
		return 0
	}
	const root = "../internal"
	err := fs.WalkDir(os.DirFS(root), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.IsDir() {
			return err
		}
		pkg, _ := build.ImportDir(filepath.Join(root, name), 0) // a folder without Go files has no imports
		for _, imported := range pkg.Imports {
			if imported, ours := strings.CutPrefix(imported, "toolcount/cmd/internal/"); ours && place(imported) > place(name) {
				t.Errorf("%s imports %s, which comes later", name, imported)
			}
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
}
