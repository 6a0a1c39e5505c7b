package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"math"
	"net/http"
	"net/url"
	"os"
	"os/exec"
	"regexp"
	"strconv"
	"strings"
	"sync/atomic"
	"time"

	"github.com/pkg/browser"
	"golang.org/x/net/http/httpguts"

	"toolcount/cmd/internal/cli"
	"toolcount/cmd/internal/diag"
	"toolcount/cmd/internal/importer"
	"toolcount/cmd/internal/importer/mcpclient"
	"toolcount/cmd/internal/importer/toollist"
	"toolcount/cmd/internal/inventory"
	"toolcount/cmd/internal/spelling"
)

const fileHelp = "A FILE holds JSON, YAML, CSV, TSV, .xlsx, Markdown or one name a line; - is standard input."

// listSource is where import and classify get their list: a file, an address or a command.
type listSource struct {
	url, tokenVariable string
	headerVariables    []string
	login              loginFlags
	timeout            time.Duration
	saved              toollist.Options
	incomplete         bool
}

func listSourceFlags(flags *flag.FlagSet) *listSource {
	s := &listSource{}
	flags.StringVar(&s.url, "url", "", "the `address` of a running server")
	flags.StringVar(&s.tokenVariable, "token-env", "", "send the bearer token in the environment variable `NAME`")
	flags.Func("header-env", "send a header whose value is in an environment variable, as `Header=NAME`; may be repeated",
		func(pair string) error {
			// It is checked later, since package flag would print a secret typed here.
			s.headerVariables = append(s.headerVariables, pair)
			return nil
		})
	s.login.define(flags)
	flags.DurationVar(&s.timeout, "timeout", 2*time.Minute, "how long a server may take to start and send its whole list")
	flags.BoolVar(&s.incomplete, "incomplete", false, "accept a list that is known to lack tools")
	flags.StringVar(&s.saved.Server, "server", "",
		"of a saved file that holds several lists, read that of the server `NAME`")
	flags.Func("section",
		"read only what is under this Markdown `HEADING`, or on the worksheet of that name; may be repeated",
		func(heading string) error {
			s.saved.Sections = append(s.saved.Sections, heading)
			return nil
		})
	flags.Func("ignore-column", "read a table without the column `NAME`; may be repeated", func(name string) error {
		s.saved.IgnoreColumns = append(s.saved.IgnoreColumns, name)
		return nil
	})
	flags.Func("expect", "refuse a list that does not have `N` tools", func(text string) (err error) {
		s.saved.Expect, err = strconv.Atoi(text)
		if err != nil || s.saved.Expect < 1 {
			return errors.New("give a number of tools, 1 or more")
		}
		return nil
	})
	return s
}

// read returns the list, and a source for it that is safe to publish. It prints the list's warnings and notices.
func (s *listSource) read(
	ctx context.Context, call cli.Call, files []string,
) (*toollist.List, inventory.Source, error) {
	list, source, err := s.fetch(ctx, call, files)
	if err != nil {
		return nil, source, err
	}
	printRemarks(call.Stderr, "", list)
	if s.saved.Expect > 0 && len(list.Tools) != s.saved.Expect {
		return nil, source, fmt.Errorf("-expect is %d, but the list has %d; check the list, or correct the number",
			s.saved.Expect, len(list.Tools))
	}
	return list, source, nil
}

// printRemarks prints a list's summary, and its warnings and notices, each after the prefix.
func printRemarks(out io.Writer, prefix string, list *toollist.List) {
	for _, line := range list.Summary {
		fmt.Fprintln(out, diag.Printable(line))
	}
	for _, warning := range list.Warnings {
		fmt.Fprintf(out, "%s%s: %s\n", prefix, diag.Warning, diag.Readable(warning))
	}
	for _, notice := range list.Notices {
		fmt.Fprintf(out, "%s%s: %s\n", prefix, diag.Notice, diag.Readable(notice))
	}
}

func (s *listSource) fetch(
	ctx context.Context, call cli.Call, files []string,
) (*toollist.List, inventory.Source, error) {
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
	case s.saved.Server != "" && len(files) == 0:
		err = cli.Usagef("-server picks a list from a saved FILE")
	case s.saved.Sections != nil && len(files) == 0:
		err = cli.Usagef("-section picks a heading of a Markdown FILE, or a worksheet")
	case s.saved.IgnoreColumns != nil && len(files) == 0:
		err = cli.Usagef("-ignore-column leaves out a column of a saved FILE")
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

func (s *listSource) readServer(
	ctx context.Context, call cli.Call, target mcpclient.Target,
) (*toollist.List, inventory.Source, error) {
	var tools atomic.Int64
	start := time.Now()
	defer cli.ShowProgress(call.Stderr, 300*time.Millisecond, func() string {
		elapsed := time.Since(start).Truncate(time.Second)
		return fmt.Sprintf("Listing the server's tools: %d so far, %s", tools.Load(), elapsed)
	})()
	live := importer.Live{Timeout: s.timeout, AcceptIncomplete: s.incomplete}
	list, source, err := live.List(ctx, target, func(n int) { tools.Store(int64(n)) })
	if ctx.Err() != nil {
		err = importer.ErrInterrupted
	}
	return list, source, err
}

func (s *listSource) readFile(
	ctx context.Context, call cli.Call, path string,
) (*toollist.List, inventory.Source, error) {
	source := importer.SavedSource("")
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
		input, source = file, importer.SavedSource(path)
	}
	var diags diag.List
	parsed := make(chan *toollist.List, 1)
	// In a goroutine, so that Ctrl-C ends a wait for standard input.
	go func() {
		defer close(parsed)
		options := s.saved
		options.Server = strings.TrimSpace(options.Server)
		parsed <- toollist.ParseServer(path, input, options, &diags)
	}()
	select {
	case <-ctx.Done():
		return nil, source, importer.ErrInterrupted
	case list := <-parsed:
		if !s.incomplete {
			importer.CheckComplete(path, list, &diags)
		}
		return list, source, call.Report(&diags, false)
	}
}

