package tally_test

import (
	"slices"
	"testing"

	"toolcount/cmd/internal/inventory"
	"toolcount/cmd/internal/tally/tallytest"
)

func TestMeasuresTellUnknownFromZero(t *testing.T) {
	report := tallytest.Report(t, tallytest.Sample())
	counts := map[string]func(string) inventory.Amount{"total": report.Counted.Count.Of}
	for _, server := range report.All.Servers {
		counts[server.ID] = server.Count.Of
	}
	for _, c := range []struct {
		of, measure string
		want        inventory.Amount
	}{
		{"acme", "destructive", inventory.Amount{N: 1, Known: true}},
		{"birch", "destructive", inventory.Amount{}}, // records no hints
		{"cedar", "destructive", inventory.Amount{N: 13, Known: true}},
		{"total", "destructive", inventory.Amount{N: 14}},
		{"cedar", "deletes", inventory.Amount{}}, // names no write
		{"total", "deletes", inventory.Amount{N: 2, Known: true}},
		{"cedar", "disputed", inventory.Amount{Known: true}},
		{"dune", "by_name.read", inventory.Amount{N: 2, Known: true}},
		{"total", "by_name.read", inventory.Amount{N: 6}},
	} {
		if got := counts[c.of](c.measure); got != c.want {
			t.Errorf("%s.%s is %+v, want %+v", c.of, c.measure, got, c.want)
		}
	}
}

func TestNoServerCanTakeTheNameOfAGroup(t *testing.T) {
	for _, group := range tallytest.Report(t, tallytest.Sample()).Groups {
		for _, name := range []string{group.Name, group.Filter} {
			if name != "" && !slices.Contains(inventory.ReservedIDs, name) {
				t.Errorf("%q is not reserved", name)
			}
		}
	}
}
