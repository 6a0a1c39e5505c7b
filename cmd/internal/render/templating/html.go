package templating

import (
	"errors"
	"html/template"
	"io"
	"slices"
	"strings"
	"text/template/parse"

	"toolcount/cmd/internal/diag"
)

// BrokenHTML returns an error for each of the project's templates that leaves a
// quote, tag, comment or script open. In a whole page, html/template notices that
// in a later template or never, so it is given each template alone.
func (s *Set) BrokenHTML() []diag.Diagnostic {
	// The project may divide a tag between parts that it has named itself, so those are checked with their callers.
	isPart := map[string]bool{}
	for _, d := range s.definitions {
		for _, c := range d.calls() {
			if c.includes() && s.builtin[c.target] == nil && c.target != d.Name {
				isPart[c.target] = true
			}
		}
	}
	var diags []diag.Diagnostic
	for _, d := range s.sorted() {
		if !s.isEdited(d) || isPart[d.Name] || strings.HasSuffix(d.Name, ".js") {
			continue
		}
		if s.escape(d, isPart) == nil {
			continue
		}
		// The innermost template that fails alone is the nearest to the mistake.
		for _, part := range slices.Backward(s.withIncluded(d.Name)) {
			if part != d && !isPart[part.Name] {
				continue
			}
			if err := s.escape(part, isPart); err != nil {
				diags = append(diags, part.htmlError(err))
				break
			}
		}
	}
	return diags
}

// escape returns html/template's error for a definition in which all calls are empty, but those of parts.
func (s *Set) escape(d *definition, isPart map[string]bool) *template.Error {
	definitions := slices.DeleteFunc(s.withIncluded(d.Name), func(other *definition) bool { return other != d && !isPart[other.Name] })
	functions := s.NewRunner().functions()
	for name := range functions {
		functions[name] = func(...any) string { return "" }
	}
	templates := instantiate(definitions, functions)
	for _, c := range s.callsFrom(d.Name) {
		if templates.Lookup(c.target) == nil {
			template.Must(templates.New(c.target).Parse(`{{$_ := 0}}`))
		}
	}
	// Go escapes a template only by running it. What then fails for lack of data has another type.
	err, _ := errors.AsType[*template.Error](templates.ExecuteTemplate(io.Discard, d.Name, nil))
	return err
}

func (d *definition) htmlError(err *template.Error) diag.Diagnostic {
	pos := d.start()
	walk(func(node parse.Node) {
		// The error's node is from a copy of the tree, and may be in one of the parts.
		if err.Node != nil && node.Type() == err.Node.Type() && node.Position() == err.Node.Position() {
			pos = d.pos(node.Position())
		}
	}, d.Root)
	switch err.ErrorCode {
	case template.ErrAmbigContext:
		return errorAt(pos, `this value may come before or after the "?" of its address; move it into each branch of the {{if}} before it`)
	case template.ErrPredefinedEscaper:
		return errorAt(pos, `templates escape their values themselves; remove "html" or "urlquery"`)
	case template.ErrBranchEnd:
		return errorAt(pos, "a quote, tag, comment or script in %q is not closed in each branch; look here and above", d.Name)
	default:
		return errorAt(pos, "a quote, tag, comment or script in %q is not closed; close each in the template that opens it", d.Name)
	}
}

// explainEscaping looks for the reason why html/template could not escape a page.
func (s *Set) explainEscaping(page string) []diag.Diagnostic {
	diags := s.BrokenHTML()
	for _, d := range s.sorted() {
		for _, c := range d.calls() {
			if s.definitions[c.target] == nil {
				diags = append(diags, s.undefinedError(c.target, c.pos()))
			}
		}
	}
	if len(diags) > 0 {
		return diags
	}
	pos := diag.File("templates")
	if s.HasOverrides() {
		pos.Path = s.own[0].Path
	}
	return []diag.Diagnostic{errorAt(pos, "the templates that %s uses do not make valid HTML together; close each quote, tag and script in the template that opens it", page)}
}
