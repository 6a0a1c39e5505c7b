package toollist

import (
	"io"
	"path/filepath"
	"slices"
	"strings"

	"toolcount/cmd/internal/diag"
)

// Server is one server's part of a saved file.
type Server struct {
	// Name is empty if the file has one list, and does not say whose it is.
	Name string
	// IsNamed is true if each row or tool names the server. Any other name is a key or heading above the list.
	IsNamed    bool
	Line       int
	Categories []string
	// List is nil if there is an error among the Diagnostics.
	List  *List
	Diags []diag.Diagnostic
}

// ParseAll reads the list of every server in a saved file. The diagnostics that concern the whole file go
// to diagnostics; after an error among them it returns no servers. It also reports whether the file is
// meant to be a list, however broken, and is not something else, such as a page of notes.
func ParseAll(path string, input io.Reader, options Options, diags *diag.List) (servers []Server, isList bool) {
	f := readFile(path, input, options, diags)
	if f == nil {
		return nil, true
	}
	if !f.isList() {
		for _, list := range f.lists {
			f.finish(list)
			f.diags = append(f.diags, list.diags...)
		}
		diags.Add(f.diags[0])
		return nil, false
	}
	if len(f.diags) > 0 {
		diags.Add(f.diags...)
		return nil, true
	}
	lists, labels := f.serverLists()
	for i, list := range lists {
		name := labels[i]
		// A list without a name is labelled with its place in the file, which a refresh cannot go by.
		if len(list.names) == 0 || !list.isNamed && strings.Trim(name, "0123456789") == "" {
			if name = ""; len(lists) > 1 {
				list.errorf(list.line, `this list names no server; give it a "name", or fill in the column "Server"`)
			}
		}
		servers = append(servers, f.server(name, list))
	}
	for _, list := range f.emptyLists(lists[0]) {
		servers = append(servers, f.server(list.lastName(), list))
	}
	f.warnOfStrays(lists[0])
	diags.Add(f.warnings...)
	return servers, true
}

func (f *file) server(name string, list *savedList) Server {
	f.finish(list)
	server := Server{Name: name, IsNamed: list.isNamed, Line: list.line, Categories: list.categoryNames()}
	if server.Diags = list.diags; len(list.diags) == 0 {
		server.List, server.Diags = &list.List, list.warnings
	}
	return server
}

// isList takes a file without a single tool for a broken list if it has an error of form, or is named as JSON.
func (f *file) isList() bool {
	if slices.ContainsFunc(f.lists, func(list *savedList) bool { return len(list.Tools) > 0 }) {
		return true
	}
	return !f.isOther && (len(f.diags) > 0 || strings.Contains(strings.ToLower(filepath.Ext(f.path)), "json"))
}

// refuseAsOther is errorf for what is no list at all.
func (f *file) refuseAsOther(line int, format string, args ...any) {
	f.isOther = true
	f.errorf(line, format, args...)
}
