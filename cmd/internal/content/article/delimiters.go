package article

import (
	"bytes"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
)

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
