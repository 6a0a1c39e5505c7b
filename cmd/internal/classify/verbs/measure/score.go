package main

import (
	"bufio"
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"slices"

	"toolcount/cmd/internal/classify/verbs"
	"toolcount/cmd/internal/diag"
	"toolcount/cmd/internal/textfile"
)

type labelledTool struct {
	Server       string `json:"server"`
	Name         string `json:"name"`
	Title        string `json:"title"`
	Description  string `json:"description"`
	ReadOnlyHint *bool  `json:"readOnlyHint"`
}

// score counts an unsure verdict as a write, as a report does.
type score struct {
	servers, tools, writes, writesCalledReads, unsure int
	// readsAllowed and writesAllowed count the tools that their names alone would put on an allow-list.
	readsAllowed, writesAllowed int
	misses                      []string
}

// readServers groups the tools by their server.
func readServers(input io.Reader, path string) (map[string][]labelledTool, error) {
	servers := map[string][]labelledTool{}
	lines := bufio.NewScanner(input)
	lines.Buffer(nil, textfile.MaxSize)
	for line := 1; lines.Scan(); line++ {
		if len(bytes.TrimSpace(lines.Bytes())) == 0 {
			continue
		}
		var tool labelledTool
		if err := json.Unmarshal(lines.Bytes(), &tool); err != nil || tool.Name == "" || tool.ReadOnlyHint == nil {
			return nil, fmt.Errorf(`%s:%d: this is not a labelled tool; write {"name": "get_task", "readOnlyHint": true}`,
				path, line)
		}
		servers[tool.Server] = append(servers[tool.Server], tool)
	}
	if err := lines.Err(); err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return servers, nil
}

// halfOf puts a server in half 1 or 2 by its name alone, so that nobody chooses what is held out.
func halfOf(server string) int {
	return 1 + int(sha256.Sum256([]byte(server))[0]%2)
}

// scoreServers scores one half of the servers, or all for half 0.
func scoreServers(rule *verbs.Rule, servers map[string][]labelledTool, half int) *score {
	var s score
	for _, server := range slices.Sorted(maps.Keys(servers)) {
		if half != 0 && halfOf(server) != half {
			continue
		}
		labelled := servers[server]
		tools := make([]verbs.Tool, len(labelled))
		for i, tool := range labelled {
			tools[i] = verbs.Tool{Name: tool.Name, Title: tool.Title, Description: tool.Description}
		}
		s.servers++
		for i, verdict := range rule.Judge(tools) {
			s.add(labelled[i], verdict)
		}
	}
	return &s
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
	if verdict.PlainRead && *tool.ReadOnlyHint {
		s.readsAllowed++
	} else if verdict.PlainRead {
		s.writesAllowed++
		label = "write, and allowed"
	}
	if verdict.Evidence == verbs.None {
		s.unsure++
	}
	if verdict.Reads != *tool.ReadOnlyHint {
		miss := fmt.Sprintf("%s %s: labelled %s; %s; %q", tool.Server, tool.Name, label, basis(verdict),
			diag.Excerpt(tool.Description))
		s.misses = append(s.misses, diag.Printable(miss))
	}
}

func basis(verdict verbs.Verdict) string {
	switch verdict.Evidence {
	case verbs.Name:
		return fmt.Sprintf("%q in the name", verdict.Word)
	case verbs.Description:
		return fmt.Sprintf("%q in the description", verdict.Word)
	case verbs.Title:
		return fmt.Sprintf("%q in the title", verdict.Word)
	}
	return "unsure"
}

func (s *score) String() string {
	return fmt.Sprintf("servers: %d\n", s.servers) +
		share("right", s.tools-len(s.misses), s.tools) +
		share("writes called reads", s.writesCalledReads, s.writes) +
		share("unsure", s.unsure, s.tools) +
		share("reads allowed", s.readsAllowed, s.tools-s.writes) +
		share("writes allowed", s.writesAllowed, s.writes)
}

func share(title string, part, whole int) string {
	return fmt.Sprintf("%-20s %5.1f%%  %d of %d\n", title, 100*float64(part)/float64(max(whole, 1)), part, whole)
}
