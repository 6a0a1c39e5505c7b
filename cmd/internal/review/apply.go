package review

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"toolcount/cmd/internal/diag"
	"toolcount/cmd/internal/importer"
	"toolcount/cmd/internal/inventory"
	"toolcount/cmd/internal/parallel"
)

// Edit is a file that a sheet changes, with the names of the tools that change in it.
type Edit struct {
	*importer.File
	Tools []string
}

// Edits works out what the entries change. After an error among the diagnostics, nothing is to be written.
func Edits(p *importer.Project, entries []*Entry, diags *diag.List) []Edit {
	byServer := map[string][]*Entry{}
	for _, e := range entries {
		byServer[e.server] = append(byServer[e.server], e)
	}
	edit := func(id string) []Edit { return editServer(p, byServer[id], diags) }
	return slices.Concat(parallel.Map(slices.Sorted(maps.Keys(byServer)), edit)...)
}

// editServer returns the edits that the entries of one server ask for.
func editServer(p *importer.Project, entries []*Entry, diags *diag.List) (edits []Edit) {
	if err := p.CheckIDs(entries[0].server); err != nil {
		for _, e := range entries {
			e.fail(diags, "%v", err)
		}
		return nil
	}
	var own diag.List
	stored := p.Load(entries[0].server, &own)
	if stored == nil {
		diags.Add(own.Sorted()...)
		return nil
	}
	d := newDraft(stored)
	for _, e := range entries {
		apply := d.decide
		if e.tool == "" {
			apply = d.describe
		}
		if err := apply(e); err != nil {
			e.fail(diags, "%v", err)
		}
	}
	d.checkDeletes(p, diags)
	changed := d.server.Stored() // the copy has no superseded snapshots, which come last
	for i, list := range stored.Stored()[:len(changed)] {
		var tools []string
		for j, tool := range changed[i].Tools {
			if tool.Decision != list.Tools[j].Decision {
				tools = append(tools, tool.Name)
			}
		}
		if file, err := p.Edit(list, changed[i]); err != nil {
			diags.Fail(entries[0].pos, err)
		} else if file != nil {
			edits = append(edits, Edit{file, tools})
		}
	}
	return edits
}

// draft is a copy of a server that entries change.
type draft struct {
	server *inventory.Server
	// records has each tool in every list that names it. The last is the one whose decisions overrule the others.
	records map[string][]record
	// deleting has the entry that changed the tool at a position, if that tool deletes.
	deleting map[diag.Pos]*Entry
}

// record is a tool in one list, with the decision that holds for it there.
type record struct {
	list  *inventory.List
	tool  *inventory.Tool
	holds inventory.Decision
}

func newDraft(stored *inventory.Server) *draft {
	clone := func(list *inventory.List) *inventory.List {
		copied := *list
		copied.Tools, copied.Facts = slices.Clone(list.Tools), map[string]int{}
		maps.Copy(copied.Facts, list.Facts)
		return &copied
	}
	server := &inventory.Server{List: clone(stored.List)}
	for _, snapshot := range stored.Snapshots {
		server.Snapshots = append(server.Snapshots, clone(snapshot))
	}
	d := &draft{server: server, records: map[string][]record{}, deleting: map[diag.Pos]*Entry{}}
	decisions := server.Decisions()
	for _, list := range append(slices.Clone(server.Snapshots), server.List) {
		for i, tool := range list.Tools {
			d.records[tool.Name] = append(d.records[tool.Name], record{list, &list.Tools[i], decisions[list][i]})
		}
	}
	return d
}

// decide applies the entry of a tool.
func (d *draft) decide(e *Entry) error {
	records := d.records[e.tool]
	if records == nil {
		return fmt.Errorf("%s has no tool %q; correct the name, or remove the row", e.server, diag.Excerpt(e.tool))
	}
	home := records[len(records)-1]
	decision, err := revise(home.holds, e.cells)
	if err != nil {
		return err
	}
	if decision != home.holds {
		home.tool.Decision = decision
		if deletes(decision) {
			d.deleting[home.list.Pos(home.tool)] = e
		}
	}
	for _, r := range records[:len(records)-1] {
		withdraw(&r.tool.Decision, e.cells)
		// How a tool deletes is not overruled, and an import copies it into each snapshot.
		if e.cells[deletesHeading] != "" && r.tool.Deletes != "" && r.list.Follows(d.server.List) {
			r.tool.Deletes = decision.Deletes
		}
	}
	return nil
}

func deletes(d inventory.Decision) bool { return d.Deletes != "" && d.Deletes != inventory.NoDeletion }

// checkDeletes refuses the entries that leave a read that deletes.
func (d *draft) checkDeletes(p *importer.Project, diags *diag.List) {
	if len(d.deleting) == 0 {
		return
	}
	for _, conflict := range p.Check(d.server) {
		if e := d.deleting[conflict.Pos]; e != nil {
			e.fail(diags, `%q would count as a read that deletes; set Access to "write", or Deletes to "no"`,
				diag.Excerpt(e.tool))
		}
	}
}

// withdraw removes what the cells clear. Another list's copy of a decision would otherwise bring it back.
func withdraw(d *inventory.Decision, cells map[string]string) {
	if isClear(cells[accessHeading]) {
		d.Override = ""
	}
	if isClear(cells[allowHeading]) {
		d.Withheld = false
	}
	if isClear(cells[deletesHeading]) {
		d.Deletes = ""
	}
	if isClear(cells[tagsHeading]) {
		d.Tags = inventory.Tags{}
	}
	if d.Override == "" && !d.Withheld {
		d.Reason = ""
	}
}

