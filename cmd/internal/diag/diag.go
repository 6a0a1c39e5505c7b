// Package diag collects what is wrong with an editor's files. Every stage adds
// to one List, which returns the diagnostics back in a stable order, each as
// "path:line: cause; fix".
package diag

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"sync"
)

// Pos is a line of a file. The path is relative to the project's root.
type Pos struct {
	Path string `json:"path"`
	Line int    `json:"line"`
}

// File is the place of an error that concerns a file as a whole.
func File(path string) Pos { return Pos{Path: path, Line: 1} }

func (p Pos) String() string { return fmt.Sprintf("%s:%d", p.Path, p.Line) }

// Severity says whether an error stops the build.
type Severity string

// An Error always stops a build. A Warning means that readers might see something false or broken, and stops
// it by default. A Notice changes nothing that readers see, or is something that the page itself tells them.
const (
	Error   Severity = "error"
	Warning Severity = "warning"
	Notice  Severity = "notice"
)

// Diagnostic is one diagnostic.
type Diagnostic struct {
	Pos
	Severity Severity `json:"severity"`
	Message  string   `json:"message"`
	// Also are the other places that have the same cause. The message lists them too.
	Also []Pos `json:"also,omitempty"`

	cause   string // empty for an error that shares its cause with no other
	isLimit bool
}

// String is safe to print on a terminal.
func (d Diagnostic) String() string {
	if d.Severity != Error {
		return Readable(fmt.Sprintf("%s: %s: %s", d.Pos, d.Severity, d.Message))
	}
	return Readable(fmt.Sprintf("%s: %s", d.Pos, d.Message))
}

// List gathers diagnostics. The zero value is ready, and safe for concurrent use.
type List struct {
	mu        sync.Mutex
	diags     map[diagnosticKey]Diagnostic
	counts    map[Severity]int
	preferred string
}

type diagnosticKey struct {
	pos      Pos
	severity Severity
	message  string
}

// Errorf records an error that stops the build.
func (l *List) Errorf(pos Pos, format string, args ...any) {
	l.Add(Diagnostic{Pos: pos, Severity: Error, Message: fmt.Sprintf(format, args...)})
}

// Warnf records an error that stops the build, unless -strict is off.
func (l *List) Warnf(pos Pos, format string, args ...any) {
	l.Add(Diagnostic{Pos: pos, Severity: Warning, Message: fmt.Sprintf(format, args...)})
}

// Noticef records something that an editor should know, and that is no diagnostic.
func (l *List) Noticef(pos Pos, format string, args ...any) {
	l.Add(Diagnostic{Pos: pos, Severity: Notice, Message: fmt.Sprintf(format, args...)})
}

// Add records diagnostics. One that many pages run into is kept once.
func (l *List) Add(diags ...Diagnostic) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.diags == nil {
		l.diags, l.counts = map[diagnosticKey]Diagnostic{}, map[Severity]int{}
	}
	for _, diagnostic := range diags {
		diagnostic.Message = unescapeSpaces(diagnostic.Message)
		key := diagnosticKey{diagnostic.Pos, diagnostic.Severity, diagnostic.Message}
		if _, isKnown := l.diags[key]; !isKnown {
			l.diags[key] = diagnostic
			l.counts[diagnostic.Severity]++
		}
	}
}

// Count is the number of diagnostics of one severity, before those of one cause are merged.
func (l *List) Count(severity Severity) int {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.counts[severity]
}

// Failed reports whether there is an error.
func (l *List) Failed() bool { return l.Count(Error) > 0 }

// Sorted returns the diagnostics by path and line, one for each cause. It is never nil.
func (l *List) Sorted() []Diagnostic {
	l.mu.Lock()
	defer l.mu.Unlock()
	all := slices.SortedFunc(maps.Values(l.diags), byPlace)
	isPastLimit := slices.ContainsFunc(all, func(d Diagnostic) bool { return d.isLimit })
	shown, byCause := []Diagnostic{}, map[string][]Diagnostic{}
	for _, diagnostic := range all {
		switch {
		case isPastLimit && !diagnostic.isLimit:
		case diagnostic.cause == "":
			shown = append(shown, diagnostic)
		default:
			byCause[diagnostic.cause] = append(byCause[diagnostic.cause], diagnostic)
		}
	}
	for _, diags := range byCause {
		shown = append(shown, l.merge(diags))
	}
	slices.SortFunc(shown, byPlace)
	return shown
}

func byPlace(a, b Diagnostic) int {
	return cmp.Or(cmp.Compare(a.Path, b.Path), cmp.Compare(a.Line, b.Line), cmp.Compare(a.Message, b.Message))
}
