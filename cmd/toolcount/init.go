package main

import (
	"context"
	"flag"
	"fmt"

	"toolcount/cmd/internal/cli"
	"toolcount/cmd/internal/cli/scaffold"
	"toolcount/cmd/internal/support/diag"
)

var initCommand = cli.Command{
	Name:    "init",
	Usage:   "[-empty] DIR",
	Summary: "Make a new project: a copy of the shipped report, or a starter.\nIt overwrites nothing.",
	Example: "my-copy\n-empty our-report",
	Setup: func(flags *flag.FlagSet) cli.Run {
		empty := flags.Bool("empty", false, "start with no servers, and a neutral English article that holds for any")
		return func(_ context.Context, call cli.Call) error { return initProject(call, *empty) }
	},
}

func initProject(call cli.Call, empty bool) error {
	if len(call.Args) != 1 || call.Rest != nil {
		return cli.Usagef("name one folder for the project")
	}
	source, next := scaffold.Shipped, `"toolcount serve" shows it, and "toolcount build" publishes it`
	if empty {
		source, next = scaffold.Starter, `"toolcount import -config FILE" adds the servers of an AI app, and "toolcount serve" shows the report`
	}
	files, err := source()
	if err != nil {
		return err
	}
	if err := scaffold.Create(call.Args[0], files); err != nil {
		return err
	}
	fmt.Fprintf(call.Stdout, "made a project in %s; there, %s\n", diag.Printable(call.Args[0]), next)
	return nil
}
