package main

import (
	"context"
	"flag"
	"fmt"
	"slices"
	"strings"

	"toolcount/cmd/internal/cli"
	"toolcount/cmd/internal/content/locale"
	"toolcount/cmd/internal/support/diag"
)

var labelsCommand = cli.Command{
	Name:    "labels",
	Usage:   "[-lang CODE]",
	Summary: "Print the built-in labels, to override or translate in a strings.toml.",
	Example: "-lang de\n> content/ja/strings.toml",
	Setup: func(flags *flag.FlagSet) cli.Run {
		lang := flags.String("lang", "en", "the language's `code`: "+strings.Join(locale.BuiltinLanguages, ", "))
		return func(_ context.Context, call cli.Call) error { return printLabels(call, strings.ToLower(*lang)) }
	},
}

func printLabels(call cli.Call, code string) error {
	if err := call.NoArguments(); err != nil {
		return err
	}
	if !slices.Contains(locale.BuiltinLanguages, code) {
		return cli.Usagef("%q is not built in; use %s", code, diag.Choices(locale.BuiltinLanguages))
	}
	_, err := fmt.Fprint(call.Stdout, locale.BuiltinText(code))
	return err
}
