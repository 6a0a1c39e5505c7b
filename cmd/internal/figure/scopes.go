package figure

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"toolcount/cmd/internal/address"
	"toolcount/cmd/internal/classify"
	"toolcount/cmd/internal/inventory"
	"toolcount/cmd/internal/project/settings"
	"toolcount/cmd/internal/support/civil"
	"toolcount/cmd/internal/tally"
)

// ifKnown returns the value if it is known, and otherwise nil.
func ifKnown[T any](known bool, value func() T) any {
	if !known {
		return nil
	}
	return value()
}

func amount(a inventory.Amount) any { return ifKnown(a.Known, func() int { return a.N }) }

func date(d civil.Date) any { return ifKnown(!d.IsZero(), func() civil.Date { return d }) }

// countScope holds the figures that servers and groups have in common. link
// returns the address that shows the tools matching a filter.
func countScope(c tally.Counts, link func(address.Filter) string) scope {
	reads, writes := link(address.Filter{Access: inventory.Read}), link(address.Filter{Access: inventory.Write})
	unlisted := func(access inventory.Access) string {
		return link(address.Filter{Access: access, Basis: string(classify.Unlisted)})
	}
	deletes := func(n int, kind inventory.Deletes) Figure {
		return Figure{Value: amount(inventory.Amount{N: n, Known: c.DeletesKnown()}), Href: link(address.Filter{Deletes: string(kind)})}
	}
	return scope{
		"tools":               {Value: c.Tools, Href: link(address.Filter{})},
		"read":                {Value: c.Read, Href: reads},
		"write":               {Value: c.Write, Href: writes},
		"read_share":          {Value: ifKnown(c.Tools > 0, c.ReadShare), Href: reads},
		"write_share":         {Value: ifKnown(c.Tools > 0, c.WriteShare), Href: writes},
		"named":               {Value: c.Named(), Href: link(address.Filter{Basis: "named"})},
		"named.write":         {Value: c.NamedWrites(), Href: link(address.Filter{Basis: "named", Access: inventory.Write})},
		"unlisted":            {Value: c.Unlisted(), Href: unlisted("")},
		"unlisted.read":       {Value: c.UnlistedRead, Href: unlisted(inventory.Read)},
		"unlisted.write":      {Value: c.UnlistedWrite, Href: unlisted(inventory.Write)},
		"destructive":         {Value: amount(c.Destructive), Href: link(address.Filter{Hint: "destructive"})},
		"idempotent":          {Value: amount(c.Idempotent), Href: link(address.Filter{Hint: "idempotent"})},
		"open_world":          {Value: amount(c.OpenWorld), Href: link(address.Filter{Hint: "open_world"})},
		"deletes":             deletes(c.Deletes(), "any"),
		"deletes.permanent":   deletes(c.Permanent, inventory.Permanent),
		"deletes.trash":       deletes(c.Trash, inventory.Trash),
		"deletes.unspecified": deletes(c.Unspecified, inventory.Unspecified),
		"disputed":            {Value: c.Disputed, Href: link(address.Filter{Basis: "disputed"})},
		"unsure":              {Value: c.Unsure, Href: link(address.Filter{Basis: string(classify.Unsure)})},
		"decided":             {Value: c.Decided, Href: link(address.Filter{Basis: string(classify.Editor)})},
	}
}

func groupScope(group tally.Group, servers string) scope {
	s := countScope(group.Count, func(filter address.Filter) string {
		filter.Server = servers
		return filter.Href()
	})
	s.addMembers(group.Servers)
	s["first_checked"], s["checked"] = Figure{Value: date(group.First)}, Figure{Value: date(group.Last)}
	ranked := len(group.Servers) > 0
	s["spread"], s["distance"] = Figure{Value: ifKnown(ranked, group.Spread)}, Figure{Value: ifKnown(ranked, group.Distance)}
	s.addDetails(deletesDetails(group, servers))
	return s
}

func rankScope(tied []*tally.Server) scope {
	s := scope{"read_share": {}, "write_share": {}}
	s.addMembers(tied)
	if len(tied) > 0 {
		inferred := !slices.ContainsFunc(tied, func(server *tally.Server) bool { return !server.Inferred })
		s["read_share"] = Figure{Value: tied[0].Count.ReadShare(), Inferred: inferred}
		s["write_share"] = Figure{Value: tied[0].Count.WriteShare(), Inferred: inferred}
	}
	return s
}

func (s scope) addMembers(servers []*tally.Server) {
	ids, names := IDs{}, Names{}
	for _, server := range servers {
		ids, names = append(ids, server.ID), append(names, serverName(server))
	}
	slices.Sort(ids)
	s["servers"], s["ids"], s["names"] = Figure{Value: len(servers)}, Figure{Value: ids}, Figure{Value: names}
}

