// Package classify takes inventories and gives each tool its access, read or
// write, with the basis for it and whether the other methods disagree.
package classify

import (
	"cmp"
	"maps"
	"slices"

	"toolcount/cmd/internal/classify/verbs"
	"toolcount/cmd/internal/diag"
	"toolcount/cmd/internal/inventory"
	"toolcount/cmd/internal/inventory/definition"
)

// List is an inventory file with its tools classified.
type List struct {
	*inventory.Profile
	Tools     []Tool
	Snapshots []*List
	// QuotesVendor is set if the list has descriptions, and they are the vendor's words.
	QuotesVendor bool
}

// Tool is a named tool with its verdict.
type Tool struct {
	Name        string
	Description string
	Group       string
	Reason      string // the editor's, where the basis is Editor or the tool is Withheld
	// ReadsByName is what the name rule alone would say.
	ReadsByName bool
	// DeletesStated is set if an editor recorded whether and how the tool deletes.
	DeletesStated bool
	// HasVerb is set if the name rule knows a verb of the name, from which it tells whether the tool deletes.
	HasVerb bool
	// Definition is nil if the list records none.
	Definition *definition.Definition
	Line       int // in the list's file
	Verdict
}

// Inventory classifies a server's file and its snapshots. An editor's decision
// applies to every tool of that name. It comes from the current file or, for a
// tool that is not there, from the latest snapshot that has the tool.
func Inventory(file *inventory.List, rule *verbs.Rule, diags *diag.List) *List {
	list := classifyFile(file, nil, nil, nil, rule, diags)
	list.Snapshots = make([]*List, len(file.Snapshots))
	deletes, withheld := inheritDeletes(file), inheritWithheld(file)
	decided, newer := map[string]*inventory.Tool{}, file
	for i, snapshot := range slices.Backward(file.Snapshots) {
		for n, tool := range newer.Tools {
			decided[tool.Name] = cmp.Or(decided[tool.Name], &newer.Tools[n])
		}
		list.Snapshots[i], newer = classifyFile(snapshot, decided, withheld[i], deletes[i], rule, diags), snapshot
	}
	newest := list
	if i := slices.Index(file.Snapshots, file.Newest()); i >= 0 {
		newest = list.Snapshots[i]
	}
	list.markAllowed(newest)
	return list
}

type decisionsByName map[string]inventory.Decision

// inheritWithheld returns, for each snapshot after the inventory, the tools that an earlier snapshot
// keeps off the allow-lists. One before the inventory does not speak for a tool that the inventory has.
func inheritWithheld(file *inventory.List) []decisionsByName {
	inherited, withheld := make([]decisionsByName, len(file.Snapshots)), decisionsByName{}
	var current map[string]inventory.Tool
	if len(file.Snapshots) > 0 {
		current = inventory.ByName(file.Tools)
	}
	for i, snapshot := range file.Snapshots {
		isLater := snapshot.Follows(file)
		if isLater {
			inherited[i] = maps.Clone(withheld)
		}
		for _, tool := range snapshot.Tools {
			if tool.Withheld && (isLater || current[tool.Name].Name == "") {
				withheld[tool.Name] = inventory.Decision{Withheld: true, Reason: tool.Reason}
			}
		}
	}
	return inherited
}

// deletesByName says how tools delete, where that is recorded.
type deletesByName map[string]inventory.Deletes

// inheritDeletes returns, for each snapshot, what holds on its day. A file's own word
// holds for that file; a silent one follows its neighbour on the side of the inventory.
func inheritDeletes(file *inventory.List) []deletesByName {
	if len(file.Snapshots) == 0 {
		return nil
	}
	inherited, current := make([]deletesByName, len(file.Snapshots)), deletesByName{}.with(file)
	earlier, later := current, current
	for i, snapshot := range slices.Backward(file.Snapshots) {
		if !snapshot.Follows(file) {
			earlier = earlier.with(snapshot)
			inherited[i] = earlier
		}
	}
	for i, snapshot := range file.Snapshots {
		if snapshot.Follows(file) {
			later = later.with(snapshot)
			inherited[i] = later
		}
	}
	return inherited
}

func (d deletesByName) with(file *inventory.List) deletesByName {
	next := maps.Clone(d)
	for _, tool := range file.Tools {
		if tool.Deletes != "" {
			next[tool.Name] = tool.Deletes
		}
	}
	return next
}

