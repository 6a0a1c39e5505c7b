package importer

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"toolcount/cmd/internal/diag"
	"toolcount/cmd/internal/importer/toollist"
	"toolcount/cmd/internal/inventory"
	"toolcount/cmd/internal/parallel"
	"toolcount/cmd/internal/spelling"
	"toolcount/cmd/internal/textfile"
)

// The extensions of the files that may be lists. A spreadsheet that cannot be read, such as an .xls, must fail.
var (
	sheetExtensions    = []string{".csv", ".tsv", ".xlsx", ".xlsm", ".xls", ".ods", ".numbers"}
	documentExtensions = []string{".json", ".jsonl", ".ndjson", ".yaml", ".yml", ".md", ".markdown"}
	listExtensions     = slices.Concat(sheetExtensions, documentExtensions, []string{".txt"})
)

func hasExtension(path string, extensions []string) bool {
	return slices.Contains(extensions, strings.ToLower(filepath.Ext(path)))
}

// ReadSaved finds the servers of a catalogue, a spreadsheet or a folder of saved lists.
func (b *Batch) ReadSaved(ctx context.Context, path string, acceptIncomplete bool, diags *diag.List) error {
	info, err := os.Stat(path)
	if err != nil {
		return fmt.Errorf("%s: cannot read this: %w; check the path", path, errors.Unwrap(err))
	}
	r := &savedReader{Batch: b, acceptIncomplete: acceptIncomplete, diags: diags}
	if info.IsDir() {
		err = r.readFolder(ctx, path)
	} else {
		err = r.readLoneFile(path)
	}
	if err != nil {
		return err
	}
	if len(r.empty) > 0 && len(b.Chosen) == 0 {
		const maxShown = 10
		b.Notice("entries that list no tools, and are left out: %d (%s)", len(r.empty), diag.JoinFirst(r.empty, maxShown))
	}
	if len(b.Entries) == 0 {
		return fmt.Errorf("%s: this holds no list of tools; check the path", path)
	}

	first := map[string]*Entry{}
	for _, entry := range b.Entries {
		b.names = append(b.names, entry.Name)
		key := spelling.Caseless(entry.Name)
		other := first[key]
		if other == nil {
			first[key] = entry
			continue
		}
		// Either list could be the server's.
		err := fmt.Errorf("both %s and %s have a list of this name; remove or rename one", other.origin, entry.origin)
		other.Err, entry.Err = cmp.Or(other.Err, err), cmp.Or(entry.Err, err)
	}
	b.Entries = slices.DeleteFunc(b.Entries, func(entry *Entry) bool { return !b.isChosen(entry.Name) })
	return b.checkChosen(path)
}

type savedReader struct {
	*Batch
	acceptIncomplete bool
	// diags gets the warnings. The errors of one list go into its entry.
	diags *diag.List
	// empty are the names of the catalogues' entries that list no tools.
	empty []string
}

// readLoneFile refuses a sheet that names no server, since its rows may be those of many.
func (r *savedReader) readLoneFile(path string) error {
	lists, _ := r.parse(path, r.diags)
	if r.diags.Failed() {
		return ErrBroken
	}
	if len(lists) == 1 && lists[0].Name == "" && !lists[0].Diags.Failed() && !hasExtension(path, documentExtensions) {
		return fmt.Errorf(`%s: no column names the servers; head the column of servers "Server", `+
			"or import one server, with its ID and no -all", diag.File(path))
	}
	r.add(path, lists)
	return nil
}

// readFolder also reads the folders in it, but follows no link to one.
func (r *savedReader) readFolder(ctx context.Context, folder string) error {
	files, err := os.ReadDir(folder)
	if err != nil {
		return fmt.Errorf("%s: cannot read this: %w; check its permissions", folder, errors.Unwrap(err))
	}
	parsed := parallel.Map(files, func(file os.DirEntry) *parsedFile {
		p, name := &parsedFile{}, file.Name()
		if ctx.Err() == nil && !file.IsDir() && !textfile.IsJunkFile(name) && whyNoList(name) == "" {
			p.lists, p.isList = r.parse(filepath.Join(folder, name), &p.diags)
		}
		return p
	})
	for i, file := range files {
		name, path := file.Name(), filepath.Join(folder, file.Name())
		switch {
		case ctx.Err() != nil:
			return ErrInterrupted
		case textfile.IsJunkFile(name):
		case file.IsDir():
			if err := r.readFolder(ctx, path); err != nil {
				return err
			}
		case whyNoList(name) != "":
			r.Notice("%s is left out, since %s", path, whyNoList(name))
		default:
			r.addFolderFile(path, parsed[i])
		}
	}
	return nil
}

