package importer

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"toolcount/cmd/internal/civil"
	"toolcount/cmd/internal/diag"
	"toolcount/cmd/internal/importer/toollist"
	"toolcount/cmd/internal/inventory"
)

// Request is what the editor asks for.
type Request struct {
	ID     string
	List   *toollist.List
	Source inventory.Source // its kind and date are set here
	Date   civil.Date
	// DateGiven is true if the editor named the day.
	DateGiven bool
	// Saved is true for a list from a file, which may lack what the server declares.
	Saved bool
	// SourceTitle replaces that of Source, unless it is empty. SourceURL is the only address that is published.
	SourceTitle, SourceURL string
	// SourceKind is empty for our own import.
	SourceKind inventory.SourceKind
	// Author is whose words the list's descriptions are. Empty means the vendor's.
	Author inventory.Author
	// Name, ConfigName and Counted leave an existing server as it is where they are zero.
	Name, ConfigName string
	Counted          *bool
	// Categories are added to those that the server has or, with ReplacesCategories, take their place.
	Categories         []string
	ReplacesCategories bool
	// Force allows the import to remove over a third of the tools, and a saved list to drop the recorded hints.
	Force bool
	// Snapshot records the list and leaves the inventory's list alone.
	Snapshot bool
}

// Prepare works out an import.
func (p *Project) Prepare(r Request, diags *diag.List) (*Plan, error) {
	_, sizes := p.index.Inventories(diags)
	if diags.Failed() {
		return nil, ErrBroken
	}
	plan, err := p.prepare(r, diags)
	if err != nil {
		return nil, err
	}
	sizes[r.ID] = plan.After.Size()
	return plan, p.checkRoom(sizes)
}

// prepare is Prepare without a look at the other servers.
func (p *Project) prepare(r Request, diags *diag.List) (*Plan, error) {
	isNew := !p.index.Has(r.ID)
	server := &inventory.Server{List: &inventory.List{
		ID: r.ID, Path: path.Join(p.index.Folder, r.ID+".toml"), Name: r.ID,
		Method: inventory.ByAnnotations.For(r.List.Tools),
	}}
	if !isNew {
		server = p.Load(r.ID, diags)
	}
	if server == nil {
		return nil, ErrBroken
	}
	im := importing{Request: r, planner: p.newPlanner(server)}
	im.after.List = r.withSettings(server.List)
	im.merger = newMerger(server, r.listed(), im.listBefore())
	im.plan.Version = im.merger.listed.Version()
	for i, name := range im.after.Categories {
		if !slices.Contains(server.Categories, name) {
			im.plan.Categories = append(im.plan.Categories, im.after.CategoryTexts[i])
		}
	}

	var err error
	switch {
	case isNew:
		err = im.create()
	case r.Snapshot:
		err = im.addSnapshot()
	default:
		err = im.update()
	}
	if err != nil {
		return nil, err
	}
	im.compareWithKnown()
	im.advise()
	return im.plan, nil
}

// listed returns the list with what the request says of it.
func (r Request) listed() *inventory.List {
	list := r.List.List
	list.Checked = r.Date
	list.Descriptions = cmp.Or(r.Author, inventory.Vendor)
	list.Incomplete = r.List.HasGap()
	source := inventory.Source{
		Title: cmp.Or(r.SourceTitle, r.Source.Title), URL: r.SourceURL, Note: r.Source.Note,
		Kind: cmp.Or(r.SourceKind, inventory.OwnImport), Date: r.Date, Live: !r.Saved,
		Version: diag.Excerpt(strings.TrimSpace(r.List.ServerVersion)),
	}
	if r.List.Gap.EndsPage {
		source.Note += " Incomplete: the server has further pages."
	} else if list.Incomplete {
		source.Note += " Incomplete: the server has further tools."
	}
	list.Sources = []inventory.Source{source}
	return &list
}

// withSettings returns a copy of an inventory with the keys that belong to the server and not to one list.
func (r Request) withSettings(old *inventory.List) *inventory.List {
	list := *old
	list.Name = cmp.Or(r.Name, old.Name)
	list.ConfigName = cmp.Or(r.ConfigName, old.ConfigName)
	if r.ConfigName == r.ID {
		list.ConfigName = ""
	}
	if r.Counted != nil {
		list.Counted = *r.Counted
	}
	if r.ReplacesCategories {
		list.Categories, list.CategoryTexts = nil, nil
	}
	for _, text := range r.Categories {
		name, _ := inventory.CategoryName(text) // a bad one is refused when the file is checked
		if !slices.Contains(list.Categories, name) {
			list.Categories = append(slices.Clip(list.Categories), name)
			list.CategoryTexts = append(slices.Clip(list.CategoryTexts), text)
		}
	}
	return &list
}

// importing decides where the list of a request goes.
type importing struct {
	Request
	*planner
	merger merger
}

func (im importing) create() error {
	if im.Snapshot {
		return fmt.Errorf("%s: there is no such server, so it can have no snapshot; import it without -snapshot first",
			im.before.Path)
	}
	list := im.merged()
	d := newDraft(list)
	d.setChecksum(list.Checksum())
	im.after.List = list
	if err := im.add(d); err != nil {
		return err
	}
	im.finish(list, list)
	return nil
}

