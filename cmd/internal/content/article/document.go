// Package article takes a Markdown file with tags such as {{total.read}} and
// returns its sections as HTML, with the figures filled in and the claims
// checked. Parse needs only the text; Typeset needs the data and a locale.
package article

import (
	"bytes"
	"regexp"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/renderer"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"

	"toolcount/cmd/internal/diag"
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
	// HasErrors is set if parsing found an error, so that the sections may not be those that were meant.
	HasErrors bool
	MenuEntry MenuEntry
	Byline    Byline

	title, description *passage
	menuTitle          *passage // nil if there is none
	footnotes          []*footnote
	// idPrefix keeps a note's ids apart from those of the page that shows it.
	idPrefix string
	// cited are the footnotes that the typeset text refers to, in the order of their numbers.
	cited []*footnote
}

// Section is the unit in which translations are tracked.
type Section struct {
	ID  string
	Pos diag.Pos
	// Words is the text with its footnotes, without line breaks and comments, for detecting edits.
	Words string
	// OwnText is what readers see of Words, without tags and code.
	OwnText string
	// Uses are the figures, typed numbers, claims, charts and footnotes, which a translation must have too.
	Uses []Use
	// HeadingOnly is set if the section has only its heading.
	HeadingOnly bool

	level    int // of the heading, or 0 if there is none
	passages []*passage
}

// Use is one tag, normalized so that it can be compared across languages.
type Use struct {
	Name string
	Pos  diag.Pos
	// At most one of these is set, to what the tag names.
	Figure, Claim, Chart, List, Typed string
	// Group is the "of" of a chart or list.
	Group string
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
		goldmark.WithParserOptions(
			parser.WithBlockParsers(util.Prioritized(definitionParser{extension.NewFootnoteBlockParser()}, 999)),
			parser.WithInlineParsers(
				util.Prioritized(referenceParser{}, -1), // before bracketGuard, which would see only its opening bracket
				util.Prioritized(asteriskParser{parser.NewEmphasisParser()}, 499),
				util.Prioritized(strikeParser{extension.NewStrikethroughParser()}, 500),
			),
		),
		goldmark.WithRendererOptions(renderer.WithNodeRenderers(
			util.Prioritized(tagRenderer{}, 50),
			util.Prioritized(extension.NewStrikethroughHTMLRenderer(), 500),
		)),
	)

	// plainParser knows tags and no Markdown, for a title and a description.
	plainParser = parser.NewParser(
		parser.WithBlockParsers(util.Prioritized(parser.NewParagraphParser(), 1000)),
		parser.WithInlineParsers(tagParsers...),
	)
)

// ParsePage parses a file that has a title and a description. It returns nil if the file cannot be parsed at all.
func ParsePage(path, content string, diags *diag.List) *Document {
	document := &Document{Path: path}
	body, ok := document.readFrontMatter(content, diags)
	if !ok || !document.readBody(body, diags) {
		return nil
	}
	return document
}

// ParseNote parses a file that is part of another page, and so has no front matter.
func ParseNote(path, content string, diags *diag.List) *Document {
	if HasFrontMatter(content) || yamlFrontMatter.MatchString(content) {
		diags.Errorf(diag.File(path), "a note has no front matter; remove the part between the %s lines",
			strings.TrimSpace(content)[:len(fence)])
		return nil
	}
	document := &Document{Path: path, idPrefix: "note-"}
	if !document.readBody(content, diags) {
		return nil
	}
	for _, section := range document.Sections {
		if heading, isHeading := section.passages[0].node.(*ast.Heading); isHeading {
			heading.SetAttributeString("id", []byte(document.idPrefix+section.ID))
		}
	}
	return document
}

