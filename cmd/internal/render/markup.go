package render

import (
	"bytes"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"text/template/parse"

	"toolcount/cmd/internal/support/diag"
)

// html/template notices an unclosed quote, tag, comment or script only where it
// can go no further, which is often in another file. This scanner follows the
// same HTML, but remembers where each of them was opened.

// markupFault is a mistake in a definition's HTML.
type markupFault struct {
	in      *definition
	offset  parse.Pos
	message string
}

type markupMode int

const (
	inText markupMode = iota
	inTag
	inQuotes
	inComment
	inRawText // the content of a script, style, title or textarea
)

// markupState is what is open at one point. Each fault is the one to report if its part is never closed.
type markupState struct {
	mode    markupMode
	element string
	quote   byte
	// afterEquals is set where an attribute's value is due.
	afterEquals bool
	open, tag   *markupFault
	// runaway is an earlier value in this tag that looks as if it ran on to the next attribute's quote.
	runaway *markupFault
}

type markupScanner struct {
	set   *templateSet
	stack []*definition
	markupState
	fault *markupFault
}

// markupFaults gives the mistakes in the HTML of the project's templates, one for each place.
func (s *templateSet) markupFaults() []diag.Diagnostic {
	if len(s.own) == 0 {
		return nil
	}
	// What {{template}} includes is scanned with its caller, which may close what it opens.
	included := map[string]bool{}
	for _, d := range s.definitions {
		for _, c := range d.calls() {
			included[c.target] = included[c.target] || c.node.Type() == parse.NodeTemplate && c.target != d.Name
		}
	}
	var faults []diag.Diagnostic
	for _, d := range s.sorted() {
		if included[d.Name] || strings.HasSuffix(d.Name, ".js") {
			continue
		}
		scanner := markupScanner{set: s}
		scanner.definition(d)
		scanner.fail(scanner.unclosed())
		if f := scanner.fault; f != nil && f.in.file.Own {
			pos := f.in.pos(f.offset)
			if !slices.ContainsFunc(faults, func(other diag.Diagnostic) bool { return other.Pos == pos }) {
				faults = append(faults, errorAt(pos, "%s", f.message))
			}
		}
	}
	return faults
}

// unclosed gives nil in plain text.
func (s markupState) unclosed() *markupFault {
	if s.runaway != nil {
		return s.runaway
	}
	return s.open
}

func (s *markupScanner) fail(fault *markupFault) {
	if s.fault == nil {
		s.fault = fault
	}
}

func (s *markupScanner) faultAt(offset parse.Pos, format string, args ...any) *markupFault {
	return &markupFault{s.stack[len(s.stack)-1], offset, fmt.Sprintf(format, args...)}
}

func (s *markupScanner) definition(d *definition) {
	if d != nil && !slices.Contains(s.stack, d) {
		s.stack = append(s.stack, d)
		s.list(d.Root)
		s.stack = s.stack[:len(s.stack)-1]
	}
}

func (s *markupScanner) list(list *parse.ListNode) {
	if list == nil {
		return
	}
	for _, node := range list.Nodes {
		switch n := node.(type) {
		case *parse.TextNode:
			for i := 0; i < len(n.Text) && s.fault == nil; {
				i += s.step(n.Text[i:], n.Pos+parse.Pos(i))
			}
		case *parse.ActionNode:
			s.afterEquals = s.afterEquals && len(n.Pipe.Decl) > 0
		case *parse.TemplateNode:
			s.definition(s.set.definitions[n.Name])
		}
		if branch, keyword := branchOf(node); branch != nil {
			s.branches(branch, keyword)
		}
	}
}

