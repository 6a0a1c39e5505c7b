package tally

import (
	"toolcount/cmd/internal/address"
	"toolcount/cmd/internal/classify"
	"toolcount/cmd/internal/inventory"
)

// Measure is one kind of tool that the report counts, such as the writes or the deletes.
type Measure struct {
	// Name ends the names of its figures, as in total.deletes. A measure without one is only a filter of the explorer.
	Name string
	Has  func(*classify.Tool) bool
	// Known reports whether the data tells if a tool belongs. If it is nil, the data always does.
	Known func(*classify.Tool) bool
	// Unlisted returns how many of a list's unlisted tools belong. If it is nil, the measure is of named tools only.
	Unlisted func(*inventory.List) inventory.Amount
	// Access is set if only reads, or only writes, can belong.
	Access inventory.Access
	// Filter shows the tools in the explorer.
	Filter address.Filter
	// Option is a label. If it is set, Filter is an option of the explorer, for which Has must look at the verdict alone.
	Option string
}

// Measures is the one table from which counts, figures, their explanations and the explorer's filters are made.
// A new measure needs an entry, the label figure.measure.<name> with "_" for each dot, and the label of its option.
var Measures = [...]Measure{
	{Name: "tools", Has: every, Unlisted: unlistedTools},
	{Name: "read", Has: reads, Unlisted: unlistedReads, Filter: address.Filter{Access: inventory.Read}},
	{Name: "write", Has: writes, Unlisted: unlistedWrites, Filter: address.Filter{Access: inventory.Write}},
	{
		Name:     "by_name.read",
		Has:      func(t *classify.Tool) bool { return t.ReadsByName },
		Unlisted: func(l *inventory.List) inventory.Amount { return inventory.Amount{Known: l.Unlisted.Tools() == 0} },
	},

	{
		Has:   func(t *classify.Tool) bool { return t.Hints.ReadOnly.Value },
		Known: func(t *classify.Tool) bool { return t.Hints.ReadOnly.Known() },
		Unlisted: func(l *inventory.List) inventory.Amount {
			return inventory.Amount{N: l.Unlisted.Read, Known: l.Method == inventory.ByAnnotations}
		},
		Access: inventory.Read, Filter: address.Filter{Hint: "read_only"}, Option: "filter.read_only",
	},
	{
		Name: "destructive", Has: (*classify.Tool).Destructive, Known: (*classify.Tool).DestructiveKnown,
		Unlisted: unlistedDestructive,
		Access:   inventory.Write, Filter: address.Filter{Hint: "destructive"}, Option: "filter.destructive",
	},
	{
		Name: "destructive.declared", Has: (*classify.Tool).DeclaredDestructive, Known: (*classify.Tool).DestructiveKnown,
		Unlisted: unlistedDestructive,
		Access:   inventory.Write, Filter: address.Filter{Hint: "destructive_declared"},
		Option: "filter.destructive_declared",
	},
	{
		Name: "idempotent", Has: (*classify.Tool).Idempotent, Known: (*classify.Tool).IdempotentKnown,
		Unlisted: func(l *inventory.List) inventory.Amount { return l.Unlisted.Idempotent },
		Access:   inventory.Write, Filter: address.Filter{Hint: "idempotent"}, Option: "filter.idempotent",
	},
	{
		Name: "open_world", Has: (*classify.Tool).OpenWorld, Known: (*classify.Tool).OpenWorldKnown,
		Unlisted: func(l *inventory.List) inventory.Amount { return l.Unlisted.OpenWorld },
		Filter:   address.Filter{Hint: "open_world"}, Option: "filter.open_world",
	},
	{
		Name: "declared", Has: (*classify.Tool).DeclaresAccess, Filter: address.Filter{Hint: "declared"},
		Option: "filter.declared",
	},

	byBasis("", classify.DeclaredHint),
	byBasis("", classify.DefaultHint),
	byBasis("", classify.Group),
	byBasis("", classify.Name),
	byBasis("", classify.Description),
	byBasis("decided", classify.Editor),
	byBasis("unsure", classify.Unsure),
	{Name: "by_verbs", Has: byVerbs, Filter: address.Filter{Basis: "by_verbs"}, Option: "filter.by_verbs"},
	{
		Name: "disputed", Has: (*classify.Tool).Disputed, Filter: address.Filter{Basis: "disputed"},
		Option: "filter.disputed",
	},
	disputedAs(inventory.Read),
	disputedAs(inventory.Write),
	{
		Name: "disputed.read.declared", Has: (*classify.Tool).DeclaredReadNamedWrite,
		Filter: address.Filter{Basis: "named_like_write"}, Option: "filter.named_like_write",
	},
	{
		Name: "allowed", Has: func(t *classify.Tool) bool { return t.Allowed }, Filter: address.Filter{Basis: "allowed"},
		Option: "filter.allowed",
	},

	{Name: "named", Has: every, Unlisted: noUnlisted, Filter: address.Filter{Basis: "named"}, Option: "filter.named"},
	{
		Name: "named.write", Has: writes, Unlisted: noUnlisted,
		Filter: address.Filter{Basis: "named", Access: inventory.Write},
	},
	{
		Name: "unlisted", Has: none, Unlisted: unlistedTools, Filter: address.Filter{Basis: "unlisted"},
		Option: "basis.unlisted",
	},
	{
		Name: "unlisted.read", Has: none, Unlisted: unlistedReads,
		Filter: address.Filter{Basis: "unlisted", Access: inventory.Read},
	},
	{
		Name: "unlisted.write", Has: none, Unlisted: unlistedWrites,
		Filter: address.Filter{Basis: "unlisted", Access: inventory.Write},
	},

	{
		Name: "deletes", Has: func(t *classify.Tool) bool { return t.Deletes != "" },
		Access: inventory.Write, Filter: address.Filter{Deletes: "any"}, Option: "filter.deletes",
	},
	byDeletion(inventory.Permanent),
	byDeletion(inventory.Trash),
	{
		Name: "deletes.unspecified", Has: func(t *classify.Tool) bool { return t.Deletes == inventory.Unspecified },
		Access: inventory.Write, Filter: address.Filter{Deletes: string(inventory.Unspecified)},
		Option: "deletes.unspecified_or_unchecked",
	},
	byDeletion(classify.Unchecked),
}

