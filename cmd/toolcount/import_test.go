package main

import (
	"maps"
	"regexp"
	"strings"
	"testing"

	"toolcount/cmd/internal/cli"
	"toolcount/cmd/internal/sitetest"
)

const fernPath = "data/servers/fern.toml"

// importText imports a saved list as of 1 December 2026.
func importText(p *sitetest.Project, id, list string, args ...string) sitetest.Result {
	p.Write("list.json", list)
	return p.Run(importCommand, append([]string{id, p.Path("list.json"), "-date", "2026-12-01"}, args...)...)
}

// fileIs leaves out the checksum, which has tests of its own.
func fileIs(t *testing.T, p *sitetest.Project, path, want string) {
	t.Helper()
	checksum := regexp.MustCompile(`(?m)^checksum .*\n`)
	if got := p.Read(path); checksum.ReplaceAllString(got, "") != checksum.ReplaceAllString(want, "") {
		t.Errorf("%s is:\n%s\nwant:\n%s", path, got, want)
	}
}

// staysAsItIs checks at the end of the test that the data folder has not changed.
func staysAsItIs(t *testing.T, p *sitetest.Project) {
	before := p.Files("data")
	t.Cleanup(func() {
		if !maps.Equal(before, p.Files("data")) {
			t.Error("the data folder has changed")
		}
	})
}

func TestImportNamesWritesThatMayDelete(t *testing.T) {
	t.Parallel()
	p := sitetest.Fixture(t)
	exits(t, importText(p, "fern", `[
		{"name": "termin_suchen", "annotations": {"readOnlyHint": true}},
		{"name": "termin_loeschen", "annotations": {"readOnlyHint": false}},
		{"name": "create_event", "annotations": {"readOnlyHint": false}},
		{"name": "delete_event", "annotations": {"readOnlyHint": false}}]`), cli.Done, "set its deletes: termin_loeschen\n")
}

func TestImportCreatesAServer(t *testing.T) {
	t.Parallel()
	p := sitetest.Fixture(t)
	exits(t, importText(p, "fern", `[
		{"name": "peek", "description": " Says \"hi\"\nC:\\ \u0007", "annotations": {"readOnlyHint": true, "openWorldHint": false}},
		{"name": "poke"}]`, "-name", "Fern"), cli.Done, "Fern: 2 tools, 1 read (50%), 1 write (50%), by annotations\nwrote "+fernPath)
	fileIs(t, p, fernPath, `name         = "Fern"
method       = "annotations"
checked      = 2026-12-01
counted      = false
descriptions = "vendor"

[[sources]]
title = "Saved tool list list.json"
kind  = "import"
date  = 2026-12-01

[[tools]]
name        = "peek"
description = "Says \"hi\"\nC:\\ \u0007"
readOnlyHint = true
openWorldHint = false

[[tools]]
name        = "poke"
`)
	clean(t, p)

	exits(t, importText(p, "plain", "get_jar\noven", "-counted"), cli.Done, "1 tool awaits review")
	contains(t, p.Read("data/servers/plain.toml"), `method       = "verbs"`, "counted      = true")
	lacks(t, p.Read("data/servers/plain.toml"), "descriptions")
}

const editedFern = `# Head.
Name = 'Fern' # ours
method = "verbs"
checked = "28.10.2026" # by hand
inferred = true # a guess
descriptions = "editor"

[facts]
days = 30 # from the docs

[unlisted]
read = 1

# Sources.
[[sources]]
title = "Docs"

# Why oven reads.
[[tools]]
  name = "oven"
  description = """
[[tools]] # no table
"""
  access = "read" # asked
  reason = "Only looks."

# Heading.

# Of get_old alone.
[[tools]]
name = "get_old"
access = "write"
reason = "Logs."

[[tools]]
name = "delete_jar"
description = "Ours"
destructiveHint = true # seen once
deletes = "trash"
# End.
`

func TestImportKeepsWhatTheEditorWrote(t *testing.T) {
	t.Parallel()
	const want = `# Head.
Name = 'Fern' # ours
method = "annotations"
checked = 2026-12-01 # by hand
# a guess
descriptions = "vendor"

[facts]
days = 30 # from the docs

# Sources.

[[sources]]
title = "Saved tool list list.json"
kind  = "import"
date  = 2026-12-01

# Why oven reads.
[[tools]]
  name = "oven"
  description = "Bakes"
  access = "read" # asked
  reason = "Only looks."
readOnlyHint = false

# Heading.

[[tools]]
name = "delete_jar"
# seen once
deletes = "trash"

[[tools]]
name        = "add_jar"
# End.
`
	for _, lineEnd := range []string{"\n", "\r\n"} {
		p := sitetest.Fixture(t)
		before := strings.ReplaceAll(editedFern, "\n", lineEnd)
		p.Write("data/servers/Fern.TOML", before)
		p.Write("data/snapshots/FERN/.keep", "")
		exits(t, importText(p, "fern", `["add_jar", "delete_jar", {"name": "oven", "description": "Bakes", "annotations": {"readOnlyHint": false}}]`),
			cli.Done, "tools 4 → 3", "newly named          add_jar", "removed              get_old")
		fileIs(t, p, "data/servers/Fern.TOML", strings.ReplaceAll(want, "\n", lineEnd))
		fileIs(t, p, "data/snapshots/FERN/2026-10-28.toml", before)
	}
}

