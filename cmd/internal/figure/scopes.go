package figure

import (
	"cmp"
	"slices"
	"strings"

	"toolcount/cmd/internal/address"
	"toolcount/cmd/internal/civil"
	"toolcount/cmd/internal/classify"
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
			s[measure.Name] = countFigure(c, measure.Name, link)
		}
	}
	for _, share := range []string{"read_share", "write_share"} {
		s[share] = countFigure(c, share, link)
	}
	return s
}

// countFigure returns one figure of a countScope. It has no value if there is none of that name.
func countFigure(c tally.Counts, name string, link func(address.Filter) string) Figure {
	switch name {
	case "read_share":
		return Figure{Value: ifKnown(c.Tools > 0, c.ReadShare), Href: countFigure(c, "read", link).Href}
	case "write_share":
		return Figure{Value: ifKnown(c.Tools > 0, c.WriteShare), Href: countFigure(c, "write", link).Href}
	}
	measure := tally.FindMeasure(name)
	if measure == nil {
		return Figure{}
	}
	return Figure{Value: amount(c.Of(name)), Href: link(measure.Filter)}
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
	href := s["tools"].Href
	s.addMembers(group.Servers, href)
	s.addKinds(group)
	s.addLater(group)
	s.addPart("changes", func() scope { return changeScope(group.Servers...) })
	s["first_checked"], s["checked"] = Figure{Value: date(group.First)}, Figure{Value: date(group.Last)}
	s["categories"] = Figure{Value: len(group.CategoryNames())}
	if group.Category != "" {
		s["name"] = Figure{Value: Category(group.Category), Href: href}
	}
	// These are inferred if a server that decides them is.
	ranked := len(group.Servers) > 0
	s["spread"] = Figure{Value: ifKnown(ranked, group.Spread), Inferred: anyInferred(group.Extremes(false))}
	s["distance"] = Figure{Value: ifKnown(ranked, group.Distance), Inferred: anyInferred(group.Extremes(true))}
	bySize := anyInferred(group.MedianBy(tally.ToolsOf).Servers)
	byShare := anyInferred(group.MedianBy(tally.ReadShareOf).Servers)
	s["median.tools"] = Figure{Value: ifKnown(ranked, group.MedianTools), Href: href, Inferred: bySize}
	s["median.read_share"] = Figure{Value: ifKnown(ranked, group.MedianReadShare), Href: href, Inferred: byShare}
	s["median.write_share"] = Figure{Value: ifKnown(ranked, group.MedianWriteShare), Href: href, Inferred: byShare}
	return s
}

func anyInferred(servers []*tally.Server) bool {
	return slices.ContainsFunc(servers, func(server *tally.Server) bool { return server.Inferred })
}

func rankScope(tied []*tally.Server) scope {
	s := scope{"read_share": {}, "write_share": {}}
	s.addMembers(tied, "")
	if len(tied) > 0 {
		inferred := anyInferred(tied)
		quoted := !inferred && slices.ContainsFunc(tied, (*tally.Server).IsQuoted)
		s["read_share"] = Figure{Value: tied[0].Count.ReadShare(), Inferred: inferred, Quoted: quoted}
		s["write_share"] = Figure{Value: tied[0].Count.WriteShare(), Inferred: inferred, Quoted: quoted}
	}
	return s
}

func (s scope) addMembers(servers []*tally.Server, href string) {
	ids, names := IDs{}, Names{}
	for _, server := range servers {
		ids = append(ids, server.ID)
		names = append(names, serverName(server))
	}
	slices.Sort(ids)
	s["servers"] = Figure{Value: len(servers)}
	s["ids"] = Figure{Value: ids}
	s["names"] = Figure{Value: names, Href: href}
}

func originalScope(original *settings.Original) scope {
	c := tally.Counts{Tools: original.Tools, Read: original.Read}
	title := ifKnown(original.Title != "", func() string { return original.Title })
	s := scope{
		"title":       {Value: title, Lang: original.Language},
		"date":        {Value: date(original.Date)},
		"tools":       {Value: c.Tools},
		"read":        {Value: c.Read},
		"write":       {Value: c.Tools - c.Read},
		"read_share":  {Value: ifKnown(c.Tools > 0, c.ReadShare)},
		"write_share": {Value: ifKnown(c.Tools > 0, c.WriteShare)},
	}
	s.markQuoted()
	s.addFacts(original.Facts, "")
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
	s.addFacts(server.Facts, sourcesOf(server))
	s.addPart("changes", func() scope { return changeScope(server) })
	s.addTools(server, server.List)
	return s
}