func byBasis(name string, basis classify.Basis) Measure {
	return Measure{
		Name: name, Has: func(t *classify.Tool) bool { return t.Basis == basis },
		Filter: address.Filter{Basis: string(basis)}, Option: "basis." + string(basis),
	}
}

func disputedAs(access inventory.Access) Measure {
	return Measure{
		Name: "disputed." + string(access), Has: func(t *classify.Tool) bool { return t.Disputed() && t.Access == access },
		Filter: address.Filter{Basis: "disputed", Access: access},
	}
}

func byDeletion(kind inventory.Deletes) Measure {
	name := "deletes." + string(kind)
	return Measure{
		Name: name, Has: func(t *classify.Tool) bool { return t.DeletionKind() == kind },
		Access: inventory.Write, Filter: address.Filter{Deletes: string(kind)}, Option: name,
	}
}

// byVerbs reports whether the tool's access rests on the name rule.
func byVerbs(t *classify.Tool) bool {
	return t.Basis == classify.Name || t.Basis == classify.Description || t.Basis == classify.Unsure
}

func every(*classify.Tool) bool    { return true }
func none(*classify.Tool) bool     { return false }
func reads(t *classify.Tool) bool  { return t.Reads() }
func writes(t *classify.Tool) bool { return !t.Reads() }

func known(n int) inventory.Amount                      { return inventory.Amount{N: n, Known: true} }
func noUnlisted(*inventory.List) inventory.Amount       { return known(0) }
func unlistedTools(l *inventory.List) inventory.Amount  { return known(l.Unlisted.Tools()) }
func unlistedReads(l *inventory.List) inventory.Amount  { return known(l.Unlisted.Read) }
func unlistedWrites(l *inventory.List) inventory.Amount { return known(l.Unlisted.Write) }

// unlistedDestructive is quoted from a source, so no default of ours is in it.
func unlistedDestructive(l *inventory.List) inventory.Amount { return l.Unlisted.Destructive }

// measureIndex holds the place in Measures of each that has a name.
var measureIndex = func() map[string]int {
	index := map[string]int{}
	for i, measure := range Measures {
		if measure.Name != "" {
			index[measure.Name] = i
		}
	}
	return index
}()

// FindMeasure returns one of the Measures or a tag's, or nil if no measure has the name.
func FindMeasure(name string) *Measure {
	if i, found := measureIndex[name]; found {
		return &Measures[i]
	}
	if tag, isTag := TagOf(name); isTag {
		return TagMeasure(tag)
	}
	return nil
}

// NeedsNames reports whether the measure leaves unlisted tools out, since nothing tells whether they belong.
func (m *Measure) NeedsNames() bool { return m.Unlisted == nil }

// KnownFor reports whether the data tells if the tool belongs.
func (m *Measure) KnownFor(tool *classify.Tool) bool { return m.Known == nil || m.Known(tool) }

func (m *Measure) count(recorded *inventory.List, tools []classify.Tool) inventory.Amount {
	amount := known(0)
	if !m.NeedsNames() {
		amount = m.Unlisted(recorded)
	}
	for i := range tools {
		amount.N += countIf(m.Has(&tools[i]))
		amount.Known = amount.Known && m.KnownFor(&tools[i])
	}
	return amount
}
