package main

import (
	"cmp"
	"context"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"toolcount/cmd/internal/cli"
	"toolcount/cmd/internal/content"
	"toolcount/cmd/internal/diag"
	"toolcount/cmd/internal/project"
)

var translationsCommand = cli.Command{
	Name:    "translations",
	Usage:   "[-accept LANG[#SECTION]]",
	Summary: "List the translated sections that are new, stale or missing, or accept them.",
	Example: "-accept fr\n-accept 'all#article/lead'",
	Setup: func(flags *flag.FlagSet) cli.Run {
		root := cli.RootFlag(flags)
		accepted := flags.String("accept", "",
			"record that `LANG[#SECTION]` translates today's source; \"all\" is every language")
		return func(_ context.Context, call cli.Call) error { return translations(call, *root, *accepted) }
	},
}

func translations(call cli.Call, root, accepted string) error {
	if err := call.NoArguments(); err != nil {
		return err
	}
	fsys, err := project.Open(root)
	if err != nil {
		return err
	}
	var diags diag.List
	languages := project.Parse(fsys, &diags).Languages
	if accepted != "" && len(languages) > 0 && languages[0].IsWhole() {
		if err := accept(call, cmp.Or(root, "."), languages, accepted); err != nil {
			return err
		}
		diags = diag.List{}
		languages = project.Parse(fsys, &diags).Languages
	}
	needsMessages := diags.Failed()
	for _, l := range languages[min(1, len(languages)):] {
		for _, finding := range l.Findings {
			needsMessages = needsMessages || finding.State == content.Differs
			line := fmt.Sprintf("%-8s %s#%s  %s", finding.State, l.Code, finding.Section, finding.Pos)
			fmt.Fprintln(call.Stdout, diag.Printable(line))
		}
		if len(l.Findings) == 0 {
			fmt.Fprintf(call.Stdout, "%-8s %s\n", "current", l.Code)
		}
	}
	if !needsMessages {
		return nil // the list above has said what the warnings would
	}
	return call.Report(&diags, false)
}

func accept(call cli.Call, root string, languages []*content.Language, choice string) error {
	code, sectionName, _ := strings.Cut(choice, "#")
	sectionName = strings.ToLower(sectionName)
	targets := slices.DeleteFunc(slices.Clone(languages[1:]), func(l *content.Language) bool {
		return !strings.EqualFold(code, "all") && !strings.EqualFold(code, l.Code)
	})
	if len(targets) == 0 && !strings.EqualFold(code, "all") {
		return cli.Usagef("%q is not a translation of this report, whose source is %q", code, languages[0].Code)
	}
	var names []string
	for _, l := range targets {
		names = append(names, l.SectionNames()...)
	}
	chosen := map[string]bool{}
	for _, name := range names {
		if sectionName == "" || content.IsInSection(name, sectionName) {
			chosen[name] = true
		}
	}
	if len(chosen) == 0 && len(targets) > 0 && sectionName != "" && sectionName != content.Strings {
		return cli.Usagef("unknown section %q; %s", sectionName,
			diag.Suggest(sectionName, names, `name it with its file, as in "article/lead"`))
	}
	var notices diag.List
	for _, l := range targets {
		lock, err := l.Accept(chosen, &notices)
		if err == nil {
			err = os.WriteFile(filepath.Join(root, filepath.FromSlash(l.Lock.Path)), lock, 0o666)
		}
		if err != nil {
			return err
		}
		fmt.Fprintln(call.Stdout, "wrote", l.Lock.Path)
	}
	return call.Report(&notices, false)
}
