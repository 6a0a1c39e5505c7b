package importer

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"toolcount/cmd/internal/classify"
	"toolcount/cmd/internal/diag"
	"toolcount/cmd/internal/inventory"
	"toolcount/cmd/internal/parallel"
	"toolcount/cmd/internal/textfile"
	"toolcount/cmd/internal/tomlfile"
)

// Promote works out how the newest snapshot of each of the servers, or of all if none is named,
// becomes its inventory. It returns a plan for each that has a later snapshot, or work that a kill left unfinished.
func (p *Project) Promote(ids []string, force bool, diags *diag.List) ([]*Plan, error) {
	for _, id := range ids {
		if !p.index.Has(id) {
			return nil, inventory.UnknownID(id, p.index.IDs)
		}
	}
	if len(ids) == 0 {
		ids = p.index.IDs
	}
	ids = slices.Compact(slices.Sorted(slices.Values(ids)))
	servers := parallel.Map(ids, func(id string) *inventory.Server { return p.Load(id, diags) })
	if slices.Contains(servers, nil) {
		return nil, ErrBroken
	}
	var plans []*Plan
	sizes := map[string]int{}
	for _, server := range servers {
		planner := p.newPlanner(server)
		switch {
		case server.Newest() != server.List:
			if err := checkRemovals(server.List, server.Newest().Tools, force); err != nil {
				return nil, err
			}
			if err := planner.promote(server.Newest(), diags); err != nil {
				return nil, err
			}
		case len(p.pendingOf(server)) > 0:
			planner.finishUnchanged(server.List)
		default:
			continue
		}
		plans = append(plans, planner.plan)
		sizes[server.ID] = planner.after.Size()
	}
	return plans, p.reserve(sizes)
}

func (p *planner) promote(snapshot *inventory.List, diags *diag.List) error {
	text, ok := textfile.Read(p.fsys, snapshot.Path, diags)
	if !ok {
		return ErrBroken
	}
	list := promoted(p.before, snapshot)
	var conflicts diag.List
	classify.Server(&inventory.Server{List: list}, p.rule, &conflicts)
	for _, conflict := range conflicts.Sorted() {
		if conflict.Severity == diag.Error {
			return fmt.Errorf("%s: nothing was written, since with the decisions of %s, %s",
				diag.File(snapshot.Path), list.Path, conflict.Message)
		}
	}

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
