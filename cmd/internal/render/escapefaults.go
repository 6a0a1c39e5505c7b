package render

import (
	"errors"
	"html/template"
	"io"
	"regexp"
	"strings"
	"text/template/parse"

	"toolcount/cmd/internal/support/diag"
)

// A refusal is html/template's error for a template whose HTML it cannot follow, and so cannot escape.

// explainRefusal looks for the cause in the project's files, since the escaper names only where it gave up.
func (s *templateSet) explainRefusal(f failure) []diag.Diagnostic {
	faults := s.markupFaults()
	for _, d := range s.sorted() {
		for _, c := range d.calls() {
			if s.definitions[c.target] == nil {
				faults = append(faults, s.undefinedFault(c.target, c.pos()))
			}
		}
	}
	if len(faults) > 0 {
		return faults
	}
	for _, d := range s.sorted() {
		if d.file.Own && !strings.HasSuffix(d.Name, ".js") {
			if refusal := d.escapeAlone(); refusal != nil {
				faults = append(faults, d.refusalFault(refusal))
			}
		}
	}
	if len(faults) > 0 {
		return faults
	}
	pos := diag.File("templates")
	if len(s.own) > 0 {
		pos.Path = s.own[0].Path
	}
	return []diag.Diagnostic{errorAt(pos, "the templates that %s uses do not make valid HTML together; close each quote, tag and script in the template that opens it", f.template)}
}

// escapeAlone gives the escaper's objection to a definition whose calls are all empty.
func (d *definition) escapeAlone() *template.Error {
	templates := instantiate([]*definition{d}, new(renderer).functions())
	for _, c := range d.calls() {
		if c.target != d.Name {
			template.Must(templates.New(c.target).Parse(`{{$_ := 0}}`))
		}
	}
	// Go escapes a template only by running it. What then fails for lack of data is no refusal.
	refusal, _ := errors.AsType[*template.Error](templates.ExecuteTemplate(io.Discard, d.Name, nil))
	return refusal
}

var embeddedCode = regexp.MustCompile(`(?i)<script>|<script type|<style|\son\w+=|\sstyle=`)

func (d *definition) refusalFault(refusal *template.Error) diag.Diagnostic {
	pos := d.start()
	if refusal.Node != nil {
		pos = d.pos(refusal.Node.Position())
	} else if match := embeddedCode.FindStringIndex(d.file.Text[d.Root.Pos:]); match != nil {
		pos = d.pos(d.Root.Pos + parse.Pos(match[1]))
	}
	switch refusal.ErrorCode {
	case template.ErrBranchEnd:
		return errorAt(pos, "the branches here end in different parts of a tag, script or style; close in each branch what it opens")
	case template.ErrAmbigContext:
		return errorAt(pos, `this value may stand before or after the "?" of its address; move it into each branch of the {{if}} before it`)
	case template.ErrPredefinedEscaper:
		return errorAt(pos, `templates escape their values themselves; remove "html" or "urlquery"`)
	case template.ErrBadHTML:
		return errorAt(pos, `a tag in %q has a malformed attribute; write each as name="value"`, d.Name)
	default:
		return errorAt(pos, "a script or style in %q has a quote, comment or pattern that is not closed; close it", d.Name)
	}
}