func TestImportRewritesInlineTables(t *testing.T) {
	t.Parallel()
	p := sitetest.Fixture(t)
	p.Write(fernPath, fern+`unlisted.read = 1
sources = [{title = "Docs"}]
tools = [ # by hand
  {name = "oven", access = "read", reason = "No. #1"},
]`)
	exits(t, importText(p, "fern", "oven"), cli.Done)
	contains(t, p.Read(fernPath), "# by hand\n", "[[tools]]\nname        = \"oven\"\naccess      = \"read\"\nreason      = \"No. #1\"\n")
	lacks(t, p.Read(fernPath), "unlisted", "Docs")
}

func TestImportUpdatesTheReleasedServers(t *testing.T) {
	t.Parallel()
	toolName := regexp.MustCompile(`\[\[tools]]\nname += "(.*)"`)
	editors := regexp.MustCompile(`(?m)^(#|access|reason|deletes|description|\[facts|split|trash_).*`)
	for id, latest := range map[string]string{"notion": "2026-11-05", "clickup": "2026-11-14"} {
		p := sitetest.Release(t)
		path := "data/servers/" + id + ".toml"
		before := p.Read(path)
		var names strings.Builder
		for _, match := range toolName.FindAllStringSubmatch(p.Read("data/snapshots/"+id+"/"+latest+".toml"), -1) {
			names.WriteString(match[1] + "\n")
		}
		result := importText(p, id, names.String())
		exits(t, result, cli.Done, "Between 2026-10-28 (inferred) and 2026-12-01")
		opening, _, _ := strings.Cut(result.Stdout, "\n  ")
		exits(t, p.Run(diffCommand, id, "2026-10-28", "2026-12-01"), cli.Done, opening)

		contains(t, p.Read(path), editors.FindAllString(before, -1)...)
		contains(t, p.Read(path), `kind  = "import"`, "The descriptions are kept from the list of 2026-10-28.")
		lacks(t, p.Read(path), "\ninferred", "[unlisted]", "https://")
		fileIs(t, p, "data/snapshots/"+id+"/2026-10-28.toml", before)
		for diagnostic := range strings.Lines(p.Run(checkCommand).Stderr) {
			if !strings.Contains(diagnostic, "warning: ") && !strings.Contains(diagnostic, "notice: ") {
				contains(t, diagnostic, "no longer holds")
			}
		}
	}
}

func TestImportAdvises(t *testing.T) {
	t.Parallel()
	p := sitetest.Fixture(t)
	p.Write(fernPath, strings.Replace(fern, "annotations", "groups", 1)+"[groups]\nlook = \"read\"\n"+tool("get_a", `group = "look"`))
	exits(t, importText(p, "fern", `["get_a", {"name": "get_b", "readOnlyHint": true}]`), cli.Done,
		"new  get_b  needs a group", `fern.toml:18: warning: the new tool "get_b" needs a group`,
		`set method = "annotations"; a tool without a readOnlyHint then counts as a write`)
	stopped(t, p, `fern.toml:18: tool "get_b" has no group`)
	p.Append(fernPath, "group = \"look\"\n")
	clean(t, p)

	p.Write(fernPath, fern+tool("peek", "readOnlyHint = true"))
	lacks(t, importText(p, "fern", "peek", "-dry-run").Stderr, "warning")
	exits(t, importText(p, "fern", "peek\nget_b"), cli.Done, "1 read", "warning: the list has no hints")
	contains(t, p.Read(fernPath), "readOnlyHint = true", "The hints are kept from the list of 2026-10-28.")
}

func TestImportFilesEachStateOnce(t *testing.T) {
	t.Parallel()
	p := sitetest.Fixture(t)
	for _, list := range []string{"get_a", "get_a\nget_b", "get_b\nget_a", "get_a\nget_b\nget_c"} {
		exits(t, importText(p, "fern", list), cli.Done)
	}
	exits(t, importText(p, "fern", "get_a\nget_b\nget_c", "-name", "Fern Inc.", "-date", "2026-12-02"), cli.Done, "unchanged from the list of 2026-12-01")
	contains(t, p.Read(fernPath), `"Fern Inc."`, "checked      = 2026-12-01")
	if files := p.Files("data/snapshots/fern"); len(files) != 2 || !strings.Contains(files["2026-12-01_2.toml"], "get_b") {
		t.Errorf("the snapshots are %q", files)
	}
	exits(t, p.Run(diffCommand, "fern"), cli.Done, "tools 1 → 2", "tools 2 → 3")

	p.Write("data/snapshots/fern/2026-12-01_3.toml", p.Read(fernPath))
	lacks(t, importText(p, "fern", "get_a\nget_b").Stdout, "snapshots/")
}

