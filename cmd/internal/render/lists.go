package render

import (
	"cmp"
	"slices"

	"toolcount/cmd/internal/classify"
	"toolcount/cmd/internal/content/article"
	"toolcount/cmd/internal/inventory"
	"toolcount/cmd/internal/tally"
)

// maxSources is how many sources of one kind the list of sources shows. With more, it leads to the servers' pages.
const maxSources = 12

// MethodGroup is the servers that are sorted by the same method.
type MethodGroup struct {
	Method  inventory.Method
	Servers []*tally.Server
}

// SourceGroups are the servers by the kinds of their sources.
type SourceGroups struct {
	Kinds     []SourceKindGroup
	Unsourced []*tally.Server
}

// SourceKindGroup is the servers with a source of one kind, which may be empty.
type SourceKindGroup struct {
	Kind    inventory.SourceKind
	Servers []*tally.Server
	// Sources is empty if there are more than maxSources.
	Sources []SourceGroup
}

// SourceGroup is the servers that cite the same source. The source has no kind, which the group above it names.
type SourceGroup struct {
	Source  inventory.Source
	Servers []*tally.Server
}

// DeletingGroups sets apart the servers of which there is only to say that no tool is recorded as deleting.
type DeletingGroups struct {
	Described, None []*tally.Server
}

func byDeleting(servers []*tally.Server) DeletingGroups {
	var groups DeletingGroups
	for _, server := range servers {
		deletesLater := server.SinceCounted().DeletesDifferently()
		if len(server.Deletions()) > 0 || server.Count.UnlistedWrite > 0 || deletesLater {
			groups.Described = append(groups.Described, server)
		} else {
			groups.None = append(groups.None, server)
		}
	}
	if len(groups.None) == 1 { // nothing is repeated, so it keeps its place
		return DeletingGroups{Described: servers}
	}
	return groups
}

func byMethod(servers []*tally.Server) []MethodGroup {
	var groups []MethodGroup
	methods, members := groupServers(servers, func(server *tally.Server) []inventory.Method {
		return []inventory.Method{server.Method}
	})
	for _, method := range methods {
		groups = append(groups, MethodGroup{method, members[method]})
	}
	return groups
}

func bySource(servers []*tally.Server) SourceGroups {
	isSourced := func(server *tally.Server) bool { return len(server.Sources) > 0 }
	groups := SourceGroups{Unsourced: slices.DeleteFunc(slices.Clone(servers), isSourced)}
	kinds, members := groupServers(servers, func(server *tally.Server) (kinds []inventory.SourceKind) {
		for _, source := range server.Sources {
			kinds = append(kinds, source.Kind)
		}
		return kinds
	})
	for _, kind := range kinds {
		groups.Kinds = append(groups.Kinds, SourceKindGroup{kind, members[kind], sourcesOfKind(members[kind], kind)})
	}
	return groups
}

func sourcesOfKind(servers []*tally.Server, kind inventory.SourceKind) []SourceGroup {
	sources, members := groupServers(servers, func(server *tally.Server) (shown []inventory.Source) {
		for _, source := range server.Sources {
			if source.Kind == kind {
				cited := inventory.Source{
					Title: source.Title, Language: source.Language, URL: source.URL, Date: source.Date, Note: source.Note,
				}
				shown = append(shown, cited)
			}
		}
		return shown
	})
	if len(sources) > maxSources {
		return nil
	}
	var groups []SourceGroup
	for _, source := range sources {
		groups = append(groups, SourceGroup{source, members[source]})
	}
	return groups
}

// groupServers returns the servers' keys in the order in which they first occur, and the servers of each.
func groupServers[K comparable](
	servers []*tally.Server, keysOf func(*tally.Server) []K,
) (keys []K, members map[K][]*tally.Server) {
	members = map[K][]*tally.Server{}
	for _, server := range servers {
		for _, key := range keysOf(server) {
			group := members[key]
			if group == nil {
				keys = append(keys, key)
			}
			if group == nil || group[len(group)-1] != server {
				members[key] = append(group, server)
			}
		}
	}
	return keys, members
}

// Authorship is the servers whose descriptions have the same author. Author is empty where that is not recorded.
type Authorship struct {
	Author  inventory.Author
	Servers []*tally.Server
}

// authorships leaves out the servers that have no descriptions.
func (s *site) authorships() []Authorship {
	isDescribed := func(tool classify.Tool) bool { return tool.Description != "" }
	var all []Authorship
	for _, author := range []inventory.Author{inventory.Model, inventory.Editor, inventory.Vendor, ""} {
		group := Authorship{Author: author}
		for _, server := range s.Report.All.Servers {
			if server.Descriptions == author && slices.ContainsFunc(server.Tools, isDescribed) {
				group.Servers = append(group.Servers, server)
			}
		}
		if len(group.Servers) > 0 {
			all = append(all, group)
		}
	}
	return all
}

func (l *language) list(block article.Block) Block {
	switch block.List {
	case "descriptions":
		return Block{List: block.List, Authors: l.site.authorships()}
	case "deletes":
		group, _ := l.site.Figures.Group(cmp.Or(block.Group, tally.Total)) // loading has refused an unknown one
		return Block{List: block.List, Servers: group.Servers}
	}
	return Block{List: block.List, Servers: l.site.Report.All.Servers}
}
