package render

import (
	"toolcount/cmd/internal/classify"
	"toolcount/cmd/internal/diag"
)

// noticeUnsure names the tools that the pages mark as unsure, all in one line.
func (s *site) noticeUnsure() {
	var unsure classify.UnsureTools
	for _, server := range s.Report.All.Servers {
		unsure.Add(server.List, server.States[len(server.States)-1].List)
	}
	if advice := unsure.Advice(); advice != "" {
		s.diags.Add(diag.Diagnostic{Pos: unsure.First, Severity: diag.Notice, Message: advice})
	}
}
