package article

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/yuin/goldmark/ast"
)

// placeholderRune replaces, in a prose, what is not the editor's running text: a figure, code or an address.
const placeholderRune = '\ufffc'

// prose is the text of one paragraph, heading or cell, read across its inline markup.
type prose struct {
	block ast.Node
	// text is as typed, with "\n" for a line break in the source and "\r" for one that readers see.
	text  string
	spans []span
}

// span is a text node's part of a prose.
type span struct {
	node       *ast.Text
	start, end int
}

// proseBlocks returns one for each block of the passage that has text.
func (p *passage) proseBlocks() []prose {
	var all []prose
	walk(p.node, func(node ast.Node) bool {
		if first := node.FirstChild(); first == nil || first.Type() != ast.TypeInline {
			return true
		}
		all = append(all, p.prose(node))
		return false
	})
	return all
}

func (p *passage) prose(block ast.Node) prose {
	var out strings.Builder
	var spans []span
	walk(block, func(node ast.Node) bool {
		switch n := node.(type) {
		case *ast.Text:
			start := out.Len()
			out.Write(n.Value(p.bytes))
			if n.SoftLineBreak() {
				out.WriteByte('\n')
			}
			spans = append(spans, span{n, start, out.Len()})
			if n.HardLineBreak() {
				out.WriteByte('\r')
			}
		case *tag:
			if output := p.plain(n); output != "" {
				first, _ := utf8.DecodeRuneInString(output)
				last, _ := utf8.DecodeLastRuneInString(output)
				out.WriteRune(edgeRune(first))
				out.WriteRune(edgeRune(last))
			}
		case *ast.CodeSpan, *ast.AutoLink, *reference:
			out.WriteRune(placeholderRune)
			return false
		}
		return true
	})
	return prose{block, out.String(), spans}
}

// edgeRune represents the first or last character of a tag's output, of which only the script matters.
func edgeRune(r rune) rune {
	if isUnspaced(r) {
		return r
	}
	return placeholderRune
}

// nodeAt returns the text node that has an offset of the text, or else the block.
func (p prose) nodeAt(offset int) ast.Node {
	if i := slices.IndexFunc(p.spans, func(s span) bool { return offset < s.end }); i >= 0 {
		return p.spans[i].node
	}
	return p.block
}