func (d *Document) readBody(body string, all *diag.List) bool {
	diags := &diag.List{}
	defer func() {
		d.HasErrors = diags.Failed()
		all.Add(diags.Sorted()...)
	}()
	src, context := newSource(body, diag.File(d.Path)), parser.NewContext()
	root := markdown.Parser().Parse(text.NewReader(src.bytes), parser.WithContext(context))
	if exceeded := limitsOf(context); exceeded.message != "" {
		diags.Limitf(src.at(exceeded.offset), "%s", exceeded.message)
		return false
	}
	footnotes := footnotesOf(context)
	footnotes.detach(src, diags)
	d.footnotes = footnotes.all
	var current *Section
	firstLine := map[string]int{}
	for node := root.FirstChild(); node != nil; node = node.NextSibling() {
		p := &passage{node, src}
		heading, isHeading := node.(*ast.Heading)
		switch {
		case p.isComment(node), node.Kind() == ast.KindLinkReferenceDefinition:
			continue
		case isHeading:
			id := p.headingID(heading, firstLine, diags)
			current = &Section{ID: id, Pos: p.pos(node), HeadingOnly: true, level: heading.Level}
			d.Sections = append(d.Sections, current)
		case current == nil:
			current = &Section{ID: Lead, Pos: p.pos(node)}
			d.Sections = append(d.Sections, current)
		default:
			current.HeadingOnly = false
		}
		current.passages = append(current.passages, p)
	}
	if current == nil {
		diags.Errorf(diag.File(d.Path), "the file has no text; write some, since an empty page is not published")
		return false
	}
	for _, section := range d.Sections {
		for _, p := range section.passages {
			p.check(diags)
		}
		section.summarize()
	}
	return true
}

// passages returns every block of the file, hidden or not, and then its footnotes.
func (d *Document) passages() []*passage {
	var all []*passage
	for _, section := range d.Sections {
		all = append(all, section.passages...)
	}
	for _, note := range d.footnotes {
		all = append(all, &note.passage)
	}
	return all
}

// Picture is where a picture is published. Its size is zero if it is unknown.
type Picture struct {
	Href          string
	Width, Height int
}

// LinkPictures asks find about the address of each image and link, hidden ones
// too, and links those that it knows to their picture. Call it before Typeset.
func (d *Document) LinkPictures(find func(href string) (Picture, bool)) {
	relink := func(destination *[]byte) Picture {
		picture, found := find(string(util.URLEscape(*destination, true)))
		if found {
			*destination = []byte(picture.Href)
		}
		return picture
	}
	for _, p := range d.passages() {
		walk(p.node, func(node ast.Node) bool {
			switch n := node.(type) {
			case *ast.Link:
				relink(&n.Destination)
			case *ast.Image:
				if picture := relink(&n.Destination); picture.Width > 0 {
					n.SetAttributeString("width", strconv.Itoa(picture.Width))
					n.SetAttributeString("height", strconv.Itoa(picture.Height))
				}
			}
			return true
		})
	}
}

// asteriskParser lets emphasis begin or end with punctuation in Chinese, Japanese
// and Korean, as in **提醒：**罐子. CommonMark wants a space there, which they do not write.
type asteriskParser struct{ parser.InlineParser }

// genderStar is a letter of German words such as "Leser*innen", and no emphasis.
var genderStar = regexp.MustCompile(`^\*in(nen|\b)`)

func (asteriskParser) Trigger() []byte { return []byte{'*'} }

func (p asteriskParser) Parse(parent ast.Node, block text.Reader, pc parser.Context) ast.Node {
	before := block.PrecendingCharacter()
	line, _ := block.PeekLine()
	after, _ := utf8.DecodeRune(bytes.TrimLeft(line, "*"))
	node := p.InlineParser.Parse(parent, block, pc)
	switch d, ok := node.(*parser.Delimiter); {
	case !ok:
	case unicode.IsLower(before) && genderStar.Match(line):
		d.CanOpen, d.CanClose = false, false
	case isEastAsian(before) || isEastAsian(after):
		// Only opening punctuation opens, so that the stars in 甲*，乙*。 stay stars.
		d.CanOpen = d.CanOpen || isOpening(after) || strings.ContainsRune("\"'`", after)
		d.CanClose = d.CanClose || !unicode.IsSpace(before) && !isOpening(before)
	}
	return node
}

func isEastAsian(r rune) bool { return isUnspaced(r) || unicode.Is(unicode.Hangul, r) }

func isOpening(r rune) bool { return unicode.In(r, unicode.Ps, unicode.Pi) }

// strikeParser takes two tildes only. goldmark's would strike out the middle of "5~10 or 20~30".
type strikeParser struct{ parser.InlineParser }

func (p strikeParser) Parse(parent ast.Node, block text.Reader, pc parser.Context) ast.Node {
	if line, _ := block.PeekLine(); !bytes.HasPrefix(line, []byte("~~")) {
		return nil
	}
	return p.InlineParser.Parse(parent, block, pc)
}
