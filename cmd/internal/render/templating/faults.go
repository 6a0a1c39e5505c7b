package templating

import (
	"errors"
	"fmt"
	"html/template"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
	texttemplate "text/template"

	"toolcount/cmd/internal/diag"
	"toolcount/cmd/internal/project/theme"
)

// failure is the error of a template that was run.
type failure struct {
	template string
	err      error
}

// undefinedError is the name of a template that is called and does not exist.
type undefinedError string

func (e undefinedError) Error() string { return fmt.Sprintf("unknown template %q", string(e)) }

// ErrFailed is the error of a run whose template failed. [Set.Failures] has the cause.
var ErrFailed = errors.New("a template failed")

// record keeps a run's error, if it has one, for Failures.
func (s *Set) record(name string, err error) error {
	if err == nil {
		return nil
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.failures = append(s.failures, failure{name, err})
	return ErrFailed
}

// Failures gives each failed run as an error in the project's file that caused it. Call it after the last run.
func (s *Set) Failures() []diag.Diagnostic {
	var diags []diag.Diagnostic
	for _, f := range s.failures {
		// This is explained from all of the project's files, so one is enough.
		if _, ok := errors.AsType[*template.Error](f.err); ok {
			return s.explainEscaping(f.template)
		}
		diags = append(diags, s.explainExecution(f))
	}
	return diags
}

func errorAt(pos diag.Pos, format string, args ...any) diag.Diagnostic {
	return diag.Diagnostic{Pos: pos, Severity: diag.Error, Message: fmt.Sprintf(format, args...)}
}

// goError matches "template: file:line:column: cause".
var goError = regexp.MustCompile(`(?s)^template: (.+?):(\d+)(?::\d+)?: (.*)$`)

func splitError(err error) (pos diag.Pos, cause string) {
	match := goError.FindStringSubmatch(err.Error())
	if match == nil {
		return diag.File("templates"), err.Error()
	}
	line, _ := strconv.Atoi(match[2])
	return diag.Pos{Path: match[1], Line: line}, match[3]
}

// startedAt ends a syntax error in an action that spans lines.
var startedAt = regexp.MustCompile(`(?: in action)? started at .*:(\d+)$`)

func syntaxError(file theme.Template, err error) diag.Diagnostic {
	pos, cause := splitError(err)
	pos.Path = file.Path
	if match := startedAt.FindStringSubmatch(cause); match != nil {
		pos.Line, _ = strconv.Atoi(match[1])
		cause = strings.TrimSuffix(cause, match[0])
	}
	switch cause {
	case "unterminated quoted string":
		return errorAt(pos, `a quote between {{ and }} is not closed; add the closing "`)
	case "unclosed action":
		return errorAt(pos, `this {{ is not closed; add "}}"`)
	case "unclosed comment":
		return errorAt(pos, `this comment is not closed; add "*/}}"`)
	case "unexpected EOF":
		return errorAt(pos, "the file ends inside an {{if}}, {{range}}, {{with}} or {{define}}; add its {{end}}")
	}
	return errorAt(pos, "%s; correct the template", cause)
}

func (s *Set) explainExecution(f failure) diag.Diagnostic {
	innermost := texttemplate.ExecError{Name: f.template, Err: f.err}
	for err := f.err; err != nil; err = errors.Unwrap(err) {
		if inner, ok := errors.AsType[texttemplate.ExecError](err); ok {
			innermost = inner
		}
	}
	pos, message := splitError(innermost)
	if name, undefined := errors.AsType[undefinedError](f.err); undefined {
		return s.undefinedError(string(name), pos)
	}
	if label, ok := errors.AsType[labelError](f.err); ok {
		message = string(label)
	} else if errors.Is(f.err, errEndlessCall) {
		message = errEndlessCall.Error()
	} else {
		message += "; correct the template"
	}
	// The escaper adds "$…" to the name of a template that is called inside a tag or script.
	name, _, _ := strings.Cut(innermost.Name, "$htmltemplate")
	if d := s.definitions[name]; d != nil && s.isBuiltinLine(d, pos.Line) {
		if c, found := s.callFromProject(f.template, d); found {
			cause, _, _ := strings.Cut(message, "; ")
			return errorAt(c.pos(), "the template %q cannot use what it is given here (%s); pass it the value that %s describes", c.target, cause, s.definitions[c.target].file.Name)
		}
	}
	return errorAt(pos, "%s", message)
}

// isBuiltinLine also holds in a project's edited copy of a template, for each line that is still the same.
func (s *Set) isBuiltinLine(d *definition, line int) bool {
	builtin, lines := s.builtin[d.Name], strings.Split(d.file.Text, "\n")
	return !s.isEdited(d) || builtin != nil && slices.Contains(strings.Split(builtin.file.Text, "\n"), lines[line-1])
}

// callFromProject finds the call in an edited template that leads from a page to the built-in line that failed.
// Of several, it prefers one that no built-in template has. Only such a call can take the blame from an edited template.
func (s *Set) callFromProject(page string, failed *definition) (_ call, found bool) {
	leadsThere := func(c call) bool { return c.target == failed.Name }
	calls := slices.DeleteFunc(s.callsFrom(page), func(c call) bool {
		target := s.definitions[c.target]
		leadsOn := target != nil && !s.isEdited(target) && slices.ContainsFunc(s.callsFrom(c.target), leadsThere)
		return !s.isEdited(c.from) || !leadsThere(c) && !leadsOn
	})
	for _, c := range calls {
		if builtin := s.builtin[c.from.Name]; builtin == nil || !strings.Contains(builtin.Root.String(), c.node.String()) {
			return c, true
		}
	}
	if len(calls) == 0 || s.isEdited(failed) {
		return call{}, false
	}
	return calls[0], true
}

// undefinedError blames the project's copy of the file that should define the template, or else the call.
func (s *Set) undefinedError(name string, call diag.Pos) diag.Diagnostic {
	for _, file := range s.own {
		if builtin := s.builtin[name]; builtin != nil && builtin.file.Name == file.Name {
			return errorAt(diag.File(file.Path), "this file replaces the built-in %s but lacks its {{define %q}}; copy that from the built-in file", file.Name, name)
		}
	}
	fix := diag.Suggest(name, slices.Collect(maps.Keys(s.definitions)), "correct the name, or add its {{define}}")
	return errorAt(call, "unknown template %q; %s", diag.Excerpt(name), fix)
}

var idAttribute = regexp.MustCompile(`\bid="([^"{]*)(\{\{[^"]*)?"`)

// BlameAnchor finds the override that may be why a finished page lacks an anchor: one without an id of the template that it replaces.
func (s *Set) BlameAnchor(anchor string) (_ diag.Diagnostic, found bool) {
	for _, d := range s.sorted() {
		builtin := s.builtin[d.Name]
		if anchor == "" || !d.file.Own || builtin == nil {
			continue
		}
		for _, id := range idAttribute.FindAllStringSubmatch(builtin.Root.String(), -1) {
			fixed, computed := id[1], id[2] != ""
			if (anchor == fixed || computed && strings.HasPrefix(anchor, fixed)) && !strings.Contains(d.Root.String(), id[0]) {
				return errorAt(d.start(), "links lead to the %s that the built-in %q has and this one lacks; put it back", id[0], d.Name), true
			}
		}
	}
	return diag.Diagnostic{}, false
}
