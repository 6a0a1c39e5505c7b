package main

import (
	"bytes"
	"cmp"
	"context"
	"embed"
	"errors"
	"flag"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing/fstest"

	"toolcount"
	"toolcount/cmd/internal/cli"
	"toolcount/cmd/internal/diag"
	"toolcount/cmd/internal/locale"
	"toolcount/cmd/internal/textfile"
)

var initCommand = cli.Command{
	Name:    "init",
	Usage:   "[-empty [-lang CODE]] DIR",
	Summary: "Make a new project: a copy of the shipped report, or a starter.\nIt overwrites nothing.",
	Example: "my-copy\n-empty our-report\n-empty -lang de unser-bericht",
	Setup: func(flags *flag.FlagSet) cli.Run {
		empty := flags.Bool("empty", false, "start with no servers, and an article that fits those you add")
		codes := strings.Join(locale.BuiltinLanguages, ", ")
		lang := flags.String("lang", "", "the starter's language, as a `code`: "+codes+" (default en)")
		return func(_ context.Context, call cli.Call) error { return initProject(call, *empty, *lang) }
	},
}

func initProject(call cli.Call, empty bool, lang string) error {
	if len(call.Args) != 1 || call.Rest != nil {
		return cli.Usagef("name one folder for the project")
	}
	if lang != "" && !empty {
		return cli.Usagef("-lang goes with -empty; the shipped report has its own languages")
	}
	var files fs.FS
	var err error
	next := `"toolcount serve" shows it, and "toolcount build" publishes it`
	if empty {
		files, err = starterProject(cmp.Or(lang, "en"))
		next = `"toolcount import -config FILE" adds the servers of an AI app, ` +
			`"toolcount import -all PATH" adds saved lists, and "toolcount serve" shows the report`
	} else {
		files, err = shippedReport()
	}
	if err != nil {
		return err
	}
	if err := createProject(call.Args[0], files); err != nil {
		return err
	}
	fmt.Fprintf(call.Stdout, "made a project in %s; there, %s\n", diag.Printable(call.Args[0]), cli.Pasteable(next))
	return nil
}

// shippedReport returns the report that comes with the program, laid out as a project.
func shippedReport() (fs.FS, error) {
	// The standard library's one way to select from a file system.
	tree := fstest.MapFS{}
	for _, folder := range []string{"data", "content"} {
		if err := copyFolder(tree, toolcount.Report, folder); err != nil {
			return nil, fmt.Errorf(`this program was compiled without a report; `+
				`start one with "toolcount init -empty": %w`, err)
		}
	}
	return tree, nil
}

func copyFolder(dst fstest.MapFS, src fs.FS, folder string) error {
	return fs.WalkDir(src, folder, func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		text, err := fs.ReadFile(src, name)
		dst[name] = &fstest.MapFile{Data: text}
		return err
	})
}

//go:embed starter
var starterFiles embed.FS

// starterProject returns a project with no servers, whose article holds for any.
func starterProject(code string) (fs.FS, error) {
	language, err := builtinLanguage(code)
	if err != nil {
		return nil, err
	}
	files, err := fs.Sub(starterFiles, "starter")
	if err != nil {
		return nil, err
	}
	tree := fstest.MapFS{"data/servers": {Mode: fs.ModeDir}}
	for _, folder := range []string{"data", "content/" + language} {
		if err := copyFolder(tree, files, folder); err != nil {
			return nil, err
		}
	}
	report := tree["data/report.toml"]
	report.Data = bytes.Replace(report.Data, []byte(`["en"]`), []byte(`["`+language+`"]`), 1)
	return tree, nil
}

// createProject writes a project into a folder, which may hold other things but no part of a project.
func createProject(dir string, tree fs.FS) error {
	present := textfile.List(os.DirFS(dir), ".", &diag.List{})
	for _, folder := range []string{"data", "content"} {
		if name, taken := present.Take(folder); taken {
			return fmt.Errorf("%s: this exists already, and init overwrites nothing; choose another folder",
				filepath.Join(dir, name))
		}
	}
	if err := os.CopyFS(dir, tree); err != nil {
		return fmt.Errorf("cannot make the project: %w", err)
	}
	ignore := filepath.Join(dir, ".gitignore")
	if _, err := os.Lstat(ignore); !errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	return os.WriteFile(ignore, []byte("/site/\n/.site.toolcount-*\n"), 0o666)
}