func TestImportRecordsASnapshot(t *testing.T) {
	t.Parallel()
	p := sitetest.Fixture(t)
	inventory := fern + tool("get_a") + tool("get_b") + tool("get_c")
	p.Write(fernPath, inventory)
	exits(t, importText(p, "fern", "get_a\nget_b\nget_c\nget_d", "-snapshot"), cli.Done, "gains get_d", "wrote data/snapshots/fern/2026-12-01.toml")
	exits(t, importText(p, "fern", "get_a\nget_b\nget_c\nget_d", "-snapshot"), cli.Done, "unchanged from the list of 2026-12-01")
	exits(t, importText(p, "fern", "get_a\nget_b", "-snapshot", "-date", "1 Oct 2026"), cli.Done, "Between 2026-10-01 and 2026-10-28", "tools 2 → 3", "get_c")
	fileIs(t, p, fernPath, inventory)
	clean(t, p)
}

func TestImportNeedsInsisting(t *testing.T) {
	t.Parallel()
	p := sitetest.Fixture(t)
	p.Write(fernPath, fern+tool("a")+tool("b")+tool("c"))
	exits(t, importText(p, "fern", `{"tools": ["a"], "nextCursor": "2"}`, "-force", "-incomplete"), cli.Done, "no longer named  b")
	contains(t, p.Read(fernPath), "Incomplete: the server has further pages.")
}

func TestImportLeavesFilesAlone(t *testing.T) {
	t.Parallel()
	p := sitetest.Fixture(t)
	p.Write(fernPath, fern+tool("a")+tool("b")+tool("c"))
	p.Write("data/servers/broken.toml", fern+tool("a", "acess = 1"))
	staysAsItIs(t, p)
	exits(t, importText(p, "fern", "a\nb", "-dry-run"), cli.Done, "removed  c", "would write data/snapshots/fern/2026-10-28.toml\nwould write "+fernPath)
	exits(t, importText(p, "fern", "a\nb\nc", "-date", "2026-10-28"), cli.Done, "unchanged")

	exits(t, importText(p, "fern", "a"), cli.BadInput, "2 of its 3 names would vanish (b, c)", "add -force")
	exits(t, importText(p, "fern", "a\nb", "-date", "2026-10-01"), cli.BadInput, "add -snapshot to record an earlier list")
	exits(t, importText(p, "fern", `{"tools": ["a", "b"], "nextCursor": "2"}`), cli.BadInput, "insist with -incomplete")
	exits(t, importText(p, "fern", "[]"), cli.BadInput, "the list has no tools")
	exits(t, importText(p, "broken", "a"), cli.BadInput, `broken.toml:7: unknown key "acess"`)
	exits(t, importText(p, "new", "a", "-snapshot"), cli.BadInput, "import it without -snapshot first")
	exits(t, p.Run(importCommand, "fern", "missing.json"), cli.BadInput, "missing.json: cannot read this")

	exits(t, importText(p, "../up", "a"), cli.WrongUsage, "is not safe")
	exits(t, importText(p, "fern", "a", "-date", "2999-01-01"), cli.WrongUsage, "in the future")
	exits(t, importText(p, "fern", "a", "--", "server"), cli.WrongUsage, "give one list")
	exits(t, p.Run(importCommand, "fern"), cli.WrongUsage, "give one list")
}

func TestAnEscapedAccentIsNoChange(t *testing.T) {
	t.Parallel()
	p := englishOnly(t)
	p.Write("list.json", `[{"name": "get_size", "description": "Gro\u0308ße"}]`)
	p.Run(importCommand, "fern", p.Path("list.json"))
	contains(t, p.Run(importCommand, "fern", p.Path("list.json")).Stdout, "unchanged")
}

func TestADecisionOutlivesItsTool(t *testing.T) {
	t.Parallel()
	p := englishOnly(t)
	importText(p, "fern", "get_a\nget_b\noven", "-date", "2026-11-01")
	importText(p, "fern", "get_a\nget_b\nget_c\noven", "-date", "2026-11-02")
	p.Replace(fernPath, `"oven"`, "\"oven\"\naccess = \"read\"\nreason = \"It only looks.\"")
	importText(p, "fern", "get_a\nget_b\nget_c")
	clean(t, p)
	expectFigures(t, p, map[string]string{"fern.on.2026-11-01.read": "3"})
}

