package inventory

import (
	"slices"

	"toolcount/cmd/internal/inventory/definition"
)

// Comparable is a Tool, or a type that embeds one.
type Comparable interface{ recorded() Tool }

func (t Tool) recorded() Tool { return t }

func (t Tool) wording() definition.Tool {
	return definition.Tool{Definition: t.Definition, Description: t.Description}
}

// Pair is one tool in two lists. Old or New is nil if that list lacks the name.
type Pair[T Comparable] struct{ Old, New *T }

// Pairs matches the tools of two lists by name, which is where every comparison starts.
// It returns those of the later list in their order, and then those that are gone in theirs.
func Pairs[T Comparable](old, now []T) []Pair[T] {
	unmatched := make(map[string]*T, len(old))
	for i := range old {
		name := old[i].recorded().Name
		unmatched[name] = &old[i]
	}
	pairs := make([]Pair[T], len(now))
	for i := range now {
		name := now[i].recorded().Name
		pairs[i] = Pair[T]{unmatched[name], &now[i]}
		delete(unmatched, name)
	}
	for i := range old {
		if unmatched[old[i].recorded().Name] != nil {
			pairs = append(pairs, Pair[T]{Old: &old[i]})
		}
	}
	return pairs
}

// Redefinitions returns the changes in the description, title and parameters of a tool that both lists have.
// Descriptions count only if both are the vendor's words.
func (p Pair[T]) Redefinitions(quotesVendor bool) []definition.Difference {
	return definition.Compare((*p.Old).recorded().wording(), (*p.New).recorded().wording(), quotesVendor)
}

// Difference says how far a list is from an earlier one.
type Difference int

// The values of Difference, the smallest first.
const (
	// Same lists say the same of their server. The later may add definitions and decisions.
	Same Difference = iota
	// Amended is a better record of the same tools, such as one that adds hints or rewords our own descriptions.
	Amended
	// Changed is a list that contradicts the earlier one, or lacks something that it records.
	Changed
)

// Compare says how far a list is from an earlier one, whatever their days and the order of their tools.
func Compare(old, now *List) Difference {
	difference := compareKeys(old, now)
	quotesVendor := old.Descriptions == Vendor && now.Descriptions == Vendor
	for _, pair := range Pairs(old.Tools, now.Tools) {
		if difference == Changed {
			break
		}
		difference = max(difference, compareTools(pair, old.Method, quotesVendor))
	}
	return difference
}

func compareKeys(old, now *List) Difference {
	hasUnlisted := old.Unlisted.Tools()+now.Unlisted.Tools() > 0
	losesGroup := slices.ContainsFunc(old.Groups, func(group Group) bool { return !slices.Contains(now.Groups, group) })
	switch {
	case old.Method != now.Method, hasUnlisted && old.Unlisted != now.Unlisted, losesGroup, now.Inferred && !old.Inferred:
		return Changed
	case old.Inferred != now.Inferred, old.Edited != now.Edited, old.Incomplete != now.Incomplete:
		return Amended
	}
	return Same
}

func compareTools(pair Pair[Tool], method Method, quotesVendor bool) Difference {
	old, now := pair.Old, pair.New
	switch {
	case old == nil, now == nil, losesRecord(old, now), hintsConflict(old, now, method):
		return Changed
	case quotesVendor && old.Description != now.Description, len(pair.Redefinitions(quotesVendor)) > 0:
		return Changed
	case old.Description != now.Description, old.Declared != now.Declared:
		return Amended
	}
	return Same
}

// losesRecord reports whether the later tool lacks a definition or a decision of the earlier.
func losesRecord(old, now *Tool) bool {
	return now.Or(old.Definition) != now.Definition ||
		old.Group != "" && now.Group != old.Group ||
		old.Deletes != "" && now.Deletes != old.Deletes ||
		old.Tags != Tags{} && now.Tags != old.Tags ||
		now.lacks(old.Decision)
}

// hintsConflict allows a hint to be added, except under the method "annotations", where an absent hint has a meaning.
func hintsConflict(old, now *Tool, method Method) bool {
	for i, flag := range old.Declared.All() {
		if flag != now.Declared.All()[i] && (flag != Absent || method == ByAnnotations) {
			return true
		}
	}
	return false
}
