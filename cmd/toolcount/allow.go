package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"slices"
	"strings"

	"toolcount/cmd/internal/allow"
	"toolcount/cmd/internal/cli"
	"toolcount/cmd/internal/diag"
	"toolcount/cmd/internal/inventory"
	"toolcount/cmd/internal/project"
	"toolcount/cmd/internal/tally"
)

var allowCommand = cli.Command{
	Name:  "allow",
	Usage: "-for APP [flags] [ID...]",
	Summary: "Print the settings that let an AI app use only the tools that safely read.\n" +
		"With no ID it covers all servers. Where to put the text, and what is left out, goes to standard error.",
	Example: "-for claude-code notion\n-for opencode > read-only.json",
	Setup: func(flags *flag.FlagSet) cli.Run {
		root := cli.RootFlag(flags)
		app := flags.String("for", "", "the `app`: "+strings.Join(appIDs(), ", "))
		return func(_ context.Context, call cli.Call) error { return runAllow(*root, *app, call) }
	},
}

func appIDs() []string {
	ids := make([]string, len(allow.Apps))
	for i, app := range allow.Apps {
		ids[i] = app.ID
	}
	return ids
}

func runAllow(root, appID string, call cli.Call) error {
	app := allow.Find(strings.ToLower(appID))
	if appID == "" {
		return cli.Usagef("name the app with -for: %s", diag.Choices(appIDs()))
	} else if app == nil {
		return cli.Usagef("unknown app %q; %s", appID, diag.SuggestAmong(appID, appIDs()))
	}
	servers, err := loadServers(root, namedIDs(call), call)
	if err != nil {
		return err
	}
	if len(servers) == 0 {
		return errors.New(`there are no servers in data/servers; add one with "toolcount import"`)
	}
	lists := make([]*allow.List, len(servers))
	for i, server := range servers {
		lists[i] = allow.Decide(server)
	}
	settings := app.Settings(lists...)
	if _, err := io.WriteString(call.Stdout, settings.Text); err != nil {
		return err
	}
	fmt.Fprint(call.Stderr, allowNotes(app, lists, settings))
	return nil
}

// namedIDs are the servers that a command line names.
func namedIDs(call cli.Call) (ids []string) {
	for _, id := range slices.Concat(call.Args, call.Rest) {
		ids = append(ids, strings.ToLower(id))
	}
	return ids
}

// loadServers returns the servers with these ids, or else all, in the order of their ids.
// It reports the project's diagnostics only if they prevent reading one of them.
func loadServers(root string, ids []string, call cli.Call) ([]*tally.Server, error) {
	fsys, err := project.Open(root)
	if err != nil {
		return nil, err
	}
	ids = slices.Compact(slices.Sorted(slices.Values(ids)))
	var diags diag.List
	loaded, all := project.LoadServers(fsys, ids, &diags)
	if len(ids) == 0 {
		if diags.Failed() {
			return nil, call.Report(&diags, false)
		}
		ids = slices.Sorted(slices.Values(all))
	}
	var servers []*tally.Server
	for _, id := range ids {
		i := slices.IndexFunc(loaded, func(server *tally.Server) bool { return server.ID == id })
		switch {
		case i >= 0:
			servers = append(servers, loaded[i])
		case slices.Contains(all, id):
			return nil, call.Report(&diags, false)
		default:
			return nil, inventory.UnknownID(id, all)
		}
	}
	return servers, nil
}
