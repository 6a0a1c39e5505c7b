package toollist

import (
	"html"
	"regexp"
	"slices"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	tableast "github.com/yuin/goldmark/extension/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"

	"toolcount/cmd/internal/spelling"
)

var (
	// markdownSyntax matches a heading, a table's rule, a bullet with more than a name, or a nested bullet.
	markdownSyntax = regexp.MustCompile(`(?m)^ {0,3}#{1,6}[\t\p{Zs}]|^[\p{Zs}:|-]*(-[\p{Zs}:]*\||\|[\p{Zs}:]*-)[\p{Zs}:|-]*$|^ *([-*+]|\d+\.)\p{Zs}+(\*\*|\[|\S+\p{Zs}+\S)|^[-*+] .*\n+[ \t]+[-*+] `)
	// tooIntricate matches what goldmark needs more than linear time for.
	tooIntricate = regexp.MustCompile(`(?m)^(?:[ \t]*(?:>|[-*+][ \t]|\d+[.)][ \t])){33}[ \t>*+-]*[^ \t\n*-]|^[ \t]{130,}[-*+\d]|^[ >]*\|?(?:[ :]*-+[ :]*\|){33}`)

	link       = regexp.MustCompile(`\[([^\[\]]*)\]\([^()]*\)`)
	decoration = regexp.MustCompile("\\*\\*|`|</?(?:a|b|code|strong|em|img|picture|source|h[1-6])\\b[^<>]*>")
	escaped    = regexp.MustCompile(`\\([[:punct:]])`)
	otherSpace = regexp.MustCompile(`[^\P{Zs} ]`)
	summaryTag = regexp.MustCompile(`<summary[^<>]*>(.*?)</summary>`)
)

const maxMarkdownLines = 100_000

// blockParser leaves inline markup alone, on which goldmark can take quadratic time.
func blockParser() parser.Parser {
	return parser.NewParser(parser.WithBlockParsers(parser.DefaultBlockParsers()...),
		parser.WithParagraphTransformers(util.Prioritized(extension.NewTableParagraphTransformer(), 0)))
}

// plain takes the inline markup from a text.
func plain(markup string) string {
	markup = decoration.ReplaceAllString(link.ReplaceAllString(markup, "$1"), "")
	return spelling.Trim(html.UnescapeString(escaped.ReplaceAllString(markup, "$1")))
}

// document is a Markdown page. It is read in three steps: find all that lists names, choose the tools, and say what was chosen.
type document struct {
	*file
	source     []byte
	lineStarts []int
	section    *section // that the current block is in
	headings   []*section
	listings   []*listing
}

func (f *file) readMarkdown(markup string) {
	markup = otherSpace.ReplaceAllString(markup, " ")
	d := document{file: f, source: []byte(markup), section: &section{subject: aboutAnything, chosen: len(f.options.Sections) == 0}}
	f.page = &d
	offset := 0
	for line := range strings.Lines(markup) {
		d.lineStarts, offset = append(d.lineStarts, offset), offset+len(line)
		if len(d.lineStarts) > maxMarkdownLines || tooIntricate.MatchString(line) {
			f.errorf(len(d.lineStarts), "this is past the limits of Markdown: 100,000 lines, 32 levels of nesting and 32 columns; save only the list")
			return
		}
	}
	root := blockParser().Parse(text.NewReader(d.source))
	for block := root.FirstChild(); block != nil; block = block.NextSibling() {
		d.findInBlock(block)
	}
	if d.checkSections(); len(f.diags) > 0 {
		return
	}
	if d.choose(); len(f.diags) > 0 {
		return
	}
	for _, l := range d.listings {
		if l.taken {
			d.addTools(l)
		}
	}
}

func (d *document) findInBlock(block ast.Node) {
	switch block := block.(type) {
	case *ast.Heading:
		d.findInHeading(block, block.Level, d.markup(block))
	case *ast.HTMLBlock:
		markup := d.markup(block)
		if strings.Contains(markup, "</details>") {
			d.closeSections(summaryLevel)
		}
		if match := summaryTag.FindStringSubmatch(markup); match != nil {
			d.findInHeading(block, summaryLevel, match[1])
		}
	case *tableast.Table:
		d.findInTable(block)
	case *ast.Paragraph:
		d.findInParagraph(block)
	case *ast.List:
		d.findInBullets(block, d.sectionOf(block))
	}
}

// markup is a block's own text, on one line.
func (d *document) markup(block ast.Node) string {
	if block == nil {
		return ""
	}
	var lines []string
	for _, line := range block.Lines().Sliced(0, block.Lines().Len()) {
		lines = append(lines, strings.TrimSpace(string(line.Value(d.source))))
	}
	return strings.Join(lines, " ")
}

func (d *document) lineAt(offset int) int {
	line, _ := slices.BinarySearch(d.lineStarts, offset+1)
	return line
}

// line is that of the first text in a block.
func (d *document) line(block ast.Node) int {
	for ; block != nil; block = block.FirstChild() {
		if block.Lines().Len() > 0 {
			return d.lineAt(block.Lines().At(0).Start)
		}
	}
	return 1
}
