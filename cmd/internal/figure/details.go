package figure

import (
	"slices"
	"strings"

	"toolcount/cmd/internal/address"
	"toolcount/cmd/internal/classify"
	"toolcount/cmd/internal/inventory"
	"toolcount/cmd/internal/support/civil"
	"toolcount/cmd/internal/tally"
)

// addDetails adds figures that the check for typed numbers ignores. Were they
// part of it, each new figure could fail a report that passed -strict before.
func (s scope) addDetails(details scope) {
	for name, figure := range details {
		figure.isDetail = true
		s[name] = figure
	}
}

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
func listDetails(server *tally.Server, state *tally.State, href string, link toolLink) scope {
	kinds := IDs{}
	for _, source := range state.Sources {
		kinds = append(kinds, string(source.Kind))
	}
	slices.Sort(kinds)
	s := scope{
		"source_kinds": {Value: slices.Compact(kinds)},
		"tools.names":  {Value: toolNames(state.Select(tally.FindMeasure("tools").Has), link)},
	}
	for _, tool := range state.Tools {
		s["tool."+tool.Name+".basis"] = Figure{Value: Word(tool.Basis)}
	}
	for _, group := range state.Groups {
		key, tools := "groups."+strings.ToLower(group.Name)+".name_reads", selectTools(server, state, "group.name_reads", group.Name)
		s[key], s[key+".names"] = Figure{Value: len(tools), Href: href, Inferred: state.Inferred}, Figure{Value: toolNames(tools, link)}
	}
	return s
}

const laterPermanent = "later.deletes.permanent"

// deletesDetails says which of a group's servers delete for good, by their counted lists and by later ones.
func deletesDetails(group tally.Group) scope {
	counted, later, laterTools := Names{}, Names{}, Names{}
	for _, server := range group.Servers {
		if server.Count.Permanent() > 0 {
			counted = append(counted, serverName(server))
		}
		if tools := laterPermanentTools(server); len(tools) > 0 {
			later, laterTools = append(later, serverName(server)), append(laterTools, toolNames(tools, datedLink(server, server.Newest()))...)
		}
	}
	_, lastDay := laterDays(group)
	return scope{
		"deletes.permanent.servers":      {Value: len(counted)},
		"deletes.permanent.server_names": {Value: counted},
		laterPermanent:                   {Value: len(laterTools)},
		laterPermanent + ".names":        {Value: laterTools},
		laterPermanent + ".server_names": {Value: later},
		laterPermanent + ".checked":      {Value: date(lastDay)},
	}
}

func laterPermanentTools(server *tally.Server) []*classify.Tool {
	return slices.DeleteFunc(server.LaterDeletes(), func(tool *classify.Tool) bool { return tool.Deletes != inventory.Permanent })
}

// laterDays spans the later lists that add a tool which deletes for good.
func laterDays(group tally.Group) (first, last civil.Date) {
	for _, server := range group.Servers {
		if day := server.Newest().Checked; len(laterPermanentTools(server)) > 0 {
			first, last = civil.Earlier(first, day), civil.Later(last, day)
		}
	}
	return first, last
}

func serverName(server *tally.Server) Name {
	return Name{Text: server.Name, Href: address.Server(server.ID)}
}
