package importer

import (
	"cmp"
	"slices"

	"toolcount/cmd/internal/inventory"
	"toolcount/cmd/internal/support/tomlfile"
)

// confirm is the plan for a list that is unchanged from the states. Each records the day as "verified".
// Its date stays, since the history gives that as the day on which the last changes were first seen.
func (j job) confirm(states ...*inventory.File) (*Plan, error) {
	plan, server, shown := &Plan{Unchanged: true}, j.current, states[0]
	for _, state := range states {
		edit := j
		if state != j.current {
			edit.current, edit.method = state, state.Method
			edit.Name, edit.ConfigName, edit.Counted = "", "", nil
			var err error
			if edit.currentBytes, edit.currentText, err = j.read(state.Path); err != nil {
				return nil, err
			}
		}
		edit.tools = state.Tools
		// Today's definitions say nothing of a state that another has followed.
		if state == states[len(states)-1] && j.Date.Compare(state.Checked) >= 0 {
			edit.tools = j.withDefinitions(state)
		}
		doc := edit.withVerification()
		definitions, err := edit.define(state.Path, doc)
		if err != nil {
			return nil, err
		}
		if definitions == nil && doc.String() == tomlfile.Split(edit.currentText).String() {
			continue
		}
		file, edited, err := edit.encode(state.Path, doc)
		if err != nil {
			return nil, err
		}
		if state == j.current {
			plan.Inventory, server = file, edited
		} else {
			plan.Snapshot, file.old = file, edit.currentBytes
		}
	}
	server.Snapshots = j.current.Snapshots
	return j.completePlan(plan, server, shown, shown), nil
}

// withVerification is the file with the day on which it was seen unchanged, and with what the request says of its origin.
func (j job) withVerification() *tomlfile.Document {
	doc, state := j.withProfile(), j.current
	if j.Date.Compare(state.Checked) < 0 {
		return doc
	}
	if j.Date.Compare(cmp.Or(state.Verified, state.Checked)) > 0 {
		doc.Blocks[0].Set("verified", j.Date.String(), profileWidth)
	}
	if j.hasDescriptions && j.Author != "" && j.Author != state.Descriptions {
		doc.Blocks[0].Set("descriptions", tomlfile.Quote(string(j.Author)), profileWidth)
	}
	source := j.source()
	isKnown := slices.ContainsFunc(state.Sources, func(s inventory.Source) bool { return s.Title == source.Title && s.URL == source.URL })
	if j.SourceTitle+j.SourceURL != "" && !isKnown {
		// An import of the same day is corrected. Any other source stays.
		others := slices.DeleteFunc(slices.Clone(state.Sources), func(s inventory.Source) bool {
			return s.Kind == inventory.OwnImport && s.Date == j.Date && s.ID == ""
		})
		replaceSources(doc, append(others, source))
	}
	return doc
}
