package article

import (
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/yuin/goldmark/ast"

	"toolcount/cmd/internal/diag"
	"toolcount/cmd/internal/locale"
)

// ShowsData reports whether the document has a figure, a chart or a list, even one that {{when}} hides.
func (d *Document) ShowsData() bool {
	found := false
	for _, p := range d.passages() {
		walk(p.node, func(node ast.Node) bool {
			n, isTag := node.(*tag)
			found = found || isTag && n.verb != typed && n.verb != claims && n.verb != when
			return !found
		})
	}
	return found
}

// WarnOfUnmarked warns of each number that is neither a figure nor {{typed}}. It reads hidden
// text too, so that a change of the data never brings a warning with it. Call it before Typeset.
func (d *Document) WarnOfUnmarked(l *locale.Locale, diags *diag.List) {
	for _, p := range d.passages() {
		text := p.ownText()
		for _, n := range l.Numerals(text.text) {
			if !n.IsDate {
				diags.Warnf(p.pos(text.nodeAt(n.Offset)), "the number %s is typed, so it will not follow the data; "+
					"write a figure in its place, or {{typed %[1]s}} if it is to stay as it is", n.Text)
			}
		}
		walk(p.node, func(node ast.Node) bool {
			for _, n := range l.Numerals(untaggableText(node)) {
				if !n.IsDate && !n.NamesForm() {
					diags.Warnf(p.pos(node), "the number %s is typed where no tag can mark it; "+
						"move it into the sentence, as a figure or as {{typed %[1]s}}", n.Text)
				}
			}
			return true
		})
	}
}

// ownText returns the words that the editor typed for readers, with a placeholder for each figure, code or address.
func (p *passage) ownText() prose {
	var out strings.Builder
	var spans []span
	walk(p.node, func(node ast.Node) bool {
		switch n := node.(type) {
		case *ast.Text:
			start := out.Len()
			out.Write(unescape([]byte(p.words(n))))
			spans = append(spans, span{n, start, out.Len()})
		case *tag:
			if n.verb != claims && n.verb != when {
				out.WriteRune(placeholderRune)
			}
		case *ast.CodeSpan, *ast.AutoLink, *reference:
			out.WriteRune(placeholderRune)
			return false
		default:
			if node.Type() == ast.TypeBlock { // keeps a cell's number apart from a month in the next
				out.WriteString(blockBreak)
			}
		}
		return true
	})
	return prose{p.node, out.String(), spans}
}

const blockBreak = "\x00"

// untaggableText returns what a node shows to readers from a place that takes no tags.
func untaggableText(node ast.Node) string {
	switch n := node.(type) {
	case *ast.Link:
		return string(unescape(n.Title))
	case *ast.Image:
		return string(unescape(n.Title))
	case *tag:
		if n.verb == plural {
			return strings.Join(slices.Collect(maps.Values(n.forms)), blockBreak)
		}
	}
	return ""
}

var spaceInNumber = regexp.MustCompile(`(\p{Nd}) (\p{Nd}{3}|%)`)

// bindNumber keeps "1 500" and "50 %" on one line.
func bindNumber(text string) string { return spaceInNumber.ReplaceAllString(text, "$1\u00a0$2") }
