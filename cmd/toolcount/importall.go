package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"toolcount/cmd/internal/cli"
	"toolcount/cmd/internal/diag"
	"toolcount/cmd/internal/importer"
	"toolcount/cmd/internal/importer/toollist"
	"toolcount/cmd/internal/textfile"
)

// allFlags are the flags that -all takes besides batchFlags.
var allFlags = []string{"all", "descriptions", "incomplete", "source-title", "source-url"}

// listExtensions are those of the files in a folder that may be lists.
var listExtensions = []string{".json", ".jsonl", ".ndjson", ".csv", ".tsv", ".md", ".markdown", ".txt"}

// runAll imports the servers of a catalogue, a spreadsheet or a folder of saved lists.
func (o *importOptions) runAll(ctx context.Context, call cli.Call, given []string) error {
	if o.all == "" || call.Rest != nil {
		return cli.Usagef("-all takes a file or a folder, such as servers.csv, and no command")
	}
	if err := o.checkBatch(given, allFlags); err != nil {
		return err
	}
	servers, err := o.readAll(ctx, call)
	if err != nil {
		return err
	}
	b := batch{knownAs: importer.ListedName}
	for _, server := range servers {
		if b.names = append(b.names, server.name); isChosen(call, server.name) {
			b.servers = append(b.servers, server)
		}
	}
	if err := checkChosen(call, o.all, b.names); err != nil {
		return err
	}
	lines := progressLines{out: call.Stdout, total: len(b.servers), dryRun: *o.dryRun}
	b.show = lines.show
	b.finish = func(*importer.Project, map[string]importer.Identity) { lines.sumUp() }
	return o.runBatch(ctx, call, b)
}

// readAll returns the servers at the path of -all, each with its list or its error.
func (o *importOptions) readAll(ctx context.Context, call cli.Call) ([]*batchServer, error) {
	info, err := os.Stat(o.all)
	if err != nil {
		return nil, fmt.Errorf("%s: cannot read this: %w; check the path", o.all, errors.Unwrap(err))
	}
	if info.IsDir() {
		return o.readFolder(ctx, call)
	}
	var diags diag.List
	lists, _ := parseAll(o.all, &diags)
	if err := call.Report(&diags, false); err != nil {
		return nil, err
	}
	return refuseSharedNames(o.savedServers(call, o.all, lists)), nil
}

func (o *importOptions) readFolder(ctx context.Context, call cli.Call) (servers []*batchServer, err error) {
	entries, err := os.ReadDir(o.all)
	if err != nil {
		return nil, fmt.Errorf("%s: cannot read this: %w; check its permissions", o.all, errors.Unwrap(err))
	}
	for _, entry := range entries {
		name, path := entry.Name(), filepath.Join(o.all, entry.Name())
		switch {
		case ctx.Err() != nil:
			return nil, errInterrupted
		case textfile.IsJunkFile(name):
		case entry.IsDir():
			call.Notice("%s is left out, since it is a folder", path)
		case strings.EqualFold(stem(name), "readme"):
			call.Notice("%s is left out, since it is no list of tools", path)
		case !slices.Contains(listExtensions, strings.ToLower(filepath.Ext(name))):
			call.Notice("%s is left out, since a list's name ends in %s", path, diag.Choices(listExtensions))
		default:
			servers = append(servers, o.readFolderFile(call, path)...)
		}
	}
	if len(servers) == 0 {
		return nil, fmt.Errorf("%s: this folder holds no list of tools; check the path", o.all)
	}
	return refuseSharedNames(servers), nil
}

// readFolderFile returns a file's servers. A list that cannot be read at all counts as one server that fails.
func (o *importOptions) readFolderFile(call cli.Call, path string) []*batchServer {
	var diags diag.List
	lists, isList := parseAll(path, &diags)
	switch {
	case !isList:
		call.Notice("%s is left out, since no tool can be read from it; toolcount classify says why", path)
		return nil
	case diags.Failed():
		return []*batchServer{{name: stem(path), origin: diag.File(path), err: firstError(&diags)}}
	case len(lists) == 1 && !lists[0].IsNamed:
		lists[0].Name = stem(path)
	}
	_ = call.Report(&diags, false) // only warnings are left
	return o.savedServers(call, path, lists)
}

func parseAll(path string, diags *diag.List) (lists []toollist.Server, isList bool) {
	file, err := os.Open(path)
	if err != nil {
		diags.Errorf(diag.File(path), "cannot read this: %v; check its permissions", errors.Unwrap(err))
		return nil, true
	}
	defer file.Close()
	text, ok := textfile.Decode(file, path, diags)
	if !ok {
		return nil, true
	}
	return toollist.ParseAll(path, text, diags)
}

// savedServers makes a request of each list in a file, and prints the lists' warnings.
func (o *importOptions) savedServers(call cli.Call, path string, lists []toollist.Server) (servers []*batchServer) {
	for _, list := range lists {
		server := &batchServer{name: cmp.Or(list.Name, stem(path)), request: o.request, origin: diag.Pos{Path: path, Line: list.Line}}
		server.request.List, server.request.Source, server.request.Saved = list.List, savedSource(path), true
		server.request.Categories = slices.Concat(list.Categories, o.request.Categories)
		var diags diag.List
		diags.Add(list.Diags...)
		if o.source.checkComplete(path, list.List, &diags); diags.Failed() {
			server.err = firstError(&diags)
		} else if isChosen(call, server.name) {
			_ = call.Report(&diags, false) // only warnings are left
		}
		servers = append(servers, server)
	}
	return servers
}

// refuseSharedNames fails the lists that share a name, since either could be the server's.
func refuseSharedNames(servers []*batchServer) []*batchServer {
	first := map[string]*batchServer{}
	for _, server := range servers {
		if other := first[server.name]; other != nil {
			err := fmt.Errorf("both %s and %s have a list of this name; remove or rename one", other.origin, server.origin)
			other.err, server.err = cmp.Or(other.err, err), cmp.Or(server.err, err)
		}
		first[server.name] = cmp.Or(first[server.name], server)
	}
	return servers
}

// firstError stands for all the errors of a list, so that a failure takes one line.
func firstError(diags *diag.List) error {
	errs := slices.DeleteFunc(diags.Sorted(), func(diagnostic diag.Diagnostic) bool { return diagnostic.Severity != diag.Error })
	if len(errs) > 1 {
		return fmt.Errorf("%s: %s (and %d more)", errs[0].Pos, errs[0].Message, len(errs)-1)
	}
	return fmt.Errorf("%s: %s", errs[0].Pos, errs[0].Message)
}

// stem is a file's name without its extension.
func stem(path string) string {
	return strings.ToValidUTF8(strings.TrimSuffix(filepath.Base(path), filepath.Ext(path)), "?")
}
