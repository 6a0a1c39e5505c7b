package tally

import (
	"cmp"
	"math"
	"slices"
)

// Median is the middle of a group's servers, by one of their figures as printed.
type Median struct {
	// Value may lie halfway between two servers.
	Value float64
	// Servers are the one or two in the middle.
	Servers []*Server
}

// MedianBy is zero for a group with no servers.
func (g Group) MedianBy(value func(*Server) float64) Median {
	n := len(g.Servers)
	if n == 0 {
		return Median{}
	}
	byValue := func(a, b *Server) int { return cmp.Compare(value(a), value(b)) }
	sorted := slices.SortedStableFunc(slices.Values(g.Servers), byValue)
	low, high := (n-1)/2, n/2
	return Median{Value: (value(sorted[low]) + value(sorted[high])) / 2, Servers: sorted[low : high+1]}
}

// ToolsOf is a server's number of tools.
func ToolsOf(s *Server) float64 { return float64(s.Count.Tools) }

// ReadShareOf is a server's share of reads, in percent.
func ReadShareOf(s *Server) float64 { return float64(s.Count.ReadShare()) }

// MedianTools is the median number of tools, rounded half up.
func (g Group) MedianTools() int { return int(math.Round(g.MedianBy(ToolsOf).Value)) }

// MedianReadShare is the median share of reads.
func (g Group) MedianReadShare() Percent {
	switch median := g.MedianBy(ReadShareOf).Value; {
	case 0 < median && median < 1:
		return AlmostNone
	case 99 < median && median < 100:
		return AlmostAll
	default:
		return Percent(math.Round(median))
	}
}

// MedianWriteShare is what MedianReadShare leaves.
func (g Group) MedianWriteShare() Percent { return 100 - g.MedianReadShare() }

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
