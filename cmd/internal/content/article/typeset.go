package article

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"html"
	"html/template"
	"slices"
	"strings"

	"github.com/yuin/goldmark/ast"
	extast "github.com/yuin/goldmark/extension/ast"
	"github.com/yuin/goldmark/util"

	"toolcount/cmd/internal/diag"
	"toolcount/cmd/internal/figure"
	"toolcount/cmd/internal/figure/claim"
	"toolcount/cmd/internal/locale"
)

// Context is what a document is typeset with.
type Context struct {
	Figures *figure.Set
	Claims  *claim.Set
	Locale  *locale.Locale
	// Up is the relative path, such as "../", from the document's page to the language's folder.
	Up    string
	Diags *diag.List
}

// Text is a typeset document.
type Text struct {
	Title, Description string
	// MenuTitle is empty if the title serves in the menu too.
	MenuTitle string
	// Standfirst is the description, with its figures linked.
	Standfirst template.HTML
	Parts      []Part
	// Inferred is set if a figure carries the star, and Quoted if one carries the dagger.
	Inferred, Quoted bool
	// HasFigures is set if the text quotes any figure.
	HasFigures bool
	// Explained are the names of the figures whose explanations the text links to.
	Explained []string
	// Conditionals are the passages with a {{when}}, but for those in a hidden section.
	Conditionals []Conditional
	// Links maps each link's address to its line, for reporting dead links.
	Links map[string]diag.Pos
}

// Has reports whether any block of the text passes the test.
func (t *Text) Has(test func(Block) bool) bool {
	return slices.ContainsFunc(t.Parts, func(part Part) bool { return slices.ContainsFunc(part.Blocks, test) })
}

// Part is a typeset section, or the list of footnotes after the last.
type Part struct {
	ID      string
	Heading template.HTML
	Blocks  []Block
}

// Block is prose, or the place of a chart or of a generated list.
type Block struct {
	Pos   diag.Pos
	HTML  template.HTML
	Chart string
	Value string // the number that the chart draws, if it takes one
	Title string // of the chart, if the editor gave one
	List  string
	// Group names the servers of the chart or list, if the editor chose them.
	Group string
}

type typesetter struct {
	Context
	document *Document
	text     *Text
}

// Typeset fills in the document's tags. It may be called once.
func (d *Document) Typeset(context Context) *Text {
	t := typesetter{context, d, &Text{Links: map[string]diag.Pos{}}}
	hiddenLevel := 0 // of the heading whose {{when}} hides the current section, if any
	for _, section := range d.Sections {
		switch {
		case section.ID == Front && section.level == 0:
			t.frontMatter()
		case hiddenLevel > 0 && section.level > hiddenLevel: // a subsection is hidden with its parent
		case section.level > 0 && !t.isShown(section.passages[0], "section", section.ID):
			hiddenLevel = section.level
		default:
			hiddenLevel = 0
			t.text.Parts = append(t.text.Parts, t.part(section))
		}
	}
	if len(d.cited) > 0 {
		t.text.Parts = append(t.text.Parts, t.footnotePart())
	}
	return t.text
}

// frontMatter sets the titles and the description. A page needs a title, so the site's name stands in for one that
// {{when}} hides.
func (t typesetter) frontMatter() {
	d := t.document
	t.text.Title = t.Locale.T("nameplate")
	if t.isShown(d.title, "title", Front) {
		t.fill(d.title)
		t.text.Title = d.title.plain(d.title.node)
	}
	if t.isShown(d.description, "description", Front) {
		t.fill(d.description)
		t.text.Description, t.text.Standfirst = d.description.plain(d.description.node), d.description.html()
	}
	if d.menuTitle != nil && t.isShown(d.menuTitle, "menu title", Front) {
		t.fill(d.menuTitle)
		t.text.MenuTitle = d.menuTitle.plain(d.menuTitle.node)
	}
}