// listScope holds the figures of a server on one day.
func listScope(list *tally.List, link func(address.Filter) string) scope {
	c := list.Count
	s := countScope(c, link)
	whole := link(address.Filter{})
	byName := c.Of("by_name.read")
	shareByName := func() tally.Percent { return tally.Share(byName.N, c.Tools) }
	s["by_name.read_share"] = Figure{Value: ifKnown(byName.Known, shareByName), Href: whole}
	for _, group := range list.GroupSizes() {
		key := "groups." + strings.ToLower(group.Name)
		s[key] = Figure{Value: group.Tools, Href: whole}
		s[key+".disputed"] = Figure{Value: group.Disputed, Href: whole}
	}
	s["checked"] = Figure{Value: list.Checked}
	s.markLike(list)
	kinds := IDs{}
	for _, source := range list.Sources {
		kinds = append(kinds, string(source.Kind))
		if source.ID != "" {
			s["sources."+source.ID+".date"] = Figure{Value: date(source.Date)}
		}
	}
	slices.Sort(kinds)
	s["source_kinds"] = Figure{Value: slices.Compact(kinds)}
	s["method"], s["incomplete"] = Figure{Value: Word(list.Method)}, Figure{Value: list.Incomplete}
	s["edited"] = Figure{Value: list.Edited}
	s["deletion"] = Figure{Value: ifKnown(list.Deletion != "", func() Word { return Word(list.Deletion) })}
	return s
}

func (s scope) addTools(server *tally.Server, list *tally.List) {
	link := datedLink(server, list)
	s["tools.names"] = Figure{Value: toolNames(list.Select(tally.FindMeasure("tools").Has), link)}
	for _, group := range list.Groups {
		key := "groups." + strings.ToLower(group.Name) + ".name_reads"
		tools := selectTools(server, list, "group.name_reads", group.Name)
		s[key] = Figure{Value: len(tools), Href: s["tools"].Href, Inferred: list.Inferred}
		s[key+".names"] = Figure{Value: toolNames(tools, link)}
	}
	s.addPart("tool", func() scope { return toolScope(list, link) })
	for _, measure := range tally.Measures {
		if measure.Name != "" && measure.NeedsNames() {
			names := func() Names { return toolNames(list.Select(measure.Has), link) }
			isKnown := list.Count.Of(measure.Name).Known
			s[measure.Name+".names"] = Figure{Value: ifKnown(isKnown, names), Href: s[measure.Name].Href}
		}
	}
}

func toolScope(list *tally.List, link toolLink) scope {
	s := scope{}
	for _, tool := range list.Tools {
		key := "tool." + tool.Name
		s[key] = Figure{Value: Names{link(tool.Name)}}
		s[key+".access"] = Figure{Value: Word(tool.Access)}
		s[key+".basis"] = Figure{Value: Word(tool.Basis)}
		s[key+".deletes"] = Figure{Value: Word(cmp.Or(tool.Deletes, inventory.NoDeletion))}
		s[key+".deletes_checked"] = Figure{Value: tool.DeletesStated}
	}
	return s
}

func dayScope(server *tally.Server, list *tally.List) scope {
	href := address.Server(server.ID)
	if len(server.Steps) > 0 && list.IsSeen() {
		href = address.History(server.ID)
	}
	s := listScope(list, func(address.Filter) string { return href })
	s.addTools(server, list)
	s.addFacts(list.Facts, href)
	confirmed, contradicted := server.Agreement(list)
	s["confirms"] = Figure{Value: len(confirmed), Href: href, Inferred: list.Inferred}
	s["contradicts"] = Figure{Value: len(contradicted), Href: href, Inferred: list.Inferred}
	return s
}

// serverKinds are the kinds of server that a group counts and names, as in total.declared.servers and .server_names.
var serverKinds = map[string]func(*tally.Server) bool{
	"deletes.permanent": func(s *tally.Server) bool { return s.Count.Of("deletes.permanent").N > 0 },
	"declared":          (*tally.Server).DeclaresHints,
	"incomplete":        func(s *tally.Server) bool { return s.Incomplete },
}

// namedInGroups are the measures whose tools a group names, as in total.disputed.read.names.
// They are few on any server.
var namedInGroups = []string{"deletes.unchecked", "disputed.read", "disputed.read.declared", "disputed.write"}

