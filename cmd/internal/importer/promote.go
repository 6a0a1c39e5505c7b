package importer

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"toolcount/cmd/internal/diag"
	"toolcount/cmd/internal/inventory"
	"toolcount/cmd/internal/parallel"
	"toolcount/cmd/internal/textfile"
	"toolcount/cmd/internal/tomlfile"
)

// Promote works out how the newest snapshot of each of the servers, or of all if none is named,
// becomes its inventory. It returns a plan for each that has a later snapshot, or work that a kill left unfinished.
func (p *Project) Promote(ids []string, force bool, diags *diag.List) ([]*Plan, error) {
	if err := p.CheckIDs(ids...); err != nil {
		return nil, err
	}
	_, sizes := p.index.Inventories(diags)
	if diags.Failed() {
		return nil, ErrBroken
	}
	if len(ids) == 0 {
		ids = p.index.IDs
	}
	type result struct {
		plan *Plan
		err  error
	}
	results := parallel.Map(slices.Compact(slices.Sorted(slices.Values(ids))), func(id string) result {
		plan, err := p.planPromotion(id, force, diags)
		return result{plan, err}
	})
	if slices.Contains(results, result{err: ErrBroken}) {
		return nil, ErrBroken
	}
	var plans []*Plan
	for _, r := range results {
		if r.err != nil {
			return nil, r.err
		}
		if r.plan != nil {
			plans = append(plans, r.plan)
			sizes[r.plan.After.ID] = r.plan.After.Size()
		}
	}
	return plans, p.checkRoom(sizes)
}

// planPromotion returns no plan for a server that needs none.
func (p *Project) planPromotion(id string, force bool, diags *diag.List) (*Plan, error) {
	server := p.Load(id, diags)
	if server == nil {
		return nil, ErrBroken
	}
	planner, newest := p.newPlanner(server), server.Newest()
	switch {
	case newest != server.List:
		if err := checkRemovals(server.List, newest.Tools, force); err != nil {
			return nil, err
		}
		return planner.plan, planner.promote(newest, diags)
	case len(p.pendingOf(server)) > 0:
		planner.finishUnchanged(server.List)
		return planner.plan, nil
	}
	return nil, nil
}

func (p *planner) promote(snapshot *inventory.List, diags *diag.List) error {
	text, ok := textfile.Read(p.fsys, snapshot.Path, diags)
	if !ok {
		return ErrBroken
	}
	list := promoted(p.before, snapshot)
	d, err := p.edit(p.before.List, list)
	if err != nil {
		return err
	}
	snapshotDoc := tomlfile.Split(text)
	keepComments(d.doc, snapshotDoc)
	if snapshot.Edited || snapshot.Reworded { // a promotion is no sighting
		d.setChecksum(snapshotDoc.Blocks[0].Text("checksum"))
	} else {
		d.setChecksum(list.Checksum())
	}
	p.plan.Removed = snapshot.Path
	if err := p.replaceInventory(d); err != nil {
		return err
	}
	if len(p.conflicts) > 0 {
		return fmt.Errorf("%s: nothing was written, since with the decisions of %s, %s",
			diag.File(snapshot.Path), list.Path, p.conflicts[0].Message)
	}
	p.adviseOfMethod(snapshot.Method)
	p.adviseOfOverruled(snapshot)
	return nil
}

// promoted returns the inventory with a snapshot's list. Unlike an imported list, a snapshot has
// its own method and groups, and its hints and definitions are complete.
func promoted(server *inventory.Server, snapshot *inventory.List) *inventory.List {
	list := newMerger(server, snapshot, snapshot).into(server.List)
	list.Method = snapshot.Method
	if snapshot.AssumesWrites() {
		list.Method = inventory.ByVerbs
	}
	list.Deletion = cmp.Or(snapshot.Deletion, server.Deletion)
	list.Facts = maps.Clone(server.Facts)
	maps.Copy(list.Facts, snapshot.Facts)
	if len(snapshot.Groups) > 0 {
		list.Groups = slices.Clone(snapshot.Groups)
	}
	needed := map[string]bool{}
	for i, listed := range snapshot.Tools {
		if listed.Group == "" {
			needed[list.Tools[i].Group] = true
		}
	}
	for _, group := range server.Groups {
		if needed[group.Name] && spellingIn(list.Groups, group.Name) == "" {
			list.Groups = append(list.Groups, group)
		}
	}
	for i, listed := range snapshot.Tools {
		tool := &list.Tools[i]
		tool.Declared, tool.Definition = listed.Declared, listed.Definition
		tool.Group = cmp.Or(listed.Group, spellingIn(list.Groups, tool.Group))
	}
	return list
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

// adviseOfOverruled tells of each value that is dropped, because the two files disagree.
func (p *planner) adviseOfOverruled(snapshot *inventory.List) {
	const replaced = "%s was %v, and is now the snapshot's %v; the old value stays with the list of %s"
	old, file := p.before.List, diag.File(p.result.Path)
	if old.Deletion != "" && old.Deletion != p.result.Deletion {
		p.plan.Advice.Noticef(file, replaced, "deletes", old.Deletion, p.result.Deletion, old.Checked)
	}
	for name, was := range old.Facts {
		if now := p.result.Facts[name]; now != was {
			p.plan.Advice.Noticef(file, replaced, "facts."+name, was, now, old.Checked)
		}
	}
	current, listed := inventory.ByName(p.before.Tools), inventory.ByName(snapshot.Tools)
	for _, tool := range p.result.Tools {
		pos, name := p.result.Pos(&tool), diag.Excerpt(tool.Name)
		if was := current[tool.Name].Deletes; was != "" && was != tool.Deletes {
			p.plan.Advice.Warnf(pos, "tool %q had deletes = %q, and now has the later list's %q; check that this is right",
				name, was, tool.Deletes)
		}
		if was := listed[tool.Name].Override; was != "" && was != tool.Override {
			p.plan.Advice.Warnf(pos, "tool %q keeps access = %q, though the snapshot had %q; check that this is right",
				name, tool.Override, was)
		}
	}
}
