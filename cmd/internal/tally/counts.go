package tally

import (
	"toolcount/cmd/internal/classify"
	"toolcount/cmd/internal/inventory"
)

// Percent is a share as it is printed: a whole number.
type Percent int

// Even is the share at which reads and writes balance.
const Even Percent = 50

// Share rounds half up, in integers. The whole must not be zero.
func Share(part, whole int) Percent { return Percent((200*part + whole) / (2 * whole)) }

// Counts adds up the tools of one or more servers.
type Counts struct {
	Tools, Read, Write          int
	UnlistedRead, UnlistedWrite int
	// A hint's count is known only if the hint is known for every tool that it applies to.
	Destructive, Idempotent, OpenWorld inventory.Amount

	// The rest is counted among named tools.
	Permanent, Trash, Unspecified int
	Disputed, Unsure, Decided     int
	ReadByName                    int
}

// emptySum starts a sum: with no tools, every hint's count is a known zero.
var emptySum = Counts{
	Destructive: inventory.Amount{Known: true},
	Idempotent:  inventory.Amount{Known: true},
	OpenWorld:   inventory.Amount{Known: true},
}

// ReadShare needs at least one tool.
func (c Counts) ReadShare() Percent { return Share(c.Read, c.Tools) }

// WriteShare is what ReadShare leaves, so that the two never add up to 101.
func (c Counts) WriteShare() Percent { return 100 - c.ReadShare() }

// Hints are the counts of the hints. That of ReadOnly is left unknown, since Read says more.
func (c Counts) Hints() inventory.Hints[inventory.Amount] {
	return inventory.Hints[inventory.Amount]{Destructive: c.Destructive, Idempotent: c.Idempotent, OpenWorld: c.OpenWorld}
}

// Unlisted is the number of tools whose names are not known.
func (c Counts) Unlisted() int { return c.UnlistedRead + c.UnlistedWrite }

// Named is the number of tools whose names are known.
func (c Counts) Named() int { return c.Tools - c.Unlisted() }

// Deletes is the number of named tools that delete.
func (c Counts) Deletes() int { return c.Permanent + c.Trash + c.Unspecified }

// NamedWrites is the number of writes whose names are known. Only these can count as deletes.
func (c Counts) NamedWrites() int { return c.Write - c.UnlistedWrite }

// DeletesKnown is false where there are writes but none has a name: zero would be a guess.
func (c Counts) DeletesKnown() bool { return c.Write == 0 || c.NamedWrites() > 0 }

func countList(list *classify.List) Counts {
	unlisted := list.Unlisted
	c := Counts{
		Tools: unlisted.Tools(), Read: unlisted.Read, Write: unlisted.Write,
		UnlistedRead: unlisted.Read, UnlistedWrite: unlisted.Write,
		Destructive: unlisted.Destructive, Idempotent: unlisted.Idempotent, OpenWorld: unlisted.OpenWorld,
	}
	for i := range list.Tools {
		c.add(countTool(&list.Tools[i]))
	}
	return c
}

func countTool(tool *classify.Tool) Counts {
	hints := tool.Hints
	return Counts{
		Tools: 1, Read: countIf(tool.Reads()), Write: countIf(!tool.Reads()),
		Destructive: inventory.Amount{N: countIf(tool.Destructive()), Known: tool.DestructiveKnown()},
		Idempotent:  inventory.Amount{N: countIf(tool.Idempotent()), Known: tool.IdempotentKnown()},
		OpenWorld:   inventory.Amount{N: countIf(hints.OpenWorld.Value), Known: hints.OpenWorld.Known()},
		Permanent:   countIf(tool.Deletes == inventory.Permanent),
		Trash:       countIf(tool.Deletes == inventory.Trash),
		Unspecified: countIf(tool.Deletes == inventory.Unspecified),
		Disputed:    countIf(tool.Disputed()),
		Unsure:      countIf(!tool.Sure()),
		Decided:     countIf(tool.Basis == classify.Editor),
		ReadByName:  countIf(tool.ReadsByName),
	}
}

func countIf(holds bool) int {
	if holds {
		return 1
	}
	return 0
}

func (c *Counts) add(more Counts) {
	c.Tools += more.Tools
	c.Read += more.Read
	c.Write += more.Write
	c.UnlistedRead += more.UnlistedRead
	c.UnlistedWrite += more.UnlistedWrite
	c.Destructive = sum(c.Destructive, more.Destructive)
	c.Idempotent = sum(c.Idempotent, more.Idempotent)
	c.OpenWorld = sum(c.OpenWorld, more.OpenWorld)
	c.Permanent += more.Permanent
	c.Trash += more.Trash
	c.Unspecified += more.Unspecified
	c.Disputed += more.Disputed
	c.Unsure += more.Unsure
	c.Decided += more.Decided
	c.ReadByName += more.ReadByName
}

func sum(a, b inventory.Amount) inventory.Amount {
	return inventory.Amount{N: a.N + b.N, Known: a.Known && b.Known}
}