func originalScope(original *settings.Original) scope {
	c := tally.Counts{Tools: original.Tools, Read: original.Read}
	s := scope{
		"title":       {Value: ifKnown(original.Title != "", func() string { return original.Title }), Lang: original.Language},
		"date":        {Value: date(original.Date)},
		"tools":       {Value: c.Tools},
		"read":        {Value: c.Read},
		"write":       {Value: c.Tools - c.Read},
		"read_share":  {Value: ifKnown(c.Tools > 0, c.ReadShare)},
		"write_share": {Value: ifKnown(c.Tools > 0, c.WriteShare)},
	}
	s.markQuoted()
	maps.Copy(s, factsScope(original.Facts, ""))
	return s
}

// markQuoted marks the numbers that are not inferred.
func (s scope) markQuoted() {
	for name, figure := range s {
		_, isNumber := figure.Number()
		figure.Quoted = isNumber && !figure.Inferred
		s[name] = figure
	}
}

func serverScope(server *tally.Server) scope {
	page := address.Server(server.ID)
	s := stateScope(server.State, func(filter address.Filter) string {
		switch filter {
		case address.Filter{}:
			return page
		case address.Filter{Access: filter.Access}:
			return address.ByAccess(server.ID, filter.Access)
		}
		filter.Server = server.ID
		return filter.Href()
	})
	s["name"] = Figure{Value: Names{serverName(server)}}
	s["counted"], s["inferred"] = Figure{Value: server.Counted}, Figure{Value: server.Inferred}
	maps.Copy(s, factsScope(server.Facts, page+"#sources"))
	s.addTools(server.State, func(tool string) string { return address.Tool(server.ID, tool) })
	return s
}

// stateScope holds the figures of a server on one day.
func stateScope(state *tally.State, link func(address.Filter) string) scope {
	c := state.Count
	s := countScope(c, link)
	whole := link(address.Filter{})
	s["by_name.read"] = Figure{Value: amount(inventory.Amount{N: c.ReadByName, Known: c.Unlisted() == 0}), Href: whole}
	s["by_name.read_share"] = Figure{
		Value: ifKnown(c.Unlisted() == 0, func() tally.Percent { return tally.Share(c.ReadByName, c.Tools) }), Href: whole,
	}
	for _, group := range state.GroupSizes() {
		key := "groups." + strings.ToLower(group.Name)
		s[key], s[key+".disputed"] = Figure{Value: group.Tools, Href: whole}, Figure{Value: group.Disputed, Href: whole}
	}
	s["checked"] = Figure{Value: state.Checked}
	for name, figure := range s {
		figure.Inferred = state.Inferred
		s[name] = figure
	}
	if c.Named() == 0 {
		s.markQuoted()
	}
	for _, source := range state.Sources {
		if source.ID != "" {
			s["sources."+source.ID+".date"] = Figure{Value: date(source.Date)}
		}
	}
	s["method"] = Figure{Value: Word(state.Method)}
	s["deletion"] = Figure{Value: ifKnown(state.Deletion != "", func() Word { return Word(state.Deletion) })}
	return s
}

func (s scope) addTools(state *tally.State, link func(tool string) string) {
	s.addDetails(listDetails(state, s["tools"].Href, link))
	lists := map[string]Names{
		"disputed": {}, "unsure": {}, "decided": {},
		"deletes": {}, "deletes.permanent": {}, "deletes.trash": {}, "deletes.unspecified": {},
	}
	for _, tool := range state.Tools {
		name := Name{Text: tool.Name, Href: link(tool.Name), IsTool: true}
		key := "tool." + tool.Name
		s[key] = Figure{Value: Names{name}}
		s[key+".access"] = Figure{Value: Word(tool.Access)}
		s[key+".deletes"] = Figure{Value: Word(cmp.Or(tool.Deletes, inventory.NoDeletion))}
		addTo := func(list string, belongs bool) {
			if belongs {
				lists[list] = append(lists[list], name)
			}
		}
		addTo("disputed", tool.Disputed())
		addTo("unsure", !tool.Sure())
		addTo("decided", tool.Basis == classify.Editor)
		addTo("deletes", tool.Deletes != "")
		addTo("deletes."+string(tool.Deletes), tool.Deletes != "")
	}
	for list, names := range lists {
		s[list+".names"] = Figure{Value: ifKnown(s[list].Value != nil, func() Names { return names })}
	}
}

func dayScope(server *tally.Server, state *tally.State) scope {
	href := address.Server(server.ID)
	if len(server.Steps) > 0 {
		href = address.History(server.ID)
	}
	s := stateScope(state, func(address.Filter) string { return href })
	s.addTools(state, func(string) string { return href })
	s.addDetails(factsScope(state.Facts, href))
	confirmed, contradicted := server.Agreement(state)
	s["confirms"], s["contradicts"] = Figure{Value: confirmed, Href: href}, Figure{Value: contradicted, Href: href}
	return s
}
