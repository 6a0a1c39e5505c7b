package importer

import (
	"cmp"
	"slices"
	"strings"

	"toolcount/cmd/internal/inventory"
)

// recordedTools returns, by name, each tool that the server ever had, with all that the editor decided of it.
//
// The inventory's decisions stand, and snapshots fill the gaps, the newest first. An earlier
// snapshot does not speak for a tool of the inventory, where the editor may have taken the
// decision back. A later one knows better how a tool deletes.
func (j job) recordedTools() map[string]inventory.Tool {
	current := inventory.ByName(j.current.Tools)
	tools := inventory.ByName(j.current.Tools)
	knownLater := map[string]bool{}
	for _, snapshot := range slices.Backward(j.current.Snapshots) {
		isLater := snapshot.Follows(j.current) && snapshot.Checked.Compare(j.Date) <= 0
		for _, held := range snapshot.Tools {
			if _, isCurrent := current[held.Name]; isCurrent && !isLater {
				continue
			}
			tool := tools[held.Name]
			tool.Decision = tool.Fill(held.Decision)
			if isLater && held.Deletes != "" && !knownLater[held.Name] {
				tool.Deletes, knownLater[held.Name] = held.Deletes, true
			}
			tool.Deletes = cmp.Or(tool.Deletes, held.Deletes)
			if tool.Group == "" && held.Group != "" {
				tool.Group = spellingIn(j.current.Groups, held.Group)
			}
			tools[held.Name] = tool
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
