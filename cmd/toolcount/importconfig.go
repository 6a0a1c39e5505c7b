package main

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"toolcount/cmd/internal/classify/verbs"
	"toolcount/cmd/internal/cli"
	"toolcount/cmd/internal/importer"
	"toolcount/cmd/internal/importer/appconfig"
	"toolcount/cmd/internal/importer/mcpclient"
	"toolcount/cmd/internal/importer/toollist"
	"toolcount/cmd/internal/inventory"
	"toolcount/cmd/internal/project"
	"toolcount/cmd/internal/support/diag"
)

// serversAtOnce bounds the processes. Servers mostly wait, so it does not depend on the cores.
const serversAtOnce = 16

// configFlags are the flags that apply to a whole configuration. The others describe one server.
var configFlags = []string{
	"config", "root", "counted", "date", "dry-run", "fail-on", "force", "snapshot", "timeout",
	"login", "scope", "login-port", "client-id", "client-secret-env",
}

// configured is a server of a configuration, on its way into the project. Its Err is the first failure on that way.
type configured struct {
	appconfig.Server
	list   *toollist.List
	source inventory.Source
}

// runConfig imports the servers of an app's configuration. One that fails stops no other.
func (o *importOptions) runConfig(ctx context.Context, call cli.Call, given []string) error {
	login, err := o.source.login.settings(call)
	switch i := slices.IndexFunc(given, func(name string) bool { return !slices.Contains(configFlags, name) }); {
	case err != nil:
		return err
	case login != nil && login.ClientID != "" && len(call.Args) != 1:
		return cli.Usagef("a client belongs to one server, so name that one after -config FILE")
	case login != nil && login.Scopes != "" && len(call.Args) != 1:
		return cli.Usagef("scopes belong to one server, so name that one after -config FILE")
	case i >= 0:
		return cli.Usagef("-%s is for one server, and does not go with -config", given[i])
	case call.Rest != nil:
		return cli.Usagef("-config takes its commands from the file, so leave out -- COMMAND")
	case o.config == "":
		return cli.Usagef("-config takes a file, such as .mcp.json")
	case o.source.timeout <= 0:
		return cli.Usagef("-timeout must be above zero, as in 30s")
	case o.request.Snapshot && o.request.Counted != nil:
		return cli.Usagef("-counted changes the inventory, which -snapshot leaves alone")
	}
	if _, err := project.Open(*o.root); err != nil {
		return err
	}
	all, err := appconfig.Read(o.config)
	if err != nil {
		return err
	}
	var names []string
	for _, server := range all {
		names = append(names, server.Name)
	}
	servers, err := o.choose(call, all, names)
	if err != nil {
		return err
	}
	if o.listAll(ctx, call, servers, login); ctx.Err() != nil {
		return errInterrupted
	}
	err = underLock(ctx, call, *o.root, func(fsys fs.FS, rule *verbs.Rule) error {
		// All names take part, so that a server's id does not depend on which are chosen.
		identities, printed := importer.Identify(fsys, names), false
		for _, server := range servers {
			if server.Err != nil {
				continue
			}
			if printed {
				fmt.Fprintln(call.Stdout)
			}
			server.Err = o.record(call, fsys, rule, server, identities[server.Name])
			printed = server.Err == nil
		}
		if len(servers) > 1 {
			printWorstServers(call.Stdout, o.news)
		}
		if absent := importer.Absent(fsys, identities); len(absent) > 0 && len(call.Args) == 0 {
			call.Notice("the project has servers that this configuration lacks: %s; they stay as they are, so remove any that you have stopped using", strings.Join(absent, ", "))
		}
		return nil
	})
	return errors.Join(reportFailures(call, servers), err)
}

// choose gives the servers that are on, and among those that the command line names, if it names any.
func (o *importOptions) choose(call cli.Call, all []appconfig.Server, names []string) ([]*configured, error) {
	for _, name := range call.Args {
		if !slices.Contains(names, name) {
			return nil, fmt.Errorf("%s: this has no server %q; %s", o.config, diag.Excerpt(name), diag.SuggestAmong(name, names))
		}
	}
	var chosen []*configured
	for _, server := range all {
		switch {
		case len(call.Args) > 0 && !slices.Contains(call.Args, server.Name):
		case server.Off != "":
			call.Notice("%s is switched off, and was skipped: %s", server.Name, server.Off)
		default:
			chosen = append(chosen, &configured{Server: server})
		}
	}
	if len(chosen) == 0 {
		return nil, fmt.Errorf("%s: no server is left to import; switch one on", o.config)
	}
	return chosen, nil
}

