package render

import (
	"slices"

	"toolcount/cmd/internal/classify"
	"toolcount/cmd/internal/inventory"
	"toolcount/cmd/internal/tally"
)

// Authorship is the servers whose descriptions have the same author. Author is empty where that is not recorded.
type Authorship struct {
	Author  inventory.Author
	Servers []*tally.Server
}

// authorships leaves out the servers that have no descriptions.
func (s *site) authorships() []Authorship {
	isDescribed := func(tool classify.Tool) bool { return tool.Description != "" }
	var all []Authorship
	for _, author := range []inventory.Author{inventory.Model, inventory.Editor, inventory.Vendor, ""} {
		group := Authorship{Author: author}
		for _, server := range s.Report.All.Servers {
			if server.Descriptions == author && slices.ContainsFunc(server.Tools, isDescribed) {
				group.Servers = append(group.Servers, server)
			}
		}
		if len(group.Servers) > 0 {
			all = append(all, group)
		}
	}
	return all
}
