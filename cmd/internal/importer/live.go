package importer

import (
	"cmp"
	"context"
	"fmt"
	"strings"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"toolcount/cmd/internal/importer/appconfig"
	"toolcount/cmd/internal/importer/mcpclient"
	"toolcount/cmd/internal/importer/toollist"
	"toolcount/cmd/internal/inventory"
)

// Live says how running servers are asked for their lists.
type Live struct {
	// Login is nil if no server may ask for a sign-in.
	Login *mcpclient.Login
	// Timeout is for each server, from its own start.
	Timeout time.Duration
	// AcceptIncomplete lets a list through that lacks tools.
	AcceptIncomplete bool
}

// List asks one server.
func (l Live) List(
	ctx context.Context, target mcpclient.Target, progress func(tools int),
) (*toollist.List, inventory.Source, error) {
	cause := fmt.Errorf("the server timed out after %s; check that it is an MCP server, or raise -timeout", l.Timeout)
	timed, cancel := context.WithTimeoutCause(ctx, l.Timeout, cause)
	defer cancel()
	list, source, err := mcpclient.List(timed, target, progress)
	if err == nil && list.HasGap() && !l.AcceptIncomplete {
		return nil, source, fmt.Errorf("the server's list is incomplete, since %s; "+
			"report that to its vendor, or insist with -incomplete", list.Gap.Cause)
	}
	return list, source, err
}

// ReadConfig returns the chosen servers of an app's configuration that are switched on. Ask lists them.
func (b *Batch) ReadConfig(path string) ([]appconfig.Server, error) {
	all, err := appconfig.Read(path)
	if err != nil {
		return nil, err
	}
	b.configured = true
	b.entryNames = map[string]string{}
	for _, server := range all {
		if server.ConfigName != "" {
			b.entryNames[server.ConfigName] = strings.TrimSpace(server.Name)
		}
		b.names = append(b.names, server.Name)
	}
	if err := b.checkChosen(path); err != nil {
		return nil, err
	}
	var servers []appconfig.Server
	for _, server := range all {
		switch {
		case !b.isChosen(server.Name):
		case server.Off != "":
			b.Notice("%s is switched off, and was skipped: %s", server.Name, server.Off)
		default:
			servers = append(servers, server)
		}
	}
	if len(servers) == 0 {
		return nil, fmt.Errorf("%s: no server is left to import; switch one on", path)
	}
	return servers, nil
}

// Ask lists the servers side by side, and calls done with the index of each as it ends.
func (b *Batch) Ask(ctx context.Context, servers []appconfig.Server, live Live, done func(int)) error {
	const serversAtOnce = 16 // servers mostly wait, so this does not depend on the cores
	var group errgroup.Group
	var signIn sync.Mutex
	group.SetLimit(serversAtOnce)
	b.Entries = make([]*Entry, len(servers))
	for i, server := range servers {
		group.Go(func() error {
			defer done(i)
			// Servers that may ask for a sign-in take turns, so that none times out while the user is busy with another.
			if prepareLogin(&server, live.Login) {
				signIn.Lock()
				defer signIn.Unlock()
			}
			b.Entries[i] = b.ask(ctx, server, live)
			return nil
		})
	}
	_ = group.Wait() // each entry keeps its own error
	if ctx.Err() != nil {
		return ErrInterrupted
	}
	return nil
}

func (b *Batch) ask(ctx context.Context, server appconfig.Server, live Live) *Entry {
	entry := &Entry{Name: server.Name, Request: b.Request, Err: cmp.Or(server.Err, ctx.Err())}
	if entry.Err != nil {
		return entry
	}
	r := &entry.Request
	if !r.Snapshot {
		r.ConfigName = server.ConfigName
	}
	r.List, r.Source, entry.Err = live.List(ctx, server.Target, func(int) {})
	if entry.Err == nil {
		r.List.Notices = append(r.List.Notices, server.Notices...)
	}
	return entry
}

// prepareLogin reports whether the server may ask for a sign-in.
func prepareLogin(s *appconfig.Server, login *mcpclient.Login) bool {
	endpoint, isRemote := s.Target.(mcpclient.Endpoint)
	maySignIn := isRemote && endpoint.Header.Get("Authorization") == ""
	if s.SignInKey != "" {
		s.Notices = append(s.Notices, fmt.Sprintf("the settings of its key %q were not used; "+
			"-client-id and -scope take their place", s.SignInKey))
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