func (s *markupScanner) branches(branch *parse.BranchNode, keyword string) {
	before := s.markupState
	s.list(branch.List)
	first := s.markupState
	s.markupState = before
	s.list(branch.ElseList)
	if first.mode == s.mode {
		return
	}
	// Blame what one branch opened. Otherwise one branch closed what was open before.
	fault := before.unclosed()
	for _, end := range []markupState{first, s.markupState} {
		if end.open != nil && end.open != before.open && end.open != before.tag {
			fault = end.unclosed()
		}
	}
	here := s.faultAt(branch.Pos, "only one branch of this {{%s}} closes a quote, tag, comment or script; close it in each, or after the {{end}}", keyword)
	switch {
	case fault == nil, fault.in == here.in && fault == before.open && first.runaway == nil && s.runaway == nil:
		fault = here
	case fault.in == here.in && fault.offset > branch.Pos:
		fault = &markupFault{fault.in, fault.offset, fmt.Sprintf("%s within the same branch of the {{%s}}", fault.message, keyword)}
	}
	s.fail(fault)
}

var tagStart = regexp.MustCompile(`^</?[a-zA-Z][\w:-]*`)

// step reads at least one byte of the text, and gives how many.
func (s *markupScanner) step(text []byte, offset parse.Pos) int {
	switch s.mode {
	case inText:
		if hasPrefixFold(text, "<!--") {
			s.markupState = markupState{mode: inComment, open: s.faultAt(offset, `this comment is not closed; add "-->"`)}
			return len("<!--")
		}
		if start := tagStart.Find(text); start != nil {
			tag := s.faultAt(offset, `the tag %s is not closed; add its ">"`, start)
			s.markupState = markupState{mode: inTag, element: strings.ToLower(string(start[1:])), open: tag, tag: tag}
			return len(start)
		}
	case inTag:
		s.stepInTag(text[0], offset)
	case inQuotes:
		if text[0] == s.quote {
			s.mode, s.open = inTag, s.tag
		} else if s.runaway == nil && (text[0] == '>' || hasPrefixFold(text, "="+string(s.quote))) {
			s.runaway = s.open
		}
	case inComment:
		if hasPrefixFold(text, "-->") {
			s.markupState = markupState{}
		}
	case inRawText:
		if hasPrefixFold(text, "</"+s.element) {
			s.markupState = markupState{}
		} else if hasPrefixFold(text, "<"+s.element) && s.standsAsTag(offset) {
			s.fail(s.open) // the next end tag belongs to this second element
		}
	}
	return 1
}

func (s *markupScanner) stepInTag(c byte, offset parse.Pos) {
	isQuote := c == '"' || c == '\''
	switch {
	case isQuote && s.afterEquals:
		s.mode, s.quote = inQuotes, c
		s.open = s.faultAt(offset, "a quote in the tag <%s> is not closed; add the closing %c", s.element, c)
	case isQuote && s.runaway == nil:
		s.fail(s.faultAt(offset, "a %c in the tag <%s> has no opening quote; write the attribute as name=%[1]cvalue%[1]c", c, s.element))
	case isQuote, c == '<':
		s.fail(s.unclosed())
	case c == '>' && slices.Contains([]string{"script", "style", "title", "textarea"}, s.element):
		open := &markupFault{s.tag.in, s.tag.offset, fmt.Sprintf("this <%s> is not closed; add </%[1]s>", s.element)}
		s.markupState = markupState{mode: inRawText, element: s.element, open: open}
	case c == '>':
		s.markupState = markupState{}
	}
	s.afterEquals = c == '=' || s.afterEquals && c <= ' '
}

// standsAsTag tells a tag from its mention in a script's string: it follows a line break, a tag or an action.
func (s *markupScanner) standsAsTag(offset parse.Pos) bool {
	before := strings.TrimRight(s.stack[len(s.stack)-1].file.Text[:offset], " \t")
	return before == "" || strings.ContainsAny(before[len(before)-1:], "\n>}")
}

func hasPrefixFold(text []byte, prefix string) bool {
	return len(text) >= len(prefix) && bytes.EqualFold(text[:len(prefix)], []byte(prefix))
}
