package tally

import "toolcount/cmd/internal/classify"

// Newest is the server's latest list: a snapshot that is later than the inventory, or else the inventory.
func (s *Server) Newest() *State { return s.States[len(s.States)-1] }

// LaterDeletes gives the tools of the newest list that delete, and that the
// counted list lacks or records as deleting in another way.
func (s *Server) LaterDeletes() []*classify.Tool {
	if s.Newest() == s.State {
		return nil
	}
	counted := s.byName()
	return s.Newest().Select(func(tool *classify.Tool) bool {
		return tool.Deletes != "" && (counted[tool.Name] == nil || counted[tool.Name].Deletes != tool.Deletes)
	})
}
