package tally_test

import (
	"fmt"
	"strings"
	"testing"

	"toolcount/cmd/internal/inventory"
	"toolcount/cmd/internal/tally"
	"toolcount/cmd/internal/tally/tallytest"
)

func ids(servers []*tally.Server) string {
	var all []string
	for _, server := range servers {
		all = append(all, server.ID)
	}
	return strings.Join(all, " ")
}

func TestGroups(t *testing.T) {
	report := tallytest.Report(t, tallytest.Sample())
	for want, g := range map[string]tally.Group{
		"acme birch cedar: 281 = 126 + 155, spread 16, distance 10, 2025-03-10 to 2025-03-12":      report.Counted,
		"acme birch cedar dune: 285 = 127 + 158, spread 35, distance 25, 2025-03-01 to 2025-03-12": report.All,
		"dune: 4 = 1 + 3, spread 0, distance 25, 2025-03-01 to 2025-03-01":                         report.Uncounted,
		"birch: 5 = 3 + 2, spread 0, distance 10, 2025-03-12 to 2025-03-12":                        report.Inferred,
	} {
		got := fmt.Sprintf("%s: %d = %d + %d, spread %d, distance %d, %s to %s",
			ids(g.Servers), g.Count.Tools, g.Count.Read, g.Count.Write, g.Spread(), g.Distance(), g.First, g.Last)
		if got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestSharesNeverAddUpTo101(t *testing.T) {
	for _, c := range []struct {
		read, write int
		want        string
	}{{1, 7, "13 87"}, {7, 1, "88 12"}, {1, 2, "33 67"}, {1, 199, "1 99"}, {0, 3, "0 100"}, {3, 0, "100 0"}} {
		count := tallytest.Report(t, tallytest.Files{"acme": tallytest.Unlisted("Acme", c.read, c.write)}).Counted.Count
		if got := fmt.Sprint(count.ReadShare().Whole(), count.WriteShare().Whole()); got != c.want {
			t.Errorf("%d reads and %d writes: got %s, want %s", c.read, c.write, got, c.want)
		}
	}
}

func TestTies(t *testing.T) {
	for _, c := range []struct {
		name            string
		read, write     int // of birch
		highest, lowest string
	}{
		{"no tie", 1, 1, "cedar", "acme"},
		{"equal shares", 6, 4, "birch cedar", "acme"},
		{"one tool breaks the tie", 7, 4, "birch", "acme"},
		{"37 of 87 and 28 of 65 both print as 43%", 37, 50, "cedar", "acme birch"},
	} {
		report := tallytest.Report(t, tallytest.Files{
			"acme":  tallytest.Unlisted("Acme", 28, 37),
			"birch": tallytest.Unlisted("Birch", c.read, c.write),
			"cedar": tallytest.Unlisted("Cedar", 3, 2),
		})
		if highest, lowest := ids(report.Highest), ids(report.Lowest); highest != c.highest || lowest != c.lowest {
			t.Errorf("%s: highest %q, lowest %q", c.name, highest, lowest)
		}
	}
}

func TestUnknownIsNotZero(t *testing.T) {
	show := func(a inventory.Amount) string {
		if !a.Known {
			return "?"
		}
		return fmt.Sprint(a.N)
	}
	for _, c := range []struct{ method, rest, want string }{
		{"annotations", `tools = [{name = "add_x"}]`, "1 destructive, 0 deletes"},
		{"verbs", `tools = [{name = "delete_x"}]`, "? destructive, 1 deletes"},
		{"verbs", `tools = [{name = "get_x"}]`, "0 destructive, 0 deletes"},
		{"verbs", `tools = [{name = "add_x", destructiveHint = true}, {name = "add_y"}]`, "? destructive, 0 deletes"},
		{"verbs", `unlisted = {write = 2}`, "? destructive, ? deletes"},
		{"verbs", `unlisted = {write = 2, destructive = 0}`, "0 destructive, ? deletes"},
	} {
		count := tallytest.Report(t, tallytest.Files{"acme": tallytest.Inventory("Acme", c.method, "2025-03-10", c.rest)}).Counted.Count
		got := show(count.Of("destructive")) + " destructive, " + show(inventory.Amount{N: count.Deletes(), Known: count.DeletesKnown()}) + " deletes"
		if got != c.want {
			t.Errorf("%s by %s: got %s, want %s", c.rest, c.method, got, c.want)
		}
	}
}

func TestChanges(t *testing.T) {
	const (
		reads  = `tools = [{name = "get_x", readOnlyHint = true}]`
		writes = `tools = [{name = "get_x", readOnlyHint = false}]`
	)
	deletes := func(how string) string { return `tools = [{name = "delete_x", deletes = "` + how + `"}]` }
	for _, c := range []struct{ methodBefore, before, after, want string }{
		{"annotations", reads, reads, ""},
		{"annotations", reads, writes, "reclassified get_x"},
		{"verbs", `tools = [{name = "get_x"}]`, writes, "recounted get_x"},
		{"annotations", writes, `tools = [{name = "get_x", destructiveHint = false}]`, "hint get_x destructiveHint"},
		{"annotations", reads, `tools = [{name = "get_x"}]`, "unrecorded get_x"},
		{"annotations", `tools = [{name = "get_x"}]`, reads, "unrecorded get_x"},
		{"annotations", reads, "tools = [{name = 'get_x'}]\nsources = [{title = 'Live', kind = 'capture', date = 2025-03-10}]", "reclassified get_x"},
		{"annotations", deletes("trash"), deletes("permanent"), "deletion delete_x"},
		{"annotations", deletes("no"), deletes("trash"), "deletion delete_x"},
		{"annotations", deletes("unspecified"), deletes("trash"), "recorded delete_x"},
		{"annotations", deletes("trash"), `tools = [{name = "delete_x"}]`, "recorded delete_x"},
		{"annotations", `tools = [{name = "delete_x"}]`, deletes("trash"), ""},
		{"annotations", `unlisted = {read = 1}`, reads, "named get_x"},
		{"annotations", reads, `unlisted = {read = 1}`, "unnamed get_x"},
		{
			"annotations", reads, `tools = [{name = "a_read", readOnlyHint = true}, {name = "add_x"}, {name = "delete_x"}]`,
			"added delete_x, added add_x, added a_read, removed get_x",
		},
	} {
		server := tallytest.Report(t, tallytest.Files{
			"acme/2025-01-05": tallytest.Inventory("Acme", c.methodBefore, "2025-01-05", c.before),
			"acme":            tallytest.Inventory("Acme", "annotations", "2025-03-10", c.after),
		}).All.Servers[0]
		var changes []string
		for _, change := range server.Steps[0].Changes {
			changes = append(changes, strings.TrimSpace(fmt.Sprintf("%s %s %s", change.Detail, change.Tool.Name, change.Hint)))
		}
		if got := strings.Join(changes, ", "); got != c.want {
			t.Errorf("%s to %s: got %q, want %q", c.before, c.after, got, c.want)
		}
	}
}
