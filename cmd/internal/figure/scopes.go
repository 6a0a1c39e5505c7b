package figure

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"toolcount/cmd/internal/address"
	"toolcount/cmd/internal/civil"
	"toolcount/cmd/internal/inventory"
	"toolcount/cmd/internal/project/settings"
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
	s := scope{}
	for _, measure := range tally.Measures {
		if measure.Name != "" {
			s[measure.Name] = Figure{Value: amount(c.Of(measure.Name)), Href: link(measure.Filter)}
		}
	}
	s["read_share"] = Figure{Value: ifKnown(c.Tools > 0, c.ReadShare), Href: s["read"].Href}
	s["write_share"] = Figure{Value: ifKnown(c.Tools > 0, c.WriteShare), Href: s["write"].Href}
	return s
}

func groupLink(group tally.Group) func(address.Filter) string {
	return func(filter address.Filter) string {
		filter.Server = group.Filter
		return filter.Href()
	}
}

func groupScope(group tally.Group) scope {
	s := countScope(group.Count, groupLink(group))
	if group.Inferred {
		s.markInferred()
	}
	s.addMembers(group.Servers)
	s["first_checked"], s["checked"] = Figure{Value: date(group.First)}, Figure{Value: date(group.Last)}
	ranked := len(group.Servers) > 0
	s["spread"] = Figure{Value: ifKnown(ranked, group.Spread), Inferred: anyInferred(group.Extremes(false))}
	s["distance"] = Figure{Value: ifKnown(ranked, group.Distance), Inferred: anyInferred(group.Extremes(true))}
	s["names"] = Figure{Value: s["names"].Value, Href: s["tools"].Href}
	maps.Copy(s, membersScope(group))
	maps.Copy(s, laterScope(group))
	maps.Copy(s, medianScope(group, s["tools"].Href))
	s["categories"] = Figure{Value: len(group.CategoryNames())}
	if group.Category != "" {
		s["name"] = Figure{Value: Category(group.Category), Href: s["tools"].Href}
	}
	return s
}

func anyInferred(servers []*tally.Server) bool {
	return slices.ContainsFunc(servers, func(server *tally.Server) bool { return server.Inferred })
}

func rankScope(tied []*tally.Server) scope {
	s := scope{"read_share": {}, "write_share": {}}
	s.addMembers(tied)
	if len(tied) > 0 {
		inferred := anyInferred(tied)
		quoted := !inferred && slices.ContainsFunc(tied, (*tally.Server).IsQuoted)
		s["read_share"] = Figure{Value: tied[0].Count.ReadShare(), Inferred: inferred, Quoted: quoted}
		s["write_share"] = Figure{Value: tied[0].Count.WriteShare(), Inferred: inferred, Quoted: quoted}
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

func (s scope) markInferred() {
	for name, figure := range s {
		figure.Inferred = true
		s[name] = figure
	}
}

// markQuoted marks the numbers to which a source's word can add.
func (s scope) markQuoted() {
	for name, figure := range s {
		_, isNumber := figure.Number()
		figure.Quoted = isNumber && !countsOnlyNamed(name)
		s[name] = figure
	}
}

// countsOnlyNamed reports whether a figure leaves out unlisted tools, so that we have counted all of it.
func countsOnlyNamed(name string) bool {
	kind, _, _ := strings.Cut(name, ".")
	measure := tally.FindMeasure(name)
	return kind == "named" || kind == "groups" || measure != nil && measure.NeedsNames()
}

// markLike gives figures the mark of the list that they come from.
func (s scope) markLike(list *tally.List) {
	switch {
	case list.Inferred:
		s.markInferred()
	case list.IsQuoted():
		s.markQuoted()
	}
}

func markedCounts(list *tally.List, link func(address.Filter) string) scope {
	s := countScope(list.Count, link)
	s.markLike(list)
	return s
}

// serverLink leads to a server's page where that lists the tools apart, and else to the explorer.
func serverLink(server *tally.Server) func(address.Filter) string {
	return func(filter address.Filter) string {
		switch filter {
		case address.Filter{}:
			return address.Server(server.ID)
		case address.Filter{Access: filter.Access}:
			return address.ByAccess(server.ID, filter.Access)
		}
		filter.Server = server.ID
		return filter.Href()
	}
}

func serverScope(server *tally.Server) scope {
	s := listScope(server.List, serverLink(server))
	s["name"] = Figure{Value: Names{serverName(server)}}
	s["categories"] = Figure{Value: IDs(slices.Sorted(slices.Values(server.Categories)))}
	s["counted"], s["inferred"] = Figure{Value: server.Counted}, Figure{Value: server.Inferred}
	maps.Copy(s, factsScope(server.Facts, address.Server(server.ID)+"#sources"))
	s.addTools(server, server.List)
	return s
}

// listScope holds the figures of a server on one day.
func listScope(list *tally.List, link func(address.Filter) string) scope {
	c := list.Count
	s := countScope(c, link)
	whole := link(address.Filter{})
	byName := c.Of("by_name.read")
	s["by_name.read_share"] = Figure{Value: ifKnown(byName.Known, func() tally.Percent { return tally.Share(byName.N, c.Tools) }), Href: whole}
	for _, group := range list.GroupSizes() {
		key := "groups." + strings.ToLower(group.Name)
		s[key], s[key+".disputed"] = Figure{Value: group.Tools, Href: whole}, Figure{Value: group.Disputed, Href: whole}
	}
	s["checked"] = Figure{Value: list.Checked}
	s.markLike(list)
	for _, source := range list.Sources {
		if source.ID != "" {
			s["sources."+source.ID+".date"] = Figure{Value: date(source.Date)}
		}
	}
	s["method"], s["incomplete"] = Figure{Value: Word(list.Method)}, Figure{Value: list.Incomplete}
	s["deletion"] = Figure{Value: ifKnown(list.Deletion != "", func() Word { return Word(list.Deletion) })}
	return s
}

func (s scope) addTools(server *tally.Server, list *tally.List) {
	link := datedLink(server, list)
	maps.Copy(s, listDetails(server, list, s["tools"].Href, link))
	for _, tool := range list.Tools {
		key := "tool." + tool.Name
		s[key] = Figure{Value: Names{link(tool.Name)}}
		s[key+".access"] = Figure{Value: Word(tool.Access)}
		s[key+".deletes"] = Figure{Value: Word(cmp.Or(tool.Deletes, inventory.NoDeletion))}
		s[key+".deletes_checked"] = Figure{Value: tool.DeletesStated}
	}
	for _, measure := range tally.Measures {
		if measure.Name != "" && measure.NeedsNames() {
			names := func() Names { return toolNames(list.Select(measure.Has), link) }
			s[measure.Name+".names"] = Figure{Value: ifKnown(list.Count.Of(measure.Name).Known, names), Href: s[measure.Name].Href}
		}
	}
}

func dayScope(server *tally.Server, list *tally.List) scope {
	href := address.Server(server.ID)
	if len(server.Steps) > 0 && list.IsSeen() {
		href = address.History(server.ID)
	}
	s := listScope(list, func(address.Filter) string { return href })
	s.addTools(server, list)
	maps.Copy(s, factsScope(list.Facts, href))
	confirmed, contradicted := server.Agreement(list)
	s["confirms"] = Figure{Value: len(confirmed), Href: href, Inferred: list.Inferred}
	s["contradicts"] = Figure{Value: len(contradicted), Href: href, Inferred: list.Inferred}
	return s
}
