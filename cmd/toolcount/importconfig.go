package main

import (
	"context"
	"fmt"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"toolcount/cmd/internal/cli"
	"toolcount/cmd/internal/importer"
	"toolcount/cmd/internal/importer/appconfig"
	"toolcount/cmd/internal/importer/mcpclient"
)

// serversAtOnce bounds the processes. Servers mostly wait, so it does not depend on the cores.
const serversAtOnce = 16

// configFlags are the flags that -config takes besides batchFlags.
var configFlags = []string{"config", "timeout", "login", "scope", "login-port", "client-id", "client-secret-env"}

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
	if err := o.checkBatch(given, configFlags); err != nil {
		return err
	}
	all, err := appconfig.Read(o.config)
	if err != nil {
		return err
	}
	b := batch{knownAs: importer.ConfigName}
	for _, server := range all {
		b.names = append(b.names, server.Name)
	}
	if err := checkChosen(call, o.config, b.names); err != nil {
		return err
	}
	servers, err := o.switchedOn(call, all)
	if err != nil {
		return err
	}
	if b.servers = o.listAll(ctx, call, servers, login); ctx.Err() != nil {
		return errInterrupted
	}
	b.show = planPrinter(call.Stdout, *o.dryRun)
	b.finish = func(p *importer.Project, identities map[string]importer.Identity) {
		if absent := p.Absent(identities); len(absent) > 0 && len(call.Args) == 0 {
			call.Notice("the project has servers that this configuration lacks: %s; they stay as they are, so remove any that you have stopped using", strings.Join(absent, ", "))
		}
	}
	return o.runBatch(ctx, call, b)
}

// switchedOn returns those of the chosen servers that are on.
func (o *importOptions) switchedOn(call cli.Call, all []appconfig.Server) ([]appconfig.Server, error) {
	var servers []appconfig.Server
	for _, server := range all {
		switch {
		case !isChosen(call, server.Name):
		case server.Off != "":
			call.Notice("%s is switched off, and was skipped: %s", server.Name, server.Off)
		default:
			servers = append(servers, server)
		}
	}
	if len(servers) == 0 {
		return nil, fmt.Errorf("%s: no server is left to import; switch one on", o.config)
	}
	return servers, nil
}

// listAll asks the servers side by side. Each has the whole timeout, from its own start.
func (o *importOptions) listAll(ctx context.Context, call cli.Call, servers []appconfig.Server, login *mcpclient.Login) []*batchServer {
	listed := make([]*batchServer, len(servers))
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
			if prepareLogin(&server, login) {
				turn.Lock()
				defer turn.Unlock()
			}
			s := &batchServer{name: server.Name, request: o.request, notices: server.Notices, err: server.Err}
			if !s.request.Snapshot {
				s.request.ConfigName = strings.TrimSpace(server.Name)
			}
			if s.err == nil && ctx.Err() == nil {
				s.request.List, s.request.Source, s.err = o.source.listInTime(ctx, server.Target, func(int) {})
			}
			listed[i] = s
			return nil
		})
	}
	_ = group.Wait() // each server keeps its own error
	return listed
}

// prepareLogin reports whether the server may ask for a sign-in.
func prepareLogin(s *appconfig.Server, login *mcpclient.Login) bool {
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
