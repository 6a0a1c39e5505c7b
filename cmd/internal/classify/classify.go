// Package classify takes inventories and gives each tool its class, read or
// write, with the basis for it and the second opinion of the other methods.
package classify

import (
	"cmp"
	"slices"

	"toolcount/cmd/internal/classify/verbs"
	"toolcount/cmd/internal/inventory"
	"toolcount/cmd/internal/support/diag"
)

// List is an inventory whose tools are classified.
type List struct {
	*inventory.Profile
	Tools     []Tool
	Snapshots []*List
}

// Tool is a named tool with its verdict.
type Tool struct {
	Name        string
	Description string
	Group       string
	Reason      string // the editor's, where the basis is Editor
	// ReadsByName is what the name rule alone would say.
	ReadsByName bool
	Verdict
}

// Inventory classifies a server and its snapshots. The editor's decisions hold
// by tool name: those in the server's own file or, for a tool that is not
// there, those in the latest snapshot that has it.
func Inventory(server *inventory.File, rule *verbs.Rule, faults *diag.List) *List {
	classified := state(server, nil, rule, faults)
	classified.Snapshots = make([]*List, len(server.Snapshots))
	decided, newer := map[string]*inventory.Tool{}, server
	for i, snapshot := range slices.Backward(server.Snapshots) {
		for n, tool := range newer.Tools {
			decided[tool.Name] = cmp.Or(decided[tool.Name], &newer.Tools[n])
		}
		classified.Snapshots[i], newer = state(snapshot, decided, rule, faults), snapshot
	}
	return classified
}

func state(server *inventory.File, decided map[string]*inventory.Tool, rule *verbs.Rule, faults *diag.List) *List {
	// A copy, so that the inventory's own tools can be freed.
	profile := server.Profile
	j := judge{method: profile.Method, rule: rule, groups: map[string]inventory.Access{}}
	for _, group := range profile.Groups {
		j.groups[group.Name] = group.Access
	}
	tools := make([]Tool, len(server.Tools))
	for i, recorded := range server.Tools {
		if decision, isDecided := decided[recorded.Name]; isDecided {
			tools[i] = j.tool(withDecisions(recorded, decision))
			continue // any warning stands in that file
		}
		tools[i] = j.tool(recorded)
		check(&tools[i], recorded.Deletes, profile.Pos(&recorded), faults)
	}
	return &List{Profile: &profile, Tools: tools}
}

func withDecisions(tool inventory.Tool, decision *inventory.Tool) inventory.Tool {
	if decision.Override != "" {
		tool.Override, tool.Reason = decision.Override, decision.Reason
	}
	tool.Deletes = cmp.Or(decision.Deletes, tool.Deletes)
	return tool
}

func check(tool *Tool, deletes inventory.Deletes, pos diag.Pos, faults *diag.List) {
	if !tool.Sure() {
		faults.Warnf(pos, `the name rule is unsure of tool %q, so it counts as a write; decide with access = "read" or "write", and a reason`,
			diag.Excerpt(tool.Name))
	}
	if tool.Reads() && deletes != "" && deletes != inventory.NoDeletion {
		faults.Errorf(pos, `tool %q counts as a read but has deletes = %q; remove that line, or set access = "write" with a reason`,
			diag.Excerpt(tool.Name), deletes)
	}
}

// judge classifies the tools of one file.
type judge struct {
	method inventory.Method
	rule   *verbs.Rule
	groups map[string]inventory.Access
}

func (j judge) tool(tool inventory.Tool) Tool {
	byName := j.rule.Judge(tool.Name, tool.Description)
	v := Verdict{Hints: j.hints(tool.Hints)}
	switch {
	case tool.Override != "":
		v.Access, v.Basis = tool.Override, Editor
	case j.method == inventory.ByGroups:
		v.Access, v.Basis, v.Word = j.groups[tool.Group], Group, tool.Group
	case j.method == inventory.ByVerbs:
		v.Access, v.Basis, v.Word = access(byName.Reads), basisOf[byName.Evidence], byName.Word
	case tool.Hints.ReadOnly == inventory.Absent:
		v.Access, v.Basis = inventory.Write, DefaultHint
	default:
		v.Access, v.Basis = access(v.Hints.ReadOnly.Value), DeclaredHint
	}
	v.Dissent = Dissent{
		Name:  byName.Evidence == verbs.Name && byName.Reads != v.Reads(),
		Hint:  v.Hints.ReadOnly.Origin == Declared && v.Hints.ReadOnly.Value != v.Reads(),
		Group: tool.Group != "" && j.groups[tool.Group] != v.Access,
	}
	if !v.Reads() && tool.Deletes != inventory.NoDeletion {
		v.Deletes = tool.Deletes
		if v.Deletes == "" && byName.Deletes {
			v.Deletes = inventory.Unspecified
		}
	}
	return Tool{
		Name: tool.Name, Description: tool.Description, Group: tool.Group, Reason: tool.Reason,
		ReadsByName: byName.Reads, Verdict: v,
	}
}

var basisOf = map[verbs.Evidence]Basis{verbs.None: Unsure, verbs.Name: Name, verbs.Description: Description}

func access(reads bool) inventory.Access {
	if reads {
		return inventory.Read
	}
	return inventory.Write
}

// hints fills in the specification's defaults, but only where the file is a
// record of annotations: elsewhere, an absent hint may just not have been copied.
func (j judge) hints(flags inventory.Hints[inventory.Flag]) inventory.Hints[Hint] {
	hint := func(flag inventory.Flag, byDefault bool) Hint {
		switch {
		case flag != inventory.Absent:
			return Hint{flag == inventory.True, Declared}
		case j.method == inventory.ByAnnotations:
			return Hint{byDefault, Default}
		}
		return Hint{}
	}
	return inventory.Hints[Hint]{
		ReadOnly:    hint(flags.ReadOnly, false),
		Destructive: hint(flags.Destructive, true),
		Idempotent:  hint(flags.Idempotent, false),
		OpenWorld:   hint(flags.OpenWorld, true),
	}
}
