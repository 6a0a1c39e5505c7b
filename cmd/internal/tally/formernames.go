package tally

// NewsCount is HeadlinePart.
type NewsCount = HeadlinePart

// News is LaterTools.
type News = LaterTools

// News is LaterTools.
func (s *Server) News() LaterTools { return s.LaterTools() }

// Severity returns the change, which compares itself.
func (c Change) Severity() Change { return c }
