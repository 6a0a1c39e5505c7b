package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"io/fs"
	"strings"

	"toolcount/cmd/internal/classify"
	"toolcount/cmd/internal/classify/verbs"
	"toolcount/cmd/internal/cli"
	"toolcount/cmd/internal/importer"
	"toolcount/cmd/internal/importer/changelog"
	"toolcount/cmd/internal/project"
	"toolcount/cmd/internal/support/diag"
)

func dryRunFlag(flags *flag.FlagSet) *bool {
	return flags.Bool("dry-run", false, "print what would change, and write nothing")
}

// update is what import and promote share: under the project's lock, it makes all the plans and then carries them out.
func update(ctx context.Context, call cli.Call, root string, dryRun bool, prepare func(*verbs.Rule, *diag.List) ([]*importer.Plan, error)) error {
	return underLock(ctx, call, root, func(_ fs.FS, rule *verbs.Rule) error {
		var faults diag.List
		plans, err := prepare(rule, &faults)
		if errors.Is(err, importer.ErrBroken) {
			return call.Report(&faults, false)
		} else if err != nil {
			return err
		}
		return carryOut(call, root, dryRun, plans)
	})
}

// underLock does work while no other import or promotion can change the project.
func underLock(ctx context.Context, call cli.Call, root string, work func(fs.FS, *verbs.Rule) error) error {
	fsys, err := project.Open(root)
	if err != nil {
		return err
	}
	unlock, err := importer.Lock(ctx, root)
	if err != nil {
		return err
	}
	defer unlock()
	rule, err := loadRule(fsys, call)
	if err != nil {
		return err
	}
	return work(fsys, rule)
}

// carryOut writes the plans, and prints what they change and what is left to do.
func carryOut(call cli.Call, root string, dryRun bool, plans []*importer.Plan) error {
	var advice diag.List
	for i, plan := range plans {
		if !dryRun {
			if err := plan.Write(root); err != nil {
				return err
			}
		}
		if i > 0 {
			fmt.Fprintln(call.Stdout)
		}
		if err := printPlan(call.Stdout, plan, dryRun); err != nil {
			return err
		}
		advice.Add(plan.Advice...)
	}
	return call.Report(&advice, false)
}

func printPlan(out io.Writer, plan *importer.Plan, dryRun bool) error {
	if len(plan.Steps) > 0 {
		if err := changelog.Print(out, plan.Steps); err != nil {
			return err
		}
		fmt.Fprintln(out)
	}
	list := plan.List
	summary := list.Name + ": " + totals(list)
	if plan.Unchanged {
		summary += "; unchanged from the list of " + list.Checked.String()
	}
	fmt.Fprintln(out, diag.Printable(summary))
	wrote, removed := "wrote", "removed"
	if dryRun {
		wrote, removed = "would write", "would remove"
	}
	for _, path := range plan.Paths() {
		fmt.Fprintln(out, wrote, diag.Printable(path))
	}
	if plan.Removed != "" {
		fmt.Fprintln(out, removed, diag.Printable(plan.Removed))
	}
	if silent := list.Select(func(tool *classify.Tool) bool { return tool.Basis == classify.DefaultHint }); len(silent) > 0 {
		fmt.Fprintf(out, "Counted as writes because they have no readOnlyHint: %d.\n", len(silent))
	}
	printNames(out, "Delete tools not yet checked; set deletes to permanent, trash, unspecified or no",
		list.Select(func(tool *classify.Tool) bool { return tool.DeletesUnchecked }))
	// These count as no deletes only because nothing is known of them.
	printNames(out, "The name does not tell whether these writes delete; if one does, set its deletes", list.Select(func(tool *classify.Tool) bool {
		return !tool.Reads() && tool.Deletes == "" && !tool.DeletesStated && !tool.HasVerb
	}))
	if plan.Inventory != nil && plan.Inventory.IsNew && !list.Counted {
		fmt.Fprintln(out, "It is outside the headline totals until you set counted = true, or import it with -counted.")
	}
	return nil
}

// printNames prints one line that names the first few tools, if there are any.
func printNames(out io.Writer, heading string, tools []*classify.Tool) {
	const maxNames = 10
	var names []string
	for _, tool := range tools {
		names = append(names, diag.Printable(diag.Excerpt(tool.Name)))
	}
	if len(names) > 0 {
		names = diag.Shortlist(names, maxNames, "and %d more")
		fmt.Fprintf(out, "%s: %s\n", heading, strings.Join(names, ", "))
	}
}
