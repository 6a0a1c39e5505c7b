package main

import (
	"cmp"
	"context"
	"errors"
	"flag"
	"fmt"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"
	"time"

	"toolcount/cmd/internal/civil"
	"toolcount/cmd/internal/cli"
	"toolcount/cmd/internal/diag"
	"toolcount/cmd/internal/folderlock"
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
	Example: "-config ~/.cursor/mcp.json\n-all servers.csv\n" +
		"memory -name Memory -- npx -y @modelcontextprotocol/server-memory@2026.8.31\n" +
		"acme -url https://acme.example/mcp -token-env ACME_TOKEN\nacme tools.json -dry-run -fail-on new-write,definition",
	Setup: func(flags *flag.FlagSet) cli.Run {
		o := &importOptions{
			root: cli.RootFlag(flags), source: listSourceFlags(flags), dryRun: dryRunFlag(flags), alarm: failOnFlag(flags),
		}
		o.request.Date = civil.Of(time.Now())
		flags.StringVar(&o.request.Name, "name", "",
			"the server's `name` for readers (default: the ID, or the name that it has)")
		flags.Func("date", "the `day` that the list describes (default: today)", o.setDate)
		flags.BoolFunc("counted",
			"count the server in the headline totals (with -config or -all: the new ones, and true by default)", o.setCounted)
		flags.Func("category", "add the server to the category `NAME`; may be repeated", o.addCategory)
		flags.BoolVar(&o.request.Force, "force", false,
			"go on even if over a third of the names would vanish, or a saved list would drop the hints")
		flags.StringVar(&o.request.SourceTitle, "source-title", "", "the `title` under which readers see the list's source")
		flags.StringVar(&o.request.SourceURL, "source-url", "", "the public `address` of the list's source")
		flags.Func("source-kind", "the source's `kind`: "+diag.Choices(inventory.SourceKinds)+" (default: import)",
			o.setSourceKind)
		flags.Func("descriptions", "`who` wrote a saved list's descriptions: vendor, editor or model (default: vendor)",
			o.setAuthor)
		flags.BoolVar(&o.request.Snapshot, "snapshot", false,
			"record the list in the history, and leave the inventory and the headline alone")
		flags.StringVar(&o.config, "config", "",
			"import the servers in an AI app's configuration `file`: all, or those named; this runs the file's commands")
		flags.StringVar(&o.all, "all", "",
			"import the servers in the catalogue, spreadsheet or folder of saved lists at `PATH`: all, or those named")
		return func(ctx context.Context, call cli.Call) error {
			var given []string
			flags.Visit(func(f *flag.Flag) { given = append(given, f.Name) })
			return o.run(ctx, call, given)
		}
	},
}

var promoteCommand = cli.Command{
	Name:  "promote",
	Usage: "[flags] [ID...]",
	Summary: "Make each server's newest snapshot its inventory, which moves the headline.\n" +
		"With no ID, it takes every server that has a later snapshot. " +
		"It keeps what you wrote, and files the old list as a snapshot.\n" +
		"There is no undo, so commit first.",
	Example: "-dry-run\nnotion clickup",
	Setup: func(flags *flag.FlagSet) cli.Run {
		root, dryRun := cli.RootFlag(flags), dryRunFlag(flags)
		force := flags.Bool("force", false, "go on even if over a third of the names would vanish")
		return func(ctx context.Context, call cli.Call) error {
			return underLock(ctx, call, *root, func(p *importer.Project) error {
				return promote(call, p, importer.Disk{Root: *root, DryRun: *dryRun}, *force)
			})
		}
	},
}

func dryRunFlag(flags *flag.FlagSet) *bool {
	return flags.Bool("dry-run", false, "print what would change, and write nothing")
}

type importOptions struct {
	root    *string
	source  *listSource
	request importer.Request
	dryRun  *bool
	config  string
	all     string
	alarm   *alarm
	// steps are the changes of the run so far.
	steps []tally.Step
}

func (o *importOptions) setDate(text string) (err error) {
	o.request.DateGiven = true
	o.request.Date, err = civil.Parse(text)
	if err == nil && o.request.Date.Compare(civil.Latest()) > 0 {
		return errors.New("it is in the future")
	}
	return err
}

func (o *importOptions) setCounted(text string) error {
	counted, err := strconv.ParseBool(text)
	o.request.Counted = &counted
	return err
}

func (o *importOptions) setAuthor(text string) error {
	o.request.Author = inventory.Author(strings.ToLower(strings.TrimSpace(text)))
	if !slices.Contains([]inventory.Author{inventory.Vendor, inventory.Editor, inventory.Model}, o.request.Author) {
		return errors.New("write vendor, editor or model")
	}
	return nil
}

