package main

import (
	"cmp"

	"toolcount/cmd/internal/civil"
	"toolcount/cmd/internal/inventory"
	"toolcount/cmd/internal/tally"
)

// changeRecord is a change as diff -json prints it. docs/commands.md describes the fields.
type changeRecord struct {
	Server    string            `json:"server"`
	Tool      string            `json:"tool"`
	Kind      string            `json:"kind"`
	From      civil.Date        `json:"from"`
	To        civil.Date        `json:"to"`
	Inferred  bool              `json:"inferred"`
	Matches   []string          `json:"matches"`
	Detail    tally.ChangeKind  `json:"detail"`
	Access    inventory.Access  `json:"access"`
	Deletes   inventory.Deletes `json:"deletes,omitempty"`
	Hint      string            `json:"hint,omitempty"`
	Part      string            `json:"part,omitempty"`
	Parameter string            `json:"parameter,omitempty"`
	Edit      string            `json:"edit,omitempty"`
	Before    any               `json:"before,omitempty"`
	After     any               `json:"after,omitempty"`
}

func changeRecords(id string, steps []tally.Step) []changeRecord {
	var records []changeRecord
	for _, step := range steps {
		for _, change := range step.Changes {
			kinds := kindsOf(step, change)
			before, after := beforeAndAfter(change)
			records = append(records, changeRecord{
				Server: id, Tool: change.Tool.Name, Kind: kinds[0], Matches: kinds, Detail: change.Kind,
				From: step.From.Checked, To: step.To.Checked, Inferred: step.From.Inferred || step.To.Inferred,
				Access: change.Tool.Access, Deletes: change.Tool.Deletes, Hint: change.Hint,
				Part: change.Part, Parameter: change.Parameter, Edit: change.Edit, Before: before, After: after,
			})
		}
	}
	return records
}

// beforeAndAfter returns nothing for a tool that came or went.
func beforeAndAfter(change tally.Change) (before, after any) {
	switch tool := change.Tool; {
	case change.Kind == tally.Redefined:
		return change.Old, change.New
	case change.Kind == tally.HintLost:
		return change.OldHint.Value, nil
	case change.Kind == tally.HintChanged && !change.OldHint.Known():
		return nil, change.Value
	case change.Kind == tally.HintChanged:
		return change.OldHint.Value, change.Value
	case change.SwapsAccess() && tool.Reads():
		return inventory.Write, inventory.Read
	case change.SwapsAccess():
		return inventory.Read, inventory.Write
	case change.Before != nil:
		return cmp.Or(string(change.Before.Deletes), string(change.Before.Access)), cmp.Or(string(tool.Deletes), string(tool.Access))
	}
	return nil, nil
}
