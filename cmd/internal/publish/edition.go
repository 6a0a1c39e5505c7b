package publish

import (
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

// AddEdition makes the folder parent/name in a project, whole or not at all, unless the parent has
// that name in any letter case. fill writes its files, from any number of goroutines.
//
// The draft is in the project's root, where a build never reads what a kill leaves.
func AddEdition(root, parent, name string, fill func(write func(string, io.Reader) error) error) error {
	work := filepath.Join(root, "."+filepath.Base(parent)+".toolcount-")
	draft, editions := work+"draft", filepath.Join(root, parent)
	unlock, err := lock(root)
	if err != nil {
		return fmt.Errorf("cannot write in the project's folder: %w", err)
	}
	defer unlock()

	entries, _ := os.ReadDir(editions) // a parent that cannot be used fails below
	for _, entry := range entries {
		if strings.EqualFold(entry.Name(), name) {
			return fmt.Errorf("%s already exists, and an edition is never replaced; choose another name",
				path.Join(parent, entry.Name()))
		}
	}
	if err := os.RemoveAll(draft); err != nil {
		return fmt.Errorf("cannot clean up after an earlier run: %w", err)
	}
	defer func() { _ = os.RemoveAll(draft) }() // the next run tries again

	folder := &Draft{out: output{shown: filepath.Join(editions, name), draft: draft}, folders: map[string]bool{}}
	if err := fill(folder.WriteFile); err != nil {
		return err
	}
	if err = os.MkdirAll(editions, fs.ModePerm); err == nil {
		err = os.Rename(draft, folder.out.shown)
	}
	if err != nil {
		return folder.out.systemError("", "cannot make this folder", err)
	}
	return nil
}

// IsHostingFile reports whether a file of a site configures its host, and so has no effect in a subfolder.
func IsHostingFile(name string) bool {
	return strings.HasPrefix(name, ".") || slices.Contains(hostingFiles, strings.ToLower(name))
}
