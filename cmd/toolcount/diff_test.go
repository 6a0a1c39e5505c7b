package main

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"toolcount/cmd/internal/cli"
	"toolcount/cmd/internal/sitetest"
)

// changedFern is the fixture and a server with a new tool, a removed one, a changed access and a changed hint.
func changedFern(t *testing.T) *sitetest.Project {
	p := sitetest.Fixture(t)
	p.Write("data/snapshots/fern/2026-10-01.toml", "name = \"Fern\"\nmethod = \"annotations\"\nchecked = 2026-10-01\n"+
		tool("get_a", "readOnlyHint = true")+tool("get_b", "readOnlyHint = true")+tool("set_c", "idempotentHint = true"))
	p.Write("data/servers/fern.toml", fern+tool("get_a", "readOnlyHint = false")+tool("set_c")+tool("delete_d", `deletes = "trash"`))
	return p
}

func TestDiffPrintsEachKindOfChange(t *testing.T) {
	t.Parallel()
	p := changedFern(t)
	exits(t, p.Run(diffCommand, "fern"), cli.Done, `Fern: Between 2026-10-01 and 2026-10-28
1 new tool that deletes, 1 that now writes, 1 with weaker hints, 1 removed
tools 3 → 3, read 2 → 0, write 1 → 3
We could not compare the descriptions of two tools, since we do not have the vendor’s wording in both lists.
First seen on 2026-10-28:
  new                         delete_d  writes, deletes to the trash
  reclassified by the vendor  get_a     writes
  hint changed                set_c     idempotentHint → no
Named only in the earlier list:
  removed  get_b  only reads
`)
	p.Replace("data/snapshots/fern/2026-10-01.toml", "annotations", "verbs")
	exits(t, p.Run(diffCommand, "fern"), cli.Done, "Our method changed here", "reclassified by us  get_a")
}

func TestDiffTakesDates(t *testing.T) {
	t.Parallel()
	p := sitetest.Fixture(t)
	exits(t, p.Run(diffCommand, "birch"), cli.Done,
		"Between 2026-02-01 and 2026-03-10 (inferred)", "Between 2026-03-10 (inferred) and 2026-04-01", "newly named  move_page")
	exits(t, p.Run(diffCommand, "Birch", "01.02.2026"), cli.Done, "Between 2026-02-01 and 2026-04-01\n2 new tools that delete", "tools 6 → 10", "In the later list:", "new  move_page")
	exits(t, p.Run(diffCommand, "birch", "2026-02-01", "10 March 2026"), cli.Done, "tools 6 → 11")
	exits(t, p.Run(diffCommand, "acme"), cli.Done, "Acme: there is only one list, of 2026-03-12")

	exits(t, p.Run(diffCommand, "birch", "2026-02-02"), cli.BadInput, "no list of Birch from 2026-02-02; its dates are 2026-02-01, 2026-03-10, 2026-04-01")
	exits(t, p.Run(diffCommand, "brich"), cli.BadInput, `did you mean "birch"?`)
	exits(t, p.Run(diffCommand, "birch", "2026-04-01", "2026-02-01"), cli.WrongUsage, "give the earlier date first")
	exits(t, p.Run(diffCommand, "birch", "05/11/2026"), cli.WrongUsage, "ambiguous")
	exits(t, p.Run(diffCommand, "birch", "a", "b", "c"), cli.WrongUsage, "give a server's ID")

	p.Append("data/servers/birch.toml", "oops\n")
	exits(t, p.Run(diffCommand, "birch"), cli.BadInput, "data/servers/birch.toml:")
	exits(t, p.Run(diffCommand, "cedar"), cli.Done)
}

func TestDiffCoversAllServersSinceADay(t *testing.T) {
	t.Parallel()
	p := changedFern(t)
	exits(t, p.Run(diffCommand), cli.Done, "Birch: Between 2026-02-01", "Fern: Between 2026-10-01")
	recent := p.Run(diffCommand, "-since", "2026-10-28")
	exits(t, recent, cli.Done, "Fern: Between")
	lacks(t, recent.Stdout, "Birch")
	exits(t, p.Run(diffCommand, "-since", "2026-10-29", "-fail-on", "any"), cli.Done, "No change is recorded since 2026-10-29.")
	exits(t, p.Run(diffCommand, "-since", "2026-10-29", "-json"), cli.Done, "[]\n")
	exits(t, p.Run(diffCommand, "-since", "soon"), cli.WrongUsage)
	exits(t, p.Run(diffCommand, "-since", "2026-10-01", "fern", "2026-10-01"), cli.WrongUsage, "either -since or dates")

	p.Append("data/servers/birch.toml", "oops\n")
	exits(t, p.Run(diffCommand, "-fail-on", "any"), cli.BadInput, "data/servers/birch.toml:", "Fern: Between", "tripped by")
}

func TestDiffPrintsJSON(t *testing.T) {
	t.Parallel()
	result := changedFern(t).Run(diffCommand, "fern", "-json", "-fail-on", "removed")
	exits(t, result, cli.Changed)
	var records []map[string]any
	if err := json.Unmarshal([]byte(result.Stdout), &records); err != nil || len(records) != 4 {
		t.Fatalf("%v in %s", err, result.Stdout)
	}
	var got strings.Builder
	for _, r := range records {
		fmt.Fprintln(&got, r["server"], r["from"], r["to"], r["tool"], r["kind"], r["matches"], r["detail"], r["access"], r["before"], r["after"])
	}
	contains(t, got.String(), `fern 2026-10-01 2026-10-28 delete_d new [new new-write] added write <nil> <nil>
fern 2026-10-01 2026-10-28 get_a access [access new-write hint] reclassified write read write
fern 2026-10-01 2026-10-28 set_c hint [hint] hint write true false
fern 2026-10-01 2026-10-28 get_b removed [removed] removed read <nil> <nil>
`)
}

func TestPageAndDiffDateOnlyWhatWasFirstSeen(t *testing.T) {
	t.Parallel()
	p := sitetest.Fixture(t)
	earlier, trash := strings.Replace(fern, "10-28", "10-01", 1), tool("delete_a", `deletes = "trash"`)
	p.Write("data/snapshots/fern/2026-10-01.toml", earlier+trash+tool("set_b"))
	p.Write("data/snapshots/fern/2026-10-28.toml", fern+trash)
	p.Write("data/servers/fern.toml", fern+tool("delete_a", `deletes = "permanent"`)+tool("set_b"))
	p.Build()
	for day, text := range map[string]string{
		"28 October 2026": readable(p.Read("site/en/changes.html")),
		"2026-10-28":      strings.Join(strings.Fields(p.Run(diffCommand, "fern").Stdout), " "),
	} {
		contains(t, text, "Two lists of "+day, "Named only in the earlier list: removed set_b",
			"First seen on "+day+": deletes differently delete_a deletes to the trash → deletes for good In the later list: listed again set_b")
	}
	sitetest.LacksLabel(t, p.Run(diffCommand, "fern", "2026-10-01").Stdout, "changes.seen")
}