// addKinds says which of a group's servers and tools are of each of those kinds.
func (s scope) addKinds(group tally.Group) {
	for kind, has := range serverKinds {
		names := Names{}
		for _, server := range group.Servers {
			if has(server) {
				names = append(names, serverName(server))
			}
		}
		s[kind+".servers"], s[kind+".server_names"] = Figure{Value: len(names)}, Figure{Value: names}
	}
	for _, measure := range namedInGroups {
		names := Names{}
		for _, server := range group.Servers {
			if server.Count.Of(measure).N > 0 {
				names = append(names, namesBehind(server, server.List, measure, "")...)
			}
		}
		s[measure+".names"] = Figure{Value: names, Href: groupLink(group)(tally.FindMeasure(measure).Filter)}
	}
}

// laterMeasures returns, by the name of its figure, each measure that is also counted among what later lists add.
var laterMeasures = map[string]*tally.Measure{
	"later.deletes.permanent": tally.FindMeasure("deletes.permanent"),
	"later.deletes.unchecked": tally.FindMeasure("deletes.unchecked"),
}

// addLater says which delete tools a group's later lists add.
func (s scope) addLater(group tally.Group) {
	for name, measure := range laterMeasures {
		servers, names := Names{}, Names{}
		for _, server := range group.Servers {
			if tools := laterDeletes(server, measure); len(tools) > 0 {
				servers = append(servers, serverName(server))
				names = append(names, toolNames(tools, datedLink(server, server.Newest()))...)
			}
		}
		_, lastDay := laterDays(group, measure)
		s[name], s[name+".names"] = Figure{Value: len(names)}, Figure{Value: names}
		s[name+".server_names"], s[name+".checked"] = Figure{Value: servers}, Figure{Value: date(lastDay)}
	}
}

func laterDeletes(server *tally.Server, measure *tally.Measure) []*classify.Tool {
	return slices.DeleteFunc(server.LaterDeletes(), func(tool *classify.Tool) bool { return !measure.Has(tool) })
}

// laterDays spans the later lists that add a delete tool of the measure.
func laterDays(group tally.Group, measure *tally.Measure) (first, last civil.Date) {
	for _, server := range group.Servers {
		if day := server.Newest().Checked; len(laterDeletes(server, measure)) > 0 {
			first, last = civil.Earlier(first, day), civil.Later(last, day)
		}
	}
	return first, last
}

func serverName(server *tally.Server) Name {
	return Name{Text: server.Name, Href: address.Server(server.ID)}
}

// selectTools returns the named tools behind a measure of one of a server's lists.
func selectTools(server *tally.Server, list *tally.List, measure, group string) []*classify.Tool {
	inGroup := func(test func(*classify.Tool) bool) []*classify.Tool {
		return list.Select(func(t *classify.Tool) bool { return strings.EqualFold(t.Group, group) && test(t) })
	}
	switch measure {
	case "group":
		return inGroup(tally.FindMeasure("tools").Has)
	case "group.disputed":
		return inGroup(tally.FindMeasure("disputed").Has)
	case "group.name_reads":
		return inGroup((*classify.Tool).ReadsByNameAlone)
	case "confirms":
		confirmed, _ := server.Agreement(list)
		return confirmed
	case "contradicts":
		_, contradicted := server.Agreement(list)
		return contradicted
	}
	return list.Select(tally.FindMeasure(measure).Has)
}

// namesBehind returns those tools' names, linked to the server's page.
func namesBehind(server *tally.Server, list *tally.List, measure, group string) Names {
	return toolNames(selectTools(server, list, measure, group), currentLink(server))
}

// toolLink returns the name of a tool, with the page that shows it.
type toolLink func(tool string) Name

func toolNames(tools []*classify.Tool, link toolLink) Names {
	names := Names{}
	for _, tool := range tools {
		names = append(names, link(tool.Name))
	}
	return names
}

// currentLink leads to the rows on a server's page. A tool that is not there gets no address.
func currentLink(server *tally.Server) toolLink {
	isCurrent := make(map[string]bool, len(server.Tools))
	for _, tool := range server.Tools {
		isCurrent[tool.Name] = true
	}
	return func(tool string) Name {
		if isCurrent[tool] {
			return Name{Text: tool, Href: address.Tool(server.ID, tool), IsTool: true}
		}
		return Name{Text: tool, IsTool: true}
	}
}

// datedLink leads a tool that only another day's list has to its explanation.
func datedLink(server *tally.Server, list *tally.List) toolLink {
	current := currentLink(server)
	return func(tool string) Name {
		name := current(tool)
		if name.Href == "" {
			name.Explained = server.ID + ".on." + list.Checked.String() + ".tool." + tool
			name.Href = address.Figure(name.Explained)
		}
		return name
	}
}
