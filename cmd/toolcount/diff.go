package main

import (
	"cmp"
	"context"
	"flag"
	"fmt"
	"io"
	"slices"
	"strings"

	"toolcount/cmd/internal/allow"
	"toolcount/cmd/internal/changelog"
	"toolcount/cmd/internal/civil"
	"toolcount/cmd/internal/cli"
	"toolcount/cmd/internal/diag"
	"toolcount/cmd/internal/inventory"
	"toolcount/cmd/internal/project"
	"toolcount/cmd/internal/tally"
)

var diffCommand = cli.Command{
	Name:  "diff",
	Usage: "[flags] [ID [FROM [TO]]]",
	Summary: "Print how the tools of one server, or of all, have changed.\n" +
		"With no dates it prints every step. FROM and TO are days that have a list; TO is the latest unless you give it.",
	Example: "notion\nclickup 2026-10-08 2026-11-14\n-since 2026-11-01 -json -fail-on new-write",
	Setup: func(flags *flag.FlagSet) cli.Run {
		o := &diffOptions{root: cli.RootFlag(flags), alarm: failOnFlag(flags)}
		setSince := func(text string) error { return o.since.UnmarshalText([]byte(text)) }
		flags.Func("since", "keep only the steps whose later list is of this `day` or after it", setSince)
		flags.BoolVar(&o.asJSON, "json", false, "print the changes as JSON")
		return func(_ context.Context, call cli.Call) error { return o.alarm.finish(call, o.run(call)) }
	},
}

type diffOptions struct {
	root   *string
	alarm  *alarm
	since  civil.Date
	asJSON bool
}

func (o *diffOptions) run(call cli.Call) error {
	id, days, err := o.arguments(call)
	if err != nil {
		return err
	}
	fsys, err := project.Open(*o.root)
	if err != nil {
		return err
	}
	var diags diag.List
	var chosen []string
	if len(call.Args) > 0 {
		chosen = []string{id}
	}
	servers, ids := project.LoadServers(fsys, chosen, &diags)
	if chosen != nil {
		if !slices.Contains(ids, id) {
			return inventory.UnknownID(id, ids)
		}
		ids = chosen
	}
	// The project's diagnostics matter only if they keep a server from being read. The other servers are still shown.
	var failure error
	if len(servers) < len(ids) || len(ids) == 0 {
		failure = call.Report(&diags, false)
		if failure != nil && len(servers) == 0 {
			return failure
		}
	}
	return cmp.Or(o.print(call.Stdout, servers, days), failure)
}

func (o *diffOptions) arguments(call cli.Call) (id string, days []civil.Date, err error) {
	switch {
	case len(call.Args) > 3 || len(call.Rest) > 0:
		return "", nil, cli.Usagef("give a server's ID, and at most two dates")
	case len(call.Args) > 1 && !o.since.IsZero():
		return "", nil, cli.Usagef("give either -since or dates after the ID")
	case len(call.Args) == 0:
		return "", nil, nil
	}
	for _, text := range call.Args[1:] {
		day, err := civil.Parse(text)
		if err != nil {
			return "", nil, cli.Usagef("%v", err)
		}
		days = append(days, day)
	}
	if len(days) == 2 && days[0].Compare(days[1]) > 0 {
		return "", nil, cli.Usagef("%s is later than %s; give the earlier date first", days[0], days[1])
	}
	return strings.ToLower(call.Args[0]), days, nil
}

func (o *diffOptions) print(out io.Writer, servers []*tally.Server, days []civil.Date) error {
	var all []tally.Step
	records := []changeRecord{}
	for _, server := range servers {
		steps, err := stepsBetween(server, days)
		if err != nil {
			return err
		}
		steps = slices.DeleteFunc(steps, func(step tally.Step) bool { return step.To.Checked.Compare(o.since) < 0 })
		o.alarm.watch(server.ID, steps)
		if o.alarm.asksFor("allowed") {
			for _, step := range steps {
				before, after := allow.DecideAt(server, step.From), allow.DecideAt(server, step.To)
				o.alarm.watchAllowList(server.ID, allowChange(before, after))
			}
		}
		all = append(all, steps...)
		if o.asJSON {
			records = append(records, changeRecords(server.ID, steps)...)
		}
	}
	switch {
	case o.asJSON:
		return printJSON(out, records)
	case len(all) > 0:
	case len(servers) == 1 && len(servers[0].Lists) == 1:
		name := diag.Printable(servers[0].Name)
		fmt.Fprintf(out, "%s: there is only one list, of %s, so there is nothing to compare.\n", name, servers[0].Checked)
	case o.since.IsZero():
		fmt.Fprintln(out, "No server has more than one list, so there is nothing to compare.")
	default:
		fmt.Fprintf(out, "No change is recorded since %s.\n", o.since)
	}
	return changelog.Print(out, all)
}

