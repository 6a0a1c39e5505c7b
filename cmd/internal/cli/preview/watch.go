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
	var watching sources
	due := time.NewTimer(0)
	for {
		select {
		case <-ctx.Done():
			return nil
		case event := <-watcher.Events:
			if watching.include(event.Name) {
				due.Reset(debounce)
			}
		case <-watcher.Errors: // events were lost
			due.Reset(debounce)
		case <-due.C:
			resolved, err := filepath.EvalSymlinks(root)
			if err != nil {
				due.Reset(retry)
				continue
			}
			// Watch new folders before building, so that no change to them is missed.
			watching = sources{watcher: watcher, root: resolved}
			if err := watching.watchTree(resolved); err != nil {
				return err
			}
			rebuild()
		}
	}
}

// watched adds the usual place of a card's font.
var watched = slices.Concat(textfile.SourceFolders, []string{"fonts"})

// sources are the files that a build may read.
type sources struct {
	watcher *fsnotify.Watcher
	root    string   // free of symbolic links
	linked  []string // the paths that links among the sources lead to, whether or not they exist
}

func (s *sources) include(path string) bool {
	name, err := filepath.Rel(s.root, path)
	if err != nil {
		return false
	}
	top, _, _ := strings.Cut(filepath.ToSlash(name), "/")
	if name == "." || slices.Contains(watched, strings.ToLower(top)) && !theme.IsSkipped(filepath.Base(name)) {
		return true
	}
	return slices.ContainsFunc(s.linked, func(target string) bool {
		return isWithin(target, path) || isWithin(path, target) && !theme.IsSkipped(filepath.Base(name))
	})
}

// isWithin reports whether a path is the folder, or lies below it.
func isWithin(path, folder string) bool {
	rest, found := strings.CutPrefix(path, folder)
	return found && (rest == "" || os.IsPathSeparator(rest[0]))
}

func (s *sources) watchTree(top string) error {
	return filepath.WalkDir(top, func(path string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return nil //nolint:nilerr // the build reports what cannot be read
		case entry.Type() == fs.ModeSymlink && s.include(path):
			return s.watchTarget(path)
		case !entry.IsDir():
			return nil
		case !s.include(path):
			return fs.SkipDir
		}
		return s.watchFolder(path)
	})
}

// watchTarget watches what a link leads to, unless that is outside the project, where no build reads.
func (s *sources) watchTarget(link string) error {
	text, err := os.Readlink(link)
	if err != nil || filepath.IsAbs(text) {
		return nil //nolint:nilerr // the build reports it
	}
	target := filepath.Join(filepath.Dir(link), text)
	if folder, err := filepath.EvalSymlinks(filepath.Dir(target)); err == nil {
		target = filepath.Join(folder, filepath.Base(target))
	}
	if !isWithin(target, s.root) || slices.Contains(s.linked, target) {
		return nil
	}
	s.linked = append(s.linked, target)
	// A text editor may save by replacing the file, which only its folder sees. The folders may be replaced too.
	for folder := filepath.Dir(target); len(folder) > len(s.root); folder = filepath.Dir(folder) {
		if err := s.watchFolder(folder); err != nil {
			return err
		}
	}
	return s.watchTree(target)
}

func (s *sources) watchFolder(path string) error {
	if err := s.watcher.Add(path); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("cannot watch %s: %w", path, err)
	}
	return nil
}
