package inventory

import (
	"cmp"
	"fmt"
	"io/fs"
	"regexp"
	"slices"
	"sync/atomic"

	"toolcount/cmd/internal/diag"
	"toolcount/cmd/internal/parallel"
	"toolcount/cmd/internal/textfile"
)

// MaxToolsInAll is the limit of all servers together.
const MaxToolsInAll = 500_000

// ReservedIDs cannot name a server, because figures such as total.tools begin with them.
var ReservedIDs = []string{
	"all", "counted", "highest", "inferred", "lowest", "original", "report", "total", "uncounted",
}

var safeID = regexp.MustCompile(`^[a-z0-9][a-z0-9_-]*$`)

// UnknownID is the error for an id that is not among the known ones.
func UnknownID(id string, known []string) error {
	fix := diag.Suggest(id, known, "name one of the files in data/servers, without .toml")
	return fmt.Errorf("there is no server %q; %s", diag.Excerpt(id), fix)
}

// CheckID says why an id cannot name a server, if it cannot.
func CheckID(id string) error {
	switch {
	case len(id) > 64 || !safeID.MatchString(id):
		return fmt.Errorf("the id %q is not safe in an address; "+
			"use up to 64 letters a to z, digits, hyphens and underscores", id)
	case textfile.IsWindowsDevice(id):
		return fmt.Errorf("the id %q is not a safe file name on Windows; use another, such as %q", id, id+"-mcp")
	case slices.Contains(ReservedIDs, id):
		return fmt.Errorf("the id %q would clash with the figures {{%s.…}}; use another, such as %q", id, id, id+"-mcp")
	}
	return nil
}

// Set is the inventories of a project.
type Set struct {
	Servers []*Server // in the order of their ids
	// Broken are the ids of servers that have an error, and so are missing from Servers.
	Broken []string
}

// Load reads the servers and their snapshots from a project's data folder.
func Load(fsys fs.FS, data *textfile.Folder, diags *diag.List) Set {
	index := NewIndex(fsys, data, diags)
	l := loader{fsys: fsys, diags: diags}
	servers := parallel.Map(index.IDs, func(id string) *Server { return l.readServer(index, id) })

	var set Set
	for i, server := range servers {
		// Which servers were read before the limit was passed is a matter of chance.
		if server == nil || l.pastLimit() {
			set.Broken = append(set.Broken, index.IDs[i])
		} else {
			set.Servers = append(set.Servers, server)
		}
	}
	checkDuplicates(set.Servers, diags)
	for _, orphan := range index.orphans {
		checkOrphan(index, orphan, set.Servers, diags)
	}
	noticeSimilarCategories(set.Servers, diags)
	l.refusePastLimit(index, diags)
	return set
}

type loader struct {
	fsys  fs.FS
	diags *diag.List
	tools atomic.Int64
}

func (l *loader) pastLimit() bool { return l.tools.Load() > MaxToolsInAll }

func (l *loader) count(list *List) { l.tools.Add(int64(list.Size())) }

func (l *loader) refusePastLimit(index *Index, diags *diag.List) {
	if l.pastLimit() {
		diags.Limitf(diag.File(index.Folder), "the servers are past the limit of 500,000 tools in all; split the report")
	}
}

// readServer returns nil if one of the server's files is broken.
func (l *loader) readServer(index *Index, id string) *Server {
	entry := index.inventories[id]
	current := l.readCurrent(entry, index.definitions[entry.Path])
	snapshots, ok := []*List(nil), true
	if dir, exists := index.snapshots[id]; exists {
		snapshots, ok = l.readSnapshots(current, id, dir)
	}
	if current == nil || !ok {
		return nil
	}
	server := &Server{List: current}
	server.SetSnapshots(snapshots)
	return server
}

func (l *loader) readCurrent(entry textfile.Entry, definitions string) *List {
	server := l.read(entry.Stem, entry.Path, definitions)
	if err := CheckID(entry.Stem); err != nil {
		l.diags.Errorf(diag.File(entry.Path), "%v, and rename the file", err)
		return nil
	}
	if server != nil {
		l.count(server)
		if server.AssumesWrites() {
			l.diags.Noticef(diag.File(entry.Path),
				`no tool has a readOnlyHint, so each is assumed to write; to go by their names, set method = "verbs"`)
		}
	}
	return server
}

