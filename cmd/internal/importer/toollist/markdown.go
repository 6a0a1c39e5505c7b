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

	"toolcount/cmd/internal/inventory"
	"toolcount/cmd/internal/support/diag"
	"toolcount/cmd/internal/support/spelling"
)

var (
	// markdownSyntax matches a heading, a table's rule, a bullet with more than a name, or a nested bullet.
	markdownSyntax = regexp.MustCompile(`(?m)^ {0,3}#{1,6} |^[ :|-]*(-[ :]*\||\|[ :]*-)[ :|-]*$|^ *([-*+]|\d+\.) +(\*\*|\[|\S+ +\S)|^[-*+] .*\n+[ \t]+[-*+] `)
	// tooIntricate matches what goldmark needs more than linear time for.
	tooIntricate = regexp.MustCompile(`(?m)^(?:[ \t]*(?:>|[-*+][ \t]|\d+[.)][ \t])){33}[ \t>*+-]*[^ \t\n*-]|^[ \t]{130,}[-*+\d]|^[ >]*\|?(?:[ :]*-+[ :]*\|){33}`)

	toolsHeading     = regexp.MustCompile(`(?i)\b(tools?|toolsets?|werkzeuge|outils|herramientas)\b`)
	serverHeading    = regexp.MustCompile(`(?i)^(?:mcp )?server: *(.+)`)
	parameterLabel   = regexp.MustCompile(`(?i)\b(param(eter)?s?|arg(ument)?s|inputs?|outputs?|options|returns|examples?|environment variables)\b[^.]{0,20}$`)
	otherThingsLabel = regexp.MustCompile(`(?i)\b(prompts|resources|servers|config\w*|install\w*|setup|\w*requi\w+s|features|scopes|contents|development)\W*$`)
	changesLabel     = regexp.MustCompile(`(?i)^\W*(removed|deprecated|renamed|planned|upcoming|new) tools\b|\b(breaking changes|changelog|what changed|what's new|roadmap)\W*$`)
	parameterType    = regexp.MustCompile(`(?i)^[\s:–—-]*\([^)]*\b(string|number|integer|boolean|array|object|required|optional)\b|^(string|number|integer|boolean|array|object)(\[\])?$`)

	link        = regexp.MustCompile(`\[([^\[\]]*)\]\([^()]*\)`)
	decoration  = regexp.MustCompile("\\*\\*|`|</?(?:a|b|code|strong|em)\\b[^<>]*>")
	escaped     = regexp.MustCompile(`\\([[:punct:]])`)
	leadingName = regexp.MustCompile(`^(?:\[[ x]\] )?[\p{So}\x{fe0f} ]*([^\s(,]*[^\s(,:])(.*)`)
	afterName   = regexp.MustCompile(`^\s*(?:\([^()]*\))?\s*(?:[:–—-]\s*|$)`)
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

// document is a Markdown file that is read block by block.
type document struct {
	*file
	source        []byte
	lineStarts    []int
	sections      []section // the headings above the current block
	hasToolsTitle bool      // some heading speaks of tools
	server        []string
}

type section struct {
	level  int
	title  string
	isTool bool // what follows describes one tool
}

func (f *file) readMarkdown(markup string) {
	f.isMarkdown = true
	d := document{file: f, source: []byte(markup)}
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
		if heading, is := block.(*ast.Heading); is && heading.Level > 1 && toolsHeading.MatchString(d.markup(block)) {
			d.hasToolsTitle = true
		}
	}
	for block := root.FirstChild(); block != nil && !f.shouldStop(); block = block.NextSibling() {
		d.readBlock(block)
	}
	if len(f.lists) == 0 && len(f.faults) == 0 {
		f.errorf(1, "this Markdown holds no list of tools; it needs a table with a column \"Tool\", or bullets such as - `get_task`: Gets a task")
	}
}

