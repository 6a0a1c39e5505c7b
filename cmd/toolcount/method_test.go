package main

import (
	"strings"
	"testing"

	"toolcount/cmd/internal/cli"
)

const (
	onlyOpenWorld = `[{"name": "get_a", "annotations": {"openWorldHint": true}}, {"name": "add_b", "annotations": {"openWorldHint": true}}]`
	methodChanges = `the method changes from "annotations" to "verbs"`
)

func TestAListGoesByHintsOnlyWithReadOnlyHint(t *testing.T) {
	t.Parallel()
	p := englishOnly(t)
	exits(t, importText(p, "moss", onlyOpenWorld), cli.Done, "1 read", "by verbs")

	p.Write(fernPath, fern+"unlisted = {read = 1, write = 1}\n")
	exits(t, importText(p, "fern", "get_a\nadd_b", "-snapshot", "-dry-run"), cli.Done, "1 read", methodChanges)
	exits(t, importText(p, "fern", "get_a\nadd_b"), cli.Done, "1 read", methodChanges, "Our method changed")
	contains(t, p.Read(fernPath), `method = "verbs"`)
	exits(t, importText(p, "fern", "get_a\nadd_b"), cli.Done, "unchanged")
}

func TestAssumedWritesAreANoticeUntilTheNextList(t *testing.T) {
	t.Parallel()
	p := englishOnly(t)
	p.Write(fernPath, fern+tool("get_a"))
	p.Write(laterFernPath, laterFern+tool("get_a")+tool("add_b"))
	clean(t, p)
	exits(t, p.Run(checkCommand), cli.Done, "each is assumed to write")
	exits(t, p.Run(promoteCommand, "fern"), cli.Done, "1 read", methodChanges)
}

func TestAChangeOfMethodStillTripsTheAlarm(t *testing.T) {
	t.Parallel()
	p := englishOnly(t)
	p.Write(fernPath, fern+tool("get_a", "readOnlyHint = true")+tool("add_b"))
	exits(t, importText(p, "fern", onlyOpenWorld), cli.BadInput, "values of readOnlyHint", "add -force")
	for _, kind := range []string{"hint", "access", "new-write", "any"} {
		result := importText(p, "fern", onlyOpenWorld, "-force", "-dry-run", "-fail-on", kind)
		contains(t, result.Stderr, "get_a: hint, access, new-write (readOnlyHint)")
	}
}

func TestPromoteFinishesWhatAKillLeft(t *testing.T) {
	t.Parallel()
	p := englishOnly(t)
	exits(t, importText(p, "fern", `[{"name": "get_a", "title": "A"}]`, "-date", "2026-11-20"), cli.Done)
	const path = "data/servers/fern.definitions.json"
	list, definitions, whole := p.Read(fernPath), p.Read(path), len(p.Files("data"))
	_, id, _ := strings.Cut(list, "definitions")
	id = strings.Split(id, `"`)[1]
	kill := func() {
		p.Remove(path)
		p.Write("data/servers/.fern.definitions.json."+id+".tmp", definitions)
		p.Write(laterFernPath, list)
		p.Write("data/snapshots/fern/.2026-11-20.definitions.json."+id+".tmp", definitions)
	}
	isFinished := func() {
		fileIs(t, p, path, definitions)
		if files := len(p.Files("data")); files != whole {
			t.Errorf("%d files, want %d", files, whole)
		}
	}
	kill()
	exits(t, p.Run(promoteCommand, "fern"), cli.Done, "wrote "+path, "removed "+laterFernPath)
	isFinished()
	exits(t, p.Run(promoteCommand, "fern"), cli.Done, "Nothing to promote")
	kill()
	exits(t, importText(p, "fern", `[{"name": "get_a", "title": "A"}]`), cli.Done, "unchanged")
	isFinished()
}

func TestABrokenServerGivesOneMessage(t *testing.T) {
	t.Parallel()
	for path, text := range map[string]string{
		laterFernPath:      strings.Replace(laterFern, "annotations", "groups", 1) + "groups.look = \"read\"\n" + tool("get_a"),
		fernPath:           fern + tool("get_a", "readOnlyHint = true", `deletes = "trash"`),
		"data/verbs.toml":  "read = [",
		"data/report.toml": "title = [",
	} {
		p := englishOnly(t)
		p.Write(fernPath, fern+tool("get_a", "readOnlyHint = true"))
		p.Append("content/en/article.md", "\n{{uncounted.servers}}\n")
		clean(t, p)
		p.Write(path, text)
		lacks(t, stopped(t, p, path), "article.md", "claims.toml", "figures.toml")
	}
}

func TestASumThatLacksAServerIsNotCalledEmpty(t *testing.T) {
	t.Parallel()
	p := englishOnly(t)
	p.Remove("data/servers/*")
	p.Write(fernPath, strings.Replace(fern, "counted = false", "counted = true", 1)+tool("delete_a", `deletes = "permanent"`))
	p.Write("content/en/article.md", p.Read("content/en/article.md")+"\n{{total.deletes.permanent.server_names}}\n")
	p.Write(laterFernPath, strings.Replace(laterFern, "annotations", "groups", 1)+"groups.look = \"read\"\n"+tool("get_a"))
	lacks(t, stopped(t, p, `tool "get_a" has no group`), "is empty")
}
