package article

import (
	"bytes"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/yuin/goldmark/ast"
	extast "github.com/yuin/goldmark/extension/ast"
	"github.com/yuin/goldmark/renderer/html"

	"toolcount/cmd/internal/diag"
	"toolcount/cmd/internal/spelling"
)

var (
	safeID = regexp.MustCompile(`^[a-z][a-z0-9_-]*$`)
	// reservedIDs are taken by sections with no heading, and by the templates.
	reservedIDs = []string{Front, Lead, "main", "inferred", "corrections"}
	// brokenTag matches what is left of a tag that lost a brace.
	brokenTag = regexp.MustCompile(`(?i)\}\}|\{\s*([\w-]+\.[\w.-]+\s*\}|(` + strings.Join(verbNames(), "|") + `)\s)`)
	// brokenHeading matches a heading's marks where they were left as text, as after a no-break space.
	brokenHeading = regexp.MustCompile(`^##|\{#[\w-]+\}`)
	drivePath     = regexp.MustCompile(`^[A-Za-z]:[\\/]`)
)

// headingID is the explicit {#id}, which is the same in each language. The heading keeps no other attribute.
func (s *source) headingID(heading *ast.Heading, firstLine map[string]int, diags *diag.List) string {
	attribute, _ := heading.AttributeString("id")
	raw, _ := attribute.([]byte)
	id, pos := strings.ToLower(string(raw)), s.pos(heading)
	heading.RemoveAttributes()
	switch first, taken := firstLine[id]; {
	case heading.Level == 1:
		diags.Errorf(pos, "the page's title is its only top heading; begin this one with ##")
	case !safeID.MatchString(id):
		diags.Errorf(pos, "this heading needs an id of letters a to z, digits and hyphens; "+
			"end the line with one such as {#method}, the same in each language")
	case taken:
		diags.Errorf(pos, "the id %q is given twice; the first is on line %d", id, first)
	case slices.Contains(reservedIDs, id) || strings.HasPrefix(id, "chart-") || strings.HasPrefix(id, "note-"):
		diags.Errorf(pos, "the id %q is taken by the page itself; choose another", id)
	}
	firstLine[id] = pos.Line
	heading.SetAttributeString("id", []byte(id))
	return id
}

// check reports the diagnostics that need no data to find.
func (p *passage) check(diags *diag.List) {
	walk(p.node, func(node ast.Node) bool {
		if message := p.diagnostic(node); message != "" {
			diags.Errorf(p.pos(node), "%s", message)
		}
		return true
	})
}

// summarize fills in Words, OwnText and Uses.
// A footnote counts towards each section that refers to it, wherever it is defined.
func (s *Section) summarize() {
	var all, own strings.Builder
	passages, added := slices.Clone(s.passages), map[*footnote]bool{}
	for i := 0; i < len(passages); i++ {
		p := passages[i]
		own.WriteString(p.ownText().text)
		walk(p.node, func(node ast.Node) bool {
			switch n := node.(type) {
			case *tag:
				if n.err == nil && n.verb != plural { // each language has the plurals that its grammar needs
					s.Uses = append(s.Uses, n.use(p.pos(n)))
				}
			case *reference:
				s.Uses = append(s.Uses, Use{Name: n.note.name, Pos: p.pos(n)})
				if !added[n.note] {
					passages = append(passages, &n.note.passage)
					added[n.note] = true
				}
			}
			all.WriteString(p.words(node))
			return true
		})
	}
	s.Words, s.OwnText = all.String(), own.String()
}

// walk visits a node and, wherever visit says so, its children.
func walk(root ast.Node, visit func(ast.Node) bool) {
	if visit(root) {
		for child := root.FirstChild(); child != nil; child = child.NextSibling() {
			walk(child, visit)
		}
	}
}

// words is a node's own contribution to Section.Words, without its children.
func (s *source) words(node ast.Node) string {
	switch n := node.(type) {
	case *ast.Text:
		if n.SoftLineBreak() || n.HardLineBreak() {
			return string(n.Value(s.bytes)) + " "
		}
		return string(n.Value(s.bytes))
	case *tag:
		return fmt.Sprint("{{", n.verb, " ", n.subject, " ", n.noun, n.forms, "}}")
	case *reference:
		return n.note.name
	case *extast.Strikethrough:
		return "~~"
	case *ast.Link:
		return "(" + string(n.Destination) + ")"
	case *ast.Image:
		return "(" + string(n.Destination) + ")"
	case *ast.AutoLink:
		return string(n.URL(s.bytes))
	case *ast.CodeBlock, *ast.FencedCodeBlock:
		return " " + string(s.raw(node))
	}
	if node.Type() == ast.TypeBlock {
		return " "
	}
	return ""
}

