package importer

import (
	"cmp"
	"slices"
	"strings"

	"toolcount/cmd/internal/inventory"
	"toolcount/cmd/internal/inventory/definition"
)

// merger completes a list with what a server's other lists record. It changes none of them.
type merger struct {
	server *inventory.Server
	// listed is the list to record, and previous the one that it follows.
	listed, previous *inventory.List
	// These say whether any listed tool has such a value. Many saved lists leave some out.
	hasDescriptions, hasHints, hasTitles, hasOutputs bool
	// These are the lists that supply what the listed tools lack.
	described, hinted, defined *inventory.List
}

func newMerger(server *inventory.Server, listed, previous *inventory.List) merger {
	m := merger{
		server: server, listed: listed, previous: previous,
		described: server.List, hinted: server.List, defined: server.List,
		hasDescriptions: inventory.HasDescriptions(listed.Tools),
		hasHints:        inventory.HasHints(listed.Tools),
		hasTitles:       slices.ContainsFunc(listed.Tools, func(tool inventory.Tool) bool { return tool.Title != "" }),
		hasOutputs:      slices.ContainsFunc(listed.Tools, func(tool inventory.Tool) bool { return tool.Output != "" }),
	}
	// The inventory's values would seem to undo a change that a snapshot has shown since.
	isLater := previous.Follows(server.List)
	if isLater && inventory.HasHints(previous.Tools) {
		m.hinted = previous
	}
	if isLater || previous.Checked != server.Checked {
		if previous.QuotesVendor() && server.QuotesVendor() {
			m.described = previous
		}
		if previous.DefinitionsAt != "" || listed.Checked.Compare(server.Checked) < 0 {
			m.defined = previous
		}
	}
	return m
}

// into returns a copy of an inventory that has the listed tools, and all else that belongs to one day's list.
func (m merger) into(current *inventory.List) *inventory.List {
	list, listed := *current, m.listed
	list.ClearTurn()
	list.Checked, list.Verified = listed.Checked, listed.Verified
	list.Inferred, list.Incomplete = listed.Inferred, listed.Incomplete
	list.Edited, list.Reworded = listed.Edited, listed.Reworded
	list.Unlisted, list.Sources = listed.Unlisted, listed.Sources
	if m.hasDescriptions {
		list.Descriptions = listed.Descriptions
	}
	list.Tools = m.tools()
	return &list
}

// tools returns the listed tools, each with what is recorded of it.
func (m merger) tools() []inventory.Tool {
	decisions, groups := m.decisions(), m.groups()
	hinted := inventory.ByName(m.hinted.Tools)
	described := inventory.ByName(m.described.Tools)
	defined := inventory.ByName(m.defined.Tools)
	tools := make([]inventory.Tool, len(m.listed.Tools))
	for i, listed := range m.listed.Tools {
		recorded := inventory.Tool{
			Decision:    decisions[i],
			Group:       groups[listed.Name],
			Declared:    hinted[listed.Name].Declared,
			Description: described[listed.Name].Description,
			Definition:  defined[listed.Name].Definition,
		}
		recorded.Margins = described[listed.Name].Margins
		tools[i] = m.tool(recorded, listed)
	}
	return tools
}

// decisions returns, for each listed tool, the decision that holds on the list's day.
func (m merger) decisions() []inventory.Decision {
	open := &inventory.List{Checked: m.listed.Checked}
	for _, tool := range m.listed.Tools {
		open.Tools = append(open.Tools, inventory.Tool{Name: tool.Name})
	}
	server := inventory.Server{List: m.server.List, Snapshots: append(slices.Clone(m.server.Snapshots), open)}
	return server.Decisions()[open]
}

// groups returns each tool's last known group, among those that the inventory has.
func (m merger) groups() map[string]string {
	groups := map[string]string{}
	for _, list := range append(slices.Clone(m.server.Snapshots), m.server.List) {
		for _, tool := range list.Tools {
			if tool.Group != "" {
				groups[tool.Name] = cmp.Or(spellingIn(m.server.Groups, tool.Group), groups[tool.Name])
			}
		}
	}
	return groups
}

// spellingIn returns a group's name as the groups have it, or "" if they do not.
func spellingIn(groups []inventory.Group, name string) string {
	for _, group := range groups {
		if strings.EqualFold(group.Name, name) {
			return group.Name
		}
	}
	return ""
}

// tool returns a recorded tool with what the list says of it. A file has one
// author for all its descriptions, so they are replaced all together or not at all.
func (m merger) tool(recorded, listed inventory.Tool) inventory.Tool {
	tool := recorded
	tool.Name = listed.Name
	tool.Definition = m.definition(recorded, listed)
	if m.hasDescriptions {
		tool.Description = listed.Description
	}
	if !m.namesOnly() {
		tool.Declared = listed.Declared
	}
	return tool
}

// namesOnly reports whether the list has nothing but names. Such a list leaves the recorded hints alone.
func (m merger) namesOnly() bool { return !m.hasDescriptions && !m.hasHints }

// definition returns the listed tool's definition, with the recorded one where the list is silent.
func (m merger) definition(recorded, listed inventory.Tool) definition.Definition {
	merged := listed.Definition
	if m.hasTitles && merged.Title == "" {
		merged.Untitled = true
	}
	if m.hasOutputs {
		merged.Output = cmp.Or(merged.Output, definition.NoOutput)
	}
	merged = merged.Or(recorded.Definition).SpelledAs(recorded.Definition)
	mayBeTrimmed := listed.Schema == "" && recorded.Schema != "" && listed.Margins == definition.Margins{}
	if !m.hasDescriptions || mayBeTrimmed && listed.Description == recorded.Description {
		merged.Margins = recorded.Margins
	}
	return merged
}

// withDefinitions returns the tools of an unchanged list, with the definitions that are recorded for the first time.
func (m merger) withDefinitions(recorded []inventory.Tool) []inventory.Tool {
	tools, listed := slices.Clone(recorded), inventory.ByName(m.listed.Tools)
	for i, tool := range tools {
		tools[i].Definition = m.definition(tool, listed[tool.Name])
	}
	return tools
}

// matches reports whether merging would leave a list as it is.
func (m merger) matches(list *inventory.List) bool {
	if len(list.Tools) != len(m.listed.Tools) {
		return false
	}
	merged := *m.listed
	merged.Method, merged.Groups, merged.Tools = list.Method, list.Groups, nil
	recorded := inventory.ByName(list.Tools)
	for _, listed := range m.listed.Tools {
		merged.Tools = append(merged.Tools, m.tool(recorded[listed.Name], listed))
	}
	return inventory.Compare(list, &merged) == inventory.Same
}