// endpoint quotes neither the address nor a flag's value in an error, since either may hold a secret.
func (s *listSource) endpoint(call cli.Call) (mcpclient.Target, error) {
	address, err := url.Parse(s.url)
	if err != nil || !spelling.IsWebAddress(s.url) {
		return nil, cli.Usagef("-url takes an address that starts with https:// or http://")
	}
	header := http.Header{}
	for _, pair := range s.headerVariables {
		name, variable, _ := strings.Cut(pair, "=")
		if !httpguts.ValidHeaderFieldName(name) || variable == "" {
			return nil, cli.Usagef("-header-env takes a header and a variable's name, as in X-Api-Key=ACME_KEY")
		}
		value, err := secretFrom(variable, "-header-env")
		if err != nil {
			return nil, err
		}
		header.Set(name, value)
	}
	if s.tokenVariable != "" {
		token, err := secretFrom(s.tokenVariable, "-token-env")
		if err != nil {
			return nil, err
		}
		header.Set("Authorization", "Bearer "+strings.TrimPrefix(token, "Bearer "))
	}
	login, err := s.login.settings(call)
	return mcpclient.Endpoint{URL: address, Header: header, Login: login}, err
}

// variableName matches what is safe to quote in an error. Anything else may be a secret that the shell expanded.
var variableName = regexp.MustCompile(`^[A-Z]+(_[A-Z]+\d?)*$`)

func secretFrom(variable, flagName string) (string, error) {
	switch value := strings.TrimSpace(os.Getenv(variable)); {
	case value == "" && variableName.MatchString(variable):
		return "", fmt.Errorf("the environment variable %s is empty or not set; export it for %s", variable, flagName)
	case value == "":
		return "", fmt.Errorf("%s names no environment variable that is set; "+
			"give the variable's name, with no $, and not its value", flagName)
	case !httpguts.ValidHeaderFieldValue(value):
		return "", fmt.Errorf("the environment variable %s holds a line break or a control character; remove it", variable)
	default:
		return value, nil
	}
}

// loginFlags are -login and the flags that go with it.
type loginFlags struct {
	enabled                  bool
	clientID, secretVariable string
	scopes                   string
	port                     int
}

func (f *loginFlags) define(flags *flag.FlagSet) {
	flags.BoolVar(&f.enabled, "login", false,
		"sign in with OAuth in the browser, if the server asks for it; grant every scope, or the writes may stay hidden")
	flags.StringVar(&f.clientID, "client-id", "", "sign in as the OAuth client with this `ID`, and register none")
	flags.StringVar(&f.secretVariable, "client-secret-env", "",
		"that client's secret is in the environment variable `NAME`")
	flags.Func("scope", "with -login, also ask for these `scopes`, separated by spaces or commas; may be repeated",
		func(scopes string) error {
			f.scopes += " " + scopes
			return nil
		})
	flags.IntVar(&f.port, "login-port", 0,
		"the `port` of the redirect address, http://127.0.0.1:PORT/callback (default: a free one)")
}

// settings is nil without -login.
func (f *loginFlags) settings(call cli.Call) (login *mcpclient.Login, err error) {
	switch {
	case *f == loginFlags{}:
		return nil, nil
	case !f.enabled:
		return nil, cli.Usagef("-scope, -client-id, -client-secret-env and -login-port go with -login")
	case f.secretVariable != "" && f.clientID == "":
		return nil, cli.Usagef("-client-secret-env goes with -client-id")
	case f.port < 0 || f.port > math.MaxUint16:
		return nil, cli.Usagef("-login-port takes a number from 1 to %d", math.MaxUint16)
	}
	login = &mcpclient.Login{ClientID: f.clientID, Port: f.port, Scopes: f.scopes, Open: func(address string) {
		// The first line break ends the progress line.
		fmt.Fprintf(call.Stderr, "\nSign in with your browser. If it does not open, go to:\n%s\n", diag.Printable(address))
		go openBrowser(address)
	}}
	if f.secretVariable != "" {
		login.ClientSecret, err = secretFrom(f.secretVariable, "-client-secret-env")
	}
	return login, err
}

// A browser's own output would mix with ours, which may be JSON.
func init() { browser.Stdout, browser.Stderr = nil, nil }

// openBrowser may return only when the browser ends. It ignores a failure, since the address is printed too.
func openBrowser(address string) {
	chosen := os.Getenv("BROWSER")
	words := strings.Fields(chosen)
	if _, err := exec.LookPath(chosen); err == nil {
		words = []string{chosen} // a path with spaces
	}
	if len(words) == 0 {
		_ = browser.OpenURL(address)
		return
	}
	_ = exec.Command(words[0], append(words[1:], address)...).Run()
}
