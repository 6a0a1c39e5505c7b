package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"sync/atomic"
	"time"

	"toolcount/cmd/internal/cli"
	"toolcount/cmd/internal/diag"
	"toolcount/cmd/internal/importer/mcpclient"
	"toolcount/cmd/internal/importer/toollist"
	"toolcount/cmd/internal/inventory"
	"toolcount/cmd/internal/textfile"
)

const fileHelp = "A FILE holds JSON, CSV, TSV, Markdown or one name a line; - is standard input."

// listSource is where import and classify get their list: a file, an address or a command.
type listSource struct {
	url, tokenVariable string
	headerVariables    []string
	login              loginFlags
	timeout            time.Duration
	server             string
	sections           []string
	expect             int // 0 accepts any number
	incomplete         bool
}

func listSourceFlags(flags *flag.FlagSet) *listSource {
	s := &listSource{}
	flags.StringVar(&s.url, "url", "", "the `address` of a running server")
	flags.StringVar(&s.tokenVariable, "token-env", "", "send the bearer token in the environment variable `NAME`")
	flags.Func("header-env", "send a header whose value is in an environment variable, as `Header=NAME`; may be repeated", func(pair string) error {
		s.headerVariables = append(s.headerVariables, pair) // checked later, since package flag would print a secret typed here
		return nil
	})
	s.login.define(flags)
	flags.DurationVar(&s.timeout, "timeout", 2*time.Minute, "how long a server may take to start and send its whole list")
	flags.BoolVar(&s.incomplete, "incomplete", false, "accept a saved list that says it lacks tools")
	flags.StringVar(&s.server, "server", "", "of a saved file that holds several lists, read that of the server `NAME`")
	flags.Func("section", "of a Markdown list, read only what is under this `HEADING`; may be repeated", func(heading string) error {
		s.sections = append(s.sections, heading)
		return nil
	})
	flags.Func("expect", "refuse a list that does not have `N` tools", func(text string) (err error) {
		if s.expect, err = strconv.Atoi(text); err != nil || s.expect < 1 {
			return errors.New("give a number of tools, 1 or more")
		}
		return nil
	})
	return s
}

// read returns the list, and a source for it that is safe to publish. It prints the list's warnings and notices.
func (s *listSource) read(ctx context.Context, call cli.Call, files []string) (*toollist.List, inventory.Source, error) {
	list, source, err := s.fetch(ctx, call, files)
	if err != nil {
		return nil, source, err
	}
	for _, line := range list.Summary {
		fmt.Fprintln(call.Stderr, diag.Printable(line))
	}
	printRemarks(call.Stderr, "", list)
	if s.expect > 0 && len(list.Tools) != s.expect {
		return nil, source, fmt.Errorf("-expect is %d, but the list has %d; check the list, or correct the number", s.expect, len(list.Tools))
	}
	return list, source, nil
}

// printRemarks prints a list's warnings and notices, each after the prefix.
func printRemarks(out io.Writer, prefix string, list *toollist.List) {
	for _, warning := range list.Warnings {
		fmt.Fprintf(out, "%s%s: %s\n", prefix, diag.Warning, diag.Readable(warning))
	}
	for _, notice := range list.Notices {
		fmt.Fprintf(out, "%s%s: %s\n", prefix, diag.Notice, diag.Readable(notice))
	}
}

