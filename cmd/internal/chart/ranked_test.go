package chart_test

import (
	"strings"
	"testing"

	"toolcount/cmd/internal/chart"
	"toolcount/cmd/internal/tally"
	"toolcount/cmd/internal/tally/tallytest"
)

// ranked draws Birch, which is not counted, above Acme.
func ranked(t *testing.T, id, by string) *chart.Chart {
	t.Helper()
	all := tallytest.Report(t, tallytest.Files{
		"acme":  tallytest.Unlisted("Acme", 3, 2),
		"birch": tallytest.Unlisted("Birch", 2, 8) + "\ncounted = false",
	}).All
	c, err := builder.BuildOf(id, "", all.Select("report.top", tally.Selection{By: by}, []*tally.Server{all.Servers[1], all.Servers[0]}))
	if err != nil {
		t.Fatal(err)
	}
	return c
}

func TestASelectionIsDrawnInItsOrder(t *testing.T) {
	for _, id := range []string{"read-write", "squares", "deletes", "shares"} {
		expect(t, outline(ranked(t, id, "write")), "Birch Acme")
	}
}

func TestARankingByACountOpensOnCounts(t *testing.T) {
	c := ranked(t, "read-write", "write")
	expect(t, drawing(c), "Birch (8 write, 2 only read): write 80.00% read 20.00% | Acme (2 write, 3 only read): write 20.00% read 30.00%")
	expect(t, strings.Join(c.Modes, " "), "Count Share")
	views, err := c.Views()
	if err != nil || !strings.Contains(string(views[0].Option), `"max":10}`) || !strings.Contains(string(views[1].Option), `"value":60,`) {
		t.Errorf("%v: %s", err, views)
	}
	expect(t, strings.Join(ranked(t, "read-write", "write_share").Modes, " "), "Share Count")
}
