package importer

import (
	"cmp"
	"slices"

	"toolcount/cmd/internal/inventory"
	"toolcount/cmd/internal/tomlfile"
)

// confirm is the plan for a list that is unchanged from those given. Each records the day as "verified".
// Its date stays, since the history gives that as the day on which the last changes were first seen.
func (j job) confirm(lists ...*inventory.List) (*Plan, error) {
	plan, server, shown := &Plan{Unchanged: true}, j.current, lists[0]
	for _, list := range lists {
		edit := j
		edit.method = list.Method
		if list != j.current.List {
			edit.current = &inventory.Server{List: list}
			edit.Name, edit.ConfigName, edit.Counted, edit.Categories = "", "", nil, nil
			var err error
			if edit.currentBytes, edit.currentText, err = j.read(list.Path); err != nil {
				return nil, err
			}
		}
		edit.tools = list.Tools
		// Today's definitions say nothing of a list that another has followed.
		if list == lists[len(lists)-1] && j.Date.Compare(list.Checked) >= 0 {
			edit.tools = j.withDefinitions(list)
		}
		doc := edit.withVerification()
		definitions, err := edit.define(list.Path, doc)
		if err != nil {
			return nil, err
		}
		edits := doc.ChangesFrom(tomlfile.Split(edit.currentText))
		if definitions == nil && edits == nil {
			continue
		}
		file, edited, err := edit.encode(list.Path, doc)
		if err != nil {
			return nil, err
		}
		file.edits = edits
		if list == j.current.List {
			plan.Inventory, server = file, edited
		} else {
			plan.Snapshot, file.old = file, edit.currentBytes
		}
	}
	plan.Removed = interruptedCopy(j.current)
	server.Snapshots = j.current.Snapshots
	return j.completePlan(plan, server, shown, shown), nil
}

// withVerification is the file with the day on which it was seen unchanged, and with what the request says of its origin.
func (j job) withVerification() *tomlfile.Document {
	doc, list := j.withProfile(), j.current.List
	if j.Date.Compare(list.Checked) < 0 {
		return doc
	}
	if j.Date.Compare(cmp.Or(list.Verified, list.Checked)) > 0 {
		doc.Blocks[0].Set("verified", j.Date.String(), profileWidth)
		if !list.Reworded {
			setChecksum(doc, list)
		}
		if list.Incomplete { // an older file says so only in a note
			doc.Blocks[0].Set("incomplete", "true", profileWidth)
		}
	}
	if j.hasDescriptions && j.Author != "" && j.Author != list.Descriptions {
		doc.Blocks[0].Set("descriptions", tomlfile.Quote(string(j.Author)), profileWidth)
	}
	source := j.source()
	isKnown := slices.ContainsFunc(list.Sources, func(s inventory.Source) bool { return s.Title == source.Title && s.URL == source.URL })
	if j.SourceTitle+j.SourceURL != "" && !isKnown {
		// An import of the same day is corrected. Any other source stays.
		others := slices.DeleteFunc(slices.Clone(list.Sources), func(s inventory.Source) bool {
			return s.Kind == inventory.OwnImport && s.Date == j.Date && s.ID == ""
		})
		replaceSources(doc, append(others, source))
	}
	return doc
}