// revise returns a decision with the cells' values.
func revise(old inventory.Decision, cells map[string]string) (inventory.Decision, error) {
	d := old
	withdraw(&d, cells)
	for _, heading := range toolHeadings {
		if cell := cells[heading]; cell != "" && !isClear(cell) {
			if err := set(&d, heading, cell); err != nil {
				return d, err
			}
		}
	}
	reason := cells[reasonHeading]
	// The reason for one access is none for another, though it may still be that for keeping a tool off the lists.
	isStale := d.Override != old.Override && d.Override != "" && (d.Override == inventory.Read || !d.Withheld) ||
		d.Withheld && !old.Withheld
	if isClear(reason) || reason == "" && isStale {
		d.Reason = ""
	}
	if d.Reason != "" && reason != "" && cells[deletesHeading] != "" && cells[accessHeading]+cells[allowHeading] == "" {
		d = withReasonToDelete(d, old.Reason)
	}
	switch {
	case d.Reason == "" && d.Override == inventory.Read && !d.Withheld:
		return d, errors.New(`"read" puts a tool on the allow-list, so it needs a reason; fill in Reason, for readers`)
	case d.Reason == "" && d.Withheld:
		return d, errors.New(`keeping a tool off the allow-list needs a reason; fill in Reason, for readers`)
	case d.Reason != "" && d.Override == "" && !d.Withheld:
		return d, errors.New(`readers see a reason only beside a verdict; to keep it, set Access to "write" or "read"`)
	}
	return d, nil
}

// withReasonToDelete completes a decision whose new reason is about Deletes, and so replaces no earlier one.
// A file has a reason only with a verdict, and a tool that deletes is a write.
func withReasonToDelete(d inventory.Decision, earlier string) inventory.Decision {
	switch {
	case strings.Contains(earlier, d.Reason):
		d.Reason = earlier
	case !strings.Contains(d.Reason, earlier):
		d.Reason = earlier + " " + d.Reason
	}
	if deletes(d) {
		d.Override = cmp.Or(d.Override, inventory.Write)
	}
	return d
}

func set(d *inventory.Decision, heading, cell string) (err error) {
	switch heading {
	case accessHeading:
		d.Override, err = choose(heading, cell, accesses)
	case allowHeading:
		if allow, known := yesOrNo[strings.ToLower(cell)]; allow || !known {
			return fmt.Errorf(`the cell Allow has %q, but can only keep a tool off the allow-list; write "no", or "-" `+
				`to undo that; to vouch for a tool, set Access to "read"`, diag.Excerpt(cell))
		}
		d.Withheld = true
	case deletesHeading:
		d.Deletes, err = choose(heading, cell, deletions)
	case tagsHeading:
		d.Tags, err = inventory.NewTags(splitList(cell))
	case reasonHeading:
		d.Reason = oneLine(cell)
	}
	return err
}

func choose[S ~string](heading, cell string, choices []S) (S, error) {
	choice := S(strings.ToLower(cell))
	if !slices.Contains(choices, choice) {
		return "", fmt.Errorf("the cell %s has %q; write %s", heading, diag.Excerpt(cell), diag.Choices(choices))
	}
	return choice, nil
}

var yesOrNo = map[string]bool{"yes": true, "true": true, "no": false, "false": false}

// describe applies the entry of a server.
func (d *draft) describe(e *Entry) error {
	list := d.server.List
	var first error
	for _, heading := range slices.Sorted(maps.Keys(e.cells)) {
		first = cmp.Or(first, setOfServer(list, heading, e.cells[heading]))
	}
	return first
}

func setOfServer(list *inventory.List, heading, cell string) error {
	switch heading {
	case nameHeading:
		list.Name = oneLine(cell)
		if isClear(cell) {
			list.Name = list.ID
		}
	case countedHeading:
		counted, known := yesOrNo[strings.ToLower(cell)]
		if !known && !isClear(cell) {
			return fmt.Errorf(`the cell Counted has %q; write "yes" or "no"`, diag.Excerpt(cell))
		}
		list.Counted = counted || !known // as in a file without the key
	case categoriesHeading:
		return setCategories(list, splitList(cell))
	default:
		return setFact(list, strings.TrimPrefix(heading, factPrefix), cell)
	}
	return nil
}

func setCategories(list *inventory.List, texts []string) error {
	list.Categories, list.CategoryTexts = nil, nil
	for _, text := range texts {
		name, err := inventory.CategoryName(text)
		if err != nil {
			return err
		}
		if !slices.Contains(list.Categories, name) {
			list.Categories = append(list.Categories, name)
			list.CategoryTexts = append(list.CategoryTexts, oneLine(text))
		}
	}
	return nil
}

func setFact(list *inventory.List, name, cell string) error {
	if name == "" || strings.Trim(name, "abcdefghijklmnopqrstuvwxyz0123456789_-") != "" {
		return fmt.Errorf(`the prose could not quote the fact %q; head its column like "facts.monthly_users"`,
			diag.Excerpt(name))
	}
	if isClear(cell) {
		delete(list.Facts, name)
		return nil
	}
	// A point or a comma marks thousands in one country and decimals in the next.
	n, err := strconv.ParseInt(cell, 10, 32)
	if err != nil || n == math.MinInt32 {
		return fmt.Errorf("the cell %s has %q; write a whole number below two billion, in digits with no point or comma",
			factPrefix+name, diag.Excerpt(cell))
	}
	list.Facts[name] = int(n)
	return nil
}
