package toollist

import (
	"cmp"
	"fmt"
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

	"toolcount/cmd/internal/diag"
	"toolcount/cmd/internal/sheet"
	"toolcount/cmd/internal/spelling"
)

const (
	maxMarkdownLines = 100_000
	maxNamesInEntry  = 100
	summaryLevel     = 7 // the summary of a folded part is a heading below Markdown's six
)

var (
	// markdownSyntax matches a heading, a table's rule, a bullet with more than a name, or a nested bullet.
	markdownSyntax = regexp.MustCompile(`(?m)^ {0,3}#{1,6}[\t\p{Zs}]|^\pL[^:\n]*\n(===+|---+) *$|` +
		`^[\p{Zs}:|-]*(-[\p{Zs}:]*\||\|[\p{Zs}:]*-)[\p{Zs}:|-]*$|` +
		`^ *([-*+]|\d+\.)\p{Zs}+(\*\*|\[|\S+\p{Zs}+\S)|^[-*+] .*\n+[ \t]+[-*+] `)
	// tooIntricate matches what goldmark needs more than linear time for.
	tooIntricate = regexp.MustCompile(`(?m)^(?:[ \t]*(?:>|[-*+][ \t]|\d+[.)][ \t])){33}[ \t>*+-]*[^ \t\n*-]|` +
		`^[ \t]{130,}[-*+\d]|^[ >]*\|?(?:[ :]*-+[ :]*\|){33}`)

	otherSpace = regexp.MustCompile(`[^\P{Zs} ]|&nbsp;`)
	link       = regexp.MustCompile(`!\[[^\[\]]*\]\([^()]*\)|\[([^\[\]]*)\]\([^()]*\)`)
	escaped    = regexp.MustCompile(`\\([[:punct:]])`)
	summaryTag = regexp.MustCompile(`<summary[^<>]*>(.*?)</summary>`)
	layoutTag  = regexp.MustCompile(`</?(?:a|em|img|picture|source|details|h[1-6])\b[^<>]*>|<!--.*?-->`)
	markTags   = strings.NewReplacer("<code>", "`", "</code>", "`",
		"<b>", "**", "</b>", "**", "<strong>", "**", "</strong>", "**")
	marks = strings.NewReplacer("`", "", "**", "")

	// unreadEntry matches a row or bullet where Markdown sees text, as in HTML or below a table's faulty header.
	unreadEntry = regexp.MustCompile("(?m)^ *(\\||[-*+] +[`*]|<(table|tr|ul|li)\\b).*")
	// unmarkedName matches the start of "get_jar: Gets a jar".
	unmarkedName = regexp.MustCompile(`^\p{Ll}+_\pL`)
	// markedName matches code or bold at the start of a text, after any symbols, and without a call's arguments.
	markedName = regexp.MustCompile("^(?:\\[x\\])?[^\\pL\\pN`*]*(\\**`|\\*\\*)([^`*(),: ]+(?::[^`*(),: ]+)*)" +
		"(?:\\([^()]*\\))?:?(?:`\\**|\\*\\*)")
	// nextName matches what joins two names, as in "`get_jar` / `add_jar`".
	nextName = regexp.MustCompile(`^ *(?:\([^()]*\))?(?: *(?:[,;/&+]|<br ?/?>|and |or ))+ *`)
	// afterLabel matches the name in "Jar reader (`get_jar`): Gets a jar".
	afterLabel = regexp.MustCompile("^[^`:(]+\\((`[^`]+`)\\)(.*)")
	// runsOn matches what follows a name where a sentence or a list of names goes on, and no description begins.
	runsOn           = regexp.MustCompile("^ *[,/`]|^ (\\p{Ll}|\\*\\*)")
	descriptionStart = regexp.MustCompile(`^ *(?:\([^()]*\))?[ *:–—-]*`)
	// nameInTitle matches code, a word with an underscore, or a whole title that no sentence would start with.
	nameInTitle = regexp.MustCompile("`([^`(]+)[^`]*`|([\\pL\\pN.-]+_[\\pL\\pN_.-]+)|" +
		`^[^\pL\pN]*(\p{Ll}[^ (]*)(?: *\(.*\))?$`)
)