func (im importing) update() error {
	current, previous := im.before.List, im.merger.previous
	if im.Date.Compare(current.Checked) < 0 {
		return fmt.Errorf("%s: the inventory is of %s, which is later than %s; add -snapshot to record an earlier list",
			current.Path, current.Checked, im.Date)
	}
	if im.merger.matches(current) {
		if !previous.Follows(current) {
			return im.confirm(current)
		}
		// Otherwise this list undoes a change that a snapshot shows.
		if im.merger.matches(previous) {
			return im.confirm(previous, current)
		}
	}
	if err := cmp.Or(checkRemovals(current, im.List.Tools, im.Force), im.checkHints(current),
		im.checkHints(previous)); err != nil {
		return err
	}
	list := im.merged()
	d, err := im.edit(current, list)
	if err != nil {
		return err
	}
	d.setChecksum(list.Checksum())
	return im.replaceInventory(d)
}

func (im importing) addSnapshot() error {
	current, previous := im.before.List, im.merger.previous
	if im.merger.matches(previous) {
		return im.confirm(previous)
	}
	if err := cmp.Or(checkRemovals(previous, im.List.Tools, im.Force), im.checkHints(previous)); err != nil {
		return err
	}
	list := im.merged()
	if !previous.Follows(current) && current.Supersedes(list) {
		return im.confirm()
	}
	if current.EndsDay(im.Date) && !im.precedesInventory() {
		im.after.TakeTurn()
	}
	if err := im.amendInventory(); err != nil {
		return err
	}
	list.Path = im.after.NextPath(im.index.SnapshotFolder(im.ID), im.Date)
	d, err := im.edit(current, list)
	if err != nil {
		return err
	}
	d.setChecksum(list.Checksum())
	if err := im.add(d); err != nil {
		return err
	}
	im.after.SetSnapshots(append(slices.Clone(im.before.Snapshots), list))
	im.finish(previous, list)
	if im.orderIsUnknown() {
		guess := "the earlier one; if it is the later, delete this file and import without -snapshot"
		if !im.precedesInventory() {
			guess = `the latest of that day; ` +
				`if it is not, renumber that day's lists: a snapshot has its number at the end of its name, as in _2.toml, ` +
				`and the inventory has it in the key "turn"`
		}
		im.plan.Advice.Warnf(diag.File(list.Path),
			"the inventory is of the same day, and the history takes this list for %s", guess)
	}
	return nil
}

// confirm records the day as "verified" in the lists that the import leaves as they are, the newest first.
// Their dates stay, since the history shows those as the days on which changes were first seen.
func (im importing) confirm(lists ...*inventory.List) error {
	if !slices.Contains(lists, im.before.List) {
		if err := im.amendInventory(); err != nil {
			return err
		}
	}
	shown := im.before.List
	for i, old := range lists {
		list := new(*old)
		if old == im.before.List {
			list = im.after.List
		}
		// Today's definitions say nothing of a list that another has followed.
		im.verify(list, i == 0)
		d, err := im.edit(old, list)
		if err != nil {
			return err
		}
		if list.Verified != old.Verified && !list.Reworded {
			d.setChecksum(list.Checksum())
		}
		if err := d.define(im.fsys); err != nil {
			return err
		}
		if err := im.amend(d.amendment()); err != nil {
			return err
		}
		shown = old
	}
	im.finishUnchanged(shown)
	return nil
}

// verify adds what the request says to a list that was seen unchanged.
func (im importing) verify(list *inventory.List, isNewest bool) {
	if im.Date.Compare(list.Checked) < 0 {
		return
	}
	if isNewest {
		list.Tools = im.merger.withDefinitions(list.Tools)
	}
	if im.Date.Compare(cmp.Or(list.Verified, list.Checked)) > 0 {
		list.Verified = im.Date
	}
	if im.merger.hasDescriptions && im.Author != "" {
		list.Descriptions = im.Author
	}
	source := im.source(list.Tools)
	isKnown := slices.ContainsFunc(list.Sources, func(s inventory.Source) bool {
		return s.Title == source.Title && s.URL == source.URL && (im.SourceKind == "" || s.Kind == source.Kind)
	})
	if im.SourceTitle+im.SourceURL+string(im.SourceKind) != "" && !isKnown {
		// An import of the same day is corrected. Any other source stays.
		list.Sources = slices.DeleteFunc(slices.Clone(list.Sources), func(s inventory.Source) bool {
			return (s.Kind == inventory.OwnImport || s.Title == source.Title) && s.Date == im.Date && s.ID == ""
		})
		list.Sources = append(list.Sources, source)
	}
}

// merged returns the inventory with the imported list in place of the old one.
func (im importing) merged() *inventory.List {
	list := im.merger.into(im.after.List)
	// An editor who chose verbs for a list that had hints already is not overruled.
	if list.Method == inventory.ByVerbs && !inventory.HasReadOnlyHint(im.before.Tools) {
		list.Method = inventory.ByAnnotations
	}
	list.Method = list.Method.For(list.Tools)
	list.Sources = []inventory.Source{im.source(list.Tools)}
	return list
}

