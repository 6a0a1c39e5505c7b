package main

import (
	"cmp"
	"context"
	"errors"
	"flag"
	"fmt"
	"net"
	"net/http"
	"path/filepath"
	"sync"
	"time"

	"toolcount/cmd/internal/cli"
	"toolcount/cmd/internal/cli/preview"
	"toolcount/cmd/internal/diag"
	"toolcount/cmd/internal/project"
	"toolcount/cmd/internal/render/download"
	"toolcount/cmd/internal/render/echarts"
)

var serveCommand = cli.Command{
	Name:  "serve",
	Usage: "[flags]",
	Summary: "Preview the report, and reload the browser on each change.\n" +
		"It never touches site/.",
	Example: "-addr 127.0.0.1:9000",
	Setup: func(flags *flag.FlagSet) cli.Run {
		root := cli.RootFlag(flags)
		addr := flags.String("addr", "127.0.0.1:8080", "the loopback `address` to listen on; port 0 takes a free one")
		return func(ctx context.Context, call cli.Call) error { return serve(ctx, call, *root, *addr) }
	},
}

func serve(ctx context.Context, call cli.Call, root, addr string) error {
	if err := call.NoArguments(); err != nil {
		return err
	}
	host, port, err := net.SplitHostPort(addr)
	host = cmp.Or(host, "127.0.0.1")
	if err != nil || !preview.IsLoopback(host) {
		return cli.Usagef("-addr must be a loopback address with a port, such as 127.0.0.1:8080")
	}
	if root, err = filepath.Abs(root); err != nil {
		return err
	}
	fsys, err := project.Open(root)
	if err != nil {
		return err
	}
	listener, err := net.Listen("tcp", net.JoinHostPort(host, port))
	if err != nil {
		return fmt.Errorf("cannot listen on %s: %w; choose another port with -addr", addr, errors.Unwrap(err))
	}
	stopProgress := cli.ShowProgress(call.Stderr, time.Second, func() string { return "fetching ECharts" })
	library, err := echarts.Load(ctx)
	stopProgress()
	if err != nil {
		call.Notice("the charts are static, because %v", err)
	}
	site := preview.New(fsys, library)
	server := &http.Server{Handler: site, ReadHeaderTimeout: 10 * time.Second}
	defer server.Close()

	start := sync.OnceFunc(func() {
		go server.Serve(listener) //nolint:errcheck // it ends only when it is closed
		fmt.Fprintf(call.Stdout, "serving at http://%s/ (Ctrl-C stops it)\n", listener.Addr())
	})
	return preview.Watch(ctx, root, func() {
		rebuild(call, site)
		start()
	})
}

func rebuild(call cli.Call, site *preview.Preview) {
	var diags diag.List
	start := time.Now()
	p := site.Rebuild(&diags)
	if call.Report(&diags, false) == nil {
		fmt.Fprintf(call.Stdout, "built in %d ms: %s\n", time.Since(start).Milliseconds(),
			download.Summarize(p.Report).Headline())
	}
}
