package main

import (
	"cmp"
	"context"
	"flag"
	"fmt"
	"io"
	"path/filepath"

	"toolcount/cmd/internal/address"
	"toolcount/cmd/internal/cli"
	"toolcount/cmd/internal/diag"
	"toolcount/cmd/internal/project"
	"toolcount/cmd/internal/project/settings"
	"toolcount/cmd/internal/publish"
	"toolcount/cmd/internal/render"
	"toolcount/cmd/internal/render/download"
	"toolcount/cmd/internal/textfile"
)

const editionsFolder = "static/" + render.ArchiveFolder

var archiveCommand = cli.Command{
	Name:  "archive",
	Usage: "NAME [flags]",
	Summary: "Freeze the site as it builds now, so that it stays citable.\n" +
		"The edition goes to static/archive/NAME/, and every later build publishes it.\n" +
		"Give it the same -base-url as build.",
	Example: "2026-10",
	Setup: func(flags *flag.FlagSet) cli.Run {
		o := &archiveOptions{root: cli.RootFlag(flags)}
		flags.StringVar(&o.baseURL, "base-url", "", "the current site's `address`, in place of base_url in data/report.toml")
		cli.StrictFlag(flags, &o.strict)
		return o.run
	},
}

type archiveOptions struct {
	root    *string
	baseURL string
	strict  bool
}

func (o *archiveOptions) run(ctx context.Context, call cli.Call) error {
	if len(call.Args) != 1 || len(call.Rest) > 0 {
		return cli.Usagef("give the edition one name, such as 2026-10")
	}
	name := call.Args[0]
	if err := checkEditionName(name); err != nil {
		return err
	}
	baseURL, err := settings.CleanBaseURL(o.baseURL)
	if err != nil {
		return cli.Usagef("-base-url: %w", err)
	}
	fsys, err := project.Open(*o.root)
	if err != nil {
		return err
	}
	unlock, err := call.WaitForImport(ctx, *o.root)
	if err != nil {
		return err
	}
	var diags diag.List
	p := project.Load(fsys, &diags)
	unlock()
	if diags.Failed() {
		return call.Report(&diags, o.strict)
	}
	p.Settings.BaseURL = cmp.Or(baseURL, p.Settings.BaseURL)

	err = publish.AddEdition(cmp.Or(*o.root, "."), editionsFolder, name, func(write func(string, io.Reader) error) error {
		err := render.Freeze(p, name, &diags, func(file string, content io.Reader) error {
			return cmp.Or(context.Cause(ctx), write(file, content))
		})
		return cmp.Or(err, call.Report(&diags, o.strict))
	})
	if err != nil {
		return err
	}
	fmt.Fprintf(call.Stdout, "froze %s: %s\nThe next build publishes it as %s%s/. Keep the folder with your sources.\n",
		filepath.Join(*o.root, editionsFolder, name), download.Summarize(p.Report).Headline(), render.ArchiveFolder, name)
	return nil
}

// checkEditionName accepts what is a folder's name on every system, and part of an address as it stands.
func checkEditionName(name string) error {
	switch {
	case !address.IsSafeName(name):
		return cli.Usagef("%q cannot name an edition; use %s, as in 2026-10", diag.Excerpt(name), address.SafeNameRule)
	case textfile.IsWindowsDevice(name) || textfile.IsJunkFile(name):
		return cli.Usagef("%q cannot name an edition, because some systems reserve it; choose another name", name)
	}
	return nil
}
