package main

import (
	"strings"
	"testing"

	"toolcount/cmd/internal/cli"
	"toolcount/cmd/internal/sitetest"
)

const laterFernPath = "data/snapshots/fern/2026-11-20.toml"

var laterFern = strings.Replace(fern, "2026-10-28", "2026-11-20", 1)

func TestPromoteMovesTheReleasedReportOn(t *testing.T) {
	t.Parallel()
	p := sitetest.Release(t)
	before := p.Read("data/servers/notion.toml")
	exits(t, p.Run(promoteCommand), cli.Done, "ClickUp: 67 tools, 29 read", "Notion: 71 tools, 39 read", "removed data/snapshots/notion/2026-11-05.toml")
	fileIs(t, p, "data/snapshots/notion/2026-10-28.toml", before)
	expectFigures(t, p, map[string]string{"total.tools": "276", "total.read": "132", "notion.on.2026-10-28.tools": "68"})

	staysAsItIs(t, p)
	exits(t, p.Run(promoteCommand), cli.Done, "Nothing to promote")
}

func TestPromoteKeepsWhatTheEditorWrote(t *testing.T) {
	t.Parallel()
	p := englishOnly(t)
	p.Write(fernPath, editedFern)
	p.Write(laterFernPath, `name = "Other"
method = "groups"
checked = 2026-11-20
verified = 2026-11-27
descriptions = "model"
facts.seats = 5
unlisted.write = 1
groups = {"Look only" = "read", edit = "write"}
sources = [{id = "docs", title = "New docs", kind = "vendor"}]
`+tool("oven", `description = "Bakes"`, `group = "edit"`)+
		tool("delete_jar", `group = "edit"`, `deletes = "permanent" # tried it`)+
		tool("get_key", `access = "write"`, `reason = "Mints one."`))
	exits(t, p.Run(promoteCommand, "Fern"), cli.Done, `tool "delete_jar" had deletes = "trash", and now has the later list's "permanent"`)
	fileIs(t, p, fernPath, `# Head.
Name = 'Fern' # ours
method = "groups"
checked = 2026-11-20 # by hand
# a guess
descriptions = "model"
verified     = 2026-11-27

[groups]
edit        = "write"
"Look only" = "read"

# from the docs
[facts]
days  = 30
seats = 5

[unlisted]
read  = 0
write = 1

# Sources.

[[sources]]
id    = "docs"
title = "New docs"
kind  = "vendor"

# Why oven reads.
[[tools]]
  name = "oven"
  description = "Bakes"
  access = "read" # asked
  reason = "Only looks."
group       = "edit"

# Heading.

# tried it
[[tools]]
name = "delete_jar"
# seen once
deletes = "permanent"
group       = "edit"

[[tools]]
name        = "get_key"
access      = "write"
reason      = "Mints one."
# End.
`)
	if files := p.Files("data/snapshots/fern"); len(files) != 1 || files["2026-10-28.toml"] != editedFern {
		t.Errorf("the snapshots are %q", files)
	}
}

func TestPromoteChecksAllBeforeItWrites(t *testing.T) {
	t.Parallel()
	p := sitetest.Release(t)
	p.Write(fernPath, fern+tool("peek", `access = "read"`, `reason = "Looks."`))
	p.Write(laterFernPath, laterFern+tool("peek", `deletes = "trash"`))
	p.Write("data/servers/zinnia.toml", "name = ")
	staysAsItIs(t, p)
	exits(t, p.Run(promoteCommand), cli.BadInput, "zinnia.toml:1")
	exits(t, p.Run(promoteCommand, "clickup", "fern"), cli.BadInput, laterFernPath, `tool "peek" counts as a read but has deletes`)
	exits(t, p.Run(promoteCommand, "clickup", "notoin"), cli.BadInput, `there is no server "notoin"; did you mean "notion"?`)
	exits(t, p.Run(promoteCommand, "clickup", "-dry-run"), cli.Done, "would write data/servers/clickup.toml\nwould remove data/snapshots/clickup/2026-11-14.toml")
	exits(t, p.Run(promoteCommand, "linear"), cli.Done, "Nothing to promote")
}

func TestADecisionComesBackWithItsTool(t *testing.T) {
	t.Parallel()
	const names = "get_a\nget_b\nget_token\nzap"
	for _, isPromoted := range []bool{false, true} {
		p := englishOnly(t)
		p.Write("data/snapshots/fern/2026-10-01.toml", strings.Replace(fern, "10-28", "10-01", 1)+
			tool("get_a", `access = "write"`, `reason = "Taken back."`)+
			tool("get_token", `access = "write"`, `reason = "Mints one."`)+tool("zap", `deletes = "permanent"`))
		p.Write(fernPath, fern+tool("get_a")+tool("get_b"))
		if isPromoted {
			p.Write(laterFernPath, laterFern+tool("get_a")+tool("get_b")+tool("get_token")+tool("zap"))
			exits(t, p.Run(promoteCommand, "fern"), cli.Done)
		} else {
			exits(t, importText(p, "fern", names), cli.Done)
		}
		contains(t, p.Read(fernPath), "\"get_token\"\naccess      = \"write\"\nreason      = \"Mints one.\"", "\"zap\"\ndeletes     = \"permanent\"")
		lacks(t, p.Read(fernPath), "Taken back")
	}
}

func TestANewListNamesTheFactsThatItKeeps(t *testing.T) {
	t.Parallel()
	p := englishOnly(t)
	const head = "name = \"Fir\"\nmethod = \"verbs\"\ncounted = false\n"
	p.Write("data/servers/fir.toml", head+"checked = 2026-03-01\n[facts]\ntokens = 900\nseats = 3\n"+tool("get_seed"))
	p.Write("data/snapshots/fir/2026-04-02.toml",
		head+"checked = 2026-04-02\n[facts]\nseats = 4\n"+tool("get_seed")+tool("get_twig"))
	exits(t, p.Run(promoteCommand, "fir"), cli.Done,
		"these facts are kept from the list of 2026-03-01, so check that they still hold: tokens\n")

	p.Write("content/en/cost.md", "+++\ntitle = \"Cost\"\n+++\nIt costs {{fir.facts.tokens}} tokens.\n")
	p.Build()
	figures := readable(p.Read("site/en/figures.html"))
	contains(t, figures, "Recorded by the editors")
	lacks(t, figures, "Recorded by the editors · Data as of 2 April 2026")
}
