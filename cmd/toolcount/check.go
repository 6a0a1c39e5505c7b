package main

import (
	"bufio"
	"cmp"
	"context"
	"encoding/json"
	"flag"
	"fmt"
	"io"

	"toolcount/cmd/internal/cli"
	"toolcount/cmd/internal/diag"
	"toolcount/cmd/internal/figure"
	"toolcount/cmd/internal/project"
	"toolcount/cmd/internal/render"
	"toolcount/cmd/internal/render/download"
)

var checkCommand = cli.Command{
	Name:    "check",
	Usage:   "[flags] [-figures [PREFIX]]",
	Summary: "Check all that build checks, and write nothing.",
	Example: "-json\n-figures total.",
	Setup: func(flags *flag.FlagSet) cli.Run {
		c := &check{root: cli.RootFlag(flags)}
		cli.StrictFlag(flags, &c.strict)
		flags.BoolVar(&c.asJSON, "json", false, "print the errors and warnings, or with -figures the figures, as JSON")
		flags.BoolVar(&c.figures, "figures", false,
			"list the figures that the prose can quote: all, or those that begin with PREFIX")
		return c.run
	},
}

type check struct {
	root                    *string
	strict, asJSON, figures bool
}

func (c *check) run(ctx context.Context, call cli.Call) error {
	var prefix string
	if c.figures && len(call.Args) > 0 {
		prefix, call.Args = call.Args[0], call.Args[1:]
	}
	if err := call.NoArguments(); err != nil {
		return err
	}
	fsys, err := project.Open(*c.root)
	if err != nil {
		return err
	}
	unlock, err := call.WaitForImport(ctx, *c.root)
	if err != nil {
		return err
	}
	var diags diag.List
	p := project.Load(fsys, &diags)
	unlock()
	if !diags.Failed() {
		if err := render.Site(p, nil, &diags, func(string, io.Reader) error { return nil }); err != nil {
			return err
		}
	}
	switch {
	case c.figures:
		// Listed in spite of diagnostics, since an unknown figure is what sends an editor here.
		return cmp.Or(c.listFigures(call.Stdout, p.Figures, prefix), call.Report(&diags, c.strict))
	case c.asJSON:
		return cmp.Or(printDiags(call, &diags), cli.Verdict(&diags, c.strict))
	}
	if err := call.Report(&diags, c.strict); err != nil {
		return err
	}
	fmt.Fprintln(call.Stdout, "ok:", download.Summarize(p.Report).Headline())
	return nil
}

// printDiags keeps notices out of the JSON, so that an empty list still means that nothing is wrong.
func printDiags(call cli.Call, diags *diag.List) error {
	listed := []diag.Diagnostic{}
	for _, diagnostic := range diags.Sorted() {
		diagnostic.Message = cli.Pasteable(diagnostic.Message)
		if diagnostic.Severity == diag.Notice {
			fmt.Fprintln(call.Stderr, diagnostic)
		} else {
			listed = append(listed, diagnostic)
		}
	}
	return printJSON(call.Stdout, listed)
}

type listedFigure struct {
	Name  string `json:"name"`
	Value string `json:"value"`
}

func (c *check) listFigures(out io.Writer, figures *figure.Set, prefix string) error {
	var listed []listedFigure
	for name, f := range figures.WithPrefix(prefix) {
		// The sums are wrong while a server cannot be read.
		if figures.Complete() {
			listed = append(listed, listedFigure{name, c.valueOf(f, name == prefix)})
		} else {
			listed = append(listed, listedFigure{name, "unknown"})
		}
	}
	if len(listed) == 0 {
		return figures.UnknownPrefix(prefix)
	}
	if c.asJSON {
		return printJSON(out, listed)
	}
	lines := bufio.NewWriter(out)
	for _, f := range listed {
		fmt.Fprintln(lines, diag.Printable(fmt.Sprintf("%-48s %s", f.Name, f.Value)))
	}
	return lines.Flush()
}

// valueOf shortens a long list, except for JSON and for a figure that was asked for by its whole name.
func (c *check) valueOf(f figure.Figure, isNamed bool) string {
	const most = 10
	if c.asJSON || isNamed {
		return f.String()
	}
	var rest int
	switch list := f.Value.(type) {
	case figure.Names:
		f.Value, rest = list[:min(most, len(list))], len(list)-most
	case figure.IDs:
		f.Value, rest = list[:min(most, len(list))], len(list)-most
	case figure.Numbers:
		f.Value, rest = list[:min(most, len(list))], len(list)-most
	}
	if rest > 0 {
		return fmt.Sprintf("%s and %d more", f, rest)
	}
	return f.String()
}

func printJSON[T any](out io.Writer, list []T) error {
	encoder := json.NewEncoder(out)
	encoder.SetIndent("", "  ")
	return encoder.Encode(list)
}
