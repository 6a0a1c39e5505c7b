// Package article takes a Markdown file with tags such as {{total.read}} and
// gives its sections as HTML, with the figures filled in and the claims
// checked. Parse needs only the text; Typeset needs the data and a locale.
package article

import (
	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/renderer"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"

	"toolcount/cmd/internal/support/diag"
)

// The ids of the two sections that have no heading.
const (
	Front = "front"
	Lead  = "lead"
)

// Document is a parsed file.
type Document struct {
	Path string
	// Sections begin with Front, if the file has front matter, and Lead, if it has text before its first heading.
	Sections []*Section
	// Faulty is set if parsing found an error, so that the sections may not be those that were meant.
	Faulty    bool
	MenuEntry MenuEntry

	title, description *passage
	menuTitle          *passage // nil if there is none
}

// Section is the unit in which translations are tracked.
type Section struct {
	ID  string
	Pos diag.Pos
	// Words is the text without line breaks and comments, for detecting edits.
	Words string
	// Uses are the figures, claims and charts, which a translation must have too.
	Uses []Use
	// Bare is set if the section has only its heading.
	Bare bool

	level    int // of the heading, or 0 if there is none
	passages []*passage
}

// Use is one tag, normalized so that it can be compared across languages.
type Use struct {
	Name string
	Pos  diag.Pos
	// At most one of these is set, to what the tag names.
	Figure, Claim, Chart, List string
}

// passage is a top-level Markdown block with the source that its nodes point into.
type passage struct {
	node ast.Node
	*source
}

var (
	tagParsers = []util.PrioritizedValue{util.Prioritized(tagParser{}, 50)}

	markdown = goldmark.New(
		goldmark.WithExtensions(extension.NewTable(extension.WithTableCellAlignMethod(extension.TableCellAlignNone))),
		goldmark.WithParserOptions(parser.WithHeadingAttribute(), parser.WithInlineParsers(tagParsers...)),
		goldmark.WithParserOptions(
			parser.WithBlockParsers(util.Prioritized(blockGuard{}, 0)),
			parser.WithParagraphTransformers(util.Prioritized(paragraphGuard{}, 0)),
			parser.WithInlineParsers(util.Prioritized(bracketGuard{}, 0)),
		),
		goldmark.WithRendererOptions(renderer.WithNodeRenderers(util.Prioritized(tagRenderer{}, 50))),
	)

	// plainParser knows tags and no Markdown, for a title and a description.
	plainParser = parser.NewParser(
		parser.WithBlockParsers(util.Prioritized(parser.NewParagraphParser(), 1000)),
		parser.WithInlineParsers(tagParsers...),
	)
)

// ParsePage parses a file that has a title and a description. It gives nil if the file cannot be parsed at all.
func ParsePage(path, content string, faults *diag.List) *Document {
	document := &Document{Path: path}
	body, ok := document.readFrontMatter(content, faults)
	if !ok || !document.readBody(body, faults) {
		return nil
	}
	return document
}

// ParseNote parses a file that is part of another page, and so has no front matter.
func ParseNote(path, content string, faults *diag.List) *Document {
	if HasFrontMatter(content) {
		faults.Errorf(diag.File(path), "a note has no front matter; remove the part between the +++ lines")
		return nil
	}
	document := &Document{Path: path}
	if !document.readBody(content, faults) {
		return nil
	}
	// The prefix keeps a note's ids apart from those of the page that shows it.
	for _, section := range document.Sections {
		if heading, isHeading := section.passages[0].node.(*ast.Heading); isHeading {
			heading.SetAttributeString("id", []byte("note-"+section.ID))
		}
	}
	return document
}

func (d *Document) readBody(body string, all *diag.List) bool {
	faults := &diag.List{}
	defer func() {
		d.Faulty = faults.Failed()
		all.Add(faults.Sorted()...)
	}()
	src, context := newSource(body, diag.File(d.Path)), parser.NewContext()
	root := markdown.Parser().Parse(text.NewReader(src.bytes), parser.WithContext(context))
	if exceeded := limitsOf(context); exceeded.message != "" {
		faults.Limitf(src.at(exceeded.offset), "%s", exceeded.message)
		return false
	}
	var current *Section
	firstLine := map[string]int{}
	for node := root.FirstChild(); node != nil; node = node.NextSibling() {
		p := &passage{node, src}
		heading, isHeading := node.(*ast.Heading)
		switch {
		case p.isComment(node), node.Kind() == ast.KindLinkReferenceDefinition:
			continue
		case isHeading:
			current = &Section{ID: p.headingID(heading, firstLine, faults), Pos: p.pos(node), Bare: true, level: heading.Level}
			d.Sections = append(d.Sections, current)
		case current == nil:
			current = &Section{ID: Lead, Pos: p.pos(node)}
			d.Sections = append(d.Sections, current)
		default:
			current.Bare = false
		}
		current.passages = append(current.passages, p)
	}
	if current == nil {
		faults.Errorf(diag.File(d.Path), "the file has no text; write some, since an empty page is not published")
		return false
	}
	for _, section := range d.Sections {
		section.check(faults)
	}
	return true
}
