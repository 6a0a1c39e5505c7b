package figure

import "toolcount/cmd/internal/tally"

// serverKinds are the kinds of server that a group counts and names, as in total.declared.servers and .server_names.
var serverKinds = map[string]func(*tally.Server) bool{
	"deletes.permanent": func(s *tally.Server) bool { return s.Count.Permanent() > 0 },
	"declared":          (*tally.Server).DeclaresHints,
	"incomplete":        func(s *tally.Server) bool { return s.Incomplete },
}

// namedInGroups are the measures whose tools a group names, as in total.disputed.read.names. They are few on any server.
var namedInGroups = []string{"deletes.unchecked", "disputed.read", "disputed.read.declared", "disputed.write"}

// membersScope says which of a group's servers and tools are of each of those kinds.
func membersScope(group tally.Group) scope {
	s := scope{}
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
				names = append(names, toolNames(selectTools(server, server.List, measure, ""), currentLink(server))...)
			}
		}
		s[measure+".names"] = Figure{Value: names, Href: groupLink(group)(tally.FindMeasure(measure).Filter)}
	}
	return s
}
