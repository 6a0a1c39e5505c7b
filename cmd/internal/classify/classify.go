// Package classify decides whether each tool reads or writes, on what basis, and whether another method disagrees.
package classify

import (
	"slices"

	"toolcount/cmd/internal/classify/verbs"
	"toolcount/cmd/internal/diag"
	"toolcount/cmd/internal/inventory"
)

// Tool adds a verdict to a tool as its list records it.
type Tool struct {
	*inventory.Tool
	Verdict
	// Reason is the editor's, which may stand in another of the server's lists.
	Reason string
	// ReadsByName is what the name rule alone would say.
	ReadsByName bool
	// DeletesStated is set if an editor recorded whether and how the tool deletes.
	DeletesStated bool
	// HasVerb is set if the name rule knows a verb of the name.
	HasVerb bool
}

// Server classifies the tools of each of a server's lists.
func Server(server *inventory.Server, rule *verbs.Rule, diags *diag.List) map[*inventory.List][]Tool {
	tools := map[*inventory.List][]Tool{}
	for list, decisions := range server.Decisions() {
		tools[list] = classifyList(list, decisions, rule)
	}
	allowed := AllowList(tools[server.Newest()], tools[server.List])
	for _, classified := range tools {
		for i := range classified {
			classified[i].Allowed = allowed[classified[i].Name]
		}
	}
	checkDeletes(server, tools, diags)
	return tools
}

func classifyList(list *inventory.List, decisions []inventory.Decision, rule *verbs.Rule) []Tool {
	c := classifier{method: list.Method, groups: map[string]inventory.Access{}}
	for _, group := range list.Groups {
		c.groups[group.Name] = group.Access
	}
	judged := make([]verbs.Tool, len(list.Tools))
	for i, tool := range list.Tools {
		judged[i] = verbs.Tool{
			Name: tool.Name, Title: tool.Title, Description: tool.Description, Deletes: isDeletion(decisions[i].Deletes),
		}
	}
	tools := make([]Tool, len(list.Tools))
	for i, byName := range rule.Judge(judged) {
		tools[i] = c.tool(&list.Tools[i], decisions[i], byName)
	}
	return tools
}

func isDeletion(how inventory.Deletes) bool { return how != "" && how != inventory.NoDeletion }

// checkDeletes refuses a read that deletes.
// It looks at each tool once, in the list whose decisions overrule the others.
func checkDeletes(server *inventory.Server, tools map[*inventory.List][]Tool, diags *diag.List) {
	checked := map[string]bool{}
	for _, list := range slices.Backward(append(slices.Clone(server.Snapshots), server.List)) {
		for _, tool := range tools[list] {
			if stated := tool.Decision.Deletes; !checked[tool.Name] && tool.Reads() && isDeletion(stated) {
				diags.Errorf(list.Pos(tool.Tool), `tool %q counts as a read but has deletes = %q; `+
					`remove that line, or set access = "write"`, diag.Excerpt(tool.Name), stated)
			}
			checked[tool.Name] = true
		}
	}
}

// classifier classifies the tools of one file.
type classifier struct {
	method inventory.Method
	groups map[string]inventory.Access
}

func (c classifier) tool(tool *inventory.Tool, decision inventory.Decision, byName verbs.Verdict) Tool {
	v := Verdict{Hints: c.hints(tool.Declared)}
	switch {
	case decision.Override != "":
		v.Access, v.Basis = decision.Override, Editor
	case c.method == inventory.ByGroups:
		v.Access, v.Basis, v.Word = c.groups[tool.Group], Group, tool.Group
	case c.method == inventory.ByVerbs:
		v.Access, v.Basis, v.Word = accessOf(byName.Reads), basisOf[byName.Evidence], byName.Word
	case tool.Declared.ReadOnly == inventory.Absent:
		v.Access, v.Basis = inventory.Write, DefaultHint
	default:
		v.Access, v.Basis = accessOf(v.Hints.ReadOnly.Value), DeclaredHint
	}
	v.Dissent = Dissent{
		Name:  byName.Evidence == verbs.Name && byName.Reads != v.Reads(),
		Hint:  v.Hints.ReadOnly.Origin == Declared && v.Hints.ReadOnly.Value != v.Reads(),
		Group: tool.Group != "" && c.groups[tool.Group] != v.Access,
	}
	v.Withheld, v.Tags = decision.Withheld, decision.Tags
	isConfirmed := v.Basis == Editor || v.Hints.ReadOnly.declaredTrue() || tool.Group != "" || byName.PlainRead
	v.Unconfirmed = v.Reads() && !isConfirmed
	if !v.Reads() && decision.Deletes != inventory.NoDeletion {
		v.Deletes = decision.Deletes
		if v.Deletes == "" && byName.Deletes {
			v.Deletes, v.DeletesUnchecked = inventory.Unspecified, true
		}
	}
	return Tool{
		Tool: tool, Verdict: v, Reason: decision.Reason,
		ReadsByName: byName.Reads, DeletesStated: decision.Deletes != "", HasVerb: byName.Evidence == verbs.Name,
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
