package toollist

import (
	"fmt"
	"slices"
	"strings"

	"toolcount/cmd/internal/support/diag"
	"toolcount/cmd/internal/support/spelling"
)

// serverLists gives the list of each server in the file, labelled with the name that tells it from the others.
func (f *file) serverLists() (lists []*savedList, labels []string) {
	lists = slices.DeleteFunc(slices.Clone(f.lists), func(l *savedList) bool { return l.isEmpty() || l.isSecondary })
	if len(lists) == 0 {
		lists = f.lists[:1]
	}
	return lists, shortLabels(lists)
}

// pick gives the server's list, or nil and a fault.
func (f *file) pick(server string) *savedList {
	if len(f.faults) > 0 {
		return nil
	}
	lists, labels := f.serverLists()
	if server == "" {
		if len(lists) > 1 {
			f.errorf(lists[1].line, "the file holds %d lists: %s; choose one with -server NAME", len(lists), describe(lists, labels))
			return nil
		}
		f.warnOfStrays(lists[0])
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

// warnOfStrays names the entries of the file that are not in its only list.
func (f *file) warnOfStrays(only *savedList) {
	for _, entry := range f.strays {
		if _, isRead := only.index[entry.name]; !isRead {
			f.warnSkipped(entry.line, entry.name, "it is outside the list of tools, and has none of its own")
		}
	}
	for _, list := range f.lists {
		if list != only && !list.isSecondary && len(list.names) > 0 && len(list.names) >= len(only.names) {
			f.warnSkipped(list.line, list.names[len(list.names)-1], "its list has no tools")
		}
	}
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
