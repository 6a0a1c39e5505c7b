// Package cli takes a command line and returns an exit status. It holds what all
// commands share: flags in any place, help, and how failure is reported.
package cli

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"os/signal"
	"slices"
	"strings"
	"syscall"

	"toolcount/cmd/internal/diag"
	"toolcount/cmd/internal/folderlock"
)

// The exit statuses.
const (
	Done       = 0
	BadInput   = 1
	WrongUsage = 2
	Changed    = 3
)

// Command is one thing that the program does.
type Command struct {
	Name    string
	Usage   string // the arguments
	Summary string
	Example string
	// Setup declares the flags, and returns the function that runs once they are parsed.
	Setup func(flags *flag.FlagSet) Run
}

// Run does a command's work.
type Run func(ctx context.Context, call Call) error

// Call is one invocation.
type Call struct {
	Args []string
	// Rest is what follows "--", or nil.
	Rest           []string
	Stdin          io.Reader
	Stdout, Stderr io.Writer
}

// RootFlag declares -root. Its value is empty where the user gave none.
func RootFlag(flags *flag.FlagSet) *string {
	return flags.String("root", "", "the project's `folder` (default \".\")")
}

// StrictFlag declares -strict, which is on unless the user turns it off.
func StrictFlag(flags *flag.FlagSet, strict *bool) {
	flags.BoolVar(strict, "strict", true, "stop at a warning; -strict=false lets warnings through")
}

// ErrReported ends a command whose diagnostics have been printed.
var ErrReported = errors.New("the input has errors")

// ErrChanged ends a command that has done its work, and printed the changes that -fail-on asks about.
var ErrChanged = errors.New("the tools have changed")

type usageError struct{ error }

// Usagef is the error for a wrong command line.
func Usagef(format string, args ...any) error { return usageError{fmt.Errorf(format, args...)} }

// NoArguments is the error for a call that has any.
func (c Call) NoArguments() error {
	if all := slices.Concat(c.Args, c.Rest); len(all) > 0 {
		return Usagef("unexpected argument %q", all[0])
	}
	return nil
}

// Notice tells the user something that concerns no file, and that -strict ignores.
func (c Call) Notice(format string, args ...any) {
	fmt.Fprintln(c.Stderr, "notice:", diag.Readable(Pasteable(fmt.Sprintf(format, args...))))
}

// WaitForImport holds off imports and promotions until unlock is called, so that no half-updated project is read.
func (c Call) WaitForImport(ctx context.Context, root string) (unlock func(), err error) {
	return folderlock.Read(ctx, root, func() { c.Notice("waiting for an import, a promotion or a build to finish") })
}

// Report prints the diagnostics, and returns ErrReported if they stop the command.
func (c Call) Report(diags *diag.List, strict bool) error {
	var out strings.Builder
	for _, diagnostic := range diags.Sorted() {
		fmt.Fprintln(&out, diagnostic)
	}
	if strict && !diags.Failed() && diags.Count(diag.Warning) > 0 {
		fmt.Fprintln(&out, "stopped, since readers might see something false or broken; -strict=false lets warnings through")
	}
	fmt.Fprint(c.Stderr, Pasteable(out.String()))
	return Verdict(diags, strict)
}

// Verdict is ErrReported if the diagnostics stop a command.
func Verdict(diags *diag.List, strict bool) error {
	if diags.Failed() || strict && diags.Count(diag.Warning) > 0 {
		return ErrReported
	}
	return nil
}

// Main runs the command on the process's own streams. The title is the command as the user typed it.
func (c Command) Main(title string, args []string) int {
	tuneCollector()
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	defer stop()
	context.AfterFunc(ctx, stop) // a second signal kills at once
	setup := c.Setup
	c.Setup = func(flags *flag.FlagSet) Run {
		invocation.flags = flags
		return setup(flags)
	}
	return c.Execute(ctx, title, args, Call{Stdin: os.Stdin, Stdout: os.Stdout, Stderr: os.Stderr})
}

// Execute runs the command on the call's streams.
func (c Command) Execute(ctx context.Context, title string, args []string, call Call) int {
	flags := flag.NewFlagSet(title, flag.ContinueOnError)
	flags.SetOutput(io.Discard)
	run := c.Setup(flags)
	err := call.parse(flags, args)
	if err == nil {
		err = run(ctx, call)
	}
	_, isUsage := errors.AsType[usageError](err)
	switch {
	case err == nil:
		return Done
	case errors.Is(err, flag.ErrHelp):
		c.help(call.Stdout, title, flags)
		return Done
	case errors.Is(err, ErrChanged):
		return Changed
	case isUsage:
		fmt.Fprintf(call.Stderr, "%s: %s; see \"%s -help\"\n", title, diag.Readable(Pasteable(err.Error())), title)
		return WrongUsage
	case !errors.Is(err, ErrReported):
		fmt.Fprintln(call.Stderr, diag.Readable(Pasteable(err.Error())))
	}
	return BadInput
}

// parse also accepts flags after arguments, where package flag would stop.
func (c *Call) parse(flags *flag.FlagSet, args []string) error {
	if end := slices.Index(args, "--"); end >= 0 {
		args, c.Rest = args[:end], args[end+1:]
	}
	for {
		if err := flags.Parse(args); errors.Is(err, flag.ErrHelp) {
			return err
		} else if err != nil {
			return usageError{err}
		}
		if flags.NArg() == 0 {
			return nil
		}
		c.Args, args = append(c.Args, flags.Arg(0)), flags.Args()[1:]
	}
}

func (c Command) help(out io.Writer, title string, flags *flag.FlagSet) {
	fmt.Fprintf(out, "Usage: %s %s\n\n%s\n\nFlags:\n", title, c.Usage, c.Summary)
	flags.SetOutput(out)
	flags.PrintDefaults()
	fmt.Fprintln(out, "\nExample:")
	for example := range strings.Lines(c.Example) {
		fmt.Fprintf(out, "  %s %s\n", title, strings.TrimSpace(example))
	}
}