func (d *document) readBlock(block ast.Node) {
	switch block := block.(type) {
	case *ast.Heading:
		d.readHeading(block)
	case *tableast.Table:
		d.readTable(block)
	case *ast.Paragraph:
		d.readParagraph(block)
	case *ast.List:
		if d.wants(block) {
			d.startGroup()
			d.readBullets(block)
		}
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

func (d *document) startGroup() {
	if list := d.byPath[pathKey(d.server)]; list != nil {
		list.startGroup()
	}
}

// isEvidentName is true of a name that is no ordinary word, and no environment variable.
func isEvidentName(text string) bool {
	return isName(text) && strings.Contains(text, "_") && text != strings.ToUpper(text)
}

// splitName splits "`get_jar`: Gets a jar". The name is empty if the text is prose.
func splitName(markup string) (name, rest string) {
	match := leadingName.FindStringSubmatch(plain(markup))
	if match == nil || !isName(match[1]) {
		return "", ""
	}
	name, rest = match[1], match[2]
	isCode := strings.HasPrefix(strings.TrimLeft(markup, "*["), "`")
	if isCode || isEvidentName(name) || !capitalized.MatchString(name) && name != strings.ToUpper(name) && afterName.MatchString(rest) {
		return name, rest
	}
	return "", ""
}

func (d *document) readHeading(heading *ast.Heading) {
	d.sections = slices.DeleteFunc(d.sections, func(s section) bool { return s.level >= heading.Level })
	markup := spelling.Trim(bullet.ReplaceAllString(d.markup(heading), ""))
	s, line := section{level: heading.Level, title: plain(markup)}, d.line(heading)
	if match := serverHeading.FindStringSubmatch(s.title); match != nil {
		d.server = match[1:]
	}
	name, rest := splitName(strings.TrimPrefix(markup, "Tool: "))
	if name != "" && s.level > 1 && afterName.MatchString(rest) && !toolsHeading.MatchString(name) && d.subject() == aboutTools && !d.headsGroup(heading) {
		s.isTool = true
		tool := inventory.Tool{Name: name, Line: line}
		if next, is := heading.NextSibling().(*ast.Paragraph); is {
			tool.Description = plain(d.markup(next))
		}
		d.list(d.server, line).addTool(tool)
	}
	d.noteTotal(s.title, line)
	d.sections = append(d.sections, s)
}

func (d *document) noteTotal(text string, line int) {
	if stated := statedTotal(text, line); stated.tools > 0 && strings.Contains(strings.ToLower(text), "tools") {
		list := d.list(d.server, line)
		list.total = list.total.max(stated)
	}
}

// headsGroup reports whether a heading that could be a tool's name has tools below it.
func (d *document) headsGroup(heading *ast.Heading) bool {
	for block := heading.NextSibling(); block != nil; block = block.NextSibling() {
		switch block := block.(type) {
		case *ast.Heading:
			return block.Level > heading.Level && isEvidentName(plain(d.markup(block)))
		case *tableast.Table:
			return newHeader(d.cells(block.FirstChild())).saysTool()
		case *ast.List:
			name, rest := splitName(d.markup(block.FirstChild().FirstChild()))
			if block.PreviousSibling() != heading || name == "" || parameterType.MatchString(rest) {
				return false
			}
			if isEvidentName(plain(d.markup(heading))) {
				d.errorf(d.line(block), `%q may be a tool or a parameter; write "Parameters:" above it, or end the heading in "tools"`, diag.Excerpt(name))
			}
			return true
		}
	}
	return false
}

// readParagraph reads lines that are names, and notes a total, or "and 20 more" below a list.
func (d *document) readParagraph(paragraph *ast.Paragraph) {
	d.noteTotal(plain(d.markup(paragraph)), d.line(paragraph))
	if d.subject() != aboutTools {
		return
	}
	lines := paragraph.Lines().Sliced(0, paragraph.Lines().Len())
	var tools []inventory.Tool
	for _, line := range lines {
		tools = append(tools, inventory.Tool{Name: plain(string(line.Value(d.source))), Line: d.lineAt(line.Start)})
	}
	areNames := !slices.ContainsFunc(tools, func(tool inventory.Tool) bool { return !isName(tool.Name) && !placeholder.MatchString(tool.Name) })
	evident := slices.IndexFunc(tools, func(tool inventory.Tool) bool { return isEvidentName(tool.Name) })
	switch list := d.byPath[pathKey(d.server)]; {
	case len(tools) == 0:
	case areNames && (evident >= 0 || isName(tools[0].Name) && lowerCase.MatchString(tools[0].Name)):
		for _, tool := range tools {
			d.list(d.server, tool.Line).addTool(tool)
		}
	case evident >= 0:
		d.warnSkipped(tools[evident].Line, tools[evident].Name, "it stands in a paragraph of prose")
	case list != nil && len(tools) == 1 && !strings.HasPrefix(tools[0].Name, "<"):
		list.notePlaceholder(tools[0].Name, tools[0].Line)
	}
}

func (d *document) cells(row ast.Node) (cells []string) {
	for cell := row.FirstChild(); cell != nil; cell = cell.NextSibling() {
		cells = append(cells, plain(d.markup(cell)))
	}
	return cells
}

func (d *document) readTable(block *tableast.Table) {
	head := block.FirstChild()
	t := table{file: d.file, header: newHeader(d.cells(head)), server: d.server}
	if slices.ContainsFunc(d.sections, func(s section) bool { return changesLabel.MatchString(s.title) }) {
		return
	}
	if !t.saysTool() {
		if !t.hasNames() || t.isOfServers() || t.has("required", "default") || !d.wants(block) ||
			head.NextSibling() != nil && t.has("type") && slices.ContainsFunc(d.cells(head.NextSibling()), parameterType.MatchString) {
			return
		}
	} else if t.has("parameter", "argument") && t.has("type", "required", "default") {
		return
	}
	d.checkHeader(t.header, d.line(head))
	d.startGroup()
	line := d.line(head) + 1 // the rule
	for row := head.NextSibling(); row != nil; row = row.NextSibling() {
		line++
		t.readRow(d.cells(row), min(line, len(d.lineStarts)))
	}
}
