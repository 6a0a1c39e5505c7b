package importer

import (
	"slices"
	"strings"

	"toolcount/cmd/internal/inventory"
)

// recordedTools returns, by name, each listed tool with the decision that holds on the import's day, and its last known group.
func (j job) recordedTools() map[string]inventory.Tool {
	open := &inventory.List{Checked: j.Date}
	for _, tool := range j.List.Tools {
		open.Tools = append(open.Tools, inventory.Tool{Name: tool.Name})
	}
	server := inventory.Server{List: j.current.List, Snapshots: append(slices.Clone(j.current.Snapshots), open)}
	tools := map[string]inventory.Tool{}
	for i, decision := range server.Decisions()[open] {
		tools[open.Tools[i].Name] = inventory.Tool{Decision: decision}
	}
	for _, list := range slices.Backward(append(slices.Clone(j.current.Snapshots), j.current.List)) {
		for _, held := range list.Tools {
			if tool, isListed := tools[held.Name]; isListed && tool.Group == "" && held.Group != "" {
				tool.Group = spellingIn(j.current.Groups, held.Group)
				tools[held.Name] = tool
			}
		}
	}
	return tools
}

// spellingIn returns a group's name as the groups have it, or "" if they do not.
func spellingIn(groups []inventory.Group, name string) string {
	if i := slices.IndexFunc(groups, func(group inventory.Group) bool { return strings.EqualFold(group.Name, name) }); i >= 0 {
		return groups[i].Name
	}
	return ""
}
