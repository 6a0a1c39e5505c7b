package main

import (
	"context"
	"flag"
	"fmt"
	"slices"
	"strings"

	"toolcount/cmd/internal/cli"
	"toolcount/cmd/internal/diag"
	"toolcount/cmd/internal/locale"
)

var labelsCommand = cli.Command{
	Name:    "labels",
	Usage:   "[-lang CODE]",
	Summary: "Print the built-in labels, to override or translate in a strings.toml.",
	Example: "-lang de\n> content/ja/strings.toml",
	Setup: func(flags *flag.FlagSet) cli.Run {
		lang := flags.String("lang", "en", "the language's `code`: "+strings.Join(locale.BuiltinLanguages, ", "))
		return func(_ context.Context, call cli.Call) error { return printLabels(call, *lang) }
	},
}

func printLabels(call cli.Call, lang string) error {
	if err := call.NoArguments(); err != nil {
		return err
	}
	code, err := builtinLanguage(lang)
	if err != nil {
		return err
	}
	_, err = fmt.Fprint(call.Stdout, locale.BuiltinText(code))
	return err
}

// builtinLanguage checks the value of -lang.
func builtinLanguage(lang string) (string, error) {
	code := strings.ToLower(strings.TrimSpace(lang))
	if !slices.Contains(locale.BuiltinLanguages, code) {
		return "", cli.Usagef("-lang: %q is not built in; use %s", lang, diag.Choices(locale.BuiltinLanguages))
	}
	return code, nil
}
