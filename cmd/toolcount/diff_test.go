package main

import (
	"testing"

	"toolcount/cmd/internal/cli"
	"toolcount/cmd/internal/sitetest"
)

func TestDiffPrintsEachKindOfChange(t *testing.T) {
	p := sitetest.Shipped(t)
	p.Write("data/snapshots/acme/2026-10-01.toml", "name = \"Acme\"\nmethod = \"annotations\"\nchecked = 2026-10-01\n"+
		tool("get_a", "readOnlyHint = true")+tool("get_b", "readOnlyHint = true")+tool("set_c", "idempotentHint = true"))
	p.Write("data/servers/acme.toml", acme+tool("get_a", "readOnlyHint = false")+tool("set_c")+tool("delete_d", `deletes = "trash"`))
	exits(t, p.Run(diffCommand, "acme"), cli.Done, `Acme: Between 2026-10-01 and 2026-10-28
tools 3 → 3, read 2 → 0, write 1 → 3
First seen on 2026-10-28:
  new                         delete_d  writes, deletes to the trash
  reclassified by the vendor  get_a     writes
  hint changed                set_c     idempotentHint → no
  removed                     get_b     only reads
`)
	p.Replace("data/snapshots/acme/2026-10-01.toml", "annotations", "verbs")
	exits(t, p.Run(diffCommand, "acme"), cli.Done, "Our method changed here", "reclassified by us  get_a")
}

func TestDiffTakesDates(t *testing.T) {
	p := sitetest.Shipped(t)
	exits(t, p.Run(diffCommand, "notion"), cli.Done,
		"Between 2026-10-16 and 2026-10-28 (inferred)", "Between 2026-10-28 (inferred) and 2026-11-05", "newly named  notion-restore-version")
	exits(t, p.Run(diffCommand, "Notion", "16.10.2026"), cli.Done, "Between 2026-10-16 and 2026-11-05\ntools 56 → 71", "new  notion-restore-version")
	exits(t, p.Run(diffCommand, "notion", "2026-10-16", "28 October 2026"), cli.Done, "tools 56 → 68")
	exits(t, p.Run(diffCommand, "jira"), cli.Done, "Jira: there is only one list, of 2026-11-02")

	exits(t, p.Run(diffCommand, "notion", "2026-10-17"), cli.BadInput, "no list of Notion from 2026-10-17; its dates are 2026-10-16, 2026-10-28, 2026-11-05")
	exits(t, p.Run(diffCommand, "notoin"), cli.BadInput, `did you mean "notion"?`)
	exits(t, p.Run(diffCommand, "notion", "2026-11-05", "2026-10-16"), cli.WrongUsage, "give the earlier date first")
	exits(t, p.Run(diffCommand, "notion", "05/11/2026"), cli.WrongUsage, "ambiguous")
	exits(t, p.Run(diffCommand), cli.WrongUsage, "give a server's ID")

	p.Append("data/servers/notion.toml", "oops\n")
	exits(t, p.Run(diffCommand, "notion"), cli.BadInput, "data/servers/notion.toml:")
	exits(t, p.Run(diffCommand, "clickup"), cli.Done)
}
