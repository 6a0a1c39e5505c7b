//go:build unix

package publish

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"golang.org/x/sync/errgroup"
)

func TestFirstBuild(t *testing.T) {
	for name, before := range map[string]tree{
		"no folder":     {},
		"placeholder":   {".gitkeep": ""},
		"hosting files": {".git": "gitdir: elsewhere", "CNAME": "example.org", "_headers": "", "Thumbs.db": ""},
	} {
		t.Run(name, func(t *testing.T) {
			inProject(t, nil)
			place(t, "new/parents/site", before)
			must(t, build("new/parents/site/", newSite))
			wantSite(t, "new/parents/site", newSite.published().and(before))
		})
	}
}

func TestRebuildDropsOurFilesAndKeepsOthers(t *testing.T) {
	onEachFileSystem(t, func(t *testing.T, _ string) {
		inUsedProject(t)
		must(t, build("site", newSite))
		wantSite(t, "site", newSite.published().and(byHand))
	})
}

func TestUncommittedDraftChangesNothing(t *testing.T) {
	inUsedProject(t)
	draft, err := Begin("site", "")
	must(t, err)
	must(t, draft.WriteFile("index.html", strings.NewReader("new")))

	if previous, err := draft.Previous("index.html"); string(previous) != "old" {
		t.Errorf("Previous gave %q, %v", previous, err)
	}
	if _, err := draft.Previous("data/summary.json"); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("Previous of a missing file gave %v", err)
	}
	draft.Close()
	draft.Close()
	wantSite(t, "site", oldSite.published().and(byHand))
}

func TestConcurrentWrites(t *testing.T) {
	inProject(t, nil)
	draft, err := Begin("site", ".")
	must(t, err)
	var writers errgroup.Group
	site := tree{}
	for i := range 100 {
		name := fmt.Sprintf("%d/servers/%d.html", i%4, i)
		site[name] = name
		writers.Go(func() error { return draft.WriteFile(name, strings.NewReader(name)) })
	}
	must(t, writers.Wait())
	must(t, draft.Commit())
	draft.Close()
	wantSite(t, "site", site.published())
}

func TestBadNameRulesOutCommit(t *testing.T) {
	for name, want := range map[string]string{
		"../x":         `site: a file of the site cannot be named "../x"; rename it`,
		"Icon\r":       `site: a file of the site cannot be named "Icon\r"; rename it`,
		manifestName:   `site: a file of the site cannot be named ".toolcount-manifest"; rename it`,
		"de/a.html":    "site/de/a.html: two files of the site need this name; rename the one in static",
		"de":           "site/de: two files of the site need this name; rename the one in static",
		"de/a.html/up": "site/de/a.html/up: two files of the site need this name; rename the one in static",
	} {
		inProject(t, nil)
		draft, err := Begin("site", ".")
		must(t, err)
		must(t, draft.WriteFile("de/a.html", strings.NewReader("")))
		wantError(t, draft.WriteFile(name, strings.NewReader("")), want)
		wantError(t, draft.Commit(), want)
		draft.Close()
		wantSite(t, ".", tree{})
	}
}

func TestUserFileInTheWay(t *testing.T) {
	onEachFileSystem(t, func(t *testing.T, _ string) {
		inUsedProject(t)
		for ours, theirs := range map[string]string{
			"CNAME":             "CNAME",
			"CNAME/index.html":  "CNAME",
			"latest/index.html": "latest",
			"fr":                "fr/extra.html",
			".git/refs":         ".git/refs",
		} {
			wantError(t, build("site", tree{ours: "new"}),
				"site/"+theirs+": toolcount did not write this, and it is in the way of the new site; move it away")
			wantSite(t, "site", oldSite.published().and(byHand))
		}
	})
}

func TestUserFilesThatArriveDuringTheExchange(t *testing.T) {
	inUsedProject(t)
	t.Cleanup(restoreSystemCalls)
	late := tree{"late/note.txt": "just in", "empty/": ""}
	exchange = func(a, b string) error {
		place(t, "site", late.and(tree{"data/summary.json": "clashes"}))
		return atomicExchange(a, b)
	}
	must(t, build("site", newSite))

	kept, _ := filepath.Glob("site/" + keptPrefix + "*")
	if len(kept) != 1 {
		t.Fatalf("kept apart: %q", kept)
	}
	late[filepath.Base(kept[0])+"/data/summary.json"] = "clashes"
	wantSite(t, "site", newSite.published().and(byHand).and(late))
}

