package main

import (
	"bufio"
	"bytes"
	"encoding/json"
	"fmt"
	"io"

	"toolcount/cmd/internal/classify/verbs"
	"toolcount/cmd/internal/support/diag"
	"toolcount/cmd/internal/support/textfile"
)

type labelledTool struct {
	Server       string `json:"server"`
	Name         string `json:"name"`
	Description  string `json:"description"`
	ReadOnlyHint *bool  `json:"readOnlyHint"`
}

// score counts an unsure verdict as a write, as a report does.
type score struct {
	tools, writes, writesCalledReads, unsure int
	misses                                   []string
}

func scoreTools(rule *verbs.Rule, input io.Reader, path string) (*score, error) {
	var s score
	lines := bufio.NewScanner(input)
	lines.Buffer(nil, textfile.MaxSize)
	for line := 1; lines.Scan(); line++ {
		if len(bytes.TrimSpace(lines.Bytes())) == 0 {
			continue
		}
		var tool labelledTool
		if err := json.Unmarshal(lines.Bytes(), &tool); err != nil || tool.Name == "" || tool.ReadOnlyHint == nil {
			return nil, fmt.Errorf(`%s:%d: this is not a labelled tool; write {"name": "get_task", "readOnlyHint": true}`, path, line)
		}
		s.add(tool, rule.Judge(tool.Name, tool.Description))
	}
	if err := lines.Err(); err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return &s, nil
}

func (s *score) add(tool labelledTool, verdict verbs.Verdict) {
	s.tools++
	label := "read"
	if !*tool.ReadOnlyHint {
		label = "write"
		s.writes++
		if verdict.Reads {
			s.writesCalledReads++
		}
	}
	if verdict.Evidence == verbs.None {
		s.unsure++
	}
	if verdict.Reads != *tool.ReadOnlyHint {
		miss := fmt.Sprintf("%s %s: labelled %s; %s; %q", tool.Server, tool.Name, label, basis(verdict), diag.Excerpt(tool.Description))
		s.misses = append(s.misses, diag.Printable(miss))
	}
}

func basis(verdict verbs.Verdict) string {
	switch verdict.Evidence {
	case verbs.Name:
		return fmt.Sprintf("%q in the name", verdict.Word)
	case verbs.Description:
		return fmt.Sprintf("%q in the description", verdict.Word)
	}
	return "unsure"
}

func (s *score) String() string {
	return share("right", s.tools-len(s.misses), s.tools) +
		share("writes called reads", s.writesCalledReads, s.writes) +
		share("unsure", s.unsure, s.tools)
}

func share(title string, part, whole int) string {
	return fmt.Sprintf("%-20s %5.1f%%  %d of %d\n", title, 100*float64(part)/float64(max(whole, 1)), part, whole)
}
