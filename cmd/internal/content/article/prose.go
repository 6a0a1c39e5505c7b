package article

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/yuin/goldmark/ast"

	"toolcount/cmd/internal/locale"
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

// adjustSpaces drops the source's line breaks in Chinese and Japanese, and keeps French punctuation on its line.
func (p prose) adjustSpaces(l *locale.Locale) {
	edits := p.spaceEdits(l)
	if len(edits) == 0 {
		return
	}
	for _, s := range p.spans {
		var text []byte
		for i := s.start; i < s.end; i++ {
			if replacement, edited := edits[i]; edited {
				text = append(text, replacement...)
			} else {
				text = append(text, p.text[i])
			}
		}
		// A text node can only point into the source. Emptied, it still holds a hard line break.
		s.node.Parent().InsertBefore(s.node.Parent(), s.node, ast.NewString(text))
		s.node.Segment.Stop = s.node.Segment.Start
		s.node.SetSoftLineBreak(false)
	}
}

// spaceEdits returns the replacements of spaces and line breaks, by offset.
func (p prose) spaceEdits(l *locale.Locale) map[int]string {
	edits := map[int]string{}
	for start := 0; start < len(p.text); start++ {
		end := start
		for end < len(p.text) && (p.text[end] == ' ' || p.text[end] == '\n') {
			end++
		}
		if start > 0 && start < end && end < len(p.text) {
			before, _ := utf8.DecodeLastRuneInString(p.text[:start])
			after, _ := utf8.DecodeRuneInString(p.text[end:])
			binds := l.Binds(before, after)
			if binds || strings.Contains(p.text[start:end], "\n") && joinsWithoutSpace(before, after) {
				for i := start; i < end; i++ {
					edits[i] = ""
				}
			}
			if binds {
				edits[start] = locale.NoBreakSpace
			}
		}
		start = end
	}
	return edits
}

// joinsWithoutSpace reports whether two characters take no space where the source has a line break between them.
func joinsWithoutSpace(before, after rune) bool {
	// Figures and code follow the script of their neighbour, as do the marks that Chinese shares with other scripts.
	fits := func(r rune) bool {
		return isUnspaced(r) || r == placeholderRune || strings.ContainsRune("“”‘’…—·", r)
	}
	isPunctuation := func(r rune) bool { return isUnspaced(r) && unicode.IsPunct(r) }
	isInScript := isUnspaced(before) && fits(after) || fits(before) && isUnspaced(after)
	return isInScript || isPunctuation(before) || isPunctuation(after)
}

// cjkSymbols are the blocks of CJK punctuation, kana with their signs, and full-width forms.
var cjkSymbols = &unicode.RangeTable{R16: []unicode.Range16{
	{Lo: 0x3000, Hi: 0x312f, Stride: 1}, {Lo: 0xfe30, Hi: 0xfe4f, Stride: 1}, {Lo: 0xff01, Hi: 0xff9f, Stride: 1},
}}

// isUnspaced reports whether a character is Chinese or Japanese, which put no spaces between words.
func isUnspaced(r rune) bool {
	return r > unicode.MaxLatin1 && unicode.In(r, cjkSymbols, unicode.Han, unicode.Katakana)
}
