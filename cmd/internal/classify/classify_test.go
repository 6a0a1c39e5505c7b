package classify_test

import (
	"fmt"
	"testing"

	"toolcount/cmd/internal/inventory"
	"toolcount/cmd/internal/tally/tallytest"
)

func TestVerdicts(t *testing.T) {
	for _, c := range []struct{ method, tool, want string }{
		{"annotations", `name = "get_x", readOnlyHint = true`, "read by hint, allowed"},
		{"annotations", `name = "add_x", readOnlyHint = false`, "write by hint"},
		{"annotations", `name = "get_x"`, "write by default, disputed"},
		{"annotations", `name = "delete_x", readOnlyHint = true`, "read by hint, disputed"},
		{"annotations", `name = "get_x", readOnlyHint = true, destructiveHint = true`, "read by hint"},
		{"groups", `name = "get_x", group = "look"`, "read by group, allowed"},
		{"groups", `name = "get_x", group = "change"`, "write by group, disputed"},
		{"verbs", `name = "get_x"`, "read by name, allowed"},
		{"verbs", `name = "get_x", readOnlyHint = false`, "read by name, disputed"},
		{"verbs", `name = "zzz"`, "write by unsure"},
		{"verbs", `name = "zzz", access = "read", reason = "Tried."`, "read by editor, allowed"},
		{"verbs", `name = "delete_x"`, "write by name, deletes unspecified"},
		{"verbs", `name = "delete_x", deletes = "trash"`, "write by name, deletes trash"},
		{"verbs", `name = "delete_x", deletes = "no"`, "write by name"},
	} {
		text := tallytest.Inventory("Acme", c.method, "2025-03-10", "groups = {look = 'read', change = 'write'}\ntools = [{"+c.tool+"}]")
		tool := tallytest.Report(t, tallytest.Files{"acme": text}).All.Servers[0].Tools[0]
		got := fmt.Sprintf("%s by %s", tool.Access, tool.Basis)
		if tool.Disputed() {
			got += ", disputed"
		}
		if tool.Allowable() {
			got += ", allowed"
		}
		if tool.Deletes != "" {
			got += ", deletes " + string(tool.Deletes)
		}
		if got != c.want {
			t.Errorf("%s by %s: got %q, want %q", c.tool, c.method, got, c.want)
		}
	}
}

func TestADecisionAppliesToSnapshots(t *testing.T) {
	server := tallytest.Report(t, tallytest.Files{
		"acme":            tallytest.Inventory("Acme", "verbs", "2025-03-10", `tools = [{name = "get_x", access = "write", reason = "Marks it seen."}]`),
		"acme/2025-01-05": tallytest.Inventory("Acme", "verbs", "2025-01-05", `tools = [{name = "get_x"}]`),
	}).All.Servers[0]
	if tool := server.Lists[0].Tools[0]; tool.Reads() || tool.Reason != "Marks it seen." {
		t.Errorf("the snapshot has %+v", tool)
	}
}

func TestASilentSnapshotDeletesLikeItsNeighbour(t *testing.T) {
	files := tallytest.Files{}
	for month, deletes := range []string{"", ", deletes = 'unspecified'", "", ", deletes = 'trash'", "", ", deletes = 'permanent'", ""} {
		day := fmt.Sprintf("2025-%02d-01", month+1)
		files["acme/"+day] = tallytest.Inventory("Acme", "verbs", day, "tools = [{name = 'set_x'"+deletes+"}]")
	}
	files["acme"] = files["acme/2025-04-01"]
	delete(files, "acme/2025-04-01")
	var got []inventory.Deletes
	for _, state := range tallytest.Report(t, files).All.Servers[0].Lists {
		got = append(got, state.Tools[0].Deletes)
	}
	if want := "[unspecified unspecified trash trash trash permanent permanent]"; fmt.Sprint(got) != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestADecisionPassesFromListToList(t *testing.T) {
	const silent, withheld = "", ", allow = false, reason = 'Slow.'"
	const read, write = ", access = 'read', reason = 'Tried.'", ", access = 'write', reason = 'Logs.'"
	const absent = "absent"
	// The third list is the inventory. A tool is allowable (a), withheld (-) or a write (w).
	for want, lists := range map[string][5]string{
		"wwwww": {read, silent, write, read, silent},
		"aaa--": {silent, silent, silent, withheld, silent},
		"--aaa": {silent, withheld, silent, silent, silent},
		"-   -": {withheld, absent, absent, absent, silent},
		"ww ww": {read, silent, absent, silent, write},
	} {
		files := tallytest.Files{}
		for i, decision := range lists {
			day, tools := fmt.Sprintf("2025-%02d-01", i+1), "{name = 'set_y'}"
			if decision != absent {
				tools += ", {name = 'get_x'" + decision + "}"
			}
			files["acme/"+day] = tallytest.Inventory("Acme", "verbs", day, "tools = ["+tools+"]")
		}
		files["acme"] = files["acme/2025-03-01"]
		delete(files, "acme/2025-03-01")
		got := []byte("     ")
		for i, list := range tallytest.Report(t, files).All.Servers[0].Lists {
			switch {
			case len(list.Tools) == 1:
			case list.Tools[1].Withheld:
				got[i] = '-'
			case list.Tools[1].Reads():
				got[i] = 'a'
			default:
				got[i] = 'w'
			}
		}
		if string(got) != want {
			t.Errorf("%q: got %q, want %q", lists, got, want)
		}
	}
}
