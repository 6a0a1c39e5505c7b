//go:build unix

package publish

import (
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
)

// tree describes a folder. A name that ends in "/" is an empty folder, and
// contents that start with "-> " are a symbolic link.
type tree map[string]string

var (
	oldSite = tree{"index.html": "old", "de/index.html": "alt", "de/servers/gone.html": "weg", "fr/index.html": "vieux"}
	newSite = tree{"index.html": "new", "de/index.html": "neu", "data/summary.json": "{}"}
	byHand  = tree{".git/HEAD": "ref", ".git/refs/": "", "CNAME": "example.org", "fr/extra.html": "mine", "latest": "-> de"}
)

func (t tree) and(other tree) tree {
	both := maps.Clone(t)
	maps.Copy(both, other)
	return both
}

// published is the site with its manifest.
func (t tree) published() tree {
	return t.and(tree{manifestName: strings.Join(slices.Sorted(maps.Keys(t)), "\n") + "\n"})
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func place(t *testing.T, dir string, files tree) {
	t.Helper()
	for name, contents := range files {
		path := filepath.Join(dir, name)
		must(t, os.MkdirAll(filepath.Dir(path), 0o777))
		if target, isLink := strings.CutPrefix(contents, "-> "); isLink {
			must(t, os.Symlink(target, path))
		} else if strings.HasSuffix(name, "/") {
			must(t, os.MkdirAll(path, 0o777))
		} else {
			must(t, os.WriteFile(path, []byte(contents), 0o666))
		}
	}
}

func read(t *testing.T, dir string) tree {
	t.Helper()
	found := tree{}
	if !exists(dir) {
		return found
	}
	must(t, fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || name == "." {
			return err
		}
		delete(found, filepath.Dir(name)+"/")
		if entry.IsDir() {
			found[name+"/"] = ""
		} else if target, err := os.Readlink(filepath.Join(dir, name)); err == nil {
			found[name] = "-> " + target
		} else {
			contents, err := os.ReadFile(filepath.Join(dir, name))
			found[name] = string(contents)
			return err
		}
		return nil
	}))
	return found
}

func build(out string, site tree) error {
	draft, err := Begin(out, ".")
	if err != nil {
		return err
	}
	defer draft.Close()
	for _, name := range slices.Sorted(maps.Keys(site)) {
		if err := draft.WriteFile(name, strings.NewReader(site[name])); err != nil {
			return err
		}
	}
	return draft.Commit()
}

// inProject works in a new folder that holds the files.
func inProject(t *testing.T, files tree) {
	t.Chdir(t.TempDir())
	place(t, ".", files)
}

// inUsedProject works in a new folder whose site has been built and added to.
func inUsedProject(t *testing.T) {
	inProject(t, nil)
	place(t, "site", oldSite.published().and(byHand))
}

// wantSite also wants no work folder or lock file beside the site.
func wantSite(t *testing.T, out string, want tree) {
	t.Helper()
	if got := read(t, out); !maps.Equal(got, want) {
		t.Errorf("%s holds\n%q, want\n%q", out, got, want)
	}
	if left, _ := filepath.Glob(filepath.Join(filepath.Dir(out), ".*.toolcount-*")); len(left) > 0 {
		t.Errorf("left behind: %q", left)
	}
}

func wantError(t *testing.T, err error, want string) {
	t.Helper()
	if err == nil || err.Error() != want {
		t.Errorf("got error\n%v, want\n%s", err, want)
	}
}

// fileSystems make this machine's file system act like others.
var fileSystems = map[string]func(){
	"native": func() {},
	"no exchange or links": func() {
		exchange = func(_, _ string) error { return errors.ErrUnsupported }
		link = func(_, _ string) error { return syscall.EPERM }
	},
	"container image": func() {
		exchange = func(_, _ string) error { return syscall.EXDEV }
		rename = func(from, to string) error {
			if filepath.Base(from) == "site" {
				return syscall.EXDEV
			}
			return os.Rename(from, to)
		}
	},
}

func restoreSystemCalls() {
	exchange, rename, link, remove = atomicExchange, os.Rename, os.Link, os.Remove
}

func onEachFileSystem(t *testing.T, test func(t *testing.T, fileSystem string)) {
	for name, imitate := range fileSystems {
		t.Run(name, func(t *testing.T) {
			t.Cleanup(restoreSystemCalls)
			imitate()
			test(t, name)
		})
	}
}
