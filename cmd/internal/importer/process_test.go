//go:build unix

package importer

import (
	"context"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"toolcount/cmd/internal/civil"
	"toolcount/cmd/internal/classify/verbs"
	"toolcount/cmd/internal/diag"
	"toolcount/cmd/internal/folderlock"
	"toolcount/cmd/internal/importer/toollist"
	"toolcount/cmd/internal/inventory"
	"toolcount/cmd/internal/textfile"
)

const dieAtVariable = "TOOLCOUNT_TEST_DIE_AT"

// TestMain also runs as a child that updates the project in its folder, and is killed before its nth step.
func TestMain(m *testing.M) {
	n, err := strconv.Atoi(os.Getenv(dieAtVariable))
	if err != nil {
		os.Exit(m.Run())
	}
	step := func() {
		if n--; n == 0 {
			_ = syscall.Kill(os.Getpid(), syscall.SIGKILL)
			time.Sleep(time.Minute)
		}
	}
	rename = func(from, to string) error { step(); return os.Rename(from, to) }
	remove = func(path string) error { step(); return os.Remove(path) }
	if err := update(os.Args[1]); err != nil {
		fmt.Fprint(os.Stderr, err)
		os.Exit(1)
	}
}

// update imports the names, as a snapshot if they start with "+", or promotes if there are none.
func update(names string) error {
	unlock, err := folderlock.Write(context.Background(), ".")
	if err != nil {
		return err
	}
	defer unlock()
	var diags diag.List
	fsys := os.DirFS(".")
	rule, plans := verbs.Load(fsys, "", &diags), make([]*Plan, 1)
	if names == "" {
		plans, err = Open(fsys, rule).Promote(nil, false, &diags)
	} else {
		day, _ := civil.Parse("2025-03-01")
		names, isSnapshot := strings.CutPrefix(names, "+")
		list := toollist.ParseServer("list", strings.NewReader(strings.ReplaceAll(names, " ", "\n")), toollist.Options{}, &diags)
		plans[0], err = Open(fsys, rule).Prepare(Request{ID: "acme", List: list, SourceTitle: "List", Date: day, Snapshot: isSnapshot}, &diags)
	}
	if err != nil || len(plans) == 0 {
		return err
	}
	return Disk{Root: "."}.Write(plans...)[0]
}

