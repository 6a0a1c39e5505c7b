package main

import (
	"fmt"
	"testing"

	"toolcount/cmd/internal/cli"
)

func TestPromotionKeepsTheFiguresOfBothDays(t *testing.T) {
	t.Parallel()
	p := englishOnly(t)
	p.Write(fernPath, fern+"deletes = 'trash'\nfacts = {days = 30, seats = 5}\n"+tool("get_a"))
	p.Write(laterFernPath, laterFern+"deletes = 'permanent'\nfacts = {days = 7}\n"+tool("get_a")+tool("get_b"))
	exits(t, p.Run(promoteCommand, "fern"), cli.Done, "facts.days was 30, and is now the snapshot's 7")
	expectFigures(t, p, map[string]string{
		"fern.on.2026-10-28.facts.days": "30", "fern.on.2026-10-28.deletion": "trash",
		"fern.on.2026-11-20.facts.days": "7", "fern.on.2026-11-20.deletion": "permanent",
		"fern.facts.days": "7", "fern.facts.seats": "5",
	})
}

func TestAnotherServersListIsPromotedOnlyIfForced(t *testing.T) {
	t.Parallel()
	p := englishOnly(t)
	before := fern + tool("get_a") + tool("get_b")
	p.Write(fernPath, before)
	p.Write(laterFernPath, laterFern+tool("get_x"))
	exits(t, p.Run(promoteCommand, "fern"), cli.BadInput, "2 of its 2 names would vanish", "add -force")
	fileIs(t, p, fernPath, before)
	exits(t, p.Run(promoteCommand, "fern", "-force"), cli.Done)
	expectFigures(t, p, map[string]string{"fern.tools.names": "get_x"})
}

func TestHintsDecideOnceAListBringsThem(t *testing.T) {
	t.Parallel()
	const hinted = `[{"name": "get_key", "annotations": {"readOnlyHint": false}}]`
	p := englishOnly(t)
	exits(t, importText(p, "fern", "get_key"), cli.Done)
	exits(t, importText(p, "fern", hinted, "-fail-on=new-write"), cli.Changed, `the method changes from "verbs" to "annotations"`)
	expectFigures(t, p, map[string]string{"fern.write": "1"})

	// An editor may go back to verbs.
	p.Replace(fernPath, `"annotations"`, `"verbs"`)
	exits(t, importText(p, "fern", hinted[:len(hinted)-1]+`, "get_lock"]`), cli.Done)
	expectFigures(t, p, map[string]string{"fern.method": "verbs"})
}

func TestAnImportPastTheReportsLimitWritesNothing(t *testing.T) {
	t.Parallel()
	p := englishOnly(t)
	for i := range 25 { // with the fixture's 46 tools, that leaves room for four
		p.Write(fmt.Sprintf("data/servers/big%d.toml", i), fern+"unlisted.read = 19998\n")
	}
	staysAsItIs(t, p)
	exits(t, importText(p, "fern", "get_a\nget_b\nget_c\nget_d", "-dry-run"), cli.Done)
	exits(t, importText(p, "fern", "get_a\nget_b\nget_c\nget_d\nget_e"), cli.BadInput, "would have up to 500001 tools")
}

func TestImportTakesTheKindOfItsSource(t *testing.T) {
	t.Parallel()
	p := englishOnly(t)
	exits(t, importText(p, "fern", "get_a", "-source-kind", "Third-Party"), cli.Done)
	p.Build()
	page := readable(p.Read("site/en/servers/fern.html"))
	contains(t, page, "third-party list")
	lacks(t, page, "our own import")

	exits(t, importText(p, "fern", "get_a", "-source-kind", "vendor"), cli.Done, "unchanged")
	expectFigures(t, p, map[string]string{"fern.source_kinds": `["vendor"]`})
	exits(t, importText(p, "fern", "get_a", "-source-kind", "rumour"), cli.WrongUsage, `"third-party"`)
}
