package render

import (
	"slices"

	"toolcount/cmd/internal/classify"
	"toolcount/cmd/internal/inventory"
)

// Authorship is the servers whose descriptions have the same author. Author is empty where that is not recorded.
type Authorship struct {
	Author  inventory.Author
	Servers []*Profile
}

// authorships leaves out the servers that have no descriptions.
func (s *site) authorships() []Authorship {
	var all []Authorship
	for _, author := range []inventory.Author{inventory.Model, inventory.Editor, inventory.Vendor, ""} {
		group := Authorship{Author: author}
		for i, server := range s.Report.All.Servers {
			if server.Descriptions == author && slices.ContainsFunc(server.Tools, func(tool classify.Tool) bool { return tool.Description != "" }) {
				group.Servers = append(group.Servers, s.profiles[i])
			}
		}
		if len(group.Servers) > 0 {
			all = append(all, group)
		}
	}
	return all
}
