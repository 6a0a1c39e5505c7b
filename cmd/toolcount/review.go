package main

import (
	"cmp"
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"toolcount/cmd/internal/cli"
	"toolcount/cmd/internal/diag"
	"toolcount/cmd/internal/importer"
	"toolcount/cmd/internal/project"
	"toolcount/cmd/internal/review"
	"toolcount/cmd/internal/sheet"
	"toolcount/cmd/internal/textfile"
)

var reviewCommand = cli.Command{
	Name:  "review",
	Usage: "[flags] -out FILE [ID...] | -in FILE",
	Summary: "Write the tools that need a person as a spreadsheet, or apply one that is filled in.\n" +
		`An empty cell changes nothing, and "-" clears a value. After an error in any row, nothing is written.`,
	Example: "-out review.xlsx\n-out servers.csv -servers\n-in review.xlsx -dry-run",
	Setup: func(flags *flag.FlagSet) cli.Run {
		r := &reviewOptions{root: cli.RootFlag(flags), dryRun: dryRunFlag(flags)}
		flags.StringVar(&r.out, "out", "", "write a sheet to `FILE`, which ends in .xlsx or .csv")
		flags.StringVar(&r.in, "in", "", "apply the sheet in `FILE`")
		flags.BoolVar(&r.all, "all", false, "with -out, write every tool")
		flags.BoolVar(&r.servers, "servers", false, "with -out, write a row for each server")
		return r.run
	},
}

type reviewOptions struct {
	root         *string
	dryRun       *bool
	out, in      string
	all, servers bool
}

var sheetFormats = map[string]func(*sheet.Form) ([]byte, error){
	".csv": (*sheet.Form).CSV, ".xlsx": (*sheet.Form).Workbook,
}

func (r *reviewOptions) run(ctx context.Context, call cli.Call) error {
	encode := sheetFormats[strings.ToLower(filepath.Ext(r.out))]
	switch {
	case (r.in == "") == (r.out == ""):
		return cli.Usagef("give either -out FILE, to write a sheet, or -in FILE, to apply one")
	case r.in != "" && (r.all || r.servers || len(call.Args) > 0):
		return cli.Usagef("-in applies the whole sheet; -all, -servers and ids go with -out")
	case r.in != "":
		return underLock(ctx, call, *r.root, func(p *importer.Project) error { return r.apply(call, p) })
	case *r.dryRun:
		return cli.Usagef("-dry-run goes with -in")
	case r.all && r.servers:
		return cli.Usagef("give either -all, for every tool, or -servers")
	case encode == nil:
		return cli.Usagef("the name after -out must end in .xlsx or .csv")
	}
	return underLock(ctx, call, *r.root, func(p *importer.Project) error { return r.write(call, p, encode) })
}

func (r *reviewOptions) write(call cli.Call, p *importer.Project, encode func(*sheet.Form) ([]byte, error)) error {
	ids := slices.Compact(slices.Sorted(slices.Values(namedIDs(call))))
	if err := p.CheckIDs(ids...); err != nil {
		return err
	}
	if holdsWork(r.out, p) {
		return fmt.Errorf("%s: this file holds something that is not applied, and would be lost; "+
			"apply it with -in, remove it, or name another file", r.out)
	}
	fsys, err := project.Open(*r.root)
	if err != nil {
		return err
	}
	// An error elsewhere is no obstacle: a formula may need the very tags that the sheet is to bring.
	var diags diag.List
	servers, all := project.LoadServers(fsys, ids, &diags)
	if len(servers) < cmp.Or(len(ids), len(all)) {
		return call.Report(&diags, false)
	}
	var form *sheet.Form
	if r.servers {
		form = review.Servers(servers)
	} else {
		form = review.Tools(servers, r.all)
	}
	data, err := encode(form)
	if err != nil {
		return err
	}
	if err := os.WriteFile(r.out, data, 0o666); err != nil {
		return fmt.Errorf("%s: cannot write this: %w", r.out, errors.Unwrap(err))
	}
	next := `Fill it in, and apply it with "toolcount review -in FILE".`
	if len(form.Rows) == 0 && !r.servers {
		next = "No tool awaits review; -all writes every tool."
	}
	fmt.Fprintf(call.Stdout, "Wrote %s with %s. %s\n", r.out, quantity(len(form.Rows), "row"), cli.Pasteable(next))
	return nil
}

// holdsWork reports whether there is a file at the path that is anything but a sheet with nothing left to apply.
func holdsWork(path string, p *importer.Project) bool {
	if info, err := os.Stat(path); err != nil || info.Size() == 0 {
		return false
	}
	var diags diag.List
	edits := readEdits(path, p, &diags)
	return len(diags.Sorted()) > 0 || len(edits) > 0
}

func readEdits(path string, p *importer.Project, diags *diag.List) []review.Edit {
	data, err := readSheet(path)
	if err != nil {
		diags.Errorf(diag.File(path), "cannot read this: %v", cmp.Or(errors.Unwrap(err), err))
		return nil
	}
	return review.Edits(p, review.Read(path, data, diags), diags)
}

func readSheet(path string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	data, err := io.ReadAll(io.LimitReader(file, textfile.MaxSize+1))
	if len(data) > textfile.MaxSize {
		return nil, fmt.Errorf("it is past the limit of %d MiB; remove the column Description", textfile.MaxSize>>20)
	}
	return data, err
}

func (r *reviewOptions) apply(call cli.Call, p *importer.Project) error {
	var diags diag.List
	edits := readEdits(r.in, p, &diags)
	if err := call.Report(&diags, false); err != nil {
		fmt.Fprintln(call.Stderr, "Nothing was written.")
		return err
	}
	if len(edits) == 0 {
		fmt.Fprintln(call.Stdout, "Nothing changes: the project already holds all that is filled in.")
		return nil
	}
	var plan importer.Plan // one for all servers, so that all are written or none
	for _, edit := range edits {
		plan.Files = append(plan.Files, edit.File)
	}
	disk := importer.Disk{Root: *r.root, DryRun: *r.dryRun}
	if err := disk.Write(&plan)[0]; err != nil {
		return err
	}
	printReview(call.Stdout, edits, disk.DryRun)
	return nil
}

// printReview prints a line for each file. It sums many up, and then lists them only in a dry run.
func printReview(out io.Writer, edits []review.Edit, dryRun bool) {
	const maxFiles, maxShown = 20, 6
	verb, areMany := "Changed", len(edits) > maxFiles
	if dryRun {
		verb = "Would change"
	}
	toolsInAll := 0
	for _, edit := range edits {
		what := diag.JoinFirst(edit.Edits, maxShown)
		if edit.Tools != nil {
			what = fmt.Sprintf("%s (%s)", quantity(len(edit.Tools), "tool"), diag.JoinFirst(edit.Tools, maxShown))
		}
		if dryRun || !areMany {
			fmt.Fprintln(out, diag.Printable(fmt.Sprintf("%s %s: %s", verb, edit.Path, what)))
		}
		toolsInAll += len(edit.Tools)
	}
	switch {
	case areMany && toolsInAll > 0:
		fmt.Fprintf(out, "%s %s in %d files.\n", verb, quantity(toolsInAll, "tool"), len(edits))
	case areMany:
		fmt.Fprintf(out, "%s %d files.\n", verb, len(edits))
	}
}

func quantity(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}
