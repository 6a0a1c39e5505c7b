package main

import (
	"flag"
	"fmt"
	"math"
	"os"
	"os/exec"
	"strings"

	"github.com/pkg/browser"

	"toolcount/cmd/internal/cli"
	"toolcount/cmd/internal/diag"
	"toolcount/cmd/internal/importer/mcpclient"
)

// loginFlags are -login and the flags that go with it.
type loginFlags struct {
	enabled                  bool
	clientID, secretVariable string
	scopes                   string
	port                     int
}

func (f *loginFlags) define(flags *flag.FlagSet) {
	flags.BoolVar(&f.enabled, "login", false, "sign in with OAuth in the browser, if the server asks for it; grant every scope, or the writes may stay hidden")
	flags.StringVar(&f.clientID, "client-id", "", "sign in as the OAuth client with this `ID`, and register none")
	flags.StringVar(&f.secretVariable, "client-secret-env", "", "that client's secret is in the environment variable `NAME`")
	flags.Func("scope", "with -login, also ask for these `scopes`, separated by spaces or commas; may be repeated", func(scopes string) error {
		f.scopes += " " + scopes
		return nil
	})
	flags.IntVar(&f.port, "login-port", 0, "the `port` of the redirect address, http://127.0.0.1:PORT/callback (default: a free one)")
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
