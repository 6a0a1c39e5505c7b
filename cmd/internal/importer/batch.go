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
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"toolcount/cmd/internal/diag"
	"toolcount/cmd/internal/importer/appconfig"
	"toolcount/cmd/internal/importer/mcpclient"
	"toolcount/cmd/internal/importer/toollist"
	"toolcount/cmd/internal/inventory"
	"toolcount/cmd/internal/spelling"
	"toolcount/cmd/internal/textfile"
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
	if len(lists) == 1 && lists[0].Name == "" && lists[0].List != nil && !hasExtension(path, documentExtensions) {
		causes := append([]string{"no column names the servers"}, lists[0].List.Notices...)
		return fmt.Errorf(`%s: %s; head the column of servers "Server", or import one server, with its ID and no -all`,
			diag.File(path), strings.Join(causes, ", and "))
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
	for _, file := range files {
		name, path := file.Name(), filepath.Join(folder, file.Name())
		switch {
		case ctx.Err() != nil:
			return ErrInterrupted
		case textfile.IsJunkFile(name):
		case file.IsDir():
			if err := r.readFolder(ctx, path); err != nil {
				return err
			}
		case strings.EqualFold(stem(name), "readme"):
			r.Notice("%s is left out, since it is no list of tools", path)
		case !hasExtension(name, listExtensions):
			r.Notice("%s is left out, since its name does not end as a list's does, such as in .json or .csv", path)
		default:
			r.readFolderFile(path)
		}
	}
	return nil
}

// readFolderFile counts a list that cannot be read at all as one server that fails.
func (r *savedReader) readFolderFile(path string) {
	var diags diag.List
	lists, isList := r.parse(path, &diags)
	switch {
	case !isList && !hasExtension(path, sheetExtensions):
		r.Notice("%s is left out, since no tool can be read from it; toolcount classify says why", path)
		return
	case diags.Failed():
		r.Entries = append(r.Entries, &Entry{Name: stem(path), Err: firstError(&diags), origin: diag.File(path)})
		return
	case len(lists) == 1 && !lists[0].IsNamed:
		lists[0].Name = stem(path)
	}
	r.diags.Add(diags.Sorted()...)
	r.add(path, lists)
}

