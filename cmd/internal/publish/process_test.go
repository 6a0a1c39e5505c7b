//go:build unix

package publish

import (
	"errors"
	"fmt"
	"io"
	"maps"
	"math/rand/v2"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"
)

const childVariable = "TOOLCOUNT_TEST_CHILD"

// children are the builds that the test binary runs as processes of their own.
var children = map[string]func(args []string) error{
	"die at step": func(args []string) error {
		fileSystems[args[0]]()
		step, err := strconv.Atoi(args[1])
		dieAt(step)
		return errors.Join(err, build("site", newSite))
	},
	"build again and again": func([]string) error {
		for range 10 {
			fmt.Print(".")
			if err := errors.Join(build("site", newSite), build("site", oldSite)); err != nil {
				return err
			}
		}
		return nil
	},
	"fill the disk": func([]string) error {
		if err := syscall.Setrlimit(syscall.RLIMIT_FSIZE, &syscall.Rlimit{Cur: 1 << 20, Max: 1 << 20}); err != nil {
			return err
		}
		return build("site", newSite.and(tree{"data/tools.csv": strings.Repeat("x", 2<<20)}))
	},
}

func TestMain(m *testing.M) {
	run, isChild := children[os.Getenv(childVariable)]
	if !isChild {
		os.Exit(m.Run())
	}
	if err := run(os.Args[1:]); err != nil {
		fmt.Fprint(os.Stderr, err)
		os.Exit(1)
	}
}

func child(t *testing.T, name string, args ...string) *exec.Cmd {
	if testing.Short() {
		t.Skip("too slow for -short")
	}
	self, err := os.Executable()
	must(t, err)
	cmd := exec.CommandContext(t.Context(), self, args...)
	cmd.Env = append(os.Environ(), childVariable+"="+name, "GORACE=atexit_sleep_ms=0")
	return cmd
}

// dieAt kills this process before its nth move, link or removal of a file.
func dieAt(n int) {
	step := func() {
		if n--; n == 0 {
			_ = syscall.Kill(os.Getpid(), syscall.SIGKILL)
			time.Sleep(time.Minute)
		}
	}
	for _, call := range []*func(a, b string) error{&exchange, &rename, &link} {
		proceed := *call
		*call = func(a, b string) error { step(); return proceed(a, b) }
	}
	remove = func(path string) error { step(); return os.Remove(path) }
}

func wantOneWholeSite(t *testing.T, when string) {
	t.Helper()
	got := read(t, "site")
	if !maps.Equal(got, oldSite.published().and(byHand)) && !maps.Equal(got, newSite.published().and(byHand)) {
		t.Fatalf("%s, the site holds %q", when, got)
	}
}

// wantRecovery wants even a build that publishes nothing to leave a whole site, and only that.
func wantRecovery(t *testing.T, when string) {
	t.Helper()
	draft, err := Begin("site", ".")
	must(t, err)
	wantOneWholeSite(t, "on recovery "+when)
	draft.Close()
	wantSite(t, "site", read(t, "site"))
}

func TestKilledBeforeEachStep(t *testing.T) {
	onEachFileSystem(t, func(t *testing.T, fileSystem string) {
		for step := 1; ; step++ {
			inUsedProject(t)
			cmd := child(t, "die at step", fileSystem, strconv.Itoa(step))
			if output, _ := cmd.CombinedOutput(); cmd.ProcessState.Exited() {
				if !cmd.ProcessState.Success() || step < 10 {
					t.Fatalf("the build ended by itself before step %d: %s", step, output)
				}
				return
			}
			when := fmt.Sprint("after a kill at step ", step)
			// Two renames have a moment with no site, and a container's folder is emptied in place.
			if fileSystem == "native" || fileSystem == "no exchange or links" && exists("site") {
				wantOneWholeSite(t, when)
			}
			wantRecovery(t, when)
		}
	})
}

// Each build also has to clean up after the one before, and may be killed at that.
func TestKilledAtRandom(t *testing.T) {
	inUsedProject(t)
	random := rand.New(rand.NewPCG(1, 2))
	for round := range 60 {
		cmd := child(t, "build again and again")
		var complaint strings.Builder
		cmd.Stderr = &complaint
		progress, err := cmd.StdoutPipe()
		must(t, err)
		must(t, cmd.Start())
		_, err = io.ReadFull(progress, make([]byte, 1))
		must(t, err)
		time.Sleep(time.Duration(random.IntN(8000)) * time.Microsecond)
		must(t, cmd.Process.Kill())
		_ = cmd.Wait()
		if complaint.Len() > 0 {
			t.Fatalf("round %d: %s", round, &complaint)
		}
		wantOneWholeSite(t, fmt.Sprint("after kill ", round))
	}
	wantRecovery(t, "at the end")
}

func TestCleanupSavesTheOnlyCopyOfAUserFile(t *testing.T) {
	for _, role := range []string{"swap", "aside"} {
		inProject(t, tree{"site/.gitkeep": ""}) // as git would put it back
		place(t, ".site.toolcount-"+role, oldSite.published().and(byHand))
		must(t, build("site", newSite))
		wantSite(t, "site", newSite.published().and(byHand).and(tree{".gitkeep": ""}))
	}
}

func TestBuildsAtOnce(t *testing.T) {
	inUsedProject(t)
	var builds []*exec.Cmd
	for range 3 {
		cmd := child(t, "build again and again")
		cmd.Stderr = os.Stderr
		must(t, cmd.Start())
		builds = append(builds, cmd)
	}
	for _, cmd := range builds {
		must(t, cmd.Wait())
	}
	wantSite(t, "site", oldSite.published().and(byHand))
}

func TestFullDisk(t *testing.T) {
	inUsedProject(t)
	output, _ := child(t, "fill the disk").CombinedOutput()
	wantError(t, errors.New(string(output)),
		"site/data/tools.csv: cannot write this: file too large; make room on the disk and build again")
	wantSite(t, "site", oldSite.published().and(byHand))
}
