package main

import (
	"cmp"
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"strconv"
	"strings"
	"time"

	"toolcount/cmd/internal/cli"
	"toolcount/cmd/internal/importer"
	"toolcount/cmd/internal/importer/changelog"
	"toolcount/cmd/internal/inventory"
	"toolcount/cmd/internal/project"
	"toolcount/cmd/internal/support/civil"
	"toolcount/cmd/internal/support/diag"
)

var importCommand = cli.Command{
	Name:  "import",
	Usage: "[flags] ID (FILE | -url URL | -- COMMAND...)",
	Summary: "Create or update a server's inventory from a live server or a saved list.\n" +
		"It only lists tools, and never calls one. An update keeps what you wrote, and files the old state as a snapshot.",
	Example: "memory -name Memory -- npx -y @modelcontextprotocol/server-memory@2026.8.31\n" +
		"acme -url https://acme.example/mcp -token-env ACME_TOKEN\nacme tools.json -dry-run",
	Setup: func(flags *flag.FlagSet) cli.Run {
		c := &importing{root: cli.RootFlag(flags), origin: originFlags(flags)}
		c.request.Date = civil.Of(time.Now())
		flags.StringVar(&c.request.Name, "name", "", "the server's `name` for readers (default: the ID, or the name that it has)")
		flags.Func("date", "the `day` that the list describes (default: today)", c.setDate)
		flags.BoolFunc("counted", "count the server in the headline totals", func(value string) error {
			counted, err := strconv.ParseBool(value)
			c.request.Counted = &counted
			return err
		})
		flags.BoolVar(&c.request.Force, "force", false, "go on even if over a third of the names would vanish")
		flags.BoolVar(&c.request.Snapshot, "snapshot", false, "record the list in the history, and leave the inventory and the headline alone")
		flags.BoolVar(&c.dryRun, "dry-run", false, "print what would change, and write nothing")
		return c.run
	},
}

type importing struct {
	root    *string
	origin  *origin
	request importer.Request
	dryRun  bool
}

func (c *importing) setDate(text string) (err error) {
	if c.request.Date, err = civil.Parse(text); err == nil && c.request.Date.Compare(civil.Latest()) > 0 {
		return errors.New("it is in the future")
	}
	return err
}

func (c *importing) run(ctx context.Context, call cli.Call) error {
	request := c.request
	if len(call.Args) == 0 {
		return cli.Usagef("name the server with an ID, such as acme")
	}
	request.ID, request.Name = strings.ToLower(call.Args[0]), strings.TrimSpace(request.Name)
	if err := inventory.CheckID(request.ID); err != nil {
		return cli.Usagef("%v", err)
	}
	if request.Snapshot && (request.Name != "" || request.Counted != nil) {
		return cli.Usagef("-name and -counted change the inventory, which -snapshot leaves alone")
	}
	fsys, err := project.Open(*c.root)
	if err != nil {
		return err
	}
	rule, err := loadRule(fsys, call)
	if err != nil {
		return err
	}
	if request.List, request.Source, err = c.origin.read(ctx, call, call.Args[1:]); err != nil {
		return err
	}
	var faults diag.List
	plan, err := importer.Prepare(fsys, rule, request, &faults)
	if errors.Is(err, importer.ErrBroken) {
		return call.Report(&faults, false)
	} else if err != nil {
		return err
	}
	if !c.dryRun {
		if err := plan.Write(*c.root); err != nil {
			return err
		}
	}
	var advice diag.List
	advice.Add(plan.Advice...)
	return cmp.Or(c.announce(call.Stdout, plan), call.Report(&advice, false))
}

func (c *importing) announce(out io.Writer, plan *importer.Plan) error {
	if len(plan.Steps) > 0 {
		if err := changelog.Print(out, plan.Steps); err != nil {
			return err
		}
		fmt.Fprintln(out)
	}
	state := plan.State
	summary := state.Name + ": " + totals(state)
	if plan.Unchanged {
		summary += "; unchanged from the list of " + state.Checked.String()
	}
	fmt.Fprintln(out, diag.Printable(summary))
	verb := "wrote"
	if c.dryRun {
		verb = "would write"
	}
	for _, file := range plan.Files() {
		fmt.Fprintln(out, verb, diag.Printable(file.Path))
	}
	if plan.Inventory != nil && plan.Inventory.IsNew && !state.Counted {
		fmt.Fprintln(out, "It is outside the headline totals until you set counted = true.")
	}
	return nil
}