// add makes an entry of each list in a file.
func (r *savedReader) add(path string, lists []toollist.Server) {
	for _, list := range lists {
		// One that is asked for by name fails instead.
		if list.IsEmpty && !slices.Contains(r.Chosen, list.Name) {
			r.empty = append(r.empty, diag.Excerpt(list.Name))
			continue
		}
		entry := &Entry{
			Name: cmp.Or(list.Name, stem(path)), Request: r.Request, origin: diag.Pos{Path: path, Line: list.Line},
		}
		entry.Request.List, entry.Request.Source, entry.Request.Saved = list.List, SavedSource(path), true
		entry.Request.Categories = slices.Concat(list.Categories, r.Request.Categories)
		entry.Request.ReplacesCategories = len(list.Categories) > 0
		var diags diag.List
		diags.Add(list.Diags...)
		if !r.acceptIncomplete {
			CheckComplete(path, list.List, &diags)
		}
		if diags.Failed() {
			entry.Err = firstError(&diags)
		} else if r.isChosen(entry.Name) {
			r.diags.Add(diags.Sorted()...)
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

func (r *savedReader) parse(path string, diags *diag.List) (lists []toollist.Server, isList bool) {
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

// Live says how running servers are asked for their lists.
type Live struct {
	// Login is nil if no server may ask for a sign-in.
	Login *mcpclient.Login
	// Timeout is for each server, from its own start.
	Timeout time.Duration
	// AcceptIncomplete lets a list through that lacks tools.
	AcceptIncomplete bool
}

// List asks one server.
func (l Live) List(
	ctx context.Context, target mcpclient.Target, progress func(tools int),
) (*toollist.List, inventory.Source, error) {
	cause := fmt.Errorf("the server timed out after %s; check that it is an MCP server, or raise -timeout", l.Timeout)
	timed, cancel := context.WithTimeoutCause(ctx, l.Timeout, cause)
	defer cancel()
	list, source, err := mcpclient.List(timed, target, progress)
	if err == nil && list.HasGap() && !l.AcceptIncomplete {
		return nil, source, fmt.Errorf("the server's list is incomplete, since %s; "+
			"report that to its vendor, or insist with -incomplete", list.Gap.Cause)
	}
	return list, source, err
}

// ReadConfig returns the chosen servers of an app's configuration that are switched on. Ask lists them.
func (b *Batch) ReadConfig(path string) ([]appconfig.Server, error) {
	all, err := appconfig.Read(path)
	if err != nil {
		return nil, err
	}
	b.configured = true
	b.entryNames = map[string]string{}
	for _, server := range all {
		if server.ConfigName != "" {
			b.entryNames[server.ConfigName] = strings.TrimSpace(server.Name)
		}
		b.names = append(b.names, server.Name)
	}
	if err := b.checkChosen(path); err != nil {
		return nil, err
	}
	var servers []appconfig.Server
	for _, server := range all {
		switch {
		case !b.isChosen(server.Name):
		case server.Off != "":
			b.Notice("%s is switched off, and was skipped: %s", server.Name, server.Off)
		default:
			servers = append(servers, server)
		}
	}
	if len(servers) == 0 {
		return nil, fmt.Errorf("%s: no server is left to import; switch one on", path)
	}
	return servers, nil
}

// Ask lists the servers side by side, and calls done with the index of each as it ends.
func (b *Batch) Ask(ctx context.Context, servers []appconfig.Server, live Live, done func(int)) error {
	const serversAtOnce = 16 // servers mostly wait, so this does not depend on the cores
	var group errgroup.Group
	var signIn sync.Mutex
	group.SetLimit(serversAtOnce)
	b.Entries = make([]*Entry, len(servers))
	for i, server := range servers {
		group.Go(func() error {
			defer done(i)
			// Servers that may ask for a sign-in take turns, so that none times out while the user is busy with another.
			if prepareLogin(&server, live.Login) {
				signIn.Lock()
				defer signIn.Unlock()
			}
			b.Entries[i] = b.ask(ctx, server, live)
			return nil
		})
	}
	_ = group.Wait() // each entry keeps its own error
	if ctx.Err() != nil {
		return ErrInterrupted
	}
	return nil
}

func (b *Batch) ask(ctx context.Context, server appconfig.Server, live Live) *Entry {
	entry := &Entry{Name: server.Name, Request: b.Request, Err: cmp.Or(server.Err, ctx.Err())}
	if entry.Err != nil {
		return entry
	}
	r := &entry.Request
	if !r.Snapshot {
		r.ConfigName = server.ConfigName
	}
	r.List, r.Source, entry.Err = live.List(ctx, server.Target, func(int) {})
	if entry.Err == nil {
		r.List.Notices = append(r.List.Notices, server.Notices...)
	}
	return entry
}

// prepareLogin reports whether the server may ask for a sign-in.
func prepareLogin(s *appconfig.Server, login *mcpclient.Login) bool {
	endpoint, isRemote := s.Target.(mcpclient.Endpoint)
	maySignIn := isRemote && endpoint.Header.Get("Authorization") == ""
	if s.SignInKey != "" {
		s.Notices = append(s.Notices, fmt.Sprintf("the settings of its key %q were not used; "+
			"-client-id and -scope take their place", s.SignInKey))
	}
	switch {
	case maySignIn && login != nil:
		endpoint.Login = login
		s.Target = endpoint
		return true
	case maySignIn && s.SignInKey != "":
		s.Err = fmt.Errorf("its key %q says that the app signs in; add -login", s.SignInKey)
	case login != nil:
		s.Notices = append(s.Notices, "no sign-in took place, since it has a command or an Authorization header")
	}
	return false
}
