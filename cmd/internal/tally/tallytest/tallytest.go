// Package tallytest turns the TOML text of invented inventories into a
// tally.Report, so that each later stage can be tested without a build.
package tallytest

import (
	"fmt"
	"strings"
	"testing"
	"testing/fstest"

	"toolcount/cmd/internal/classify/verbs"
	"toolcount/cmd/internal/diag"
	"toolcount/cmd/internal/inventory"
	"toolcount/cmd/internal/tally"
	"toolcount/cmd/internal/textfile"
)

// Files maps "id" to a server's inventory, and "id/2025-01-05" to a snapshot.
type Files map[string]string

// Report loads, classifies and adds up the files. An error in them fails the test.
func Report(t testing.TB, files Files) *tally.Report {
	t.Helper()
	fsys := fstest.MapFS{}
	for name, text := range files {
		folder := "data/servers/"
		if strings.Contains(name, "/") {
			folder = "data/snapshots/"
		}
		fsys[folder+name+".toml"] = &fstest.MapFile{Data: []byte(text)}
	}
	diags := &diag.List{}
	rule := verbs.Load(fsys, "", diags)
	var servers []*tally.Server
	for _, file := range inventory.Load(fsys, textfile.List(fsys, "data", diags), diags).Servers {
		servers = append(servers, tally.NewServer(file, rule, diags))
	}
	if diags.Failed() {
		t.Fatal(Messages(diags))
	}
	return tally.NewReport(servers)
}

// Messages returns the diagnostics as the commands print them, one a line.
func Messages(diags *diag.List) string {
	var lines []string
	for _, diagnostic := range diags.Sorted() {
		lines = append(lines, diagnostic.String())
	}
	return strings.Join(lines, "\n")
}

// Inventory returns the text of a file: the three required keys, and then the rest.
func Inventory(name, method, checked, rest string) string {
	return fmt.Sprintf("name = %q\nmethod = %q\nchecked = %s\n%s", name, method, checked, rest)
}

// Unlisted returns the text of an inventory that has counts and no tool names.
func Unlisted(name string, read, write int) string {
	return Inventory(name, "verbs", "2025-03-10", fmt.Sprintf("unlisted = {read = %d, write = %d}", read, write))
}

// Sample returns four servers, of which three are counted: 281 tools, 126 reads and 155 writes.
//
//	acme     3 reads,   2 writes  by annotations, with a snapshot
//	birch    3 reads,   2 writes  by names, inferred
//	cedar  120 reads, 151 writes  all unlisted
//	dune     1 read,    3 writes  by groups, not counted
func Sample() Files {
	return Files{
		"acme": Inventory("Acme", "annotations", "2025-03-10", `tools = [
			{name = "getTask", readOnlyHint = true},
			{name = "list_tasks", readOnlyHint = true},
			{name = "search_tasks", readOnlyHint = true},
			{name = "create_task", readOnlyHint = false, destructiveHint = false},
			{name = "delete_task", readOnlyHint = false, deletes = "permanent"},
		]`),
		"acme/2025-01-05": Inventory("Acme", "annotations", "2025-01-05", `tools = [
			{name = "getTask", readOnlyHint = true},
			{name = "create_task", readOnlyHint = false},
		]`),
		"birch": Inventory("Birch", "verbs", "2025-03-12", `inferred = true
		tools = [
			{name = "get_page"}, {name = "list_pages"}, {name = "read_comment"},
			{name = "update_page"}, {name = "delete_page", deletes = "trash"},
		]`),
		"cedar": Inventory("Cedar", "annotations", "2025-03-11", `deletes = "trash"
		facts = {seats = 900, uptime_percent = 99}
		unlisted = {read = 120, write = 151, destructive = 13}`),
		"dune": Inventory("Dune", "groups", "2025-03-01", `counted = false
		groups = {look = "read", change = "write"}
		tools = [
			{name = "get_file", group = "look"}, {name = "list_locks", group = "change"},
			{name = "add_file", group = "change"}, {name = "move_file", group = "change"},
		]`),
	}
}