func (t typesetter) part(section *Section) Part {
	part := Part{ID: section.ID}
	for _, p := range section.passages {
		isHeading := p.node.Kind() == ast.KindHeading
		if !isHeading && !t.isShown(p, "paragraph", section.ID) {
			continue
		}
		t.fill(p)
		block := Block{Pos: p.pos(p.node)}
		switch chartTag, listTag := p.leadingTag(chart), p.leadingTag(list); {
		case isHeading:
			part.Heading = t.headingHTML(p)
			continue
		case chartTag != nil:
			t.warnOfLostInTitle(p)
			block.Chart, block.Group, block.Title = chartTag.subject, chartTag.group(), p.plain(p.node)
			block.Value = chartTag.value()
		case listTag != nil:
			block.List, block.Group = listTag.subject, listTag.group()
		default:
			block.HTML = t.blockHTML(p)
		}
		part.Blocks = append(part.Blocks, block)
	}
	return part
}

// fill sets the output of each tag of a passage, checks the claims, whose messages quote it, and then sets the spaces.
func (t typesetter) fill(p *passage) {
	var claimed []*tag
	walk(p.node, func(node ast.Node) bool {
		switch n := node.(type) {
		case *ast.CodeSpan:
			return false
		case *ast.Link:
			t.text.Links[string(util.URLEscape(n.Destination, true))] = p.pos(n)
		case *ast.Image:
			t.text.Links[string(util.URLEscape(n.Destination, true))] = p.pos(n)
		case *ast.ListItem:
			t.warnOfDateAsList(p, n)
		case *reference:
			t.cite(n)
		case *tag:
			if n.verb == claims {
				claimed = append(claimed, n)
			} else if n.err == nil { // a malformed tag was reported while parsing
				t.report(p.pos(n), cmp.Or(t.fillTag(n), p.doubledPercent(n)))
			}
		}
		return true
	})
	for _, claimTag := range claimed {
		result, err := t.Claims.Lookup(claimTag.subject)
		t.report(p.pos(claimTag), err)
		if result.Evaluated && !result.Holds {
			t.Diags.Addf("claim "+claimTag.subject, diag.Error, p.pos(claimTag),
				"claim %q no longer holds: %s; rewrite %q and the condition in %s",
				claimTag.subject, result.Values, p.sentenceAfter(claimTag), result.Pos)
		}
	}
	for _, text := range p.proseBlocks() {
		t.warnOfRawMarks(p, text)
		text.adjustSpaces(t.Locale)
	}
}

// checkGroup checks the "of" of a chart or list, if it has one.
func (t typesetter) checkGroup(name string) error {
	if name == "" {
		return nil
	}
	group, err := t.Figures.Group(name)
	if err != nil || len(group.Servers) > 0 {
		return err
	}
	if _, err := t.Figures.Lookup(name + ".servers"); errors.Is(err, figure.ErrBrokenData) {
		return err // a broken file, or an empty selection, has its own message
	}
	return fmt.Errorf("the group %q has no server to show; choose another, or begin the paragraph with a {{when …}}", name)
}

func (t typesetter) report(pos diag.Pos, err error) {
	if err != nil && !errors.Is(err, figure.ErrBrokenData) {
		t.Diags.Fail(pos, err)
	}
}

func (p *passage) doubledPercent(n *tag) error {
	next := n.NextSibling()
	if next != nil && strings.HasSuffix(p.plain(n), "%") && strings.HasPrefix(strings.TrimSpace(p.words(next)), "%") {
		return fmt.Errorf("{{%s}} brings its own percent sign; remove the one after it", n.subject)
	}
	return nil
}

func (p *passage) html() template.HTML {
	var out strings.Builder
	// The renderer would make a buffer of 4 KiB for each passage. It flushes ours, and a Builder takes every write.
	_ = markdown.Renderer().Render(bufio.NewWriterSize(&out, 256), p.bytes, p.node)
	return template.HTML(out.String())
}

