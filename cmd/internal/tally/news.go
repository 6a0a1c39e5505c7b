package tally

import (
	"toolcount/cmd/internal/classify"
	"toolcount/cmd/internal/inventory"
)

// News is how the newest list differs from the counted one.
type News struct {
	// Added are the names that the counted list lacks. They may be among its unlisted tools.
	Added []*classify.Tool
	// Changed are the tools that have another access now, or delete in another way.
	Changed []*classify.Tool
	// Gone are the counted tools that the newest list does not name.
	Gone []*classify.Tool
}

// News compares the newest list with the counted one.
func (s *Server) News() News {
	counted, newest := s.byName(), s.Newest().byName()
	return News{
		Added: s.Newest().Select(func(tool *classify.Tool) bool { return counted[tool.Name] == nil }),
		Changed: s.Newest().Select(func(tool *classify.Tool) bool {
			old := counted[tool.Name]
			return old != nil && (old.Access != tool.Access || deletesAnew(old, tool))
		}),
		Gone: s.Select(func(tool *classify.Tool) bool { return newest[tool.Name] == nil }),
	}
}

// LaterDeletes gives those of the News that delete anew, in the order of the newest list.
func (s *Server) LaterDeletes() []*classify.Tool {
	if s.Newest() == s.State {
		return nil
	}
	counted := s.byName()
	return s.Newest().Select(func(tool *classify.Tool) bool { return deletesAnew(counted[tool.Name], tool) })
}

// deletesAnew is false where the later list only says less about how a tool deletes. Old is nil for a new name.
func deletesAnew(old, tool *classify.Tool) bool {
	if old == nil || old.Deletes == "" {
		return tool.Deletes != ""
	}
	return tool.Deletes != old.Deletes && tool.Deletes != "" && tool.Deletes != inventory.Unspecified
}
