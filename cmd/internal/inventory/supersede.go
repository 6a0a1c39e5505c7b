package inventory

import "slices"

// Supersedes reports whether a file holds the list of another of the same day, and all the
// decisions in it. The other is then no state of its own: it is a second record of one
// list, or the copy that an interrupted import or promotion left.
func (l *List) Supersedes(other *List) bool {
	if l.Checked != other.Checked || l.Method != other.Method || l.Inferred && !other.Inferred ||
		l.Unlisted != other.Unlisted || len(l.Tools) != len(other.Tools) {
		return false
	}
	if slices.ContainsFunc(other.Groups, func(group Group) bool { return !slices.Contains(l.Groups, group) }) {
		return false
	}
	// Other words are a change only if both are the vendor's.
	quotesVendor := l.Descriptions == Vendor && other.Descriptions == Vendor
	tools := ByName(l.Tools)
	return !slices.ContainsFunc(other.Tools, func(old Tool) bool {
		tool, found := tools[old.Name]
		return !found || quotesVendor && tool.Description != old.Description || other.hintsDiffer(old, tool) ||
			tool.Redefines(old, quotesVendor) || tool.Or(old.Definition) != tool.Definition ||
			old.Group != "" && tool.Group != old.Group ||
			old.Deletes != "" && tool.Deletes != old.Deletes || old.Override != "" && tool.Override == ""
	})
}

// hintsDiffer compares one of the file's tools with another. An absent hint has a meaning only under the method "annotations".
func (l *List) hintsDiffer(own, other Tool) bool {
	for i, flag := range own.Hints.All() {
		if flag != other.Hints.All()[i] && (flag != Absent || l.Method == ByAnnotations) {
			return true
		}
	}
	return false
}

// SetSnapshots puts a server's snapshots in order, and sets those apart that the next list of their day supersedes.
func (l *List) SetSnapshots(snapshots []*List) {
	lists := append(slices.Clone(snapshots), l)
	slices.SortStableFunc(lists, OldestFirst)
	l.Snapshots, l.Superseded = nil, nil
	for i, snapshot := range lists {
		if snapshot == l {
			continue
		}
		if i+1 < len(lists) && lists[i+1].Supersedes(snapshot) {
			l.Superseded = append(l.Superseded, snapshot)
		} else {
			l.Snapshots = append(l.Snapshots, snapshot)
		}
	}
}