// listAll asks the servers side by side. Each has the whole timeout, from its own start.
func (o *importOptions) listAll(ctx context.Context, call cli.Call, servers []*configured, login *mcpclient.Login) {
	done, start := make([]atomic.Bool, len(servers)), time.Now()
	defer cli.ShowProgress(call.Stderr, 300*time.Millisecond, func() string {
		var waiting []string
		for i, server := range servers {
			if !done[i].Load() {
				waiting = append(waiting, server.Name)
			}
		}
		// The line must not wrap, or it could not be cleared.
		return fmt.Sprintf("Listed %d of %d servers, %s; waiting for %.36s",
			len(servers)-len(waiting), len(servers), time.Since(start).Truncate(time.Second), strings.Join(waiting, ", "))
	})()
	var group errgroup.Group
	var turn sync.Mutex
	group.SetLimit(serversAtOnce)
	for i, server := range servers {
		group.Go(func() error {
			defer done[i].Store(true)
			// Servers that may ask for a sign-in take turns, so that none times out while the user is busy with another.
			if server.prepareLogin(login) {
				turn.Lock()
				defer turn.Unlock()
			}
			if server.Err == nil && ctx.Err() == nil {
				server.list, server.source, server.Err = o.source.listInTime(ctx, server.Target, func(int) {})
			}
			return nil
		})
	}
	_ = group.Wait() // each server keeps its own error
}

// prepareLogin reports whether the server may ask for a sign-in.
func (s *configured) prepareLogin(login *mcpclient.Login) bool {
	endpoint, isRemote := s.Target.(mcpclient.Endpoint)
	maySignIn := isRemote && endpoint.Header.Get("Authorization") == ""
	if s.SignInKey != "" {
		s.Notices = append(s.Notices, fmt.Sprintf("the settings of its key %q were not used; -client-id and -scope take their place", s.SignInKey))
	}
	switch {
	case maySignIn && login != nil:
		endpoint.Login = login
		s.Target = endpoint
		return true
	case maySignIn && s.SignInKey != "":
		s.Err = fmt.Errorf("its key %q says that the app signs in; add -login", s.SignInKey)
	case login != nil:
		s.Notices = append(s.Notices, "no sign-in took place, since it has a command or an Authorization header")
	}
	return false
}

// record writes one server's list into the project.
func (o *importOptions) record(call cli.Call, fsys fs.FS, rule *verbs.Rule, server *configured, identity importer.Identity) error {
	request := o.request
	request.ID, request.List, request.Source, request.Counted = identity.ID, server.list, server.source, nil
	if !request.Snapshot {
		request.ConfigName = strings.TrimSpace(server.Name)
	}
	if identity.NewName != "" {
		request.Name, request.Counted = identity.NewName, new(o.request.Counted == nil || *o.request.Counted)
	}
	server.list.Notices = append(server.list.Notices, server.Notices...)
	printRemarks(call.Stderr, diag.Printable(server.Name)+": ", server.list)
	var faults diag.List
	plan, err := o.prepare(fsys, rule, request, &faults)
	if errors.Is(err, importer.ErrBroken) {
		_ = call.Report(&faults, false) // err says as much
	}
	if err != nil {
		return err
	}
	return carryOut(call, *o.root, *o.dryRun, []*importer.Plan{plan})
}

// reportFailures comes last, so that a long list of changes does not push the failures out of sight.
func reportFailures(call cli.Call, servers []*configured) error {
	failed := 0
	for _, server := range servers {
		if server.Err != nil {
			failed++
			fmt.Fprintln(call.Stderr, diag.Readable(server.Name+": "+server.Err.Error()))
		}
	}
	if failed == 0 {
		return nil
	}
	return fmt.Errorf("%d of %d servers failed; nothing was written for those", failed, len(servers))
}
