package inventory

import "slices"

// Supersedes reports whether a file holds the list of another of the same day, and all the
// decisions in it. The other is then no state of its own: it is a second record of one
// list, or the copy that an interrupted import or promotion left.
func (f *File) Supersedes(other *File) bool {
	if f.Checked != other.Checked || f.Method != other.Method || f.Inferred && !other.Inferred ||
		f.Unlisted != other.Unlisted || len(f.Tools) != len(other.Tools) {
		return false
	}
	if slices.ContainsFunc(other.Groups, func(group Group) bool { return !slices.Contains(f.Groups, group) }) {
		return false
	}
	// Other words are a change only if both are the vendor's.
	quotesVendor := f.Descriptions == Vendor && other.Descriptions == Vendor
	tools := ByName(f.Tools)
	return !slices.ContainsFunc(other.Tools, func(old Tool) bool {
		tool, found := tools[old.Name]
		return !found || quotesVendor && tool.Description != old.Description || other.hintsDiffer(old, tool) ||
			tool.Redefines(old, quotesVendor) || tool.Or(old.Definition) != tool.Definition ||
			old.Group != "" && tool.Group != old.Group ||
			old.Deletes != "" && tool.Deletes != old.Deletes || old.Override != "" && tool.Override == ""
	})
}

// hintsDiffer compares one of the file's tools with another. An absent hint has a meaning only under the method "annotations".
func (f *File) hintsDiffer(own, other Tool) bool {
	for i, flag := range own.Hints.All() {
		if flag != other.Hints.All()[i] && (flag != Absent || f.Method == ByAnnotations) {
			return true
		}
	}
	return false
}

// SetSnapshots puts a server's snapshots in order, and sets those apart that the next list of their day supersedes.
func (f *File) SetSnapshots(snapshots []*File) {
	lists := append(slices.Clone(snapshots), f)
	slices.SortStableFunc(lists, OldestFirst)
	f.Snapshots, f.Superseded = nil, nil
	for i, snapshot := range lists {
		if snapshot == f {
			continue
		}
		if i+1 < len(lists) && lists[i+1].Supersedes(snapshot) {
			f.Superseded = append(f.Superseded, snapshot)
		} else {
			f.Snapshots = append(f.Snapshots, snapshot)
		}
	}
}
