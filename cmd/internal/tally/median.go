package tally

import "slices"

// Median is the middle of a group's servers, by one of their figures as printed.
type Median struct {
	// Value is rounded half up if it lies between two servers.
	Value int
	// Servers are the one or two in the middle.
	Servers []*Server
}

// MedianBy is zero for a group with no servers.
func (g Group) MedianBy(value func(*Server) int) Median {
	n := len(g.Servers)
	if n == 0 {
		return Median{}
	}
	sorted := slices.SortedStableFunc(slices.Values(g.Servers), func(a, b *Server) int { return value(a) - value(b) })
	low, high := (n-1)/2, n/2
	return Median{Value: (value(sorted[low]) + value(sorted[high]) + 1) / 2, Servers: sorted[low : high+1]}
}

// ToolsOf is a server's number of tools.
func ToolsOf(s *Server) int { return s.Count.Tools }

// ReadShareOf is a server's share of reads, in percent.
func ReadShareOf(s *Server) int { return int(s.Count.ReadShare()) }

// MedianTools is the median number of tools.
func (g Group) MedianTools() int { return g.MedianBy(ToolsOf).Value }

// MedianReadShare is the median share of reads.
func (g Group) MedianReadShare() Percent { return Percent(g.MedianBy(ReadShareOf).Value) }

// MedianWriteShare is what MedianReadShare leaves.
func (g Group) MedianWriteShare() Percent { return 100 - g.MedianReadShare() }
