package main

import (
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"toolcount/cmd/internal/cli"
	"toolcount/cmd/internal/sitetest"
)

// importJars imports fern with get_jar, whose parameter has the wording, and with the other tools.
func importJars(p *sitetest.Project, wording, others string, args ...string) sitetest.Result {
	tools := []string{`{"name":"get_jar","description":"Gets a jar.","inputSchema":{"type":"object","properties":{"id":{"description":"` + wording + `"}}}}`}
	for name := range strings.FieldsSeq(others) {
		tools = append(tools, `{"name":"`+name+`"}`)
	}
	p.Write("list.json", "["+strings.Join(tools, ",")+"]")
	return p.Run(importCommand, append([]string{"fern", p.Path("list.json"), "-force"}, args...)...)
}

// today is the date within onOneDay.
const today = "2026-12-01"

// onOneDay runs a test on a clock that stands at noon, so that midnight cannot come between
// two imports. The project's inventory of fern is of that day.
func onOneDay(t *testing.T, test func(*testing.T, *sitetest.Project)) {
	synctest.Test(t, func(t *testing.T) {
		time.Sleep(time.Until(time.Date(2026, 12, 1, 12, 0, 0, 0, time.Local)))
		p := englishOnly(t)
		exits(t, importJars(p, "The jar.", ""), cli.Done)
		test(t, p)
	})
}

func TestASnapshotOfTheInventorysDayIsTheLaterList(t *testing.T) {
	t.Parallel()
	onOneDay(t, func(t *testing.T, p *sitetest.Project) {
		tripped := func(result sitetest.Result, wanted ...string) { t.Helper(); exits(t, result, 3, wanted...) }
		tripped(importJars(p, "Any jar.", "add_jar", "-snapshot", "-fail-on", "new-write"), "add_jar: new, new-write", "1 reworded", today+"_2.toml")
		tripped(importJars(p, "Any jar.", "add_jar list_jars", "-snapshot", "-fail-on", "new"), "list_jars: new", today+"_3.toml")
		exits(t, importJars(p, "Any jar.", "add_jar list_jars", "-snapshot", "-fail-on", "any"), cli.Done)
		expectFigures(t, p, map[string]string{"fern.tools": "1", "fern.on." + today + ".tools": "3"})
		exits(t, p.Run(allowCommand, "-for", "names", "fern"), cli.Done, "get_jar\nlist_jars\n")
		history := p.Run(diffCommand, "fern", "-fail-on", "new-write")
		tripped(history, "add_jar: new, new-write", "Before: The jar.")
		exits(t, p.Run(diffCommand, "fern", "-fail-on", "removed"), cli.Done)
		keys := builtFeed(t, p, "en").keys()

		exits(t, p.Run(promoteCommand, "fern"), cli.Done, "removed data/snapshots/fern/"+today+"_3.toml")
		expectFigures(t, p, map[string]string{"fern.tools": "3"})
		if got := p.Run(diffCommand, "fern").Stdout; got != history.Stdout {
			t.Errorf("the promotion changed the history from\n%s\nto\n%s", history.Stdout, got)
		}
		if got := builtFeed(t, p, "en").keys(); !slices.Equal(got, keys) {
			t.Errorf("the promotion changed the feed's ids from %q to %q", keys, got)
		}

		tripped(importJars(p, "Any jar.", "add_jar list_jars set_lid", "-snapshot", "-fail-on", "new-write"), "set_lid: new", today+"_4.toml")
		exits(t, p.Run(diffCommand, "fern", "-fail-on", "removed"), cli.Done)
	})
}

func TestASnapshotSaysWhyItEditsTheInventoryOfItsDay(t *testing.T) {
	t.Parallel()
	onOneDay(t, func(t *testing.T, p *sitetest.Project) {
		result := importJars(p, "The jar.", "add_jar", "-snapshot")
		exits(t, result, cli.Done, "changed only: its place in the history, before the new snapshot of the same day\n")
		lacks(t, result.Stdout, "turn =")
	})
}

func TestAnUpdateFollowsTheSnapshotsOfItsDay(t *testing.T) {
	t.Parallel()
	onOneDay(t, func(t *testing.T, p *sitetest.Project) {
		exits(t, importJars(p, "The jar.", "add_jar", "-snapshot"), cli.Done)
		exits(t, importJars(p, "The jar.", "", "-fail-on", "removed"), 3, "add_jar: removed")
		exits(t, p.Run(diffCommand, "fern", "-fail-on", "new,removed"), 3, "add_jar: new", "add_jar: removed")
		exits(t, p.Run(promoteCommand, "fern"), cli.Done, "Nothing to promote")
	})
}

func TestASnapshotMayReturnToTheInventorysList(t *testing.T) {
	t.Parallel()
	onOneDay(t, func(t *testing.T, p *sitetest.Project) {
		exits(t, importJars(p, "The jar.", "add_jar", "-snapshot"), cli.Done)
		exits(t, importJars(p, "The jar.", "", "-snapshot"), cli.Done, today+"_3.toml")
		expectFigures(t, p, map[string]string{"fern.on." + today + ".tools": "1"})
	})
}

func TestASavedListDatedLikeTheInventoryGetsAWarning(t *testing.T) {
	t.Parallel()
	onOneDay(t, func(t *testing.T, p *sitetest.Project) {
		exits(t, importJars(p, "The jar.", "add_jar", "-snapshot", "-date", today), cli.Done, "takes this list for the earlier one")
		expectFigures(t, p, map[string]string{"fern.on." + today + ".tools": "1"})
		exits(t, importJars(p, "The jar.", "set_lid", "-snapshot"), cli.Done, today+"_3.toml")
		exits(t, importJars(p, "The jar.", "set_lid add_lid", "-snapshot", "-date", today), cli.Done, "takes this list for the latest")
		expectFigures(t, p, map[string]string{"fern.on." + today + ".tools": "3"})
	})
}

func TestAFailedSnapshotLeavesNoTurn(t *testing.T) {
	t.Parallel()
	onOneDay(t, func(t *testing.T, p *sitetest.Project) {
		p.Write("data/snapshots/fern/."+today+"_2.toml.toolcount.tmp/obstacle", "")
		staysAsItIs(t, p)
		exits(t, importJars(p, "The jar.", "add_jar", "-snapshot"), 1, "nothing of this server was changed")
	})
}

func TestAFailedConfirmationLeavesTheSnapshotAlone(t *testing.T) {
	t.Parallel()
	p := englishOnly(t)
	exits(t, importJars(p, "The jar.", "", "-date", "2026-01-01"), cli.Done)
	exits(t, importJars(p, "The jar.", "add_jar", "-snapshot", "-date", "2026-01-02"), cli.Done)
	exits(t, importJars(p, "The jar.", "", "-snapshot", "-date", "2026-01-03"), cli.Done)
	p.Write("data/servers/.fern.toml.toolcount.tmp/obstacle", "")
	staysAsItIs(t, p)
	exits(t, importJars(p, "The jar.", "", "-date", "2026-01-04"), 1, "nothing of this server was changed")
}

func TestATurnStartsAtOne(t *testing.T) {
	t.Parallel()
	p := englishOnly(t)
	p.Write(fernPath, fern+"turn = 0\n"+tool("get_jar"))
	exits(t, p.Run(diffCommand), 1, `"turn" is 0`)
}
