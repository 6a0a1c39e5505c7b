package tally_test

import (
	"fmt"
	"testing"

	"toolcount/cmd/internal/tally/tallytest"
)

func TestChangedToolsAndLaterDeletesAgree(t *testing.T) {
	list := func(day, deletes string) string {
		return tallytest.Inventory("Acme", "verbs", day, fmt.Sprintf(`tools = [{name = "delete_task", deletes = %q}]`, deletes))
	}
	for later, want := range map[string]int{"permanent": 1, "trash": 0, "unspecified": 0} {
		server := tallytest.Report(t, tallytest.Files{"acme": list("2025-03-10", "trash"), "acme/2025-04-01": list("2025-04-01", later)}).All.Servers[0]
		if changed, deletes := len(server.SinceCounted().Changed), len(server.LaterDeletes()); changed != want || deletes != want {
			t.Errorf("from trash to %s: got %d changed and %d later deletes, want %d", later, changed, deletes, want)
		}
	}
}

func TestAChangeMatchesItsWords(t *testing.T) {
	list := func(day, tools string) string {
		return tallytest.Inventory("Acme", "annotations", day, "tools = ["+tools+"]")
	}
	server := tallytest.Report(t, tallytest.Files{
		"acme/2025-03-01": list("2025-03-01", `{name = "flips", readOnlyHint = true}, {name = "goes"}`),
		"acme":            list("2025-03-10", `{name = "flips", readOnlyHint = false}, {name = "reads", readOnlyHint = true}, {name = "writes"}`),
	}).All.Servers[0]
	for word, want := range map[string]string{
		"new": "[writes reads]", "new-write": "[writes flips]", "access": "[flips]", "hint": "[flips]",
		"removed": "[goes]", "definition": "[]",
	} {
		var names []string
		for _, change := range server.Steps[0].Changes {
			if change.Matches(word) {
				names = append(names, change.Tool.Name)
			}
		}
		if got := fmt.Sprint(names); got != want {
			t.Errorf("%s matches %s, want %s", word, got, want)
		}
	}
}
