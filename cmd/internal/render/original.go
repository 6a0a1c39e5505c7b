package render

import (
	"maps"
	"slices"

	"toolcount/cmd/internal/address"
	"toolcount/cmd/internal/project/settings"
	"toolcount/cmd/internal/tally"
)

// Update is how today's count differs from the original one.
type Update struct {
	Original *settings.Original
	Count    tally.Counts
	// Inferred and Quoted are set if one of the Servers has a figure with a star or a dagger.
	Inferred, Quoted bool
	Servers          []UpdatedServer
}

// UpdatedServer is a server whose part in the count has changed or, if the original has no parts, may have.
type UpdatedServer struct {
	Name, Href string
	// Then is nil if the original has no part for the server, and Now if the server is no longer counted.
	Then *settings.Part
	Now  *tally.Server
}

// update returns nil while the totals are those of the original count, or there is none.
func (s *site) update() *Update {
	original, counted := s.Settings.Original, s.Report.Counted
	if original == nil || original.Tools == counted.Count.Tools && original.Read == counted.Count.Read {
		return nil
	}
	update := &Update{Original: original, Count: counted.Count}
	rows := map[string]UpdatedServer{}
	for id, part := range original.Servers {
		rows[id] = UpdatedServer{Name: id, Then: part}
	}
	for _, server := range s.Report.All.Servers {
		row := UpdatedServer{Name: server.Name, Href: address.Server(server.ID), Then: original.Servers[server.ID]}
		if server.Counted {
			row.Now = server
		}
		rows[server.ID] = row
	}
	for _, id := range slices.Sorted(maps.Keys(rows)) {
		if row := rows[id]; row.differs(original) {
			update.Servers = append(update.Servers, row)
			update.Inferred = update.Inferred || row.Then != nil && row.Then.Inferred || row.Now != nil && row.Now.Inferred
			update.Quoted = update.Quoted || row.Now != nil && row.Now.IsQuoted()
		}
	}
	return update
}

func (u UpdatedServer) differs(original *settings.Original) bool {
	switch {
	case u.Now == nil:
		return u.Then != nil
	case u.Then != nil:
		return u.Then.Tools != u.Now.Count.Tools || u.Then.Read != u.Now.Count.Read
	}
	return len(original.Servers) > 0 || u.Now.Edited || u.Now.Checked != original.Date
}
