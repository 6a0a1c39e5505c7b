package main

import (
	"context"
	"flag"
	"fmt"

	"toolcount/cmd/internal/cli"
	"toolcount/cmd/internal/diag"
	"toolcount/cmd/internal/importer"
)

var promoteCommand = cli.Command{
	Name:  "promote",
	Usage: "[flags] [ID...]",
	Summary: "Make each server's newest snapshot its inventory, which moves the headline.\n" +
		"With no ID, it takes every server that has a later snapshot. It keeps what you wrote, and files the old state as a snapshot.\n" +
		"There is no undo, so commit first.",
	Example: "-dry-run\nnotion clickup",
	Setup: func(flags *flag.FlagSet) cli.Run {
		root, dryRun := cli.RootFlag(flags), dryRunFlag(flags)
		return func(ctx context.Context, call cli.Call) error { return promote(ctx, call, *root, *dryRun) }
	},
}

func promote(ctx context.Context, call cli.Call, root string, dryRun bool) error {
	return update(ctx, call, root, dryRun, func(p *importer.Project, diags *diag.List) ([]*importer.Plan, error) {
		plans, err := p.Promote(namedIDs(call), diags)
		if err == nil && len(plans) == 0 {
			fmt.Fprintln(call.Stdout, "Nothing to promote: no snapshot is later than its inventory.")
		}
		return plans, err
	})
}