// source returns the list's source, with a note on what the merged tools keep from earlier lists.
func (im importing) source(tools []inventory.Tool) inventory.Source {
	m := im.merger
	source := m.listed.Sources[0]
	if !m.hasDescriptions && inventory.HasDescriptions(tools) {
		source.Note += fmt.Sprintf(" The descriptions are kept from the list of %s.", m.described.Checked)
	}
	if !m.hasHints && inventory.HasHints(tools) {
		source.Note += fmt.Sprintf(" The hints are kept from the list of %s.", m.hinted.Checked)
	}
	if im.Saved && !inventory.HasHints(tools) && inventory.HasHints(m.hinted.Tools) {
		source.Note += " This copy of the list does not record hints."
	}
	source.Note = strings.TrimSpace(source.Note)
	return source
}

// listBefore returns the list that the imported one follows, or the first if none is earlier.
func (im importing) listBefore() *inventory.List {
	lists := im.before.History()
	found := lists[0]
	for _, list := range lists {
		comesLater := list == im.before.List && found.Checked == im.Date && im.precedesInventory()
		if list.Checked.Compare(im.Date) <= 0 && !comesLater {
			found = list
		}
	}
	return found
}

// orderIsUnknown is true of a snapshot that was saved at some time on the inventory's day.
func (im importing) orderIsUnknown() bool {
	return im.Snapshot && im.Saved && im.DateGiven && im.Date == im.before.Checked
}

// precedesInventory reports whether such a snapshot is taken for the earlier list.
// Before an inventory with a turn there is no room.
func (im importing) precedesInventory() bool {
	return im.orderIsUnknown() && im.before.EndsDay(im.Date)
}

// checkHints refuses a saved list that would drop all the recorded hints, or each readOnlyHint.
// Many catalogues leave them out.
func (im importing) checkHints(list *inventory.List) error {
	var lost string
	switch {
	case im.Force || !im.Saved || im.merger.namesOnly():
		return nil
	case inventory.HasHints(list.Tools) && !im.merger.hasHints:
		lost = "hints"
	case inventory.HasReadOnlyHint(list.Tools) && !inventory.HasReadOnlyHint(im.List.Tools):
		lost = "values of readOnlyHint"
	default:
		return nil
	}
	return fmt.Errorf("%s: this records %s, and the saved list has none, so they would be lost; "+
		"import the live server or a list with its annotations, or add -force", diag.File(list.Path), lost)
}

// checkRemovals refuses what may be another server's tools, unless it is forced.
func checkRemovals(list *inventory.List, tools []inventory.Tool, force bool) error {
	if force {
		return nil
	}
	var removed []string
	for _, pair := range inventory.Pairs(list.Tools, tools) {
		if pair.New == nil {
			removed = append(removed, pair.Old.Name)
		}
	}
	if 3*len(removed) <= len(list.Tools) {
		return nil
	}
	return fmt.Errorf("%s: %d of its %d names would vanish (%s), so this may be the wrong server; "+
		"if it is the right one, add -force",
		diag.File(list.Path), len(removed), len(list.Tools), diag.Excerpt(strings.Join(removed, ", ")))
}

// compareWithKnown compares the plan's list with the newest that the project had up to the same day.
func (im importing) compareWithKnown() {
	plan := im.plan
	if plan.Before == nil {
		return
	}
	for _, known := range slices.Backward(plan.Before.Lists) {
		if known.Checked.Compare(im.Date) <= 0 {
			plan.NewSteps = append(plan.NewSteps, plan.Before.Compare(known, plan.List))
			return
		}
	}
}

func (im importing) advise() {
	list, advice := im.result, &im.plan.Advice
	file := diag.File(list.Path)
	if im.Author != "" && !im.merger.hasDescriptions {
		advice.Warnf(file, "the list has no descriptions, so -descriptions changes nothing")
	}
	if im.plan.Unchanged { // the rest was said when the list was new
		return
	}
	im.adviseOfMethod(im.before.Method)
	byHints := list.Method == inventory.ByAnnotations
	lacksHints := func(tool inventory.Tool) bool { return tool.Declared == inventory.Hints[inventory.Flag]{} }
	switch {
	case inventory.HasReadOnlyHint(im.List.Tools) && !byHints && !inventory.HasReadOnlyHint(im.before.Tools):
		advice.Warnf(file, `the server now declares hints; to count by them, set method = "annotations"; `+
			`a tool without a readOnlyHint then counts as a write`)
	case !im.merger.hasHints && byHints && slices.ContainsFunc(list.Tools, lacksHints):
		advice.Warnf(file, `the list has no hints, and a tool without one counts as a write; `+
			`import a list that has them, or set method = "verbs"`)
	}
	for _, tool := range ungrouped(list) {
		advice.Warnf(list.Pos(&tool), `the new tool %q needs a group before the next build; `+
			`add group = "..." with one of the names under [groups]`, diag.Excerpt(tool.Name))
	}
}
