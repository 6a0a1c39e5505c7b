package importer

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"toolcount/cmd/internal/classify"
	"toolcount/cmd/internal/diag"
	"toolcount/cmd/internal/importer/toollist"
	"toolcount/cmd/internal/inventory"
	"toolcount/cmd/internal/parallel"
	"toolcount/cmd/internal/textfile"
	"toolcount/cmd/internal/tomlfile"
)

// Promote works out how the newest snapshot of each of the servers, or of all if none is named,
// becomes its inventory. It returns a plan for each server that has a later snapshot, or work that a kill left unfinished.
func (p *Project) Promote(ids []string, diags *diag.List) ([]*Plan, error) {
	for _, id := range ids {
		if !p.index.Has(id) {
			return nil, inventory.UnknownID(id, p.index.IDs)
		}
	}
	if len(ids) == 0 {
		ids = p.index.IDs
	}
	servers := parallel.Map(slices.Compact(slices.Sorted(slices.Values(ids))), func(id string) *inventory.Server { return p.index.Load(id, diags) })
	if slices.Contains(servers, nil) {
		return nil, ErrBroken
	}
	var plans []*Plan
	for _, server := range servers {
		newest := server.Newest()
		if newest == server.List {
			if plan := p.finish(server); plan != nil {
				plans = append(plans, plan)
			}
			continue
		}
		plan, err := promote(p, server, newest, diags)
		if err != nil {
			return nil, err
		}
		plans = append(plans, plan)
	}
	return plans, nil
}

// finish returns the plan that puts right the hidden files that a kill left, or nil if there are none.
func (p *Project) finish(server *inventory.Server) *Plan {
	if len(p.pendingOf(server)) == 0 {
		return nil
	}
	j := p.newJob(Request{ID: server.ID, List: &toollist.List{Tools: server.Tools}})
	j.current = server
	return j.completePlan(&Plan{Unchanged: true, Removed: interruptedCopy(server)}, server, server.List, server.List)
}

// promotion is an import whose list is a snapshot.
type promotion struct {
	job
	snapshot *inventory.List
}

func promote(project *Project, server *inventory.Server, snapshot *inventory.List, diags *diag.List) (*Plan, error) {
	p := promotion{project.newJob(Request{ID: server.ID, List: &toollist.List{Tools: snapshot.Tools}, Date: snapshot.Checked}), snapshot}
	if err := p.open(server); err != nil {
		return nil, err
	}
	snapshotText, ok := textfile.Read(p.fsys, snapshot.Path, diags)
	if !ok {
		return nil, ErrBroken
	}
	groups := p.groups()
	p.method, p.tools = snapshot.Method, p.promotedTools(groups)
	if snapshot.AssumesWrites() {
		p.method = inventory.ByVerbs
	}
	doc, promotedDoc := p.document(groups), tomlfile.Split(snapshotText)
	keepComments(doc, promotedDoc)
	if snapshot.Edited || snapshot.Reworded { // a promotion is no sighting
		doc.Blocks[0].Set("checksum", tomlfile.Quote(promotedDoc.Blocks[0].Text("checksum")), profileWidth)
	} else {
		setChecksum(doc, &inventory.List{Checked: snapshot.Checked, Unlisted: snapshot.Unlisted, Tools: p.tools})
	}
	file, promoted, err := p.encode(server.Path, doc)
	if err != nil {
		return nil, err
	}
	var conflicts diag.List
	if classify.Server(promoted, p.rule, &conflicts); conflicts.Failed() {
		all := conflicts.Sorted()
		first := all[slices.IndexFunc(all, func(d diag.Diagnostic) bool { return d.Severity == diag.Error })]
		return nil, fmt.Errorf("%s: nothing was written, since with the decisions of %s, %s", diag.File(snapshot.Path), server.Path, first.Message)
	}
	plan := &Plan{Inventory: file, Removed: snapshot.Path, Before: p.history()}
	before := p.fileOldList(plan)
	promoted.SetSnapshots(append(slices.Clone(server.Snapshots[:len(server.Snapshots)-1]), before))
	p.completePlan(plan, promoted, before, promoted.List)
	plan.noteMethod(snapshot.Method, promoted.List)
	plan.Advice = append(plan.Advice, p.overruled(promoted.List)...)
	return plan, nil
}