func (o *importOptions) setSourceKind(text string) error {
	o.request.SourceKind = inventory.SourceKind(strings.ToLower(strings.TrimSpace(text)))
	if !slices.Contains(inventory.SourceKinds, o.request.SourceKind) {
		return errors.New("write " + diag.Choices(inventory.SourceKinds))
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
	address, _ := url.Parse(r.SourceURL)
	if r.SourceURL != "" && (address == nil || address.User != nil || !spelling.IsWebAddress(r.SourceURL)) {
		return cli.Usagef("-source-url is published, " +
			"so it takes an address that starts with https:// and has no user or password")
	}
	return nil
}

// checkedRequest is the request of the command line, still without its list.
func (o *importOptions) checkedRequest(args []string) (importer.Request, error) {
	request := o.request
	if len(args) == 0 {
		return request, cli.Usagef("name the server with an ID, such as acme")
	}
	request.ID = strings.ToLower(args[0])
	request.Name = strings.TrimSpace(request.Name)
	request.Saved = len(args) > 1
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

func (o *importOptions) run(ctx context.Context, call cli.Call, given []string) error {
	err := o.checkSource()
	switch {
	case err != nil:
		return err
	case o.config != "" && o.all != "":
		return cli.Usagef("give -config or -all, not both")
	case slices.Contains(given, "config"):
		err = o.runConfig(ctx, call, given)
	case slices.Contains(given, "all"):
		err = o.runAll(ctx, call, given)
	default:
		err = o.runOne(ctx, call)
	}
	return o.alarm.finish(call, err)
}

func (o *importOptions) runOne(ctx context.Context, call cli.Call) error {
	request, err := o.checkedRequest(call.Args)
	if err != nil {
		return err
	}
	if _, err := project.Open(*o.root); err != nil {
		return err
	}
	// The list is read before the project is locked, so that a slow server holds up no other import.
	request.List, request.Source, err = o.source.read(ctx, call, call.Args[1:])
	if err != nil {
		return err
	}
	return underLock(ctx, call, *o.root, func(p *importer.Project) error {
		var diags diag.List
		plan, err := p.Prepare(request, &diags)
		if err != nil {
			return explain(call, err, &diags)
		}
		if err := o.disk().Write(plan)[0]; err != nil {
			return err
		}
		return o.report(call, plan, planPrinter(call.Stdout, *o.dryRun))
	})
}

func (o *importOptions) disk() importer.Disk { return importer.Disk{Root: *o.root, DryRun: *o.dryRun} }

// runAll imports the servers of a catalogue, a spreadsheet or a folder of saved lists.
func (o *importOptions) runAll(ctx context.Context, call cli.Call, given []string) error {
	if o.all == "" || call.Rest != nil {
		return cli.Usagef("-all takes a file or a folder, such as servers.csv, and no command")
	}
	batch, err := o.newBatch(call, given,
		"all", "descriptions", "incomplete", "ignore-column", "section", "source-title", "source-url", "source-kind")
	if err != nil {
		return err
	}
	batch.Options = o.source.saved
	var diags diag.List
	err = batch.ReadSaved(ctx, o.all, o.source.incomplete, &diags)
	if err = cmp.Or(call.Report(&diags, false), err); err != nil {
		return err
	}
	lines := progressLines{out: call.Stdout, total: len(batch.Entries), dryRun: *o.dryRun}
	return o.runBatch(ctx, call, batch, lines.show, lines.sumUp)
}

// runConfig imports the servers of an app's configuration.
func (o *importOptions) runConfig(ctx context.Context, call cli.Call, given []string) error {
	login, err := o.source.login.settings(call)
	switch {
	case err != nil:
		return err
	case login != nil && login.ClientID != "" && len(call.Args) != 1:
		return cli.Usagef("a client belongs to one server, so name that one after -config FILE")
	case login != nil && login.Scopes != "" && len(call.Args) != 1:
		return cli.Usagef("scopes belong to one server, so name that one after -config FILE")
	case call.Rest != nil:
		return cli.Usagef("-config takes its commands from the file, so leave out -- COMMAND")
	case o.config == "":
		return cli.Usagef("-config takes a file, such as .mcp.json")
	case o.source.timeout <= 0:
		return cli.Usagef("-timeout must be above zero, as in 30s")
	}
	batch, err := o.newBatch(call, given,
		"config", "incomplete", "timeout", "login", "scope", "login-port", "client-id", "client-secret-env")
	if err != nil {
		return err
	}
	servers, err := batch.ReadConfig(o.config)
	if err != nil {
		return err
	}
	done, start := make([]atomic.Bool, len(servers)), time.Now()
	hideProgress := cli.ShowProgress(call.Stderr, 300*time.Millisecond, func() string {
		var waiting []string
		for i, server := range servers {
			if !done[i].Load() {
				waiting = append(waiting, server.Name)
			}
		}
		// The line must not wrap, or it could not be cleared.
		return fmt.Sprintf("Listed %d of %d servers, %s; waiting for %.36s",
			len(servers)-len(waiting), len(servers), time.Since(start).Truncate(time.Second), strings.Join(waiting, ", "))
	})
	live := importer.Live{Login: login, Timeout: o.source.timeout, AcceptIncomplete: o.source.incomplete}
	err = batch.Ask(ctx, servers, live, func(i int) { done[i].Store(true) })
	hideProgress()
	if err != nil {
		return err
	}
	return o.runBatch(ctx, call, batch, planPrinter(call.Stdout, *o.dryRun), func() {})
}

// batchFlags are the flags that apply to every run over several servers.
var batchFlags = []string{"root", "category", "counted", "date", "dry-run", "fail-on", "force", "snapshot"}

// newBatch checks the command line of a batch, which takes its own flags too. The first of those starts it.
func (o *importOptions) newBatch(call cli.Call, given []string, own ...string) (*importer.Batch, error) {
	for _, name := range given {
		if !slices.Contains(batchFlags, name) && !slices.Contains(own, name) {
			return nil, cli.Usagef("-%s is for one server, and does not go with -%s", name, own[0])
		}
	}
	if o.request.Snapshot && o.request.Counted != nil {
		return nil, cli.Usagef("-counted changes the inventory, which -snapshot leaves alone")
	}
	_, err := project.Open(*o.root)
	return &importer.Batch{Request: o.request, Chosen: call.Args, Notice: call.Notice}, err
}

func (o *importOptions) runBatch(
	ctx context.Context, call cli.Call, batch *importer.Batch, show func(*importer.Plan) error, sumUp func(),
) error {
	err := underLock(ctx, call, *o.root, func(p *importer.Project) error {
		done := func(entry *importer.Entry) {
			printRemarks(call.Stderr, diag.Printable(entry.Name)+": ", entry.Request.List)
			if entry.Err == nil {
				entry.Err = o.report(call, entry.Plan, show)
			} else if errors.Is(entry.Err, importer.ErrBroken) {
				_ = call.Report(&entry.Diags, false) // the entry has its error
			}
		}
		var diags diag.List
		if err := batch.Run(ctx, p, o.disk(), done, &diags); err != nil {
			return explain(call, err, &diags)
		}
		if len(batch.Entries) > 1 {
			printWorstServers(call.Stdout, o.steps)
		}
		sumUp()
		return nil
	})
	return errors.Join(reportFailures(call, batch.Entries), err)
}

// reportFailures comes last, so that a long list of changes does not push the failures out of sight.
func reportFailures(call cli.Call, entries []*importer.Entry) error {
	failed := 0
	for _, entry := range entries {
		if entry.Err != nil {
			failed++
			fmt.Fprintln(call.Stderr, diag.Readable(entry.Name+": "+entry.Err.Error()))
		}
	}
	if failed == 0 {
		return nil
	}
	return fmt.Errorf("%d of %d servers failed; nothing was written for those", failed, len(entries))
}

// report prints what an import has changed and what is left to do, and shows it to the alarm.
func (o *importOptions) report(call cli.Call, plan *importer.Plan, show func(*importer.Plan) error) error {
	o.alarm.watch(plan.List.ID, plan.NewSteps)
	o.alarm.watchAllowList(plan.List.ID, plannedAllowChange(plan))
	o.steps = append(o.steps, plan.NewSteps...)
	return cmp.Or(show(plan), call.Report(&plan.Advice, false))
}

// explain returns an error of the importer, or prints the diagnostics that it stands for.
func explain(call cli.Call, err error, diags *diag.List) error {
	if errors.Is(err, importer.ErrBroken) {
		return call.Report(diags, false)
	}
	return err
}

// promote goes on after a server that cannot be written.
func promote(call cli.Call, p *importer.Project, disk importer.Disk, force bool) error {
	var diags, advice diag.List
	plans, err := p.Promote(namedIDs(call), force, &diags)
	if err != nil {
		return explain(call, err, &diags)
	}
	if len(plans) == 0 {
		fmt.Fprintln(call.Stdout, "Nothing to promote: no snapshot is later than its inventory.")
	}
	errs, show := disk.Write(plans...), planPrinter(call.Stdout, disk.DryRun)
	for i, plan := range plans {
		if errs[i] != nil {
			continue
		}
		if err := show(plan); err != nil {
			return err
		}
		advice.Add(plan.Advice.Sorted()...)
	}
	return cmp.Or(call.Report(&advice, false), errors.Join(errs...))
}

// underLock does work while no other import or promotion can change the project.
func underLock(ctx context.Context, call cli.Call, root string, work func(*importer.Project) error) error {
	fsys, err := project.Open(root)
	if err != nil {
		return err
	}
	unlock, err := folderlock.Write(ctx, root)
	if err != nil {
		return fmt.Errorf("%s: cannot lock the project against other imports: %w; nothing was written",
			cmp.Or(root, "."), err)
	}
	defer unlock()
	rule, err := loadRule(fsys, call)
	if err != nil {
		return err
	}
	return work(importer.Open(fsys, rule))
}
