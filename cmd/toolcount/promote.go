package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"strings"

	"toolcount/cmd/internal/cli"
	"toolcount/cmd/internal/importer"
	"toolcount/cmd/internal/project"
	"toolcount/cmd/internal/support/diag"
)

var promoteCommand = cli.Command{
	Name:  "promote",
	Usage: "[flags] [ID...]",
	Summary: "Make each server's newest snapshot its inventory, which moves the headline.\n" +
		"With no ID, it takes every server that has a later snapshot. It keeps what you wrote, and files the old state as a snapshot.",
	Example: "-dry-run\nnotion clickup",
	Setup: func(flags *flag.FlagSet) cli.Run {
		root, dryRun := cli.RootFlag(flags), dryRunFlag(flags)
		return func(ctx context.Context, call cli.Call) error { return promote(ctx, call, *root, *dryRun) }
	},
}

func promote(ctx context.Context, call cli.Call, root string, dryRun bool) error {
	fsys, err := project.Open(root)
	if err != nil {
		return err
	}
	unlock, err := importer.Lock(ctx, root)
	if err != nil {
		return err
	}
	defer unlock()
	rule, err := loadRule(fsys, call)
	if err != nil {
		return err
	}
	var ids []string
	for _, id := range append(call.Args, call.Rest...) {
		ids = append(ids, strings.ToLower(id))
	}
	var faults diag.List
	plans, err := importer.Promote(fsys, rule, ids, &faults)
	switch {
	case errors.Is(err, importer.ErrBroken):
		return call.Report(&faults, false)
	case err != nil:
		return err
	case len(plans) == 0:
		fmt.Fprintln(call.Stdout, "Nothing to promote: no snapshot is later than its inventory.")
	}
	return carryOut(call, root, dryRun, plans...)
}