// groups are the snapshot's, and those of the inventory that a tool still needs.
func (p promotion) groups() []inventory.Group {
	if len(p.snapshot.Groups) == 0 {
		return p.current.Groups
	}
	needed := map[string]bool{}
	for i, tool := range p.tools {
		needed[tool.Group] = needed[tool.Group] || p.snapshot.Tools[i].Group == ""
	}
	groups := slices.Clone(p.snapshot.Groups)
	for _, group := range p.current.Groups {
		if needed[group.Name] && spellingIn(groups, group.Name) == "" {
			groups = append(groups, group)
		}
	}
	return groups
}

// promotedTools are the merged tools with exactly the snapshot's hints and definitions, and with its groups where it has them.
func (p promotion) promotedTools(groups []inventory.Group) []inventory.Tool {
	tools := slices.Clone(p.tools)
	for i, listed := range p.snapshot.Tools {
		tools[i].Declared, tools[i].Group = listed.Declared, cmp.Or(listed.Group, spellingIn(groups, tools[i].Group))
		tools[i].Definition = listed.Definition
	}
	return tools
}

func (p promotion) document(groups []inventory.Group) *tomlfile.Document {
	old, next := p.current, p.snapshot
	doc := p.withList(next.Sources, next.Descriptions, next.Incomplete)
	top := doc.Blocks[0]
	if next.Inferred {
		top.Set("inferred", "true", profileWidth)
	}
	if !next.Verified.IsZero() {
		top.Set("verified", next.Verified.String(), profileWidth)
	}
	if old.Deletion == "" && next.Deletion != "" {
		top.Set("deletes", tomlfile.Quote(string(next.Deletion)), profileWidth)
	}
	if !slices.Equal(groups, old.Groups) {
		replaceTable(doc, "groups", groupFields(groups))
	}
	facts := maps.Clone(next.Facts)
	if maps.Copy(facts, old.Facts); len(facts) > len(old.Facts) {
		replaceTable(doc, "facts", factFields(facts))
	}
	if next.Unlisted.Tools() > 0 {
		replaceTable(doc, "unlisted", unlistedFields(next.Unlisted))
	}
	return doc
}

// keepComments adds the comments that only the snapshot has, since its file is removed.
// Each goes above the same table in the inventory, or else to the end.
func keepComments(doc, snapshot *tomlfile.Document) {
	place := func(block *tomlfile.Block) string { return block.Name + " " + block.Text("name") }
	targets, present := map[string]*tomlfile.Block{}, map[string]bool{}
	for _, block := range doc.Blocks {
		targets[place(block)] = cmp.Or(targets[place(block)], block)
	}
	for _, line := range doc.Comments() {
		present[line] = true
	}
	for _, block := range snapshot.Blocks {
		target := targets[place(block)]
		if block.Name == "" {
			target = doc.Blocks[0]
		}
		for _, line := range block.Comments() {
			if target != nil && !present[line] {
				target.AddComment(line)
			}
		}
	}
	for _, line := range doc.Comments() {
		present[line] = true
	}
	for _, line := range snapshot.Comments() {
		if !present[line] {
			doc.AddComment(line)
		}
	}
}

// overruled tells of each decision that gives way, because the two files disagree.
func (p promotion) overruled(promoted *inventory.List) []diag.Diagnostic {
	var notes diag.List
	current, listed := inventory.ByName(p.current.Tools), inventory.ByName(p.snapshot.Tools)
	for _, tool := range promoted.Tools {
		if was := current[tool.Name].Deletes; was != "" && was != tool.Deletes {
			notes.Warnf(promoted.Pos(&tool), "tool %q had deletes = %q, and now has the later list's %q; check that this is right",
				diag.Excerpt(tool.Name), was, tool.Deletes)
		}
		if was := listed[tool.Name].Override; was != "" && was != tool.Override {
			notes.Warnf(promoted.Pos(&tool), "tool %q keeps access = %q, though the snapshot had %q; check that this is right",
				diag.Excerpt(tool.Name), tool.Override, was)
		}
	}
	return notes.Sorted()
}