// document is a Markdown page, with all that may be a tool's name. Which of them are is the editor's choice.
type document struct {
	*file
	source     []byte
	lineStarts []int
	sections   []*section // the first is the whole page
	current    *section
	fields     *table // reads what a bullet or heading says of its tool, as a row with a cell for each column
	hasMore    bool   // than names and headings
}

// section is what is under a heading, with its subheadings.
type section struct {
	parent   *section
	level    int
	line     int
	title    string
	mentions []*mention
	headings *block // directly below it
	unread   block  // what looks like an entry, and is in no set
}

// block is a list, a table's column, or the headings below one heading.
type block struct {
	*table
	form    string // such as "bullets"
	section *section
	// doubts are the entries that may hide a tool or be none, such as a bullet with no marked name.
	doubts []snippet
}

// mention is a name in its place on a page.
type mention struct {
	*block
	name  string
	style string // such as "bullets in bold"
	row   sheet.Row
	// isShared is true if the row has further names, so that its title and description are not this tool's alone.
	isShared bool
}

// fieldHeadings are the labels of a bullet's nested list, as in "Read-only: true", in the order of the columns.
var fieldHeadings = []string{titleColumn: "Title", descriptionColumn: "Description",
	readOnlyColumn: "Read only", "Destructive", "Idempotent", "Open world"}

func (f *file) readMarkdown(markup string) {
	markup = otherSpace.ReplaceAllString(markup, " ")
	d := &document{file: f, source: []byte(markup), current: &section{}}
	d.sections, d.fields = []*section{d.current}, f.newTable(sheet.Row{Cells: fieldHeadings})
	f.hasSections = true
	offset := 0
	for line := range strings.Lines(markup) {
		d.lineStarts = append(d.lineStarts, offset)
		offset += len(line)
		if len(d.lineStarts) > maxMarkdownLines || tooIntricate.MatchString(line) {
			f.errorf(len(d.lineStarts), "this is past the limits of Markdown: "+
				"100,000 lines, 32 levels of nesting and 32 columns; save only the list")
			return
		}
	}
	// Inline markup is left unparsed, since goldmark can take quadratic time on it.
	root := parser.NewParser(parser.WithBlockParsers(parser.DefaultBlockParsers()...),
		parser.WithParagraphTransformers(util.Prioritized(extension.NewTableParagraphTransformer(), 0)),
	).Parse(text.NewReader(d.source))
	for _, node := range childrenOf(root) {
		d.findNames(node)
	}
	d.take(unique(d.choose()))
}

func (d *document) findNames(node ast.Node) {
	if node.Kind() == ast.KindParagraph || node.Kind() == ast.KindHTMLBlock {
		d.noteUnread(string(unreadEntry.Find(node.Lines().Value(d.source))), d.line(node))
	}
	switch node := node.(type) {
	case *ast.Heading:
		d.findInHeading(node, node.Level, d.markup(node))
	case *ast.List:
		d.findInBullets(node)
	case *tableast.Table:
		d.findInTable(node)
	case *ast.HTMLBlock:
		markup := d.markup(node)
		if strings.Contains(string(node.Lines().Value(d.source)), "</details>") {
			d.closeSections(summaryLevel)
		}
		if match := summaryTag.FindStringSubmatch(markup); match != nil {
			d.findInHeading(node, summaryLevel, match[1])
		}
		d.hasMore = d.hasMore || summaryTag.ReplaceAllString(markup, "") != ""
	case *ast.ThematicBreak:
	default:
		above := d.current.mentions
		if words := plain(d.markup(node)); len(above) > 0 && placeholder.MatchString(words) {
			above[len(above)-1].doubt(words, d.line(node))
		} else {
			d.hasMore = true
		}
	}
}

func (d *document) noteUnread(text string, line int) {
	for s := d.current; s != nil; s = s.parent {
		s.unread.doubt(text, line)
	}
}

func (d *document) closeSections(level int) {
	for d.current.level >= level {
		d.current = d.current.parent
	}
}

