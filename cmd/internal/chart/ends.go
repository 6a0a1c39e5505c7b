package chart

import (
	"slices"

	"toolcount/cmd/internal/tally"
)

// maxRows is how many servers a chart draws. Its table has them all.
const maxRows = 36

// ends returns at most n of the ranked servers, taken from the top and the bottom in turn.
func ends(ranked []*tally.Server, n int) []*tally.Server {
	chosen := make([]*tally.Server, min(n, len(ranked)))
	for i := range chosen {
		if chosen[i] = ranked[i/2]; i%2 == 1 {
			chosen[i] = ranked[len(ranked)-1-i/2]
		}
	}
	return chosen
}

// rankIfMany sorts servers by what a chart is about, if it can draw only their ends.
// Fewer servers keep the order that they have in the other charts.
func rankIfMany(servers []*tally.Server, compare func(a, b *tally.Server) int) []*tally.Server {
	if len(servers) <= maxRows {
		return servers
	}
	return slices.SortedStableFunc(slices.Values(servers), compare)
}

// rows returns a row for each drawn server, in the order of ranked, and a gap for each run of the others.
func (b Builder) rows(ranked, drawn []*tally.Server, draw func(*tally.Server) Row) []Row {
	var rows []Row
	isDrawn := func(server *tally.Server) bool { return slices.Contains(drawn, server) }
	for len(ranked) > 0 {
		omitted := slices.IndexFunc(ranked, isDrawn)
		if omitted < 0 {
			omitted = len(ranked)
		}
		if omitted == 0 {
			rows = append(rows, draw(ranked[0]))
		} else {
			rows = append(rows, Row{IsGap: true, Note: b.T("chart.more", "n", omitted)})
		}
		ranked = ranked[max(omitted, 1):]
	}
	return rows
}