// plain is the text of nodes as a reader sees it, with no markup.
func (p *passage) plain(nodes ...ast.Node) string {
	var out strings.Builder
	for _, root := range nodes {
		walk(root, func(node ast.Node) bool {
			switch n := node.(type) {
			case *ast.Text:
				out.Write(unescape([]byte(p.words(n))))
			case *ast.String:
				if n.IsRaw() {
					out.Write(n.Value)
				} else {
					out.Write(unescape(n.Value))
				}
			case *reference:
				return false
			}
			return true
		})
	}
	isPlainSpace := func(r rune) bool { return r == ' ' || r == '\t' || r == '\n' }
	return strings.Join(strings.FieldsFunc(out.String(), isPlainSpace), " ")
}

func unescape(typed []byte) []byte {
	return util.ResolveEntityNames(util.ResolveNumericReferences(util.UnescapePunctuations(typed)))
}

// sentenceAfter quotes the words that a claim guards.
func (p *passage) sentenceAfter(claimTag *tag) string {
	var following []ast.Node
	for node := claimTag.NextSibling(); node != nil; node = node.NextSibling() {
		following = append(following, node)
	}
	sentence := p.plain(following...)
	if sentence == "" {
		sentence = p.plain(claimTag.Parent())
	}
	return diag.Excerpt(sentence)
}

// Conditional is a paragraph, section, title or description that begins with {{when}}.
type Conditional struct {
	Pos diag.Pos
	// Kind is what the editor calls it, such as "paragraph".
	Kind string
	// Section is the id of the section that has it, and Claim the name after "when".
	Section, Claim string
	// Excerpt is its first words, with "…" for each figure.
	Excerpt string
	IsShown bool
}

// isShown evaluates the passage's {{when}}, if it has one, and records the result.
func (t typesetter) isShown(p *passage, kind, section string) bool {
	condition := p.leadingTag(when)
	if condition == nil {
		return true
	}
	result, err := t.Claims.Lookup(condition.subject)
	t.report(p.pos(condition), err)
	words := strings.NewReplacer(string(placeholderRune), "…", blockBreak, " ").Replace(p.ownText().text)
	t.text.Conditionals = append(t.text.Conditionals, Conditional{
		Pos: p.pos(condition), Kind: kind, Section: section, Claim: condition.subject,
		Excerpt: diag.Excerpt(strings.Join(strings.Fields(words), " ")), IsShown: result.Holds,
	})
	return result.Holds
}

// headingHTML ends a heading with a link to itself, like the template "heading-link".
func (t typesetter) headingHTML(p *passage) template.HTML {
	id, _ := p.node.AttributeString("id")
	const link = `<a class="heading-link" href="#%s" aria-label="%s"></a>`
	p.node.AppendChild(p.node, rawHTML(link, fmt.Sprintf("%s", id), t.Locale.T("nav.section")))
	return p.html()
}

// blockHTML puts each table in a box that scrolls, so that a wide one never moves the page.
// Only goldmark can have written these tags: the editors' text is escaped.
func (t typesetter) blockHTML(p *passage) template.HTML {
	walk(p.node, alignCell)
	markup := p.html()
	if !strings.Contains(string(markup), "<table>") {
		return markup
	}
	box := fmt.Sprintf(`<div class="table-box" role="group" aria-label="%s" tabindex="0">`,
		html.EscapeString(t.Locale.T("nav.table")))
	boxed := strings.NewReplacer("<table>", box+"<table>", "</table>", "</table></div>")
	return template.HTML(boxed.Replace(string(markup)))
}

// alignClasses follow the direction of writing, so that a right-to-left translation can keep its source's table.
// They are classes, since a host's content security policy may forbid goldmark's style attribute.
var alignClasses = map[extast.Alignment]string{extast.AlignCenter: "align-center", extast.AlignRight: "align-end"}

func alignCell(node ast.Node) bool {
	if cell, ok := node.(*extast.TableCell); ok && alignClasses[cell.Alignment] != "" {
		cell.SetAttributeString("class", alignClasses[cell.Alignment])
	}
	return true
}

// rawHTML is a node that is written as it is, with the values escaped.
func rawHTML(format string, values ...string) ast.Node {
	escaped := make([]any, len(values))
	for i, value := range values {
		escaped[i] = html.EscapeString(value)
	}
	node := ast.NewString(fmt.Appendf(nil, format, escaped...))
	node.SetCode(true)
	return node
}
