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
func listDetails(state *tally.State, href string, link func(tool string) string) scope {
	kinds := IDs{}
	for _, source := range state.Sources {
		kinds = append(kinds, string(source.Kind))
	}
	slices.Sort(kinds)
	s := scope{
		"source_kinds": {Value: slices.Compact(kinds)},
		"tools.names":  {Value: toolNames(state.Select(func(*classify.Tool) bool { return true }), link)},
	}
	for _, tool := range state.Tools {
		s["tool."+tool.Name+".basis"] = Figure{Value: Word(tool.Basis)}
	}
	for group, tools := range state.ReadsByNameAlone() {
		key := "groups." + strings.ToLower(group) + ".name_reads"
		s[key], s[key+".names"] = Figure{Value: len(tools), Href: href, Inferred: state.Inferred}, Figure{Value: toolNames(tools, link)}
	}
	return s
}

func toolNames(tools []*classify.Tool, link func(tool string) string) Names {
	names := Names{}
	for _, tool := range tools {
		names = append(names, Name{Text: tool.Name, Href: link(tool.Name), IsTool: true})
	}
	return names
}

// deletesDetails says which of a group's servers delete for good, by their counted lists and by later ones.
func deletesDetails(group tally.Group, servers string) scope {
	counted, later, laterTools := Names{}, Names{}, Names{}
	var laterDay civil.Date
	for _, server := range group.Servers {
		if server.Count.Permanent > 0 {
			counted = append(counted, serverName(server))
		}
		tools := slices.DeleteFunc(server.LaterDeletes(), func(tool *classify.Tool) bool { return tool.Deletes != inventory.Permanent })
		if len(tools) > 0 {
			later = append(later, serverName(server))
			laterTools = append(laterTools, toolNames(tools, func(string) string { return address.History(server.ID) })...)
			laterDay = slices.MaxFunc([]civil.Date{laterDay, server.Newest().Checked}, civil.Date.Compare)
		}
	}
	href := address.Filter{Server: servers, Deletes: string(inventory.Permanent)}.Href()
	return scope{
		"deletes.permanent.servers":            {Value: len(counted)},
		"deletes.permanent.server_names":       {Value: counted},
		"later.deletes.permanent":              {Value: len(laterTools), Href: href},
		"later.deletes.permanent.names":        {Value: laterTools},
		"later.deletes.permanent.server_names": {Value: later},
		"later.deletes.permanent.checked":      {Value: date(laterDay)},
	}
}

func serverName(server *tally.Server) Name {
	return Name{Text: server.Name, Href: address.Server(server.ID)}
}
