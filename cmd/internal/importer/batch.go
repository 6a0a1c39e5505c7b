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
	Request Request // still without its id
	// Err is the first failure on that way.
	Err error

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

// Run hands each entry to record, with its id among the project's servers. One that fails stops no other.
func (b *Batch) Run(ctx context.Context, p *Project, record func(*Entry) error) error {
	knownAs := listedName
	if b.configured {
		knownAs = func(server *inventory.List) string {
			return cmp.Or(b.entryNames[server.ConfigName], configName(server))
		}
	}
	identities := p.identify(b.names, knownAs)
	sizes := map[string]int{}
	for _, entry := range b.Entries {
		if entry.Err == nil && !b.Request.Snapshot {
			sizes[identities[entry.Name].ID] = entry.Request.List.Size()
		}
	}
	if _, err := p.checkRoom(sizes); err != nil {
		return err
	}
	for i, entry := range b.Entries {
		if ctx.Err() != nil {
			return fmt.Errorf("interrupted after %d of %d servers; run the command again for the rest", i, len(b.Entries))
		}
		if entry.Err != nil {
			continue
		}
		r, identity := &entry.Request, identities[entry.Name]
		r.ID, r.Counted = identity.ID, nil
		if identity.NewName != "" {
			r.Name = identity.NewName
			r.Counted = cmp.Or(b.Request.Counted, new(true))
		}
		if identity.Notice != "" {
			r.List.Notices = append(r.List.Notices, identity.Notice)
		}
		entry.Err = record(entry)
	}
	if len(b.Chosen) == 0 {
		b.noticeAbsent(p, identities)
	}
	return nil
}

// noticeAbsent names the servers that a configuration or a refresh lacks, among those that were listed in its way,
// live or not. No file records which run brought a server, so some may have come from another, or singly.
func (b *Batch) noticeAbsent(p *Project, identities map[string]identity) {
	present, isRefresh := map[string]bool{}, false
	for _, identity := range identities {
		present[identity.ID] = true
		isRefresh = isRefresh || identity.NewName == ""
	}
	var absent []string
	isLive := func(source inventory.Source) bool { return source.Live }
	for _, server := range p.inventories {
		if !present[server.ID] && slices.ContainsFunc(server.Sources, isLive) == b.configured {
			absent = append(absent, server.ID)
		}
	}
	what := "import"
	if b.configured {
		what = "configuration"
	}
	if len(absent) > 0 && (b.configured || isRefresh) {
		b.Notice("the project has servers that this %s lacks: %s; "+
			"they stay as they are, so remove any that you have stopped using", what, strings.Join(absent, ", "))
	}
}
