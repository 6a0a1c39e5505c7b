// Package toollist takes a list of tools, as a server sends it or as people
// save it (JSON, YAML, an event stream, a spreadsheet, Markdown, plain
// names), and returns the tools, typed. An absent hint and a false one stay apart.
package toollist

import (
	"fmt"

	"toolcount/cmd/internal/diag"
	"toolcount/cmd/internal/inventory"
)

// MaxPages is the limit of the replies to tools/list that make up one list.
const MaxPages = 1000

// Options are the editor's choices for reading a saved file. The zero value chooses nothing.
type Options struct {
	// Server names one list of a file that has several.
	Server string
	// Sections are the headings of a Markdown page to read under.
	Sections []string
	// Expect is the number of tools that the list should have, or zero. It picks a set of names in Markdown.
	Expect int
	// IgnoreColumns are the headers of a spreadsheet's columns, or the keys of JSON tools, to go on without.
	IgnoreColumns []string
}

// List is a server's tools as the server describes them, with what was noticed in reading them.
type List struct {
	inventory.List
	// ServerVersion is the one in the server's serverInfo, if the list came with it.
	ServerVersion string
	// Gap is not zero if the list lacks tools.
	Gap Gap
	// Warnings say what was wrong with the list, and Notices what was left out of it by design.
	Warnings, Notices []string
	// Summary says, line by line, what was taken from a Markdown page and what was passed over.
	Summary []string
}

const tooManyTools = "the list is past the limit of 20,000 tools a server; split it"

type reader struct {
	List
	path            string
	diags, warnings []diag.Diagnostic
	index           map[string]int // of each name in Tools
	pages           int
}

func newReader(path string) *reader { return &reader{path: path, index: map[string]int{}} }

func (r *reader) errorf(line int, format string, args ...any) {
	if !r.shouldStop() {
		pos := diag.Pos{Path: r.path, Line: line}
		r.diags = append(r.diags, diag.Diagnostic{Pos: pos, Severity: diag.Error, Message: fmt.Sprintf(format, args...)})
	}
}

// warnSkipped tells of something that is left out although it might be a tool.
func (r *reader) warnSkipped(line int, text, why string) {
	r.warnf(line, "%q is left out, since %s", diag.Excerpt(text), why)
}

func (r *reader) warnf(line int, format string, args ...any) {
	const maxWarnings = 50
	if len(r.warnings) == maxWarnings {
		format, args = "there are more warnings from here on, which are not shown", nil
	}
	if len(r.warnings) <= maxWarnings {
		pos := diag.Pos{Path: r.path, Line: line}
		r.warnings = append(r.warnings, diag.Diagnostic{
			Pos: pos, Severity: diag.Warning, Message: fmt.Sprintf(format, args...),
		})
	}
}

// shouldStop reports whether more diagnostics would tell nothing new, as in a file that is no list at all.
func (r *reader) shouldStop() bool {
	const maxDiags = 10
	return len(r.diags) >= maxDiags || len(r.Tools) > inventory.MaxTools || r.pages > MaxPages
}

func (r *reader) add(tool inventory.Tool) {
	if i, taken := r.index[tool.Name]; taken {
		r.errorf(tool.Line, "tool %q is listed twice; the first is on line %d", diag.Excerpt(tool.Name), r.Tools[i].Line)
		return
	}
	if len(r.Tools) == inventory.MaxTools {
		r.errorf(tool.Line, tooManyTools)
	}
	r.index[tool.Name] = len(r.Tools)
	r.Tools = append(r.Tools, tool)
}
