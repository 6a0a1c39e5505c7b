package article

import (
	"bytes"
	"fmt"
	"html"
	"html/template"
	"regexp"
	"strings"

	"github.com/yuin/goldmark/ast"
	extast "github.com/yuin/goldmark/extension/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"

	"toolcount/cmd/internal/diag"
)

// goldmark reads the footnotes' definitions. We number them ourselves, since
// only typesetting tells which references {{when}} leaves.

// footnotesID names the part that lists the footnotes. No heading's id has a colon.
const footnotesID = "fn:"

// footnote is a definition, such as "[^a]: Text".
type footnote struct {
	passage
	name   string // as in "[^a]", in lower case
	isUsed bool
	// number and references are set by the typesetter.
	number, references int
}

// footnotes are a file's definitions, in its order.
type footnotes struct {
	all    []*footnote
	byName map[string]*footnote
}

var footnotesKey = parser.NewContextKey()

func footnotesOf(pc parser.Context) *footnotes {
	create := func() any { return &footnotes{byName: map[string]*footnote{}} }
	return pc.ComputeIfAbsent(footnotesKey, create).(*footnotes)
}

// definitionParser collects the definitions, which goldmark's parser would move to a list of its own.
type definitionParser struct{ parser.BlockParser }

func (definitionParser) Close(node ast.Node, _ text.Reader, pc parser.Context) {
	notes := footnotesOf(pc)
	name := strings.ToLower(string(node.(*extast.Footnote).Ref))
	note := &footnote{passage: passage{node: node}, name: "[^" + name + "]"}
	notes.all = append(notes.all, note)
	if notes.byName[note.name] == nil {
		notes.byName[note.name] = note
	}
}

// reference is an inline node for a [^a] that has a definition.
type reference struct {
	ast.BaseInline
	note *footnote
}

var (
	kindReference = ast.NewNodeKind("Reference")
	referenceMark = regexp.MustCompile(`^!?\[\^[^\[\]]+\]`)
)

func (r *reference) Kind() ast.NodeKind { return kindReference }

func (r *reference) Dump(source []byte, level int) { ast.DumpHelper(r, source, level, nil, nil) }

type referenceParser struct{}

func (referenceParser) Trigger() []byte { return []byte("![") }

func (referenceParser) Parse(_ ast.Node, block text.Reader, pc parser.Context) ast.Node {
	line, segment := block.PeekLine()
	name, afterExclamation := bytes.CutPrefix(referenceMark.Find(line), []byte("!"))
	note := footnotesOf(pc).byName[strings.ToLower(string(name))]
	switch {
	case note == nil:
		return nil
	case afterExclamation: // which would begin an image
		block.Advance(1)
		return ast.NewTextSegment(segment.WithStop(segment.Start + 1))
	}
	block.Advance(len(name))
	note.isUsed = true
	return &reference{note: note}
}

// detach takes the definitions out of the text, and checks them.
func (f *footnotes) detach(src *source, diags *diag.List) {
	for _, note := range f.all {
		note.source = src
		note.node.Parent().RemoveChild(note.node.Parent(), note.node)
	}
	for _, note := range f.all {
		name, pos := diag.Excerpt(note.name), src.pos(note.node)
		switch first := f.byName[note.name]; {
		case first != note:
			diags.Errorf(pos, "the footnote %s is defined twice; the first is on line %d", name, src.pos(first.node).Line)
		case !note.node.HasChildren():
			diags.Errorf(pos, "the footnote %s is empty; write its text after the colon", name)
		case !note.isUsed:
			diags.Noticef(pos, "nothing refers to the footnote %s, so it is not published; "+
				"put %[1]s in the text, or remove it", name)
		}
		note.check(diags)
	}
}

func (p *passage) referenceError(r *reference) string {
	switch {
	case inside(r, ast.KindLink, ast.KindImage):
		return "a footnote cannot be in the text of a link or picture; move it to just after that"
	case p.leadingTag(chart) != nil:
		return "a chart's title cannot have a footnote; move it to a paragraph beside the chart"
	}
	return ""
}

// cite numbers a footnote at its first reference, and links the reference to it.
func (t typesetter) cite(r *reference) {
	note := r.note
	note.references++
	if note.number == 0 {
		t.document.cited = append(t.document.cited, note)
		note.number = len(t.document.cited)
	}
	const link = `<sup class="footnote-ref"><a id="%s" href="#%s" role="doc-noteref" aria-label="%s">%s</a></sup>`
	id := t.referenceID(note, note.references)
	label := t.Locale.T("footnote.number", "n", note.number)
	r.AppendChild(r, rawHTML(link, id, t.footnoteID(note), label, t.Locale.Format(note.number)))
}

func (t typesetter) footnoteID(note *footnote) string {
	return fmt.Sprintf("%sfn:%d", t.document.idPrefix, note.number)
}

func (t typesetter) referenceID(note *footnote, nth int) string {
	return fmt.Sprintf("%sfnref:%d:%d", t.document.idPrefix, note.number, nth)
}

// footnotePart lists the footnotes that the text has cited.
func (t typesetter) footnotePart() Part {
	for i := 0; i < len(t.document.cited); i++ { // a footnote may cite another
		t.fill(&t.document.cited[i].passage)
	}
	var out strings.Builder
	// The role keeps it a list in Safari, which drops that meaning along with the browser's own numbers.
	fmt.Fprintf(&out, `<ol class="footnotes" role="list" aria-label="%s">`, html.EscapeString(t.Locale.T("footnote.list")))
	for _, note := range t.document.cited {
		t.addBackLinks(note)
		fmt.Fprintf(&out, "\n<li id=\"%s\"><span>%s</span><div>%s</div></li>",
			t.footnoteID(note), html.EscapeString(t.Locale.Format(note.number)), t.blockHTML(&note.passage))
	}
	out.WriteString("</ol>\n")
	first := t.document.cited[0]
	return Part{ID: footnotesID, Blocks: []Block{{Pos: first.pos(first.node), HTML: template.HTML(out.String())}}}
}

func (t typesetter) addBackLinks(note *footnote) {
	end := note.node
	if ast.IsParagraph(end.LastChild()) {
		end = end.LastChild()
	}
	// U+FE0E asks for the arrow as a letter, not as an emoji.
	const link = "\u00a0<a class=\"footnote-back\" href=\"#%s\" role=\"doc-backlink\" aria-label=\"%s\">↩\ufe0e</a>"
	label := t.Locale.T("footnote.back", "n", note.number)
	for nth := range note.references {
		end.AppendChild(end, rawHTML(link, t.referenceID(note, nth+1), label))
	}
}