func (l *loader) read(id, path, definitions string) *List {
	list := l.parse(id, path)
	if list == nil || !l.readDefinitions(list, definitions) {
		return nil
	}
	return list
}

func (l *loader) parse(id, path string) *List {
	if l.pastLimit() {
		return nil
	}
	text, ok := textfile.Read(l.fsys, path, l.diags)
	if !ok {
		return nil
	}
	return Parse(id, path, text, l.diags)
}

// readSnapshots reports whether all of them are free of errors. The inventory may be nil.
func (l *loader) readSnapshots(current *List, id, dir string) (snapshots []*List, ok bool) {
	folder := textfile.List(l.fsys, dir, l.diags)
	entries := folder.TakeAll(".toml")
	definitions := takeDefinitions(folder, entries, l.diags)
	folder.WarnOfRest("a snapshot is named <date>.toml, so rename or remove it")

	known := texts{}
	known.share(current)
	for _, entry := range entries {
		snapshot := l.read(id, entry.Path, definitions[entry.Path])
		date, _, err := splitSnapshotName(entry.Path)
		switch {
		case err != nil:
			l.diags.Errorf(diag.File(entry.Path), "a snapshot is named for its day: %v", err)
		case snapshot == nil:
		case snapshot.Checked != date:
			l.diags.Errorf(snapshot.checkedPos, `"checked" is %s, but the file is named for %s; correct one of them`,
				snapshot.Checked, date)
		default:
			l.warnIfMisfiled(snapshot, current)
			known.share(snapshot)
			snapshots = append(snapshots, snapshot)
		}
	}
	return snapshots, len(snapshots) == len(entries)
}

// warnIfMisfiled catches a snapshot in another server's folder.
// A server may change its name, but not all its tools with it.
func (l *loader) warnIfMisfiled(snapshot, server *List) {
	if server == nil || snapshot.Name == server.Name {
		return
	}
	isShared := func(p Pair[Tool]) bool { return p.Old != nil && p.New != nil }
	if !slices.ContainsFunc(Pairs(snapshot.Tools, server.Tools), isShared) {
		l.diags.Warnf(diag.File(snapshot.Path),
			"this snapshot is of %q, and shares no tool with %q; move it to the right folder, or give it that name",
			diag.Excerpt(snapshot.Name), diag.Excerpt(server.Name))
	}
}

// checkOrphan looks at a folder of snapshots that no inventory owns. If its server was removed, readers miss
// nothing. If the server's file was renamed, they would miss its history and its newest list.
func checkOrphan(index *Index, orphan textfile.Entry, servers []*Server, diags *diag.List) {
	cause, pos := "server "+orphan.Stem, diag.File(orphan.Path)
	quiet := loader{fsys: index.fsys, diags: &diag.List{}}
	for _, entry := range textfile.List(index.fsys, orphan.Path, quiet.diags).TakeAll(".toml") {
		snapshot := quiet.parse(orphan.Stem, entry.Path)
		if snapshot == nil {
			continue
		}
		owner := cmp.Or(
			find(servers, func(server *Server) bool { return foldName(server.Name) == foldName(snapshot.Name) }),
			find(servers, func(server *Server) bool {
				return len(server.Snapshots) == 0 && toolsKey(server.List) == toolsKey(snapshot)
			}),
		)
		if owner != nil {
			diags.Addf(cause, diag.Warning, pos,
				"these snapshots are of %q, which is not in %s; move them to %s, or remove the folder",
				orphan.Stem, index.Folder, index.SnapshotFolder(owner.ID))
			return
		}
	}
	diags.Addf(cause, diag.Notice, pos, "these snapshots are of %q, which is not in %s; rename or remove the folder",
		orphan.Stem, index.Folder)
}

// texts holds each text of a server once. A tool seldom changes from week to
// week, so its copies would otherwise be most of a long history's memory.
type texts map[string]string

// share makes a list's tools use the texts of the lists that came before.
func (t texts) share(list *List) {
	if list == nil {
		return
	}
	for i := range list.Tools {
		tool := &list.Tools[i]
		for _, text := range []*string{&tool.Name, &tool.Description, &tool.Title, &tool.Schema, &tool.Output} {
			if known, has := t[*text]; has {
				*text = known
			} else {
				t[*text] = *text
			}
		}
	}
}