func TestTamperedManifestReachesNothingOutside(t *testing.T) {
	inProject(t, tree{"outside/x": "precious", "site/door": "-> ../outside", "site/gone.html": "old"})
	absolute, err := filepath.Abs("outside/x")
	must(t, err)
	place(t, "site", tree{manifestName: "../outside/x\ndoor/x\ndoor\n..\n.\n\n" + absolute + "\ngone.html\r\n"})
	must(t, build("site", newSite))
	wantSite(t, "site", newSite.published().and(tree{"door": "-> ../outside"}))
	wantSite(t, "outside", tree{"x": "precious"})
}

func TestLinkedOutputStaysALink(t *testing.T) {
	inProject(t, tree{"site": "-> www/public"})
	for _, site := range []tree{oldSite, newSite} { // The link dangles at first.
		must(t, build("site", site))
		wantSite(t, "www/public", site.published())
		if target, err := os.Readlink("site"); target != "www/public" {
			t.Errorf("site leads to %q, %v", target, err)
		}
	}
}

func TestPermissions(t *testing.T) {
	defer syscall.Umask(syscall.Umask(0o022))
	onEachFileSystem(t, func(t *testing.T, _ string) {
		inUsedProject(t)
		t.Cleanup(func() { makeRemovable("site") })
		modes := map[string]fs.FileMode{"site": 0o750, "site/.git": 0o500, "site/CNAME": 0o664}
		for path, mode := range modes {
			must(t, os.Chmod(path, mode))
		}
		must(t, build("site", newSite))
		wantSite(t, "site", newSite.published().and(byHand))

		modes["site/de"], modes["site/de/index.html"] = 0o755, 0o644
		for path, want := range modes {
			info, err := os.Stat(path)
			must(t, err)
			if got := info.Mode().Perm(); got != want {
				t.Errorf("%s has mode %o, want %o", path, got, want)
			}
		}
	})
}

func TestUnsafeFolders(t *testing.T) {
	const (
		project = "the site would replace the project's own folder"
		working = "the site would replace the folder that you are working in"
		sources = "the site would be among the project's sources in "
	)
	files := tree{
		"work/report/data/report.toml": "", "work/Documents/thesis.odt": "", "work/notes.txt": "",
		"work/shortcut": "-> report/data", "work/circle": "-> circle",
	}
	inProject(t, files)
	t.Chdir("work")
	for _, c := range []struct{ out, root, want string }{
		{"report", "report", project},
		{".", "report", project},
		{"/", "report", project},
		{".", "", working},
		{"..", "", working},
		{"report/data", "report", sources + `"data"`},
		{"shortcut/site", "report", sources + `"data"`},
		{"report/static/new/site", "report", sources + `"static"`},
		{"notes.txt", "report", "this is a file, not a folder"},
		{"Documents", "report", `this folder holds files that toolcount did not write, such as "thesis.odt"`},
	} {
		_, err := Begin(c.out, c.root)
		wantError(t, err, c.out+": "+c.want+"; choose a new or empty folder with -out")
	}
	for out, want := range map[string]string{
		"notes.txt/site": "cannot work in the folder that holds it: not a directory",
		"circle":         "cannot read this folder: too many levels of symbolic links",
	} {
		_, err := Begin(out, "report")
		wantError(t, err, out+": "+want+"; build again, or choose a new or empty folder with -out")
	}
	wantSite(t, "..", files)
}

func TestMountedOutput(t *testing.T) {
	inUsedProject(t)
	t.Cleanup(restoreSystemCalls)
	link = func(_, _ string) error { return syscall.EXDEV }
	wantError(t, build("site", newSite), "site/.git/HEAD: cannot keep this in the new site: "+syscall.EXDEV.Error()+
		"; a mounted folder cannot be moved, so choose a new folder inside it with -out")
	wantSite(t, "site", oldSite.published().and(byHand))
}

func TestFailedRenameLeavesTheOldSite(t *testing.T) {
	t.Cleanup(restoreSystemCalls)
	fileSystems["no exchange or links"]()
	for failing := range 4 {
		inUsedProject(t)
		calls := 0
		rename = func(from, to string) error {
			if calls++; calls == failing+1 {
				return syscall.EACCES
			}
			return os.Rename(from, to)
		}
		wantError(t, build("site", newSite),
			"site: cannot replace this folder: permission denied; check the permissions, and close any program that has it open")
		wantSite(t, "site", oldSite.published().and(byHand))
	}
}
