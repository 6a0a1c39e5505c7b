// Package toollist takes a list of tools, as a server sends it or as people
// save it (JSON, YAML, an event stream, a spreadsheet, Markdown, plain
// names), and returns the tools, typed. An absent hint and a false one stay apart.
package toollist

import (
	"cmp"
	"slices"
	"strconv"

	"toolcount/cmd/internal/diag"
	"toolcount/cmd/internal/inventory"
)

// MaxPages is the limit of the replies to tools/list that make up one list.
const MaxPages = 1000

const tooManyTools = "the list is past the limit of 20,000 tools a server; split it"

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

// Server is one server's list in a saved file.
type Server struct {
	List
	// Name is empty if the file does not say whose the list is.
	Name string
	// IsNamed is true if its rows, its tools or its entry name the server. Any other name is a key above the list.
	IsNamed bool
	// IsEmpty is true of a catalogue's entry that has no tools. It is to be counted, not imported.
	IsEmpty    bool
	Line       int
	Categories []string

	reporter
	index      map[string]int  // of each name in Tools
	appOnly    map[string]bool // tools that no model is offered; they count towards a stated total
	pages      int
	total      total
	categories []snippet // as the rows have them
	isBare     bool      // it is a catalogue's entry that has no list
}

// snippet is a name, a cell or a sentence, with its line for a later message.
type snippet struct {
	text string
	line int
}

// reporter keeps the first diagnostics of a file, or of one list in it. More would tell nothing new.
type reporter struct {
	Diags *diag.List
	path  string
}

func (r reporter) errorf(line int, format string, args ...any) {
	if !r.shouldStop() {
		r.Diags.Errorf(diag.Pos{Path: r.path, Line: line}, format, args...)
	}
}

func (r reporter) shouldStop() bool {
	const maxErrors = 10
	return r.Diags.Count(diag.Error) >= maxErrors
}

// warnSkipped tells of something that is left out although it might be a tool.
func (r reporter) warnSkipped(line int, text, why string) {
	const maxWarnings = 50
	pos := diag.Pos{Path: r.path, Line: line}
	switch shown := r.Diags.Count(diag.Warning); {
	case shown < maxWarnings:
		r.Diags.Warnf(pos, "%q is left out, since %s", diag.Excerpt(text), why)
	case shown == maxWarnings:
		r.Diags.Warnf(pos, "there are more warnings from here on, which are not shown")
	}
}

// add refuses a name that the list has, and takes a placeholder for a gap.
func (s *Server) add(tool inventory.Tool) {
	switch i, isTaken := s.index[tool.Name]; {
	case s.notePlaceholder(tool.Name, tool.Line):
	case isTaken:
		s.errorf(tool.Line, "tool %q is listed twice; the first is on line %d", diag.Excerpt(tool.Name), s.Tools[i].Line)
	case len(s.Tools) == inventory.MaxTools:
		s.errorf(tool.Line, tooManyTools)
	default:
		s.index[tool.Name] = len(s.Tools)
		s.Tools = append(s.Tools, tool)
	}
}

// merge is add for a file that may describe one tool in several places.
func (s *Server) merge(tool inventory.Tool) {
	i, isKnown := s.index[tool.Name]
	if !isKnown {
		s.add(tool)
		return
	}
	first, flags := &s.Tools[i], tool.Declared.All()
	for n, flag := range first.Declared.All() {
		if flags[n] = cmp.Or(flags[n], flag); flag != inventory.Absent && flag != flags[n] {
			s.errorf(tool.Line, "tool %q has other hints on line %d; make them agree", diag.Excerpt(tool.Name), first.Line)
			return
		}
	}
	first.Declared = eachHint(func(n int) inventory.Flag { return flags[n] })
	first.Definition, first.Description = first.Or(tool.Definition), cmp.Or(first.Description, tool.Description)
}

func (s *Server) isBlank() bool { return len(s.Tools) == 0 && !s.Diags.Failed() && !s.HasGap() }

// finish checks a list once the whole file is read.
func (s *Server) finish() {
	if s.total.tools > len(s.Tools) {
		s.noteGap(s.total.line, "it speaks of %d tools and names %d", s.total.tools, len(s.Tools))
	}
	s.IsEmpty = s.isBlank()
	for _, tool := range s.Tools {
		if s.appOnly[tool.Name] {
			s.Notices = append(s.Notices, appOnlyNotice(tool.Name))
		}
	}
	s.Tools = slices.DeleteFunc(s.Tools, func(tool inventory.Tool) bool { return s.appOnly[tool.Name] })
	s.Notices = firstRemarks(s.Notices)
	switch {
	case len(s.Tools) > 0 || s.Diags.Failed():
	case s.isBare:
		s.errorf(s.Line, mayBeServer, diag.Excerpt(s.Name))
	case s.HasGap():
		s.errorf(s.Gap.Line, "the list names no tools: %s; ask the server, or find a list with their names", s.Gap.Cause)
	default:
		s.errorf(s.Line, "the list has no tools; check how it was saved, and that the account may see any")
	}
}

// quoted lists the first names of a file's choices.
func quoted(names []string) string {
	const maxShown = 60
	return diag.JoinFirst(each(names, func(name string) string { return strconv.Quote(diag.Excerpt(name)) }), maxShown)
}

// each returns what a function makes of each item.
func each[T, U any](items []T, convert func(T) U) []U {
	converted := make([]U, len(items))
	for i, item := range items {
		converted[i] = convert(item)
	}
	return converted
}

// unique keeps the first of equal items.
func unique[T comparable](items []T) (kept []T) {
	seen := map[T]bool{}
	for _, item := range items {
		if !seen[item] {
			seen[item] = true
			kept = append(kept, item)
		}
	}
	return kept
}
