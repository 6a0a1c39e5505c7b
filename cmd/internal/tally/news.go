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
	// Deletes are those of Added and Changed that delete anew, in the order of the newest list.
	Deletes []*classify.Tool
}

// News compares the newest list with the counted one.
func (s *Server) News() News {
	var news News
	if s.Newest() == s.List {
		return news
	}
	for _, pair := range inventory.Pairs(s.Tools, s.Newest().Tools) {
		old, tool := pair.Old, pair.New
		switch {
		case tool == nil:
			news.Gone = append(news.Gone, old)
			continue
		case old == nil:
			news.Added = append(news.Added, tool)
		case old.Access != tool.Access || deletesAnew(old, tool):
			news.Changed = append(news.Changed, tool)
		}
		if deletesAnew(old, tool) {
			news.Deletes = append(news.Deletes, tool)
		}
	}
	return news
}

// LaterDeletes returns the Deletes of the News.
func (s *Server) LaterDeletes() []*classify.Tool { return s.News().Deletes }

// deletesAnew is false where the later list only says less about how a tool deletes. Old is nil for a new name.
func deletesAnew(old, tool *classify.Tool) bool {
	if old == nil || old.Deletes == "" {
		return tool.Deletes != ""
	}
	return tool.Deletes != old.Deletes && tool.Deletes != "" && tool.Deletes != inventory.Unspecified
}
