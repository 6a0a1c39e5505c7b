package main

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"toolcount/cmd/internal/cli"
	"toolcount/cmd/internal/sitetest"
)

// hinted is a tool in JSON.
func hinted(name string, readOnly bool, moreHints ...string) string {
	return fmt.Sprintf(`{"name": %q, "annotations": {"readOnlyHint": %t%s}}`, name, readOnly, strings.Join(moreHints, ""))
}

// watchFern imports three reads and the given tools as Fern's list of a day in March.
func watchFern(p *sitetest.Project, day int, tools []string, args ...string) sitetest.Result {
	tools = append([]string{hinted("get_x", true), hinted("get_y", true), hinted("get_z", true)}, tools...)
	p.Write("list.json", `{"tools": [`+strings.Join(tools, ",")+`]}`)
	return p.Run(importCommand, append(args, "fern", p.Path("list.json"), fmt.Sprintf("-date=2026-03-%02d", day))...)
}

func TestFailOnTellsTheKindsApart(t *testing.T) {
	t.Parallel()
	read, write := hinted("get_a", true), hinted("set_b", false)
	p := sitetest.Fixture(t)
	exits(t, watchFern(p, 1, []string{read, write}, "-fail-on=any"), cli.Done)
	for trips, tools := range map[string][]string{
		"":                                  {write, read},
		"any new allowed":                   {read, write, hinted("get_c", true)},
		"any new new-write":                 {read, write, hinted("set_c", false)},
		"any removed":                       {read},
		"any access hint new-write allowed": {hinted("get_a", false), write},
		"any access hint":                   {read, hinted("set_b", true)},
		"any hint":                          {read, hinted("set_b", false, `, "idempotentHint": true`)},
	} {
		for _, kind := range alarmKinds {
			want := cli.Done
			if slices.Contains(strings.Fields(trips), kind) {
				want = cli.Changed
			}
			if result := watchFern(p, 2, tools, "-dry-run", "-fail-on", kind); result.Status != want {
				t.Errorf("-fail-on %s exited with %d for %s:\n%s", kind, result.Status, tools, result.Stderr)
			}
		}
	}
	exits(t, watchFern(p, 2, nil, "-fail-on=new,remvoed"), cli.WrongUsage, `did you mean "removed"?`)
	exits(t, watchFern(p, 2, nil, "-fail-on="), cli.WrongUsage, `"new-write"`)
}

func TestFailOnCountsOnlyWhatTheImportBrings(t *testing.T) {
	t.Parallel()
	p, alarm := sitetest.Fixture(t), "-fail-on=Removed, new-write"
	tools := []string{hinted("set_a", false), hinted("set_b", false), hinted("set_c", false)}
	exits(t, watchFern(p, 2, nil, alarm), cli.Done)
	exits(t, watchFern(p, 3, tools[:1], alarm, "-snapshot"), cli.Changed, "wrote data/snapshots/fern/", "2026-03-03 fern set_a: new, new-write")
	exits(t, watchFern(p, 3, tools[:1], alarm, "-snapshot"), cli.Done)
	// The inventory catches up with the snapshot, and then changes within its day.
	exits(t, watchFern(p, 3, tools[:1], alarm, "-dry-run"), cli.Done)
	exits(t, watchFern(p, 4, tools[:1], alarm), cli.Done)
	exits(t, watchFern(p, 4, tools[:2], alarm), cli.Changed, "fern set_b: new")
	exits(t, watchFern(p, 4, tools[:2], alarm), cli.Done)
	exits(t, watchFern(p, 4, tools, alarm, "-snapshot"), cli.Changed, "fern set_c: new")
	exits(t, watchFern(p, 4, tools, alarm, "-snapshot"), cli.Done)
	// No list comes before this one.
	exits(t, watchFern(p, 1, tools, alarm, "-snapshot"), cli.Done)
}

func TestFailOnWithAConfiguration(t *testing.T) {
	t.Parallel()
	p := sitetest.Fixture(t)
	exits(t, watchFern(p, 1, nil), cli.Done)
	address := oldServer(t, func(e exchange) { e.result(`{"tools": [` + hinted("set_a", false) + `]}`) })
	p.Write("mcp.json", `{"mcpServers": {"fern": {"url": "`+address+`"}, "broken": {"command": "${NO_SUCH_VARIABLE}"}}}`)
	args := []string{"-config", p.Path("mcp.json"), "-force", "-snapshot", "-fail-on", "new-write"}
	exits(t, p.Run(importCommand, append(args, "-dry-run")...), cli.BadInput, "fern set_a: new, new-write", "1 of 2 servers failed")
	exits(t, p.Run(importCommand, append(args, "fern")...), cli.Changed, "wrote data/snapshots/fern/")
	exits(t, p.Run(importCommand, append(args, "fern")...), cli.Done)
}
