package inventory

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"toolcount/cmd/internal/diag"
)

// checkDuplicates catches a file that was copied, which would count its tools twice. Many real servers are
// forks with the same tools, so it takes a second sign to stop a build: the name, or the sources.
func checkDuplicates(servers []*Server, diags *diag.List) {
	byName, byTools := map[string][]*Server{}, map[string][]*Server{}
	var forks []string
	var firstFork diag.Pos
	for _, server := range servers {
		name, tools := foldName(server.Name), toolsKey(server.List)
		namesakes, twins := byName[name], byTools[tools]
		byName[name] = append(namesakes, server)
		byTools[tools] = append(twins, server)

		sameName := find(namesakes, func(other *Server) bool {
			return other.Name == server.Name || sharesMostTools(other.List, server.List)
		})
		sameSources := find(twins, func(other *Server) bool { return citesAlike(other.List, server.List) })
		counted := find(twins, func(other *Server) bool { return other.Counted })
		switch pos := diag.File(server.Path); {
		case sameName != nil:
			diags.Warnf(pos, "the name %q is also that of %s; remove the copy or, if they are two servers, rename one",
				diag.Excerpt(server.Name), sameName.Path)
		case sameSources != nil:
			diags.Warnf(pos, "this has the tools and the sources of %s; "+
				"remove the copy or, if it is another server, give it its own [[sources]]", sameSources.Path)
		case counted != nil && server.Counted && len(server.Tools) > 0:
			forks = append(forks, server.ID+" as "+counted.ID)
			firstFork = cmp.Or(firstFork, pos)
		}
	}
	if len(forks) > 0 {
		diags.Noticef(firstFork,
			"counted servers have the same tools as others: %s; that is right for a fork, but remove a mere copy",
			diag.JoinFirst(forks, 5))
	}
}

func find(servers []*Server, matches func(*Server) bool) *Server {
	if i := slices.IndexFunc(servers, matches); i >= 0 {
		return servers[i]
	}
	return nil
}

// foldName ignores letter case and spaces.
func foldName(name string) string { return strings.Join(strings.Fields(strings.ToLower(name)), "") }

// toolsKey is the same for lists with the same names and the same numbers of unlisted tools.
func toolsKey(list *List) string {
	names := make([]string, len(list.Tools))
	for i, tool := range list.Tools {
		names[i] = tool.Name
	}
	slices.Sort(names)
	return fmt.Sprintln(list.Unlisted.Read, list.Unlisted.Write) + strings.Join(names, "\n")
}

// sharesMostTools reports whether over half the names in the shorter list are in the other.
// Lists without names go by their counts.
func sharesMostTools(a, b *List) bool {
	shared, names := 0, ByName(a.Tools)
	for _, tool := range b.Tools {
		if _, isShared := names[tool.Name]; isShared {
			shared++
		}
	}
	return 2*shared > min(len(a.Tools), len(b.Tools)) || toolsKey(a) == toolsKey(b)
}

// citesAlike reports whether two lists have the same sources, of which one is about a single server.
// An import of a catalogue, by contrast, has one source for all its servers.
func citesAlike(a, b *List) bool {
	return slices.Equal(a.Sources, b.Sources) && slices.ContainsFunc(a.Sources, func(source Source) bool {
		hasEditorsNote := source.Kind != OwnImport && source.Note != ""
		isVendorsList := len(a.Tools) > 0 && (source.Kind == VendorSource || source.Kind == Transcription)
		return hasEditorsNote || isVendorsList
	})
}