func (s *listSource) fetch(ctx context.Context, call cli.Call, files []string) (*toollist.List, inventory.Source, error) {
	var target mcpclient.Target
	var err error
	switch hasURL, hasCommand := s.url != "", len(call.Rest) > 0; {
	case s.timeout <= 0:
		err = cli.Usagef("-timeout must be above zero, as in 30s")
	case !hasURL && (s.tokenVariable != "" || s.headerVariables != nil):
		err = cli.Usagef("-token-env and -header-env go with -url; a command inherits the environment")
	case !hasURL && s.login != loginFlags{}:
		err = cli.Usagef("-login and its flags go with -url")
	case s.login.enabled && s.tokenVariable != "":
		err = cli.Usagef("give -login or -token-env, not both")
	case s.server != "" && len(files) == 0:
		err = cli.Usagef("-server picks a list from a saved FILE")
	case s.sections != nil && len(files) == 0:
		err = cli.Usagef("-section picks a heading of a Markdown FILE")
	case len(files) == 1 && !hasURL && !hasCommand:
		return s.readFile(ctx, call, files[0])
	case len(files) > 0 || hasURL == hasCommand:
		err = cli.Usagef("give one list: a FILE, - for standard input, -url URL, or -- COMMAND")
	case hasURL:
		target, err = s.endpoint(call)
	default:
		target = mcpclient.Command(call.Rest)
	}
	if err != nil {
		return nil, inventory.Source{}, err
	}
	return s.readServer(ctx, call, target)
}

var errInterrupted = errors.New("interrupted; nothing was written")

func (s *listSource) readServer(ctx context.Context, call cli.Call, target mcpclient.Target) (*toollist.List, inventory.Source, error) {
	var tools atomic.Int64
	start := time.Now()
	defer cli.ShowProgress(call.Stderr, 300*time.Millisecond, func() string {
		return fmt.Sprintf("Listing the server's tools: %d so far, %s", tools.Load(), time.Since(start).Truncate(time.Second))
	})()
	list, source, err := s.listInTime(ctx, target, func(n int) { tools.Store(int64(n)) })
	if ctx.Err() != nil {
		err = errInterrupted
	}
	return list, source, err
}

func (s *listSource) listInTime(ctx context.Context, target mcpclient.Target, progress func(tools int)) (*toollist.List, inventory.Source, error) {
	timed, cancel := context.WithTimeoutCause(ctx, s.timeout,
		fmt.Errorf("the server timed out after %s; check that it is an MCP server, or raise -timeout", s.timeout))
	defer cancel()
	return mcpclient.List(timed, target, progress)
}

const savedTitle = "Saved tool list"

func savedSource(path string) inventory.Source {
	return inventory.Source{Title: savedTitle + " " + strings.ToValidUTF8(filepath.Base(path), "?")}
}

// checkComplete refuses a saved list that lacks tools, unless the user insists. The list may be nil.
func (s *listSource) checkComplete(path string, list *toollist.List, diags *diag.List) {
	if list != nil && list.Incomplete() && !s.incomplete {
		diags.Errorf(diag.Pos{Path: path, Line: list.Gap.Line},
			"the list is incomplete, since %s; add the rest to the file, or insist with -incomplete", list.Gap.Cause)
	}
}

func (s *listSource) readFile(ctx context.Context, call cli.Call, path string) (*toollist.List, inventory.Source, error) {
	source := inventory.Source{Title: savedTitle}
	input := call.Stdin
	switch {
	case path == "-":
		path = "standard input"
	case strings.Contains(path, "://"):
		return nil, source, cli.Usagef("an address needs -url before it")
	default:
		file, err := os.Open(path)
		if err != nil {
			return nil, source, fmt.Errorf("%s: cannot read this: %w; check the path", path, errors.Unwrap(err))
		}
		defer file.Close()
		input, source = file, savedSource(path)
	}
	var diags diag.List
	parsed := make(chan *toollist.List, 1)
	// In a goroutine, so that Ctrl-C ends a wait for standard input.
	go func() {
		defer close(parsed)
		if text, ok := textfile.Decode(input, path, &diags); ok {
			parsed <- toollist.ParseServer(path, text, strings.TrimSpace(s.server), &diags, s.sections...)
		}
	}()
	select {
	case <-ctx.Done():
		return nil, source, errInterrupted
	case list := <-parsed:
		s.checkComplete(path, list, &diags)
		return list, source, call.Report(&diags, false)
	}
}
