package figure

import (
	"slices"
	"strings"

	"toolcount/cmd/internal/address"
	"toolcount/cmd/internal/civil"
	"toolcount/cmd/internal/classify"
	"toolcount/cmd/internal/tally"
)

// factsScope holds numbers that an editor has copied from a source.
func factsScope(facts map[string]int, href string) scope {
	s := scope{}
	for name, n := range facts {
		s["facts."+name] = Figure{Value: countOrShare(name, n), Href: href, Quoted: true}
	}
	return s
}

func countOrShare(name string, n int) any {
	if strings.HasSuffix(name, "_percent") {
		return tally.Percent(n)
	}
	return n
}

// listDetails holds what claims need to know of a list's sources, and of its tools one by one.
func listDetails(server *tally.Server, list *tally.List, href string, link toolLink) scope {
	kinds := IDs{}
	for _, source := range list.Sources {
		kinds = append(kinds, string(source.Kind))
	}
	slices.Sort(kinds)
	s := scope{
		"source_kinds": {Value: slices.Compact(kinds)},
		"tools.names":  {Value: toolNames(list.Select(tally.FindMeasure("tools").Has), link)},
	}
	for _, tool := range list.Tools {
		s["tool."+tool.Name+".basis"] = Figure{Value: Word(tool.Basis)}
	}
	for _, group := range list.Groups {
		key, tools := "groups."+strings.ToLower(group.Name)+".name_reads", selectTools(server, list, "group.name_reads", group.Name)
		s[key], s[key+".names"] = Figure{Value: len(tools), Href: href, Inferred: list.Inferred}, Figure{Value: toolNames(tools, link)}
	}
	return s
}

// laterMeasures returns, by the name of its figure, each measure that is also counted among what later lists add.
var laterMeasures = map[string]*tally.Measure{
	"later.deletes.permanent": tally.FindMeasure("deletes.permanent"),
	"later.deletes.unchecked": tally.FindMeasure("deletes.unchecked"),
}

// laterScope says which delete tools a group's later lists add.
func laterScope(group tally.Group) scope {
	s := scope{}
	for name, measure := range laterMeasures {
		servers, names := Names{}, Names{}
		for _, server := range group.Servers {
			if tools := laterDeletes(server, measure); len(tools) > 0 {
				servers, names = append(servers, serverName(server)), append(names, toolNames(tools, datedLink(server, server.Newest()))...)
			}
		}
		_, lastDay := laterDays(group, measure)
		s[name], s[name+".names"] = Figure{Value: len(names)}, Figure{Value: names}
		s[name+".server_names"], s[name+".checked"] = Figure{Value: servers}, Figure{Value: date(lastDay)}
	}
	return s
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