func TestAListIsUnchangedOnlyIfTheHistoryIs(t *testing.T) {
	t.Parallel()
	p := englishOnly(t)
	importText(p, "fern", `{"tools": ["get_a", "get_b"], "nextCursor": "2"}`, "-incomplete", "-date", "2026-11-01")
	contains(t, p.Read(fernPath), "Incomplete")
	importText(p, "fern", "get_a\nget_b", "-date", "2026-11-02")
	lacks(t, p.Read(fernPath), "Incomplete")

	importText(p, "fern", "get_a\nget_b\nget_c", "-snapshot", "-date", "2026-11-09")
	exits(t, importText(p, "fern", "get_a\nget_b"), cli.Done, "removed  get_c")
	importText(p, "fern", "get_a\nget_b\nget_e")
	exits(t, importText(p, "fern", "get_a\nget_b\nget_e"), cli.Done, "unchanged")
	contains(t, importText(p, "fern", "get_a\nget_b\nget_d", "-snapshot").Stderr, "the history takes this list for the earlier one")
}

func TestASavedListDropsHintsOnlyIfForced(t *testing.T) {
	t.Parallel()
	p := englishOnly(t)
	before := fern + tool("peek", "readOnlyHint = true")
	p.Write(fernPath, before)
	const list = `[{"name": "peek", "description": "Looks"}]`
	exits(t, importText(p, "fern", list), cli.BadInput, "the saved list has none", "add -force")
	exits(t, importText(p, "fern", list, "-snapshot"), cli.BadInput, "the saved list has none")
	fileIs(t, p, fernPath, before)
	exits(t, importText(p, "fern", list, "-force"), cli.Done, "by verbs", "Our method changed")
	contains(t, p.Read(fernPath), "This copy of the list does not record hints.")
}

func TestASnapshotsOwnDayIsNoStep(t *testing.T) {
	t.Parallel()
	for _, list := range []string{"peek\npoke", `[{"name": "peek", "description": "Looks", "readOnlyHint": true}, "poke"]`} {
		p := englishOnly(t)
		p.Write(fernPath, fern+tool("peek"))
		p.Write(laterFernPath, laterFern+tool("peek", "readOnlyHint = true")+tool("poke"))
		exits(t, importText(p, "fern", list, "-date", "2026-11-20"), cli.Done, "1 read")
		if history := p.Run(diffCommand, "fern").Stdout; strings.Count(history, "\ntools ") != 1 || !strings.Contains(history, "tools 1 → 2") {
			t.Errorf("the history is:\n%s", history)
		}
	}
}

func TestImportTakesASourceAndAnAuthor(t *testing.T) {
	t.Parallel()
	p := englishOnly(t)
	const list = `[{"name": "get_a", "description": "Gets"}]`
	exits(t, importText(p, "fern", list, "-source-title", "Fern's dcos", "-descriptions", "Model"), cli.Done)
	contains(t, p.Read(fernPath), `title = "Fern's dcos"`, `descriptions = "model"`)
	exits(t, importText(p, "fern", list, "-source-title", "Fern's docs", "-source-url", "https://fern.example/mcp", "-descriptions", "editor"), cli.Done, "unchanged")
	contains(t, p.Read(fernPath), `title = "Fern's docs"`, `url   = "https://fern.example/mcp"`, `descriptions = "editor"`)
	lacks(t, p.Read(fernPath), "dcos")

	exits(t, importText(p, "fern", list, "-descriptions", "me"), cli.WrongUsage, "write vendor, editor or model")
	exits(t, importText(p, "fern", list, "-source-url", "fern.example"), cli.WrongUsage, "starts with https://")
}

func TestAnUnchangedListIsVerified(t *testing.T) {
	t.Parallel()
	p := englishOnly(t)
	importText(p, "fern", "get_a", "-date", "2026-11-01")
	importText(p, "fern", "get_a", "-date", "2026-11-08")
	importText(p, "fern", "get_a", "-date", "2026-11-05")
	contains(t, p.Read(fernPath), "checked      = 2026-11-01", "verified     = 2026-11-08")

	importText(p, "fern", "get_a\nget_b", "-date", "2026-11-20", "-snapshot")
	lacks(t, p.Read(laterFernPath), "verified")
	importText(p, "fern", "get_a\nget_b", "-date", "2026-11-27", "-snapshot")
	contains(t, p.Read(laterFernPath), "verified     = 2026-11-27")
	contains(t, p.Read(fernPath), "verified     = 2026-11-08")

	importText(p, "fern", "get_a\nget_b\nget_c")
	lacks(t, p.Read(fernPath), "verified")
	p.Replace(fernPath, "counted", "verified = 2026-11-30\ncounted")
	stopped(t, p, `fern.toml:4: "verified" is 2026-11-30, which is before "checked", 2026-12-01`)
}
