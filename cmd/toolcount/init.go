package main

import (
	"cmp"
	"context"
	"flag"
	"fmt"
	"io/fs"
	"strings"

	"toolcount/cmd/internal/cli"
	"toolcount/cmd/internal/cli/scaffold"
	"toolcount/cmd/internal/diag"
	"toolcount/cmd/internal/locale"
)

var initCommand = cli.Command{
	Name:    "init",
	Usage:   "[-empty [-lang CODE]] DIR",
	Summary: "Make a new project: a copy of the shipped report, or a starter.\nIt overwrites nothing.",
	Example: "my-copy\n-empty our-report\n-empty -lang de unser-bericht",
	Setup: func(flags *flag.FlagSet) cli.Run {
		empty := flags.Bool("empty", false, "start with no servers, and an article that fits those you add")
		lang := flags.String("lang", "", "the starter's language, as a `code`: "+strings.Join(locale.BuiltinLanguages, ", ")+" (default en)")
		return func(_ context.Context, call cli.Call) error { return initProject(call, *empty, *lang) }
	},
}

func initProject(call cli.Call, empty bool, lang string) error {
	if len(call.Args) != 1 || call.Rest != nil {
		return cli.Usagef("name one folder for the project")
	}
	source, next := scaffold.Shipped, `"toolcount serve" shows it, and "toolcount build" publishes it`
	if lang != "" && !empty {
		return cli.Usagef("-lang goes with -empty; the shipped report has its own languages")
	}
	if empty {
		code, err := builtinLanguage(cmp.Or(lang, "en"))
		if err != nil {
			return err
		}
		source = func() (fs.FS, error) { return scaffold.Starter(code) }
		next = `"toolcount import -config FILE" adds the servers of an AI app, "toolcount import -all PATH" adds saved lists, and "toolcount serve" shows the report`
	}
	files, err := source()
	if err != nil {
		return err
	}
	if err := scaffold.Create(call.Args[0], files); err != nil {
		return err
	}
	fmt.Fprintf(call.Stdout, "made a project in %s; there, %s\n", diag.Printable(call.Args[0]), cli.Pasteable(next))
	return nil
}
