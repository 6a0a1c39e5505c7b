package main

import (
	"context"
	"errors"
	"flag"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"

	"toolcount/cmd/internal/civil"
	"toolcount/cmd/internal/cli"
	"toolcount/cmd/internal/diag"
	"toolcount/cmd/internal/importer"
	"toolcount/cmd/internal/inventory"
	"toolcount/cmd/internal/project"
	"toolcount/cmd/internal/spelling"
	"toolcount/cmd/internal/tally"
)

var importCommand = cli.Command{
	Name:  "import",
	Usage: "[flags] ID (FILE | -url URL | -- COMMAND...), or [flags] (-config FILE | -all PATH) [NAME...]",
	Summary: "Create or update inventories from live servers, saved lists or an AI app's configuration.\n" +
		"It only lists tools, and never calls one. An update keeps what you wrote, and files the old list as a snapshot.\n" +
		"Of two lists imported on one day, the second is the later one.\n" + fileHelp,
	Example: "-config ~/.cursor/mcp.json\n-all servers.csv\nmemory -name Memory -- npx -y @modelcontextprotocol/server-memory@2026.8.31\n" +
		"acme -url https://acme.example/mcp -token-env ACME_TOKEN\nacme tools.json -dry-run -fail-on new-write,definition",
	Setup: func(flags *flag.FlagSet) cli.Run {
		o := &importOptions{root: cli.RootFlag(flags), source: listSourceFlags(flags), dryRun: dryRunFlag(flags), alarm: failOnFlag(flags)}
		o.request.Date = civil.Of(time.Now())
		flags.StringVar(&o.request.Name, "name", "", "the server's `name` for readers (default: the ID, or the name that it has)")
		flags.Func("date", "the `day` that the list describes (default: today)", o.setDate)
		flags.BoolFunc("counted", "count the server in the headline totals (with -config or -all: the new ones, and true by default)", func(value string) error {
			counted, err := strconv.ParseBool(value)
			o.request.Counted = &counted
			return err
		})
		flags.Func("category", "add the server to the category `NAME`; may be repeated", o.addCategory)
		flags.BoolVar(&o.request.Force, "force", false, "go on even if over a third of the names would vanish, or a saved list would drop the hints")
		flags.StringVar(&o.request.SourceTitle, "source-title", "", "the `title` under which readers see the list's source")
		flags.StringVar(&o.request.SourceURL, "source-url", "", "the public `address` of the list's source")
		flags.Func("descriptions", "`who` wrote a saved list's descriptions: vendor, editor or model (default: vendor)", o.setAuthor)
		flags.BoolVar(&o.request.Snapshot, "snapshot", false, "record the list in the history, and leave the inventory and the headline alone")
		flags.StringVar(&o.config, "config", "", "import the servers in an AI app's configuration `file`: all, or those named; this runs the file's commands")
		flags.StringVar(&o.all, "all", "", "import the servers in the catalogue, spreadsheet or folder of saved lists at `PATH`: all, or those named")
		return func(ctx context.Context, call cli.Call) error {
			var given []string
			flags.Visit(func(f *flag.Flag) { given = append(given, f.Name) })
			switch err := o.checkSource(); {
			case err != nil:
				return err
			case o.config != "" && o.all != "":
				return cli.Usagef("give -config or -all, not both")
			case slices.Contains(given, "config"):
				return o.alarm.finish(call, o.runConfig(ctx, call, given))
			case slices.Contains(given, "all"):
				return o.alarm.finish(call, o.runAll(ctx, call, given))
			default:
				return o.alarm.finish(call, o.run(ctx, call))
			}
		}
	},
}

type importOptions struct {
	root    *string
	source  *listSource
	request importer.Request
	dryRun  *bool
	config  string
	all     string
	alarm   *alarm
	// news is what the run has brought so far.
	news []tally.Step
}

func (o *importOptions) setDate(text string) (err error) {
	o.request.DateGiven = true
	if o.request.Date, err = civil.Parse(text); err == nil && o.request.Date.Compare(civil.Latest()) > 0 {
		return errors.New("it is in the future")
	}
	return err
}

func (o *importOptions) setAuthor(text string) error {
	o.request.Author = inventory.Author(strings.ToLower(strings.TrimSpace(text)))
	if !slices.Contains([]inventory.Author{inventory.Vendor, inventory.Editor, inventory.Model}, o.request.Author) {
		return errors.New("write vendor, editor or model")
	}
	return nil
}

func (o *importOptions) addCategory(text string) error {
	_, err := inventory.CategoryName(text)
	o.request.Categories = append(o.request.Categories, strings.TrimSpace(text))
	return err
}

// checkSource trims -source-title and -source-url, which are published.
func (o *importOptions) checkSource() error {
	r := &o.request
	r.SourceTitle, r.SourceURL = strings.TrimSpace(r.SourceTitle), strings.TrimSpace(r.SourceURL)
	if address, _ := url.Parse(r.SourceURL); r.SourceURL != "" && (address == nil || address.User != nil || !spelling.IsWebAddress(r.SourceURL)) {
		return cli.Usagef("-source-url is published, so it takes an address that starts with https:// and has no user or password")
	}
	return nil
}

// checkedRequest is the request of the command line, still without its list.
func (o *importOptions) checkedRequest(args []string) (importer.Request, error) {
	request := o.request
	if len(args) == 0 {
		return request, cli.Usagef("name the server with an ID, such as acme")
	}
	request.ID, request.Name, request.Saved = strings.ToLower(args[0]), strings.TrimSpace(request.Name), len(args) > 1
	switch err := inventory.CheckID(request.ID); {
	case err != nil:
		return request, cli.Usagef("%v", err)
	case request.Snapshot && (request.Name != "" || request.Counted != nil):
		return request, cli.Usagef("-name and -counted change the inventory, which -snapshot leaves alone")
	case !request.Saved && request.Author != "" && request.Author != inventory.Vendor:
		return request, cli.Usagef("-descriptions goes with a saved list; a live server's descriptions are the vendor's")
	}
	return request, nil
}

func (o *importOptions) run(ctx context.Context, call cli.Call) error {
	request, err := o.checkedRequest(call.Args)
	if err != nil {
		return err
	}
	if _, err := project.Open(*o.root); err != nil {
		return err
	}
	if request.List, request.Source, err = o.source.read(ctx, call, call.Args[1:]); err != nil {
		return err
	}
	// The list is read first, so that a slow server holds up no other import.
	return update(ctx, call, *o.root, *o.dryRun, func(p *importer.Project, diags *diag.List) ([]*importer.Plan, error) {
		plan, err := o.prepare(p, request, diags)
		return []*importer.Plan{plan}, err
	})
}

// prepare works out one server's import, and shows the alarm what it brings.
func (o *importOptions) prepare(p *importer.Project, request importer.Request, diags *diag.List) (*importer.Plan, error) {
	plan, err := p.Prepare(request, diags)
	if err == nil {
		o.alarm.watch(request.ID, plan.News)
		o.alarm.watchAllowList(request.ID, plannedAllowChange(plan))
		o.news = append(o.news, plan.News...)
	}
	return plan, err
}
