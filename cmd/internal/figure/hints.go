package figure

import "toolcount/cmd/internal/tally"

// hintsDetails says which of a group's servers declare hints, and names the disputed tools.
func hintsDetails(group tally.Group) scope {
	declaring := Names{}
	for _, server := range group.Servers {
		if server.DeclaresHints() {
			declaring = append(declaring, serverName(server))
		}
	}
	s := scope{"declared.servers": {Value: len(declaring)}, "declared.server_names": {Value: declaring}}
	for _, measure := range []string{"disputed.read", "disputed.read.declared", "disputed.write"} {
		s[measure+".names"] = Figure{Value: groupToolNames(group, measure), Href: groupLink(group)(tally.FindMeasure(measure).Filter)}
	}
	return s
}

// groupToolNames gives the tools of a measure, server by server.
func groupToolNames(group tally.Group, measure string) Names {
	names := Names{}
	for _, server := range group.Servers {
		if server.Count.Of(measure).N > 0 {
			names = append(names, toolNames(selectTools(server, server.State, measure, ""), currentLink(server))...)
		}
	}
	return names
}
