package toollist

import (
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"toolcount/cmd/internal/diag"
	"toolcount/cmd/internal/spelling"
)

// Server is one server's part of a saved file.
type Server struct {
	// Name is empty if the file does not say whose the list is.
	Name string
	// IsNamed is true if its rows, its tools or its entry name the server. Any other name is a key above the list.
	IsNamed bool
	// IsEmpty is true of a catalogue's entry that has no tools. It has no List, and is to be counted, not imported.
	IsEmpty    bool
	Line       int
	Categories []string
	// List is nil if there is an error among the Diags.
	List  *List
	Diags []diag.Diagnostic
}

// ParseAll reads the list of every server in a saved file. The diagnostics that concern the whole file go
// to diags; after an error among them it returns no servers. It also reports whether the file is
// meant to be a list, however broken, and is not something else, such as a page of notes.
func ParseAll(path string, input io.Reader, options Options, diags *diag.List) (servers []Server, isList bool) {
	f := readFile(path, input, options, diags)
	if f == nil {
		return nil, true
	}
	if isList = f.isList(); !isList && len(f.diags) == 0 {
		f.finish(f.lists[0])
		f.diags = f.lists[0].diags
	}
	if diags.Add(f.diags...); len(f.diags) > 0 {
		return nil, isList
	}
	lists, empty := f.serverLists()
	for _, list := range slices.Concat(lists, empty) {
		server := Server{Name: list.name(), IsNamed: list.isNamed, Line: list.line}
		server.IsEmpty = list.isEmpty() && (list.isNamed || list.isBare || len(lists)+len(empty) > 1)
		if server.Name == "" && len(lists) > 1 {
			list.errorf(list.line, `this list names no server; give it a "name", or fill in the column "Server"`)
		}
		f.finish(list)
		server.Categories = list.categoryNames()
		if server.Diags = list.diags; len(list.diags) == 0 {
			server.List, server.Diags = &list.List, list.warnings
		}
		servers = append(servers, server)
	}
	diags.Add(f.warnings...)
	return servers, true
}

// isList takes a file without a single tool for a broken list if it has an error of form, or is named as JSON or YAML.
func (f *file) isList() bool {
	if slices.ContainsFunc(f.lists, func(list *savedList) bool { return len(list.Tools) > 0 }) {
		return true
	}
	isData := slices.Contains([]string{".json", ".jsonl", ".ndjson", ".yaml", ".yml"},
		strings.ToLower(filepath.Ext(f.path)))
	return !f.isOther && (len(f.diags) > 0 || f.listsRead > 0 || isData || f.lists[0].isBare)
}

// refuseAsOther is errorf for what is no list at all.
func (f *file) refuseAsOther(line int, format string, args ...any) {
	f.isOther = true
	f.errorf(line, format, args...)
}

// serverLists returns the lists that have tools, or else the first, and the other servers' empty ones.
func (f *file) serverLists() (lists, empty []*savedList) {
	for _, list := range f.lists {
		if !list.isEmpty() {
			lists = append(lists, list)
		} else if list.name() != "" && list.split == 0 {
			empty = append(empty, list)
		}
	}
	if len(lists) == 0 {
		return f.lists[:1], slices.DeleteFunc(empty, func(list *savedList) bool { return list == f.lists[0] })
	}
	// A key that all the lists are under, such as "reply", tells none from the others.
	differs := func(l *savedList) bool { return l.isNamed || len(l.names) < 2 || l.name() != lists[0].name() }
	for len(lists) > 1 && !slices.ContainsFunc(lists, differs) {
		for _, list := range lists {
			list.names = list.names[:len(list.names)-1]
		}
	}
	return lists, empty
}

// name returns the innermost name or key that leads to the list, if there is one.
func (l *savedList) name() string {
	if len(l.names) == 0 {
		return ""
	}
	return l.names[len(l.names)-1]
}

// pick returns the server's list, or nil and an error.
func (f *file) pick(server string) *savedList {
	const maxShown = 100
	if len(f.diags) > 0 {
		return nil
	}
	lists, empty := f.serverLists()
	if server == "" && len(lists) == 1 {
		for _, list := range empty {
			f.warnSkipped(list.line, list.name(), "it lists no tools")
		}
		return lists[0]
	}
	var choices []string
	for i, label := range labels(lists) {
		if label == server {
			return lists[i]
		}
		choices = append(choices, fmt.Sprintf("%q (%d)", diag.Excerpt(label), len(lists[i].Tools)))
	}
	isServer := func(name string) bool { return spelling.Fold(name) == spelling.Fold(server) }
	isOther := func(list *savedList) bool { return !slices.ContainsFunc(list.names, isServer) }
	switch matches := slices.DeleteFunc(slices.Concat(lists, empty), isOther); {
	case server == "":
		f.errorf(lists[1].line, "the file holds %d lists: %s; choose one with -server NAME",
			len(lists), diag.JoinFirst(choices, maxShown))
	case len(matches) == 1:
		return matches[0]
	case len(lists) == 1 && lists[0].name() == "":
		f.errorf(1, "the file holds one list, and names no server; leave out -server")
	default:
		f.errorf(1, "no single list belongs to %q; give -server one of these: %s",
			diag.Excerpt(server), diag.JoinFirst(choices, maxShown))
	}
	return nil
}

// labels returns each list's name, with its number if the name alone does not tell it from the others.
func labels(lists []*savedList) (labels []string) {
	uses := map[string]int{"": 1}
	for _, list := range lists {
		uses[list.name()]++
	}
	for i, list := range lists {
		label := list.name()
		if uses[label] > 1 {
			label = strings.TrimPrefix(fmt.Sprintf("%s/%d", label, i+1), "/")
		}
		labels = append(labels, label)
	}
	return labels
}