func (d *document) findInHeading(heading ast.Node, level int, markup string) {
	d.closeSections(level)
	names, _, _ := markedNames(withoutBullet(markup))
	if len(names) == 0 || capitalized.MatchString(names[0]) {
		names = nil
		unbolded := strings.ReplaceAll(withoutBullet(markup), "**", "")
		for _, match := range nameInTitle.FindAllStringSubmatch(unbolded, maxNamesInEntry) {
			if name := cmp.Or(match[1:]...); isName(name) {
				names = append(names, name)
			}
		}
	}
	d.current.headings = cmp.Or(d.current.headings, d.newBlock("headings", d.fields))
	row := d.fieldRow(heading, "")
	if next, isText := heading.NextSibling().(*ast.Paragraph); isText {
		row = d.fieldRow(heading, d.markup(next))
	}
	if isPageTitle := level == 1 && len(d.sections) == 1 && !strings.ContainsAny(markup, "`_"); !isPageTitle {
		style := fmt.Sprintf("headings of level %d", level)
		d.note(mention{block: d.current.headings, style: style, row: row}, names, markup, "")
	}
	d.current = &section{parent: d.current, level: level, line: row.Number, title: plain(markup)}
	d.sections = append(d.sections, d.current)
}

func (d *document) findInBullets(list *ast.List) {
	bullets := d.newBlock("bullets", d.fields)
	for _, item := range childrenOf(list) {
		markup := d.markup(item.FirstChild())
		names, mark, rest := markedNames(markup)
		if match := afterLabel.FindStringSubmatch(markup); match != nil &&
			(names == nil || capitalized.MatchString(names[0])) {
			names, _, rest = markedNames(match[1] + match[2])
			mark = " in brackets"
		}
		row := d.fieldRow(item, descriptionStart.ReplaceAllString(rest, ""))
		if nested, isList := item.LastChild().(*ast.List); isList {
			d.readFields(nested, row)
		}
		d.hasMore = d.hasMore || names == nil && !placeholder.MatchString(plain(markup))
		d.note(mention{block: bullets, style: "bullets" + mark, row: row}, names, markup, rest)
	}
}

func (d *document) fieldRow(node ast.Node, description string) sheet.Row {
	cells := make([]string, len(fieldHeadings))
	cells[descriptionColumn] = plain(description)
	return sheet.Row{Number: d.line(node), Cells: cells}
}

// readFields fills a bullet's row from the nested bullets that are labelled as a table's columns are.
func (d *document) readFields(nested *ast.List, row sheet.Row) {
	for _, field := range childrenOf(nested) {
		markup := d.markup(field.FirstChild())
		// Nested names may be parameters, or the tools of a group.
		d.hasMore = d.hasMore || markedName.MatchString(markup)
		label, value, _ := strings.Cut(plain(markup), ": ")
		if lowerCase.MatchString(label) && !strings.HasSuffix(label, "Hint") {
			continue // a parameter, which may be called "title" too
		}
		for c := range findColumns([]string{label}) {
			if d.fields.has(c) {
				row.Cells[c] = value
			}
		}
	}
}

// findInTable looks in the column that the header gives to names. If that has none, each column may be the one.
func (d *document) findInTable(node *tableast.Table) {
	var rows []sheet.Row
	for _, row := range childrenOf(node) {
		rows = append(rows, sheet.Row{Number: d.line(row), Cells: each(childrenOf(row), d.markup)})
	}
	page, columns := d.sections[0], findColumns(rows[0].Cells)
	found := len(page.mentions)
	if i, isKnown := columns[nameColumn]; isKnown {
		d.findInColumn(rows, i, true)
	}
	if len(page.mentions) == found {
		for i := range rows[0].Cells {
			if description, has := columns[descriptionColumn]; !has || i != description {
				d.findInColumn(rows, i, false)
			}
		}
	}
	d.hasMore = d.hasMore || len(page.mentions) == found
}

func (d *document) findInColumn(rows []sheet.Row, i int, isOfNames bool) {
	cells := d.newBlock("table rows", d.newTable(plainRow(rows[0])))
	cells.columns[nameColumn] = i
	title := diag.Excerpt(cells.heading(nameColumn))
	for _, row := range rows[1:] {
		cell := row.Cells[i]
		names, mark, rest := markedNames(cell)
		if isOfNames && len(names) == 0 && isName(cell) && !capitalized.MatchString(cell) {
			names = []string{cell}
		}
		m := mention{block: cells, style: fmt.Sprintf("the column %q%s", title, mark), row: plainRow(row)}
		d.note(m, names, cmp.Or(cell, strings.Join(row.Cells, " ")), rest)
	}
}

