package importer

import (
	"slices"

	"toolcount/cmd/internal/inventory"
)

// Absent returns the ids of the servers that were listed live and that a configuration lacks.
// No file records which configuration brought it, so some may have come from another, or singly.
func (p *Project) Absent(configured map[string]Identity) (ids []string) {
	present := map[string]bool{}
	for _, identity := range configured {
		present[identity.ID] = true
	}
	isLive := func(source inventory.Source) bool { return source.Live }
	for _, server := range p.profiles {
		if !present[server.ID] && slices.ContainsFunc(server.Sources, isLive) {
			ids = append(ids, server.ID)
		}
	}
	return ids
}
