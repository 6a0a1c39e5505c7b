// Package diag collects what is wrong with an editor's files. Every stage adds
// to one List, which returns the diagnostics in a stable order, each as
// "path:line: cause; fix".
package diag

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"
)

// Pos is a line of a file. The path is relative to the project's root.
type Pos struct {
	Path string `json:"path"`
	Line int    `json:"line"`
}

// File is the place of a diagnostic that concerns a file as a whole.
func File(path string) Pos { return Pos{Path: path, Line: 1} }

func (p Pos) String() string { return fmt.Sprintf("%s:%d", p.Path, p.Line) }

// Severity says whether a diagnostic stops the build.
type Severity string

// An Error always stops a build. A Warning means that readers might see something false or broken, and stops
// it by default. A Notice changes nothing that readers see, or is something that the page itself tells them.
const (
	Error   Severity = "error"
	Warning Severity = "warning"
	Notice  Severity = "notice"
)

// Diagnostic is an error, a warning or a notice, with its place.
type Diagnostic struct {
	Pos
	Severity Severity `json:"severity"`
	Message  string   `json:"message"`
	// Also are the other places that have the same cause. The message lists them too.
	Also []Pos `json:"also,omitempty"`

	cause   string // empty if no other diagnostic can share its cause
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

// Warnf records a warning, which stops the build, unless -strict is off.
func (l *List) Warnf(pos Pos, format string, args ...any) {
	l.Add(Diagnostic{Pos: pos, Severity: Warning, Message: fmt.Sprintf(format, args...)})
}

// Noticef records something that an editor should know, and that stops nothing.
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

// UnknownError is the error for a name that refers to nothing. Errors about
// the same Name have one cause, however they are worded.
type UnknownError struct {
	Name    string // such as `server acme`
	message string
}

func (e UnknownError) Error() string { return e.message }

// Unknownf makes an UnknownError.
func Unknownf(name, format string, args ...any) error {
	return UnknownError{name, fmt.Sprintf(format, args...)}
}

// Fail records an error. Where several places fail in the same way, they share one message.
func (l *List) Fail(pos Pos, err error) {
	cause := err.Error()
	if unknown, ok := errors.AsType[UnknownError](err); ok {
		cause = unknown.Name
	}
	l.Addf(cause, Error, pos, "%v", err)
}

// Addf records a diagnostic that shares one message with all others of its cause.
func (l *List) Addf(cause string, severity Severity, pos Pos, format string, args ...any) {
	l.Add(Diagnostic{Pos: pos, Severity: severity, Message: fmt.Sprintf(format, args...), cause: cause})
}

// Limitf records that a limit is passed. The input past it was not read, so diagnostics of other kinds are not shown.
func (l *List) Limitf(pos Pos, format string, args ...any) {
	l.Add(Diagnostic{Pos: pos, Severity: Error, Message: fmt.Sprintf(format, args...), isLimit: true})
}

// Prefer names the folder in which a shared message is reported, if it has a position there.
func (l *List) Prefer(folder string) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.preferred = folder + "/"
}

// merge makes one diagnostic of several, which are in order of place.
// It takes the words of the gravest, if possible in the preferred folder.
func (l *List) merge(diags []Diagnostic) Diagnostic {
	isElsewhere := func(d Diagnostic) bool { return !strings.HasPrefix(d.Path, l.preferred) }
	merged := slices.MinFunc(diags, func(a, b Diagnostic) int {
		return cmp.Or(
			falseFirst(a.Severity != Error, b.Severity != Error),
			falseFirst(a.Severity == Notice, b.Severity == Notice),
			falseFirst(isElsewhere(a), isElsewhere(b)),
		)
	})
	var places []string
	for i, diagnostic := range diags {
		if diagnostic.Pos != merged.Pos && (i == 0 || diagnostic.Pos != diags[i-1].Pos) {
			merged.Also = append(merged.Also, diagnostic.Pos)
			places = append(places, diagnostic.Pos.String())
		}
	}
	if len(places) > 0 {
		merged.Message += " (also at " + strings.Join(places, ", ") + ")"
	}
	return merged
}

func falseFirst(a, b bool) int {
	switch {
	case a == b:
		return 0
	case b:
		return -1
	}
	return 1
}
