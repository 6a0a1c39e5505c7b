package preview

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/fsnotify/fsnotify"

	"toolcount/cmd/internal/project/theme"
	"toolcount/cmd/internal/textfile"
)

// debounce is how long to wait for further changes, since text editors save a file in several steps.
const debounce = 15 * time.Millisecond

// retry is how often to look for a project that has been removed, since nothing watches for its return.
const retry = 200 * time.Millisecond

// Watch calls rebuild at once, and then after each change to the project, until the context ends.
// The root must be absolute, since a relative one would go with a removed working directory.
func Watch(ctx context.Context, root string, rebuild func()) error {
	watcher, err := fsnotify.NewWatcher()
	if err != nil {
		return fmt.Errorf("cannot watch %s: %w", root, err)
	}
	defer watcher.Close()
	due := time.NewTimer(0)
	for {
		select {
		case <-ctx.Done():
			return nil
		case event := <-watcher.Events:
			if name, err := filepath.Rel(root, event.Name); err == nil && (name == "." || isSource(filepath.ToSlash(name))) {
				due.Reset(debounce)
			}
		case <-watcher.Errors: // events were lost
			due.Reset(debounce)
		case <-due.C:
			if _, err := os.Stat(root); err != nil {
				due.Reset(retry)
				continue
			}
			// Watch new folders before building, so that no change to them is missed.
			if err := watchFolders(watcher, root); err != nil {
				return err
			}
			rebuild()
		}
	}
}

// watched adds the usual place of a card's font.
var watched = slices.Concat(textfile.SourceFolders, []string{"fonts"})

func isSource(name string) bool {
	top, _, _ := strings.Cut(name, "/")
	return slices.Contains(watched, strings.ToLower(top)) && !theme.IsSkipped(filepath.Base(name))
}

func watchFolders(watcher *fsnotify.Watcher, root string) error {
	return fs.WalkDir(os.DirFS(root), ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil || !entry.IsDir():
			return nil //nolint:nilerr // the build reports what cannot be read
		case name != "." && !isSource(name):
			return fs.SkipDir
		}
		if err := watcher.Add(filepath.Join(root, name)); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return fmt.Errorf("cannot watch %s: %w", name, err)
		}
		return nil
	})
}