// stepsBetween starts at the first list of one day and ends at the last list of the other.
// Unlike the published history, it passes over no list, since an editor wants to know of every difference.
func stepsBetween(server *tally.Server, days []civil.Date) ([]tally.Step, error) {
	if len(days) == 0 {
		var steps []tally.Step
		for i, list := range server.Lists[1:] {
			steps = append(steps, server.Compare(server.Lists[i], list))
		}
		return steps, nil
	}
	var known []string
	first, last := map[civil.Date]*tally.List{}, map[civil.Date]*tally.List{}
	for _, list := range server.Lists {
		if first[list.Checked] == nil {
			first[list.Checked] = list
			known = append(known, list.Checked.String())
		}
		last[list.Checked] = list
	}
	for _, day := range days {
		if first[day] == nil {
			return nil, fmt.Errorf("there is no list of %s from %s; its dates are %s",
				server.Name, day, strings.Join(known, ", "))
		}
	}
	to := server.Newest()
	if len(days) == 2 {
		to = last[days[1]]
	}
	return []tally.Step{server.Compare(first[days[0]], to)}, nil
}

// changeRecord is a change as diff -json prints it. docs/commands.md describes the fields.
type changeRecord struct {
	Server    string            `json:"server"`
	Tool      string            `json:"tool"`
	Kind      string            `json:"kind"`
	From      civil.Date        `json:"from"`
	To        civil.Date        `json:"to"`
	Inferred  bool              `json:"inferred"`
	Matches   []string          `json:"matches"`
	Detail    tally.Detail      `json:"detail"`
	Access    inventory.Access  `json:"access"`
	Deletes   inventory.Deletes `json:"deletes,omitempty"`
	Hint      string            `json:"hint,omitempty"`
	Part      string            `json:"part,omitempty"`
	Parameter string            `json:"parameter,omitempty"`
	Edit      string            `json:"edit,omitempty"`
	Before    any               `json:"before,omitempty"`
	After     any               `json:"after,omitempty"`
}

func changeRecords(id string, steps []tally.Step) []changeRecord {
	var records []changeRecord
	for _, step := range steps {
		for _, change := range step.Changes {
			words := change.Words()
			before, after := beforeAndAfter(change)
			records = append(records, changeRecord{
				Server: id, Tool: change.Tool.Name, Kind: words[0], Matches: words, Detail: change.Detail,
				From: step.From.Checked, To: step.To.Checked, Inferred: step.From.Inferred || step.To.Inferred,
				Access: change.Tool.Access, Deletes: change.Tool.Deletes, Hint: change.Hint,
				Part: change.Part, Parameter: change.Parameter, Edit: change.Edit, Before: before, After: after,
			})
		}
	}
	return records
}

// beforeAndAfter returns nothing for a tool that came or went.
func beforeAndAfter(change tally.Change) (before, after any) {
	switch tool := change.Tool; {
	case change.Detail == tally.Redefined:
		return change.Old, change.New
	case change.Detail == tally.Regrouped:
		return change.OldGroup, tool.Group
	case change.Detail == tally.HintLost:
		return change.OldHint.Value, nil
	case change.IsFirstHint():
		return nil, change.Value
	case change.Detail == tally.HintChanged:
		return change.OldHint.Value, change.Value
	case change.SwapsAccess() && tool.Reads():
		return inventory.Write, inventory.Read
	case change.SwapsAccess():
		return inventory.Read, inventory.Write
	case change.Before != nil:
		before = cmp.Or(string(change.Before.Deletes), string(change.Before.Access))
		return before, cmp.Or(string(tool.Deletes), string(tool.Access))
	}
	return nil, nil
}