func classifyFile(file *inventory.List, decided map[string]*inventory.Tool, withheld decisionsByName, deletes deletesByName,
	rule *verbs.Rule, diags *diag.List,
) *List {
	// A copy, so that the inventory's own tools can be freed.
	profile := file.Profile
	c := classifier{method: profile.Method, groups: map[string]inventory.Access{}}
	for _, group := range profile.Groups {
		c.groups[group.Name] = group.Access
	}
	tools := make([]Tool, len(file.Tools))
	byName := rule.Judge(ruleTools(file.Tools, deletes))
	for i, recorded := range file.Tools {
		tool, decision := recorded, decided[recorded.Name]
		tool.Deletes = cmp.Or(tool.Deletes, deletes[tool.Name])
		if decision != nil {
			tool.Decision = decision.Fill(tool.Decision)
		}
		tool.Decision = tool.Fill(withheld[tool.Name])
		tools[i] = c.tool(tool, byName[i])
		if recorded.Definition != (definition.Definition{}) {
			tools[i].Definition = new(recorded.Definition)
		}
		if decision == nil { // otherwise any error is reported in the file that holds the decision
			check(&tools[i], recorded.Deletes, profile.Pos(&recorded), diags)
		}
	}
	return &List{Profile: &profile, Tools: tools, QuotesVendor: file.QuotesVendor()}
}

func ruleTools(recorded []inventory.Tool, deletes deletesByName) []verbs.Tool {
	tools := make([]verbs.Tool, len(recorded))
	for i, tool := range recorded {
		how := cmp.Or(tool.Deletes, deletes[tool.Name])
		tools[i] = verbs.Tool{
			Name: tool.Name, Title: tool.Title, Description: tool.Description,
			Deletes: how != "" && how != inventory.NoDeletion,
		}
	}
	return tools
}

func check(tool *Tool, deletes inventory.Deletes, pos diag.Pos, diags *diag.List) {
	if tool.Reads() && deletes != "" && deletes != inventory.NoDeletion {
		diags.Errorf(pos, `tool %q counts as a read but has deletes = %q; remove that line, or set access = "write" with a reason`,
			diag.Excerpt(tool.Name), deletes)
	}
}

// classifier classifies the tools of one file.
type classifier struct {
	method inventory.Method
	groups map[string]inventory.Access
}

func (c classifier) tool(tool inventory.Tool, byName verbs.Verdict) Tool {
	v := Verdict{Hints: c.hints(tool.Hints)}
	switch {
	case tool.Override != "":
		v.Access, v.Basis = tool.Override, Editor
	case c.method == inventory.ByGroups:
		v.Access, v.Basis, v.Word = c.groups[tool.Group], Group, tool.Group
	case c.method == inventory.ByVerbs:
		v.Access, v.Basis, v.Word = accessOf(byName.Reads), basisOf[byName.Evidence], byName.Word
	case tool.Hints.ReadOnly == inventory.Absent:
		v.Access, v.Basis = inventory.Write, DefaultHint
	default:
		v.Access, v.Basis = accessOf(v.Hints.ReadOnly.Value), DeclaredHint
	}
	v.Dissent = Dissent{
		Name:  byName.Evidence == verbs.Name && byName.Reads != v.Reads(),
		Hint:  v.Hints.ReadOnly.Origin == Declared && v.Hints.ReadOnly.Value != v.Reads(),
		Group: tool.Group != "" && c.groups[tool.Group] != v.Access,
	}
	v.Withheld = tool.Withheld
	v.Unconfirmed = v.Reads() && v.Basis != Editor && !v.Hints.ReadOnly.declaredTrue() && tool.Group == "" && !byName.PlainRead
	if !v.Reads() && tool.Deletes != inventory.NoDeletion {
		v.Deletes = tool.Deletes
		if v.Deletes == "" && byName.Deletes {
			v.Deletes, v.DeletesUnchecked = inventory.Unspecified, true
		}
	}
	return Tool{
		Name: tool.Name, Description: tool.Description, Group: tool.Group, Reason: tool.Reason, Line: tool.Line,
		ReadsByName: byName.Reads, DeletesStated: tool.Deletes != "", HasVerb: byName.Evidence == verbs.Name,
		Verdict: v,
	}
}

// A title counts as a part of the description.
var basisOf = map[verbs.Evidence]Basis{
	verbs.None: Unsure, verbs.Name: Name, verbs.Description: Description, verbs.Title: Description,
}

func accessOf(reads bool) inventory.Access {
	if reads {
		return inventory.Read
	}
	return inventory.Write
}

// hints fills in the specification's defaults, but only where the file is a
// record of annotations: elsewhere, an absent hint may just not have been copied.
func (c classifier) hints(flags inventory.Hints[inventory.Flag]) inventory.Hints[Hint] {
	hint := func(flag inventory.Flag, byDefault bool) Hint {
		switch {
		case flag != inventory.Absent:
			return Hint{flag == inventory.True, Declared}
		case c.method == inventory.ByAnnotations:
			return Hint{byDefault, Default}
		}
		return Hint{}
	}
	return inventory.Hints[Hint]{
		ReadOnly:    hint(flags.ReadOnly, inventory.HintDefaults.ReadOnly),
		Destructive: hint(flags.Destructive, inventory.HintDefaults.Destructive),
		Idempotent:  hint(flags.Idempotent, inventory.HintDefaults.Idempotent),
		OpenWorld:   hint(flags.OpenWorld, inventory.HintDefaults.OpenWorld),
	}
}
