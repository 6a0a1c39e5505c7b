package main

import (
	"context"
	"errors"
	"flag"

	"toolcount/cmd/internal/cli"
	"toolcount/cmd/internal/diag"
	"toolcount/cmd/internal/importer"
	"toolcount/cmd/internal/project"
)

func dryRunFlag(flags *flag.FlagSet) *bool {
	return flags.Bool("dry-run", false, "print what would change, and write nothing")
}

// update is what import and promote share: under the project's lock, it makes all the plans and then carries them out.
func update(ctx context.Context, call cli.Call, root string, dryRun bool, prepare func(*importer.Project, *diag.List) ([]*importer.Plan, error)) error {
	return underLock(ctx, call, root, func(p *importer.Project) error {
		var diags diag.List
		plans, err := prepare(p, &diags)
		if errors.Is(err, importer.ErrBroken) {
			return call.Report(&diags, false)
		} else if err != nil {
			return err
		}
		return carryOut(call, root, dryRun, plans, planPrinter(call.Stdout, dryRun))
	})
}

// underLock does work while no other import or promotion can change the project.
func underLock(ctx context.Context, call cli.Call, root string, work func(*importer.Project) error) error {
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
	var diags diag.List
	p := importer.Open(fsys, rule, &diags)
	if diags.Failed() {
		return call.Report(&diags, false)
	}
	return work(p)
}

// carryOut writes the plans, and prints what they change and what is left to do.
func carryOut(call cli.Call, root string, dryRun bool, plans []*importer.Plan, show func(*importer.Plan) error) error {
	var advice diag.List
	for _, plan := range plans {
		if !dryRun {
			if err := plan.Write(root); err != nil {
				return err
			}
		}
		if err := show(plan); err != nil {
			return err
		}
		advice.Add(plan.Advice...)
	}
	return call.Report(&advice, false)
}
