package main

// Editors change the report in this repository, so these tests do not depend on what it says.

import (
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"toolcount/cmd/internal/cli"
	"toolcount/cmd/internal/cli/build"
	"toolcount/cmd/internal/sitetest"
	"toolcount/cmd/internal/textfile"
)

const repository = "../.."

// execute runs a command in the working directory, and returns its status and both of its streams.
func execute(t *testing.T, command cli.Command, args ...string) sitetest.Result {
	var stdout, stderr strings.Builder
	status := command.Execute(t.Context(), "toolcount "+command.Name, args, cli.Call{Stdout: &stdout, Stderr: &stderr})
	return sitetest.Result{Status: status, Stdout: stdout.String(), Stderr: stderr.String()}
}

func TestShippedReportIsClean(t *testing.T) {
	t.Parallel()
	exits(t, execute(t, checkCommand, "-strict", "-root", repository), cli.Done)
}

func TestInitCopiesTheShippedReport(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	exits(t, execute(t, initCommand, dir), cli.Done)

	notEmbedded := regexp.MustCompile(`/[._]`)
	for _, folder := range []string{"data", "content"} {
		err := fs.WalkDir(os.DirFS(repository), folder, func(name string, entry fs.DirEntry, err error) error {
			if err != nil || !entry.Type().IsRegular() || notEmbedded.MatchString(name) || textfile.IsJunkFile(entry.Name()) {
				return err
			}
			want, err := os.ReadFile(filepath.Join(repository, name))
			if got, _ := os.ReadFile(filepath.Join(dir, name)); string(got) != string(want) {
				t.Errorf("the copy of %s is missing or differs", name)
			}
			return err
		})
		if err != nil {
			t.Error(err)
		}
	}
}

func TestAnEmptyFolderGetsTheEmbeddedReport(t *testing.T) {
	const notice = "the embedded report is built"
	fixture := sitetest.Fixture(t)
	command := build.Command(func() (fs.FS, error) { return os.DirFS(fixture.Root), nil })
	t.Chdir(t.TempDir())
	exits(t, execute(t, command), cli.Done, notice, "40 tools")
	exits(t, execute(t, command), cli.Done, notice, "no count moved")
	if _, err := os.Stat("site/de/servers/dune.html"); err != nil {
		t.Error(err)
	}

	// The program's own build command does the same, whatever its report holds.
	t.Chdir(t.TempDir())
	contains(t, execute(t, commands[0]).Stderr, notice)
}
