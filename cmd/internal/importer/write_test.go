package importer

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"
)

// onDisk returns a folder with the files.
func onDisk(t *testing.T, files map[string]string) Disk {
	t.Helper()
	fsys := fstest.MapFS{}
	for path, text := range files {
		fsys[path] = &fstest.MapFile{Data: []byte(text)}
	}
	root := t.TempDir()
	if err := os.CopyFS(root, fsys); err != nil {
		t.Fatal(err)
	}
	return Disk{Root: root}
}

// holds wants exactly these files, and no empty folder.
func holds(t *testing.T, disk Disk, want map[string]string) {
	t.Helper()
	got, fsys := map[string]string{}, os.DirFS(disk.Root)
	err := fs.WalkDir(fsys, ".", func(path string, _ fs.DirEntry, err error) error {
		if entries, _ := fs.ReadDir(fsys, path); len(entries) == 0 {
			data, _ := fs.ReadFile(fsys, path)
			got[path] = string(data)
		}
		return err
	})
	if err != nil || !maps.Equal(got, want) {
		t.Errorf("got %q and %v, want %q", got, err, want)
	}
}

// updateOf files a server's inventory, and replaces it.
func updateOf(id string) *Plan {
	return &Plan{Files: []*File{
		{Path: "snapshots/" + id + "/day.toml", isNew: true, data: []byte("old")},
		{Path: "servers/" + id + ".toml", data: []byte("new")},
	}}
}

// The inventory is missing here, since a lack of permission would not stop the superuser.
func TestAPlanThatFailsLeavesNothingAndStopsNoOther(t *testing.T) {
	disk := onDisk(t, map[string]string{"servers/b.toml": "old"})
	errs := disk.Write(updateOf("a"), updateOf("b"))
	if !strings.HasPrefix(fmt.Sprint(errs[0]), "servers/a.toml: cannot write this") || errs[1] != nil {
		t.Errorf("got %v", errs)
	}
	holds(t, disk, map[string]string{"servers/b.toml": "new", "snapshots/b/day.toml": "old"})
}

func TestAFailedRenameTakesBackTheEarlierOnes(t *testing.T) {
	defer func() { rename = os.Rename }()
	rename = func(from, to string) error {
		if filepath.Base(to) == "a.toml" {
			return errors.New("in use")
		}
		return os.Rename(from, to)
	}
	before := map[string]string{"servers/a.toml": "old", "servers/b.toml": "old"}
	disk, plan := onDisk(t, before), updateOf("a")
	edited := &File{Path: "servers/b.toml", data: []byte("new"), old: []byte("old")}
	plan.Files[0].definitions, plan.Files[0].definitionsID = []byte("{}"), "1"
	plan.Files = append([]*File{edited}, plan.Files...)
	if err := disk.Write(plan)[0]; !strings.Contains(fmt.Sprint(err), "in use; nothing of this server was changed") {
		t.Errorf("got %v", err)
	}
	holds(t, disk, before)
}

func TestANewListReplacesNoFile(t *testing.T) {
	before := map[string]string{"servers/a.toml": "old", "snapshots/a/day.toml": "mine"}
	disk := onDisk(t, before)
	if err := disk.Write(updateOf("a"))[0]; !errors.Is(err, fs.ErrExist) {
		t.Errorf("got %v", err)
	}
	holds(t, disk, before)
}

func TestWriteClearsWhatAKillLeftStaged(t *testing.T) {
	disk := onDisk(t, map[string]string{
		"servers/a.toml": "old", "servers/.a.toml.toolcount.tmp": "ne", "servers/.gone.toml.toolcount.tmp": "", "servers/.mine.tmp": "mine",
	})
	if err := disk.Write(updateOf("a"))[0]; err != nil {
		t.Error(err)
	}
	holds(t, disk, map[string]string{"servers/a.toml": "new", "snapshots/a/day.toml": "old", "servers/.mine.tmp": "mine"})
}

func TestWriteFollowsLinksAndKeepsPermissions(t *testing.T) {
	disk := onDisk(t, map[string]string{"servers/a.toml": "old"})
	link, inventory := filepath.Join(t.TempDir(), "link"), filepath.Join(disk.Root, "servers/a.toml")
	if err := errors.Join(os.Symlink(disk.Root, link), os.Chmod(inventory, 0o600)); err != nil {
		t.Skip(err)
	}
	before, _ := os.Stat(inventory)
	plan := updateOf("a")
	plan.Files[1].definitions, plan.Files[1].definitionsID = []byte("{}"), "1"
	if err := (Disk{Root: link}).Write(plan)[0]; err != nil {
		t.Error(err)
	}
	holds(t, disk, map[string]string{"servers/a.toml": "new", "servers/a.definitions.json": "{}", "snapshots/a/day.toml": "old"})
	if after, err := os.Stat(inventory); err != nil || after.Mode() != before.Mode() {
		t.Errorf("got %v, %v", after, err)
	}
}
