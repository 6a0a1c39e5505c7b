package toollist

import (
	"fmt"
	"slices"
	"strings"

	"toolcount/cmd/internal/diag"
	"toolcount/cmd/internal/spelling"
)

// serverLists returns the list of each server in the file, labelled with the name that tells it from the others.
func (f *file) serverLists() (lists []*savedList, labels []string) {
	lists = slices.DeleteFunc(slices.Clone(f.lists), func(l *savedList) bool { return l.isEmpty() || l.isSecondary })
	if len(lists) == 0 {
		lists = f.lists[:1]
	}
	return lists, shortLabels(lists)
}

// pick returns the server's list, or nil and an error.
func (f *file) pick(server string) *savedList {
	if len(f.diags) > 0 {
		return nil
	}
	lists, labels := f.serverLists()
	if server == "" {
		if len(lists) > 1 {
			f.errorf(lists[1].line, "the file holds %d lists: %s; choose one with -server NAME", len(lists), describe(lists, labels))
			return nil
		}
		f.warnOfStrays(lists[0])
		for _, list := range f.emptyLists(lists[0]) {
			f.warnSkipped(list.line, list.lastName(), "its list has no tools")
		}
		return lists[0]
	}
	if i := slices.Index(labels, server); i >= 0 {
		return lists[i]
	}
	matches := slices.DeleteFunc(slices.Clone(f.lists), func(l *savedList) bool { return !l.belongsTo(server) })
	if slices.ContainsFunc(matches, func(l *savedList) bool { return !l.isSecondary }) {
		matches = slices.DeleteFunc(matches, func(l *savedList) bool { return l.isSecondary })
	}
	switch {
	case len(matches) == 1:
		return matches[0]
	case len(lists) == 1 && len(lists[0].names) == 0:
		f.errorf(1, "the file holds one list, and names no server; leave out -server")
	default:
		f.errorf(1, "no single list belongs to %q; give -server one of these: %s", diag.Excerpt(server), describe(lists, labels))
	}
	return nil
}

func (l *savedList) belongsTo(server string) bool {
	return slices.ContainsFunc(l.names, func(name string) bool { return spelling.Fold(name) == spelling.Fold(server) })
}

// warnOfStrays names the entries that are in no list, unless the given list has them after all.
func (f *file) warnOfStrays(read *savedList) {
	for _, entry := range f.strays {
		if _, isRead := read.index[entry.text]; !isRead {
			f.warnSkipped(entry.line, entry.text, "it is in no list of tools, and has none of its own")
		}
	}
}

// emptyLists returns the other servers whose lists have no tools. A list further out than the given one is no server's.
func (f *file) emptyLists(read *savedList) []*savedList {
	return slices.DeleteFunc(slices.Clone(f.lists), func(l *savedList) bool {
		return l == read || !l.isEmpty() || l.isSecondary || len(l.names) < max(len(read.names), 1)
	})
}

// shortLabels names each list by the part of its path in which the lists differ.
func shortLabels(lists []*savedList) []string {
	paths := make([][]string, len(lists))
	for i, list := range lists {
		paths[i] = list.names
	}
	for range 2 { // from the start, and then from the end
		for !slices.ContainsFunc(paths, func(path []string) bool { return len(path) < 2 || path[0] != paths[0][0] }) {
			for i := range paths {
				paths[i] = paths[i][1:]
			}
		}
		for i := range paths {
			paths[i] = slices.Clone(paths[i])
			slices.Reverse(paths[i])
		}
	}
	labels := make([]string, len(lists))
	for i, path := range paths {
		if labels[i] = strings.Join(path, "/"); labels[i] == "" {
			labels[i] = "unnamed"
		}
	}
	return labels
}

func describe(lists []*savedList, labels []string) string {
	const maxShown = 100
	var parts []string
	for i, list := range lists {
		parts = append(parts, fmt.Sprintf("%q (%d)", labels[i], len(list.Tools)))
	}
	return diag.JoinFirst(parts, maxShown)
}