func (d *document) newBlock(form string, t *table) *block {
	return &block{table: t, form: form, section: d.current}
}

// note records the names of one heading, bullet or row.
func (d *document) note(m mention, names []string, markup, rest string) {
	if len(names) == 0 && unmarkedName.MatchString(markup) {
		d.noteUnread(markup, m.row.Number)
	}
	// "**Jars**" is as likely the label of a group.
	if len(names) == 0 || capitalized.MatchString(names[0]) && !strings.Contains(markup, "`"+names[0]) {
		m.doubt(plain(markup), m.row.Number)
	} else if runsOn.MatchString(rest) {
		m.doubt(strings.TrimLeft(plain(rest), ",/ "), m.row.Number)
	}
	for _, name := range names {
		named := m
		named.name, named.isShared = name, len(names) > 1
		for s := d.current; s != nil; s = s.parent {
			s.mentions = append(s.mentions, &named)
		}
	}
}

func (b *block) doubt(text string, line int) {
	if text != "" {
		b.doubts = append(b.doubts, snippet{text, line})
	}
}

// markedNames returns the names in code or bold that a text starts with, how they are marked, and what follows.
func markedNames(markup string) (names []string, mark, rest string) {
	for len(names) < maxNamesInEntry {
		match := markedName.FindStringSubmatch(markup)
		if match == nil || !isName(match[2]) {
			break
		}
		names, rest = append(names, match[2]), markup[len(match[0]):]
		mark = " in code"
		if match[1] == "**" {
			mark = " in bold"
		}
		joint := nextName.FindString(rest)
		if joint == "" {
			break
		}
		markup = rest[len(joint):]
	}
	return names, mark, rest
}

// take adds the chosen names to the file's list. A name that comes again is the same tool.
func (d *document) take(chosen []*mention) {
	rows, taken := map[*block][]sheet.Row{}, map[*Server][]*mention{}
	for _, m := range chosen {
		list := m.serverOf(m.row)
		tool := m.tool(m.name, m.row, list)
		if m.isShared {
			tool.Title, tool.Description = "", ""
		}
		list.merge(tool)
		rows[m.block], taken[list] = append(rows[m.block], m.row), append(taken[list], m)
	}
	for _, b := range blocksOf(chosen) {
		b.checkColumns(rows[b])
	}
	for list, mentions := range taken {
		for _, doubt := range doubtsAbout(mentions) {
			list.notePlaceholder(doubt.text, doubt.line)
		}
		list.Summary = d.summary(mentions)
	}
}

func childrenOf(node ast.Node) (children []ast.Node) {
	if node != nil {
		for child := node.FirstChild(); child != nil; child = child.NextSibling() {
			children = append(children, child)
		}
	}
	return children
}

// markup returns a node's own text on one line, with no markup left but that of code and bold.
func (d *document) markup(node ast.Node) string {
	if node == nil {
		return ""
	}
	var lines []string
	for _, line := range node.Lines().Sliced(0, node.Lines().Len()) {
		lines = append(lines, strings.TrimSpace(string(line.Value(d.source))))
	}
	markup := link.ReplaceAllString(strings.Join(lines, " "), "$1")
	markup = markTags.Replace(layoutTag.ReplaceAllString(markup, ""))
	return spelling.Trim(html.UnescapeString(escaped.ReplaceAllString(markup, "$1")))
}

func plain(markup string) string { return spelling.Trim(marks.Replace(markup)) }

func plainRow(row sheet.Row) sheet.Row {
	return sheet.Row{Number: row.Number, Cells: each(row.Cells, plain)}
}

// line returns that of the first text in a node.
func (d *document) line(node ast.Node) int {
	for ; node != nil; node = node.FirstChild() {
		if node.Lines().Len() > 0 {
			line, _ := slices.BinarySearch(d.lineStarts, node.Lines().At(0).Start+1)
			return line
		}
	}
	return 1
}
