package tally

import (
	"cmp"
	"math"
	"slices"
)

// BinWidth is the width of a Bin, in points.
const BinWidth = 10

// Bin is the servers whose share of writes is at most High, and above that of the bin before.
type Bin struct {
	High    Percent
	Servers []*Server
}

// WriteBins sorts the servers by rising share of writes into bins. The first has those with no write at all.
func (g Group) WriteBins() []Bin {
	bins := make([]Bin, 100/BinWidth+1)
	for i := range bins {
		bins[i].High = Percent(i * BinWidth)
	}
	byShare := func(a, b *Server) int { return cmp.Compare(a.Count.WriteShare(), b.Count.WriteShare()) }
	for _, server := range slices.SortedStableFunc(slices.Values(g.Servers), byShare) {
		i := int(math.Ceil(float64(server.Count.WriteShare()) / BinWidth))
		bins[i].Servers = append(bins[i].Servers, server)
	}
	return bins
}