// whyNoList is empty if a file of that name may be a list.
func whyNoList(name string) string {
	switch {
	case strings.EqualFold(stem(name), "readme"):
		return "it is no list of tools"
	case !hasExtension(name, listExtensions):
		return "its name does not end as a list's does, such as in .json or .csv"
	}
	return ""
}

type parsedFile struct {
	lists  []*toollist.Server
	isList bool
	diags  diag.List
}

// addFolderFile counts a list that cannot be read at all as one server that fails.
func (r *savedReader) addFolderFile(path string, file *parsedFile) {
	lists, isList, diags := file.lists, file.isList, &file.diags
	switch {
	case !isList && !hasExtension(path, sheetExtensions):
		r.Notice("%s is left out, since no tool can be read from it; toolcount classify says why", path)
		return
	case diags.Failed():
		err := firstError(diags)
		if !isList {
			err = fmt.Errorf("%w, or move the file out of the folder if it is no list of tools", err)
		}
		r.Entries = append(r.Entries, &Entry{Name: stem(path), Err: err, origin: diag.File(path)})
		return
	case len(lists) == 1 && !lists[0].IsNamed:
		lists[0].Name = stem(path)
	}
	r.diags.Add(diags.Sorted()...)
	r.add(path, lists)
}

// add makes an entry of each list in a file.
func (r *savedReader) add(path string, lists []*toollist.Server) {
	for _, list := range lists {
		// One that is asked for by name fails instead.
		if list.IsEmpty && !slices.Contains(r.Chosen, list.Name) {
			r.empty = append(r.empty, diag.Excerpt(list.Name))
			continue
		}
		entry := &Entry{
			Name: cmp.Or(list.Name, stem(path)), Request: r.Request, origin: diag.Pos{Path: path, Line: list.Line},
		}
		entry.Request.List, entry.Request.Source, entry.Request.Saved = &list.List, SavedSource(path), true
		entry.Request.Categories = slices.Concat(list.Categories, r.Request.Categories)
		entry.Request.ReplacesCategories = len(list.Categories) > 0
		if !r.acceptIncomplete && !list.Diags.Failed() {
			CheckComplete(path, &list.List, list.Diags)
		}
		if list.Diags.Failed() {
			entry.Err = firstError(list.Diags)
		} else if r.isChosen(entry.Name) {
			r.diags.Add(list.Diags.Sorted()...)
		}
		r.Entries = append(r.Entries, entry)
	}
}

// SavedSource returns the source of a list that was read from a file. The path is empty for standard input.
func SavedSource(path string) inventory.Source {
	title := "Saved tool list"
	if path != "" {
		title += " " + strings.ToValidUTF8(filepath.Base(path), "?")
	}
	return inventory.Source{Title: title}
}

// CheckComplete refuses a saved list that lacks tools. The list may be nil.
func CheckComplete(path string, list *toollist.List, diags *diag.List) {
	if list != nil && list.HasGap() {
		diags.Errorf(diag.Pos{Path: path, Line: list.Gap.Line},
			"the list is incomplete, since %s; add the rest to the file, or insist with -incomplete", list.Gap.Cause)
	}
}

func (r *savedReader) parse(path string, diags *diag.List) (lists []*toollist.Server, isList bool) {
	file, err := os.Open(path)
	if err != nil {
		diags.Errorf(diag.File(path), "cannot read this: %v; check its permissions", errors.Unwrap(err))
		return nil, true
	}
	defer file.Close()
	return toollist.ParseAll(path, file, r.Options, diags)
}

// firstError stands for all the errors of a list, so that a failure takes one line.
func firstError(diags *diag.List) error {
	errs := slices.DeleteFunc(diags.Sorted(), func(diagnostic diag.Diagnostic) bool {
		return diagnostic.Severity != diag.Error
	})
	if len(errs) > 1 {
		return fmt.Errorf("%s: %s (and %d more)", errs[0].Pos, errs[0].Message, len(errs)-1)
	}
	return fmt.Errorf("%s: %s", errs[0].Pos, errs[0].Message)
}

// stem is a file's name without its extension.
func stem(path string) string {
	return strings.ToValidUTF8(strings.TrimSuffix(filepath.Base(path), filepath.Ext(path)), "?")
}
