// Package build is the command that publishes: it takes a project, renders it
// into a draft, and puts the draft in the old site's place if nothing is wrong.
package build

import (
	"bytes"
	"cmp"
	"context"
	"flag"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"sync/atomic"
	"time"

	"toolcount/cmd/internal/cli"
	"toolcount/cmd/internal/diag"
	"toolcount/cmd/internal/project"
	"toolcount/cmd/internal/project/settings"
	"toolcount/cmd/internal/publish"
	"toolcount/cmd/internal/render"
	"toolcount/cmd/internal/render/download"
	"toolcount/cmd/internal/render/echarts"
	"toolcount/cmd/internal/textfile"
)

type options struct {
	root           *string
	out, baseURL   string
	strict         bool
	requireECharts bool
	shipped        func() (fs.FS, error)
}

// Command returns the build command. In an empty folder it builds the shipped report, if that is not nil.
func Command(shipped func() (fs.FS, error)) cli.Command {
	return cli.Command{
		Name:    "build",
		Usage:   "[flags]",
		Summary: "Check the report and publish it as a static site.",
		Example: "-base-url https://example.org/report/",
		Setup: func(flags *flag.FlagSet) cli.Run {
			o := &options{root: cli.RootFlag(flags), shipped: shipped}
			flags.StringVar(&o.out, "out", "", "the `folder` to publish to (default: site in the project)")
			flags.StringVar(&o.baseURL, "base-url", "", "the site's `address`, in place of base_url in data/report.toml")
			cli.StrictFlag(flags, &o.strict)
			flags.BoolVar(&o.requireECharts, "require-echarts", false,
				"fail if ECharts cannot be had, rather than publish static charts alone")
			return o.run
		},
	}
}

func (o *options) run(ctx context.Context, call cli.Call) error {
	if err := call.NoArguments(); err != nil {
		return err
	}
	baseURL, err := settings.CleanBaseURL(o.baseURL)
	if err != nil {
		return cli.Usagef("-base-url: %w", err)
	}
	fsys, root, err := o.open(call)
	if err != nil {
		return err
	}
	unlock, err := call.WaitForImport(ctx, root)
	if err != nil {
		return err
	}
	var diags diag.List
	stopProgress := cli.ShowProgress(call.Stderr, time.Second, func() string { return "reading the project" })
	p := project.Load(fsys, &diags)
	stopProgress()
	unlock()
	p.Settings.BaseURL = cmp.Or(baseURL, p.Settings.BaseURL)
	if diags.Failed() {
		return call.Report(&diags, o.strict)
	}
	stopProgress = cli.ShowProgress(call.Stderr, time.Second, func() string { return "fetching ECharts" })
	library, libraryErr := echarts.Load(ctx)
	stopProgress()
	if libraryErr != nil && o.requireECharts {
		return fmt.Errorf("ECharts is required, but %w; fix that, or build without -require-echarts", libraryErr)
	}
	out := cmp.Or(o.out, filepath.Join(root, "site"))
	draft, err := publish.Begin(out, root)
	if err != nil {
		return err
	}
	defer draft.Close()
	previous, _ := draft.Previous(download.SummaryPath) // a first build has none
	hiddenBefore, hiddenErr := draft.Previous(hiddenPath)
	conditionals := conditionalsOf(p)
	if err := draft.WriteFile(hiddenPath, bytes.NewReader(conditionals.hidden())); err != nil {
		return err
	}

	var written atomic.Int64
	stopProgress = cli.ShowProgress(call.Stderr, time.Second, func() string {
		return fmt.Sprintf("writing the site: %d files", written.Load())
	})
	err = render.Site(p, library, &diags, func(name string, content io.Reader) error {
		written.Add(1)
		return cmp.Or(context.Cause(ctx), draft.WriteFile(name, content))
	})
	stopProgress()
	if err := cmp.Or(err, call.Report(&diags, o.strict)); err != nil {
		return err
	}
	if err := draft.Commit(); err != nil {
		return err
	}
	if libraryErr != nil {
		call.Notice("the charts are static, because %v", libraryErr)
	}
	printSummary(call.Stdout, out, previous, download.Summarize(p.Report))
	if hiddenErr == nil {
		conditionals.printChanges(call.Stdout, hiddenBefore)
	}
	return nil
}

// open returns the project and its folder, which is empty for the shipped report.
func (o *options) open(call cli.Call) (fsys fs.FS, root string, err error) {
	if *o.root == "" && o.shipped != nil && o.workingDirectoryIsEmpty() {
		call.Notice(`this folder is empty, so the embedded report is built; "toolcount init ." makes a copy to edit`)
		fsys, err = o.shipped()
		return fsys, "", err
	}
	fsys, err = project.Open(*o.root)
	return fsys, cmp.Or(*o.root, "."), err
}

// workingDirectoryIsEmpty ignores the output folder, so that the same build can be run again.
func (o *options) workingDirectoryIsEmpty() bool {
	entries, err := os.ReadDir(".")
	return err == nil && !slices.ContainsFunc(entries, func(entry fs.DirEntry) bool {
		return !textfile.IsJunkFile(entry.Name()) && entry.Name() != filepath.Clean(cmp.Or(o.out, "site"))
	})
}
