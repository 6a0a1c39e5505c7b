package importer

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"toolcount/cmd/internal/diag"
	"toolcount/cmd/internal/importer/toollist"
	"toolcount/cmd/internal/inventory"
	"toolcount/cmd/internal/parallel"
)

// ErrInterrupted ends a run that is cancelled before it writes.
var ErrInterrupted = errors.New("interrupted; nothing was written")

// Batch imports many servers. ReadSaved or ReadConfig finds them, and Run records them.
type Batch struct {
	// Request holds what applies to every server. Its Counted is for the new ones, and true by default.
	Request Request
	// Chosen are the names of the servers to import. If it is empty, all are.
	Chosen []string
	// Options say how saved lists are read.
	Options toollist.Options
	// Notice tells of something that is left out.
	Notice func(format string, args ...any)
	// Entries are the chosen servers.
	Entries []*Entry

	// names are also of the servers that were not chosen, so that an id does not depend on the choice.
	names []string
	// configured is true if the names are those of an app's configuration.
	configured bool
	// entryNames are the names in that configuration, by config_name. The two differ in a plugin.
	entryNames map[string]string
}

// Entry is a server on its way into the project.
type Entry struct {
	Name    string
	Request Request // Run sets its id
	// Err is the first failure on that way.
	Err error
	// Plan is what the import does, and Diags has what is wrong with the server's files. Run sets both.
	Plan  *Plan
	Diags diag.List

	origin diag.Pos // of a saved list
}

func (b *Batch) isChosen(name string) bool {
	return len(b.Chosen) == 0 || slices.Contains(b.Chosen, name)
}

// checkChosen refuses a chosen name that is not among those at the path.
func (b *Batch) checkChosen(path string) error {
	for _, name := range b.Chosen {
		if !slices.Contains(b.names, name) {
			return fmt.Errorf("%s: this has no server %q; %s", path, diag.Excerpt(name), diag.SuggestAmong(name, b.names))
		}
	}
	return nil
}

// Run imports the entries, and then hands each that was tried to done, in their order. One that fails stops no other.
func (b *Batch) Run(ctx context.Context, p *Project, disk Disk, done func(*Entry), diags *diag.List) error {
	inventories, sizes := p.index.Inventories(diags)
	if diags.Failed() {
		return ErrBroken
	}
	identities := p.identify(b.names, inventories, b.knownAs)
	for _, entry := range b.Entries {
		if entry.Err != nil {
			continue
		}
		r := &entry.Request
		r.identifyAs(identities[entry.Name])
		if !r.Snapshot {
			sizes[r.ID] = max(sizes[r.ID], r.List.Size()) // if the import fails, the old list stays
		}
	}
	if err := p.checkRoom(sizes); err != nil {
		return err
	}
	const serversAtOnce = 200 // bounds the memory, and the wait for a sign of progress
	finished := 0
	for entries := range slices.Chunk(b.Entries, serversAtOnce) {
		if ctx.Err() != nil {
			return fmt.Errorf("interrupted after %d of %d servers; run the command again for the rest",
				finished, len(b.Entries))
		}
		tried := slices.DeleteFunc(slices.Clone(entries), hasFailed)
		p.record(tried, disk)
		for _, entry := range tried {
			done(entry)
			entry.Plan = nil // it holds the server's whole history
		}
		finished += len(entries)
	}
	if len(b.Chosen) == 0 {
		b.noticeAbsent(inventories, identities)
	}
	return nil
}

func hasFailed(entry *Entry) bool { return entry.Err != nil }

// knownAs returns the name by which the batch's file would call a server of the project.
func (b *Batch) knownAs(server *inventory.List) string {
	if b.configured {
		return cmp.Or(b.entryNames[server.ConfigName], server.ConfigName)
	}
	return strings.TrimSuffix(server.Name, " ("+server.ID+")") // which identify may have added
}

// identifyAs completes the request of an entry. In a batch, Counted is only for new servers.
func (r *Request) identifyAs(identity identity) {
	r.ID = identity.ID
	if identity.NewName == "" {
		r.Counted = nil
	} else {
		r.Name, r.Counted = identity.NewName, cmp.Or(r.Counted, new(true))
	}
	if identity.Notice != "" {
		r.List.Notices = append(r.List.Notices, identity.Notice)
	}
}

// record plans the entries side by side, and writes them together.
func (p *Project) record(entries []*Entry, disk Disk) {
	parallel.Each(entries, func(entry *Entry) { entry.Plan, entry.Err = p.prepare(entry.Request, &entry.Diags) })
	entries = slices.DeleteFunc(slices.Clone(entries), hasFailed)
	var plans []*Plan
	for _, entry := range entries {
		plans = append(plans, entry.Plan)
	}
	for i, err := range disk.Write(plans...) {
		entries[i].Err = err
	}
}

// noticeAbsent names the servers that a configuration or a refresh lacks, among those that were listed in its way,
// live or not. It gives no advice, since no file records which run brought a server, and this may be one of several.
func (b *Batch) noticeAbsent(inventories []*inventory.List, identities map[string]identity) {
	present, isRefresh := map[string]bool{}, false
	for _, identity := range identities {
		present[identity.ID] = true
		isRefresh = isRefresh || identity.NewName == ""
	}
	var absent []string
	isLive := func(source inventory.Source) bool { return source.Live }
	for _, server := range inventories {
		if !present[server.ID] && slices.ContainsFunc(server.Sources, isLive) == b.configured {
			absent = append(absent, server.ID)
		}
	}
	what := "import"
	if b.configured {
		what = "configuration"
	}
	if len(absent) > 0 && (b.configured || isRefresh) {
		const maxShown = 30
		b.Notice("the project has servers that this %s lacks: %s; they stay as they are",
			what, diag.JoinFirst(absent, maxShown))
	}
}
