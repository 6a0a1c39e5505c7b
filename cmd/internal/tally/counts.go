package tally

import (
	"fmt"
	"strconv"

	"toolcount/cmd/internal/classify"
	"toolcount/cmd/internal/inventory"
)

// Percent is a share as it is printed: a whole number, AlmostNone or AlmostAll.
type Percent float64

const (
	// Even is the share at which reads and writes balance.
	Even Percent = 50
	// AlmostNone and AlmostAll are the shares that rounding would turn into none or all: "<1%" and ">99%".
	AlmostNone Percent = 0.5
	// AlmostAll is what AlmostNone leaves.
	AlmostAll = 100 - AlmostNone
)

// Share rounds half up, in integers, but never to none or all. The whole must not be zero.
func Share(part, whole int) Percent {
	switch rounded := (200*part + whole) / (2 * whole); {
	case rounded == 0 && part > 0:
		return AlmostNone
	case rounded == 100 && part < whole:
		return AlmostAll
	default:
		return Percent(rounded)
	}
}

// Printed returns what readers see of a share: a sign, if any, and the number after it.
func (p Percent) Printed() (sign string, n int) {
	switch p {
	case AlmostNone:
		return "<", 1
	case AlmostAll:
		return ">", 99
	}
	return "", int(p)
}

func (p Percent) String() string {
	sign, n := p.Printed()
	return fmt.Sprintf("%s%d%%", sign, n)
}

// Whole returns the nearest whole number, for downloads and for differences in points.
func (p Percent) Whole() int {
	if p == AlmostAll {
		return 100
	}
	return int(p)
}

// MarshalJSON writes Whole.
func (p Percent) MarshalJSON() ([]byte, error) { return []byte(strconv.Itoa(p.Whole())), nil }

// Counts adds up the tools of one or more servers, by each of the Measures and by tag.
type Counts struct {
	// These are the measures that are always known, and that most code needs.
	Tools, Read, Write          int
	UnlistedRead, UnlistedWrite int

	amounts [len(Measures)]inventory.Amount
	tagged  map[string]int
}

func newCounts(tagged map[string]int, amountOf func(measure int) inventory.Amount) Counts {
	c := Counts{tagged: tagged}
	for i := range c.amounts {
		c.amounts[i] = amountOf(i)
	}
	c.Tools, c.Read, c.Write = c.Of("tools").N, c.Of("read").N, c.Of("write").N
	c.UnlistedRead, c.UnlistedWrite = c.Of("unlisted.read").N, c.Of("unlisted.write").N
	return c
}

// sumCounts knows a measure only if it is known for every server.
func sumCounts(servers []*Server) Counts {
	tagged := map[string]int{}
	for _, server := range servers {
		for tag, n := range server.Count.tagged {
			tagged[tag] += n
		}
	}
	return newCounts(tagged, func(measure int) inventory.Amount {
		sum := known(0)
		for _, server := range servers {
			amount := server.Count.amounts[measure]
			sum.N, sum.Known = sum.N+amount.N, sum.Known && amount.Known
		}
		return sum
	})
}

// Of returns the count of the measure with that name. For any other name, it is unknown.
func (c Counts) Of(name string) inventory.Amount {
	if tag, isTag := TagOf(name); isTag {
		return c.Tagged(tag)
	}
	i, found := measureIndex[name]
	if !found {
		return inventory.Amount{}
	}
	amount := c.amounts[i]
	if measure := &Measures[i]; measure.NeedsNames() && measure.Access == inventory.Write {
		amount.Known = amount.Known && c.DeletesKnown()
	}
	return amount
}

// ReadShare needs at least one tool.
func (c Counts) ReadShare() Percent { return Share(c.Read, c.Tools) }

// WriteShare is what ReadShare leaves, so that the two never add up to 101.
func (c Counts) WriteShare() Percent { return 100 - c.ReadShare() }

// Unlisted is the number of tools whose names are not known.
func (c Counts) Unlisted() int { return c.UnlistedRead + c.UnlistedWrite }

// Named is the number of tools whose names are known.
func (c Counts) Named() int { return c.Tools - c.Unlisted() }

// Deletes is the number of named tools that delete.
func (c Counts) Deletes() int { return c.Of("deletes").N }

// DeletesOf is the number of named tools of one DeletionKind.
func (c Counts) DeletesOf(kind inventory.Deletes) int {
	if kind == inventory.Unspecified { // its measure includes the unchecked tools
		return c.Of("deletes.unspecified").N - c.DeletesOf(classify.Unchecked)
	}
	return c.Of("deletes." + string(kind)).N
}

// NamedWrites is the number of writes whose names are known. Only these can count as deletes.
func (c Counts) NamedWrites() int { return c.Write - c.UnlistedWrite }

// DeletesKnown is false where there are writes but none has a name: zero would be a guess.
func (c Counts) DeletesKnown() bool { return c.Write == 0 || c.NamedWrites() > 0 }

func countIf(holds bool) int {
	if holds {
		return 1
	}
	return 0
}

// Hinted returns the counts of the hints. That of ReadOnly is left unknown, since Read says more.
func (c Counts) Hinted() inventory.Hints[inventory.Amount] {
	return inventory.Hints[inventory.Amount]{
		Destructive: c.Of("destructive"), Idempotent: c.Of("idempotent"), OpenWorld: c.Of("open_world"),
	}
}
