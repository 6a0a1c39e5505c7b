package main

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"toolcount/cmd/internal/cli"
	"toolcount/cmd/internal/diag"
	"toolcount/cmd/internal/importer"
	"toolcount/cmd/internal/inventory"
	"toolcount/cmd/internal/project"
)

// batchFlags are the flags that apply to every run over several servers.
var batchFlags = []string{"root", "category", "counted", "date", "dry-run", "fail-on", "force", "snapshot"}

// batch is a run over several servers, as -config and -all make it.
type batch struct {
	servers []*batchServer
	// names are also of the servers that were not chosen, so that an id does not depend on the choice.
	names []string
	// knownAs returns the name under which a refresh finds a server.
	knownAs func(*inventory.List) string
	// show prints what was done for a server.
	show func(*importer.Plan) error
	// finish has the last word on the project.
	finish func(*importer.Project, map[string]importer.Identity)
}

// batchServer is a server on its way into the project. Its err is the first failure on that way.
type batchServer struct {
	name    string
	request importer.Request // still without its id
	origin  diag.Pos         // of a saved list
	notices []string
	err     error
}

// checkBatch checks the command line of a batch, which takes its own flags too. The first of those starts it.
func (o *importOptions) checkBatch(given, own []string) error {
	for _, name := range given {
		if !slices.Contains(batchFlags, name) && !slices.Contains(own, name) {
			return cli.Usagef("-%s is for one server, and does not go with -%s", name, own[0])
		}
	}
	if o.request.Snapshot && o.request.Counted != nil {
		return cli.Usagef("-counted changes the inventory, which -snapshot leaves alone")
	}
	_, err := project.Open(*o.root)
	return err
}

// checkChosen refuses a name on the command line that is not among those at the path.
func checkChosen(call cli.Call, path string, names []string) error {
	for _, name := range call.Args {
		if !slices.Contains(names, name) {
			return fmt.Errorf("%s: this has no server %q; %s", path, diag.Excerpt(name), diag.SuggestAmong(name, names))
		}
	}
	return nil
}

// isChosen is true of the servers that the command line names, or of all if it names none.
func isChosen(call cli.Call, name string) bool {
	return len(call.Args) == 0 || slices.Contains(call.Args, name)
}

// runBatch imports the servers one by one. One that fails stops no other.
func (o *importOptions) runBatch(ctx context.Context, call cli.Call, b batch) error {
	err := underLock(ctx, call, *o.root, func(p *importer.Project) error {
		identities := p.Identify(b.names, b.knownAs)
		for i, server := range b.servers {
			if ctx.Err() != nil {
				return fmt.Errorf("interrupted after %d of %d servers; run the command again for the rest", i, len(b.servers))
			}
			if server.err == nil {
				server.err = o.record(call, p, server, identities[server.name], b.show)
			}
		}
		if len(b.servers) > 1 {
			printWorstServers(call.Stdout, o.news)
		}
		b.finish(p, identities)
		return nil
	})
	return errors.Join(reportFailures(call, b.servers), err)
}

// record writes one server's list into the project.
func (o *importOptions) record(call cli.Call, p *importer.Project, server *batchServer, identity importer.Identity, show func(*importer.Plan) error) error {
	request := server.request
	request.ID, request.Counted = identity.ID, nil
	if identity.NewName != "" {
		request.Name, request.Counted = identity.NewName, new(o.request.Counted == nil || *o.request.Counted)
	}
	request.List.Notices = append(request.List.Notices, server.notices...)
	if identity.Notice != "" {
		request.List.Notices = append(request.List.Notices, identity.Notice)
	}
	printRemarks(call.Stderr, diag.Printable(server.name)+": ", request.List)
	var diags diag.List
	plan, err := o.prepare(p, request, &diags)
	if errors.Is(err, importer.ErrBroken) {
		_ = call.Report(&diags, false) // err says as much
	}
	if err != nil {
		return err
	}
	return carryOut(call, *o.root, *o.dryRun, []*importer.Plan{plan}, show)
}

// reportFailures comes last, so that a long list of changes does not push the failures out of sight.
func reportFailures(call cli.Call, servers []*batchServer) error {
	failed := 0
	for _, server := range servers {
		if server.err != nil {
			failed++
			fmt.Fprintln(call.Stderr, diag.Readable(server.name+": "+server.err.Error()))
		}
	}
	if failed == 0 {
		return nil
	}
	return fmt.Errorf("%d of %d servers failed; nothing was written for those", failed, len(servers))
}