func (p *passage) diagnostic(node ast.Node) string {
	switch n := node.(type) {
	case *tag:
		return p.tagError(n)
	case *reference:
		return p.referenceError(n)
	case *ast.Text:
		if !inside(node, ast.KindCodeSpan) {
			return textError(n.Value(p.bytes))
		}
	case *ast.RawHTML, *ast.HTMLBlock:
		return p.htmlError(node)
	case *ast.CodeBlock:
		if bytes.Contains(p.raw(node), []byte("{{")) {
			return "this is indented, so it is code and its tags are not filled in; remove the indent"
		}
	case *ast.Link:
		return destinationError(n.Destination, n.Title)
	case *ast.AutoLink:
		return destinationError(n.URL(p.bytes), nil)
	case *ast.Image:
		if spelling.IsWebAddress(string(n.Destination)) || bytes.HasPrefix(n.Destination, []byte("//")) {
			return "the site loads nothing from another host; put the picture beside this file, and give its name"
		}
		return destinationError(n.Destination, n.Title)
	}
	return ""
}

func (p *passage) htmlError(node ast.Node) string {
	switch {
	case p.isComment(node):
		return ""
	case bytes.HasPrefix(bytes.TrimSpace(p.raw(node)), []byte("<!--")):
		return "a comment that begins a line takes the rest of it along; close it with --> and begin a new line"
	case bytes.HasPrefix(bytes.ToLower(p.raw(node)), []byte("<br")):
		return `HTML is not published; to break a line, end it with a backslash`
	}
	return "HTML is not published; write Markdown, or put the text in `backticks` to show it"
}

func textError(text []byte) string {
	switch {
	case !bytes.ContainsAny(text, "{}#"):
	case brokenTag.Match(text):
		return "a brace is missing here; a tag has two on each side, as in {{total.tools}}"
	case brokenHeading.Match(text):
		return "this is not read as a heading; begin the line with ## and a plain space, and end it with the {#id}"
	}
	return ""
}

func destinationError(destination, title []byte) string {
	switch {
	case bytes.Contains(destination, []byte("{{")) || bytes.Contains(title, []byte("{{")):
		return "a tag cannot be in a link's address or title; move it to the link's text"
	case drivePath.Match(destination):
		return "this is a path on your computer; put the file into the project, and give its address from this page"
	case html.IsDangerousURL(destination):
		return "this kind of address is not published; link to a page or to an http(s) address"
	}
	return ""
}

func (p *passage) tagError(t *tag) string {
	switch {
	case t.err != nil:
		return t.err.Error()
	case (t.verb == when || t.verb == chart || t.verb == list) && p.node.Kind() == extast.KindFootnote:
		return fmt.Sprintf("a footnote cannot hold {{%s …}}; move it to the text", t.verb)
	case t.verb == when && p.leadingTag(when) != t:
		return "{{when …}} shows or hides a paragraph or a section; put it at the start of the paragraph or heading"
	case (t.verb == chart || t.verb == list) && (p.leadingTag(t.verb) != t || p.node.Kind() != ast.KindParagraph):
		return fmt.Sprintf("{{%s …}} must begin a paragraph of its own; put a blank line before it", t.verb)
	case t.verb == list && t.NextSibling() != nil:
		return "{{list …}} must stand alone; put a blank line after it"
	}
	return ""
}

// leadingTag returns the passage's first tag if it has the verb and no text precedes it. Only {{when}} may come before.
func (p *passage) leadingTag(v verb) *tag {
	first := p.node.FirstChild()
	if p.node.Kind() == ast.KindDocument && first != nil { // a title or description, whose text is one paragraph
		first = first.FirstChild()
	}
	for node := first; node != nil; node = node.NextSibling() {
		t, isTag := node.(*tag)
		switch {
		case isTag && t.verb == v:
			return t
		case isTag && t.verb == when:
		case node.Kind() != ast.KindText || strings.TrimSpace(p.words(node)) != "":
			return nil
		}
	}
	return nil
}

func inside(node ast.Node, kinds ...ast.NodeKind) bool {
	for parent := node.Parent(); parent != nil; parent = parent.Parent() {
		if slices.Contains(kinds, parent.Kind()) {
			return true
		}
	}
	return false
}
