package article

import (
	"fmt"

	"github.com/yuin/goldmark/ast"
	extast "github.com/yuin/goldmark/extension/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"

	"toolcount/cmd/internal/textfile"
)

// Deep nesting and very long paragraphs take goldmark quadratic time. The
// guards in this file run inside the parser, ahead of its own rules, so they
// see only what it reads as markup: never code, comments or escaped brackets.

const maxParagraph = 64 << 10

var (
	tooDeep = fmt.Sprintf("this is past the limit of %d levels of nesting; flatten it", textfile.MaxDepth)
	tooLong = fmt.Sprintf("this paragraph is past the limit of %d KiB; split it with a blank line", maxParagraph>>10)

	limitsKey = parser.NewContextKey()
)

// limits is the state that the guards share during one parse.
type limits struct {
	// message and offset describe the first violation. The message is empty if there is none.
	message string
	offset  int

	block        ast.Node // whose inline content is being parsed
	openBrackets int
}

func limitsOf(pc parser.Context) *limits {
	return pc.ComputeIfAbsent(limitsKey, func() any { return &limits{} }).(*limits)
}

func (l *limits) exceededBy(offset int) bool { return l.message != "" && l.offset <= offset }

func (l *limits) record(offset int, message string) {
	if !l.exceededBy(offset) {
		l.message, l.offset = message, offset
	}
}

// blockGuard limits the depth of quotes, lists and footnotes, and the length of a heading.
type blockGuard struct{}

// Trigger lists every byte, because a parser with no trigger would run last.
func (blockGuard) Trigger() []byte {
	all := make([]byte, 256)
	for i := range all {
		all[i] = byte(i)
	}
	return all
}

// Open replaces a line that is past a limit with an empty block.
func (blockGuard) Open(parent ast.Node, reader text.Reader, pc parser.Context) (ast.Node, parser.State) {
	switch line, segment := reader.PeekLine(); {
	case blockDepth(parent) > textfile.MaxDepth:
		limitsOf(pc).record(segment.Start, tooDeep)
	case len(line) > maxParagraph && line[max(pc.BlockOffset(), 0)] == '#':
		limitsOf(pc).record(segment.Start, tooLong)
	default:
		return nil, parser.NoChildren
	}
	return ast.NewThematicBreak(), parser.NoChildren
}

func (blockGuard) Continue(ast.Node, text.Reader, parser.Context) parser.State { return parser.Close }

func (blockGuard) Close(ast.Node, text.Reader, parser.Context) {}

func (blockGuard) CanInterruptParagraph() bool { return true }

func (blockGuard) CanAcceptIndentedLine() bool { return false }

func blockDepth(node ast.Node) int {
	depth := 0
	for ; node != nil; node = node.Parent() {
		if kind := node.Kind(); kind == ast.KindBlockquote || kind == ast.KindListItem || kind == extast.KindFootnote {
			depth++
		}
	}
	return depth
}

// paragraphGuard limits the length of a paragraph or table.
type paragraphGuard struct{}

// Transform cuts off what is past the limit.
func (paragraphGuard) Transform(paragraph *ast.Paragraph, _ text.Reader, pc parser.Context) {
	lines, room := paragraph.Lines(), maxParagraph
	for i := range lines.Len() {
		line := lines.At(i)
		if line.Len() > room {
			limitsOf(pc).record(line.Start+room, tooLong)
			lines.Set(i, line.WithStop(min(line.Start+room+1, line.Stop)))
			lines.SetSliced(0, i+1)
			return
		}
		room -= line.Len()
	}
}

// bracketGuard limits the depth of what may become links.
type bracketGuard struct{}

func (bracketGuard) Trigger() []byte { return []byte("![]()") }

// Parse only counts until a limit is passed. From there on it takes each line as plain text.
func (bracketGuard) Parse(parent ast.Node, block text.Reader, pc parser.Context) ast.Node {
	l := limitsOf(pc)
	if l.block != parent {
		l.block, l.openBrackets = parent, 0
	}
	line, segment := block.PeekLine()
	switch c := line[0]; {
	case c == '[',
		c == '!' && len(line) > 1 && line[1] == '[',
		c == '(' && (l.openBrackets > 0 || block.PrecendingCharacter() == ']'):
		l.openBrackets++
	case c == ']', c == ')':
		l.openBrackets = max(l.openBrackets-1, 0)
	}
	if l.openBrackets > textfile.MaxDepth {
		l.record(segment.Start, tooDeep)
	}
	if !l.exceededBy(segment.Start) {
		return nil
	}
	block.Advance(len(line))
	return ast.NewTextSegment(segment)
}
