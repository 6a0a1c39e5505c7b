package main

import (
	"context"
	"flag"
	"fmt"
	"slices"
	"strings"

	"toolcount/cmd/internal/cli"
	"toolcount/cmd/internal/importer/changelog"
	"toolcount/cmd/internal/project"
	"toolcount/cmd/internal/support/civil"
	"toolcount/cmd/internal/support/diag"
	"toolcount/cmd/internal/tally"
)

var diffCommand = cli.Command{
	Name:    "diff",
	Usage:   "[flags] ID [FROM [TO]]",
	Summary: "Print what changed in a server's tools, as the history page shows it.\nWith no dates it prints every step; TO is the latest list unless you give it.",
	Example: "notion\nclickup 2026-10-08 2026-11-14",
	Setup: func(flags *flag.FlagSet) cli.Run {
		root := cli.RootFlag(flags)
		return func(_ context.Context, call cli.Call) error { return runDiff(*root, call) }
	},
}

func runDiff(root string, call cli.Call) error {
	if len(call.Args) < 1 || len(call.Args) > 3 || len(call.Rest) > 0 {
		return cli.Usagef("give a server's ID, and at most two dates")
	}
	days := make([]civil.Date, len(call.Args)-1)
	for i, text := range call.Args[1:] {
		var err error
		if days[i], err = civil.Parse(text); err != nil {
			return cli.Usagef("%v", err)
		}
	}
	if len(days) == 2 && days[0].Compare(days[1]) > 0 {
		return cli.Usagef("%s is later than %s; give the earlier date first", days[0], days[1])
	}
	server, err := loadHistory(root, strings.ToLower(call.Args[0]), call)
	if err != nil {
		return err
	}
	steps, err := stepsBetween(server, days)
	if err != nil {
		return err
	}
	if len(steps) == 0 {
		fmt.Fprintln(call.Stdout, diag.Printable(fmt.Sprintf("%s: there is only one list, of %s, so nothing has changed.", server.Name, server.Checked)))
	}
	return changelog.Print(call.Stdout, steps)
}

// loadHistory reports the project's faults only if they prevent reading this server.
func loadHistory(root, id string, call cli.Call) (*tally.Server, error) {
	fsys, err := project.Open(root)
	if err != nil {
		return nil, err
	}
	var faults diag.List
	data := project.LoadData(fsys, &faults)
	for _, server := range data.Report.All.Servers {
		if server.ID == id {
			return server, nil
		}
	}
	if slices.Contains(data.IDs, id) {
		return nil, call.Report(&faults, false)
	}
	return nil, fmt.Errorf("there is no server %q; %s", id, diag.Suggest(id, data.IDs, "name one of the files in data/servers, without .toml"))
}

// stepsBetween starts at the first list of one day and ends at the last list of the other.
func stepsBetween(server *tally.Server, days []civil.Date) ([]tally.Step, error) {
	if len(days) == 0 {
		return server.Steps, nil
	}
	var known []string
	first, last := map[civil.Date]*tally.State{}, map[civil.Date]*tally.State{}
	for _, state := range server.States {
		if first[state.Checked] == nil {
			first[state.Checked], known = state, append(known, state.Checked.String())
		}
		last[state.Checked] = state
	}
	for _, day := range days {
		if first[day] == nil {
			return nil, fmt.Errorf("there is no list of %s from %s; its dates are %s", server.Name, day, strings.Join(known, ", "))
		}
	}
	to := server.States[len(server.States)-1]
	if len(days) == 2 {
		to = last[days[1]]
	}
	return []tally.Step{server.Compare(first[days[0]], to)}, nil
}
