package diag

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
)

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

// Addf records an error that shares one message with all others of its cause.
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

// merge makes one diagnostic of several, which are in order of place. It takes the words of the gravest, if possible in the preferred folder.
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
			merged.Also, places = append(merged.Also, diagnostic.Pos), append(places, diagnostic.Pos.String())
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