func child(t *testing.T, root string, dieAt int, names string) *exec.Cmd {
	if testing.Short() {
		t.Skip("too slow for -short")
	}
	self, err := os.Executable()
	must(t, err)
	cmd := exec.CommandContext(t.Context(), self, names)
	cmd.Dir, cmd.Stderr = root, os.Stderr
	cmd.Env = append(os.Environ(), fmt.Sprintf("%s=%d", dieAtVariable, dieAt), "GORACE=atexit_sleep_ms=0")
	return cmd
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

const oldHistory = "2025-01-01 get_a get_b; snapshot 2025-02-01 get_a get_b get_c"

func newProject(t *testing.T) string {
	root := t.TempDir()
	for path, text := range map[string]string{
		"data/servers/acme.toml":              "checked = 2025-01-01\ntools = [{name = 'get_a', access = 'write', reason = 'Logs.'}, {name = 'get_b'}]",
		"data/snapshots/acme/2025-02-01.toml": "checked = 2025-02-01\ntools = [{name = 'get_a'}, {name = 'get_b'}, {name = 'get_c'}]",
	} {
		path = filepath.Join(root, path)
		must(t, os.MkdirAll(filepath.Dir(path), 0o777))
		must(t, os.WriteFile(path, []byte("name = 'Acme'\nmethod = 'verbs'\n"+text), 0o666))
	}
	return root
}

// history returns the inventory and then each snapshot, and wants them to load without a message.
func history(t *testing.T, root string) string {
	t.Helper()
	var diags diag.List
	set := load(os.DirFS(root), &diags)
	if found := diags.Sorted(); len(found) > 0 {
		t.Fatal(found)
	}
	var states []string
	for _, state := range append([]*inventory.List{set.Servers[0].List}, set.Servers[0].Snapshots...) {
		words := []string{state.Checked.String()}
		for _, tool := range state.Tools {
			words = append(words, tool.Name)
		}
		states = append(states, strings.Join(words, " "))
	}
	return strings.Join(states, "; snapshot ")
}

func TestAKillLeavesTheOldStateOrTheNew(t *testing.T) {
	for _, c := range []struct {
		names, want string
		steps       int
	}{
		{"", "2025-02-01 get_a get_b get_c; snapshot 2025-01-01 get_a get_b", 3},
		{"get_a get_b get_d", "2025-03-01 get_a get_b get_d; snapshot 2025-01-01 get_a get_b; snapshot 2025-02-01 get_a get_b get_c", 2},
	} {
		for step := 1; step <= c.steps+1; step++ {
			root := newProject(t)
			if err := child(t, root, step, c.names).Run(); (err != nil) != (step <= c.steps) {
				t.Fatalf("%q, step %d: %v", c.names, step, err)
			}
			if got := history(t, root); got != oldHistory && got != c.want {
				t.Errorf("%q, killed before step %d: %s", c.names, step, got)
			}
			must(t, child(t, root, 0, c.names).Run())
			left, _ := filepath.Glob(filepath.Join(root, "data/*/.*"))
			leftBelow, _ := filepath.Glob(filepath.Join(root, "data/*/*/.*"))
			if got := history(t, root); got != c.want || len(left)+len(leftBelow) > 0 {
				t.Errorf("%q, run again after step %d: %s, and left %q %q", c.names, step, got, left, leftBelow)
			}
		}
	}
}

func TestAKillNeverPartsAListFromItsDefinitions(t *testing.T) {
	titled := func(title string) string {
		return `[{"name":"get_a","title":"` + title + `"},{"name":"get_b"},{"name":"get_c"}]`
	}
	titles := func(root string) (all string) {
		history(t, root)
		server := load(os.DirFS(root), &diag.List{}).Servers[0]
		for _, state := range append(server.Snapshots, server.List) {
			all += state.Tools[0].Title + ";"
		}
		return all
	}
	for step, killed := 1, true; killed; step++ {
		root := newProject(t)
		must(t, child(t, root, 0, titled("Old")).Run())
		killed = child(t, root, step, titled("New")).Run() != nil
		if got := titles(root); got != ";;Old;" && got != ";;Old;New;" {
			t.Errorf("killed before step %d: %s", step, got)
		}
		must(t, child(t, root, 0, titled("New")).Run())
		left, _ := filepath.Glob(filepath.Join(root, "data/*/.*"))
		leftBelow, _ := filepath.Glob(filepath.Join(root, "data/*/*/.*"))
		if got := titles(root); got != ";;Old;New;" || len(left)+len(leftBelow) > 0 {
			t.Fatalf("run again after step %d: %s, and left %q %q", step, got, left, leftBelow)
		}
	}
}

func TestAKillKeepsTheOrderOfADay(t *testing.T) {
	// The last tool of each list, oldest first, with a star for the inventory.
	order := func(root string) (all string) {
		history(t, root)
		server := load(os.DirFS(root), &diag.List{}).Servers[0]
		for _, list := range server.History() {
			if all += strings.TrimPrefix(list.Tools[len(list.Tools)-1].Name, "get_"); list == server.List {
				all += "*"
			}
		}
		return all
	}
	for step := 1; step <= 3; step++ {
		root, old := newProject(t), "bcd*"
		must(t, child(t, root, 0, "get_a get_b get_d").Run())
		for _, c := range [][2]string{{"+get_a get_b get_e", "bcd*e"}, {"", "bcde*"}} {
			_ = child(t, root, step, c[0]).Run() // killed, unless it has fewer steps
			if got := order(root); got != old && got != c[1] {
				t.Errorf("%q, killed before step %d: %s", c[0], step, got)
			}
			// An edit makes a copy that the kill left differ from the inventory.
			path := filepath.Join(root, "data/servers/acme.toml")
			text, err := os.ReadFile(path)
			must(t, err)
			must(t, os.WriteFile(path, append(text, "# Edited.\n"...), 0o666))
			must(t, child(t, root, 0, c[0]).Run())
			if old = order(root); old != c[1] {
				t.Errorf("%q, run again after step %d: %s", c[0], step, old)
			}
		}
	}
}

func TestImportsAtOnceLoseNoList(t *testing.T) {
	lists := []string{"get_a get_b get_x", "get_a get_b get_y"}
	for range 25 {
		root := newProject(t)
		first, second := child(t, root, 0, lists[0]), child(t, root, 0, lists[1])
		must(t, first.Start())
		must(t, second.Run())
		must(t, first.Wait())
		if got := history(t, root); !strings.Contains(got, lists[0]) || !strings.Contains(got, lists[1]) || strings.Count(got, "snapshot") != 3 {
			t.Fatal(got)
		}
	}
}

func load(fsys fs.FS, diags *diag.List) inventory.Set {
	return inventory.Load(fsys, textfile.List(fsys, "data", diags), diags)
}
