package tomlfile

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"
)

// Document is a file cut into statements, so that a program can change some
// and leave every other byte as its author wrote it.
type Document struct {
	// Blocks begin with the keys above the first header.
	Blocks []*Block
	tail   string
}

// Block is a table's header with the assignments below it.
type Block struct {
	Name       string // in lower case
	header     statement
	statements []statement
}

// statement is a header or an assignment. Its last four parts make up its text.
type statement struct {
	key   string // the first part, in lower case
	above string // blank lines and comments
	lead  string // the header, or the key with its "="
	value string
	trail string // the rest of the line
}

// Split takes text that Parse accepts.
func Split(text string) *Document {
	if text != "" && !strings.HasSuffix(text, "\n") {
		text += "\n"
	}
	o := outliner{text: text}
	block := &Block{}
	d := &Document{Blocks: []*Block{block}}
	end := 0
	for o.skipBlank() {
		s, isHeader := o.statement(end)
		if isHeader {
			block = &Block{Name: s.key, header: s}
			d.Blocks = append(d.Blocks, block)
		} else {
			block.statements = append(block.statements, s)
		}
		end = o.offset
	}
	d.tail = text[end:]
	return d
}

// statement reads to the end of the current statement. The one before it ended at start.
func (o *outliner) statement(start int) (s statement, isHeader bool) {
	cut := func(end int) string {
		part := o.text[start:end]
		start = end
		return part
	}
	s.above = cut(len(strings.TrimRight(o.text[:o.offset], " \t")))
	isHeader = o.accept("[[") || o.accept("[")
	s.key = strings.ToLower(o.keyParts(0)[0])
	if isHeader {
		o.skipUntil("#\n")
		s.lead = cut(o.offset)
	} else {
		o.accept("=")
		o.skipSpaces()
		s.lead = cut(o.offset)
		o.value(&place{}, s.key, 0)
		s.value = cut(len(strings.TrimRight(o.text[:o.offset], " \t")))
	}
	o.skipUntil("\n")
	o.accept("\n")
	s.trail = cut(o.offset)
	return s, isHeader
}

// comments returns those above, within and behind an assignment, each on a line of its own.
func (s statement) comments() string {
	var lines strings.Builder
	lines.WriteString(s.above)
	for o := (outliner{text: s.value + s.trail}); o.offset < len(o.text); {
		o.skipUntil(`#"'`)
		if start := o.offset; !o.skipString() && o.accept("#") {
			o.skipUntil("\n")
			lines.WriteString(o.text[start:o.offset] + "\n")
		}
	}
	return lines.String()
}

func (s statement) String() string { return s.above + s.lead + s.value + s.trail }

func (d *Document) String() string {
	var text strings.Builder
	for _, block := range d.Blocks {
		text.WriteString(block.header.String())
		for _, s := range block.statements {
			text.WriteString(s.String())
		}
	}
	return text.String() + d.tail
}

// Named returns the blocks of a table or of an array of tables.
func (d *Document) Named(name string) []*Block {
	return slices.DeleteFunc(slices.Clone(d.Blocks), func(block *Block) bool { return block.Name != name })
}

// Index returns the index of the first block with one of the names, or the number of blocks if there is none.
func (d *Document) Index(names ...string) int {
	for i, block := range d.Blocks {
		if slices.Contains(names, block.Name) {
			return i
		}
	}
	return len(d.Blocks)
}

// Lines returns the line of a key in each block of a name.
func (d *Document) Lines(name, key string) []int {
	var lines []int
	line := 1
	for _, block := range d.Blocks {
		line += strings.Count(block.header.String(), "\n")
		for _, s := range block.statements {
			if block.Name == name && s.key == key {
				lines = append(lines, line+strings.Count(s.above, "\n"))
			}
			line += strings.Count(s.String(), "\n")
		}
	}
	return lines
}

// NewItem makes a table for an array of tables, such as [[tools]].
func NewItem(name string) *Block {
	return &Block{Name: name, header: statement{above: "\n", lead: "[[" + name + "]]", trail: "\n"}}
}

// NewTable makes a table, such as [groups].
func NewTable(name string) *Block {
	return &Block{Name: name, header: statement{above: "\n", lead: "[" + name + "]", trail: "\n"}}
}

// Text returns a key's value as it is typed, without its quotes, or "" if the key is absent.
func (b *Block) Text(key string) string {
	if i := slices.IndexFunc(b.statements, func(s statement) bool { return s.key == key }); i >= 0 {
		return strings.Trim(b.statements[i].value, `"'`)
	}
	return ""
}

// Set assigns a key a value, which is TOML already. A new key follows the last,
// padded to the width.
func (b *Block) Set(key, value string, width int) {
	if i := slices.IndexFunc(b.statements, func(old statement) bool { return strings.EqualFold(old.key, key) }); i >= 0 {
		b.statements[i].value = value
		return
	}
	b.statements = append(b.statements, statement{
		key: key, lead: fmt.Sprintf("%-*s = ", width, key), value: value, trail: "\n",
	})
}

// Unset removes a key, dotted or not, and leaves its comments.
func (b *Block) Unset(key string) {
	for i, old := range b.statements {
		if strings.EqualFold(old.key, key) {
			b.statements[i] = commentsOnly(old.comments())
		}
	}
}

// Remove empties a block, and leaves the comments above its header.
func (b *Block) Remove() { *b = Block{header: commentsOnly(b.header.above)} }

// RemoveWithComment is Remove, but also removes the comment directly above the header.
func (b *Block) RemoveWithComment() {
	lines := slices.Collect(strings.Lines(b.header.above))
	for len(lines) > 0 && strings.TrimSpace(lines[len(lines)-1]) != "" {
		lines = lines[:len(lines)-1]
	}
	*b = Block{header: commentsOnly(strings.Join(lines, ""))}
}

// commentsOnly takes the place of a removed statement, and keeps its comments.
func commentsOnly(comments string) statement {
	if strings.TrimSpace(comments) == "" {
		return statement{}
	}
	return statement{above: strings.TrimRight(comments, " \t\n") + "\n"}
}

// Quote spells text as a TOML string on one line.
func Quote(text string) string {
	var quoted strings.Builder
	quoted.Grow(len(text))
	for _, r := range text {
		switch {
		case r == '"', r == '\\':
			quoted.WriteString(`\` + string(r))
		case r == '\n':
			quoted.WriteString(`\n`)
		case r == '\t':
			quoted.WriteString(`\t`)
		case unicode.IsControl(r), r > unicode.MaxLatin1 && unicode.Is(unicode.Bidi_Control, r):
			fmt.Fprintf(&quoted, `\u%04X`, r)
		default:
			quoted.WriteRune(r)
		}
	}
	return `"` + quoted.String() + `"`
}

// Comments returns a block's comments, one a line.
func (b *Block) Comments() []string {
	var text strings.Builder
	for _, s := range append([]statement{b.header}, b.statements...) {
		text.WriteString(s.comments())
	}
	return commentLines(text.String())
}

// Comments returns all the comments of a document, one a line.
func (d *Document) Comments() []string {
	var lines []string
	for _, block := range d.Blocks {
		lines = append(lines, block.Comments()...)
	}
	return append(lines, commentLines(d.tail)...)
}

func commentLines(text string) []string {
	lines := strings.Split(text, "\n")
	for i, line := range lines {
		lines[i] = strings.TrimSpace(line)
	}
	return slices.DeleteFunc(lines, func(line string) bool { return line == "" })
}

// AddComment puts a line that begins with # right above a block.
func (b *Block) AddComment(line string) { b.header.above += line + "\n" }

// AddComment puts a line that begins with # at the end of a document.
func (d *Document) AddComment(line string) { d.tail += line + "\n" }

// MoveComments empties a block, and puts its comments above another.
func (b *Block) MoveComments(to *Block) {
	for _, line := range b.Comments() {
		to.AddComment(line)
	}
	*b = Block{}
}

// ChangesFrom says, in alphabetical order, how a document's values differ from an earlier one's.
// A top-level key that was set is given as "key = value". A removed one, and a table, is only named.
func (d *Document) ChangesFrom(earlier *Document) []string {
	old, now := earlier.assignments(), d.assignments()
	var changes []string
	for name, assignments := range now {
		switch {
		case slices.Equal(assignments, old[name]):
		case d.Blocks[0].Text(name) != "":
			changes = append(changes, assignments...)
		default:
			changes = append(changes, name)
		}
	}
	for name := range old {
		if now[name] == nil {
			changes = append(changes, name)
		}
	}
	slices.Sort(changes)
	return changes
}

// assignments returns each "key = value" under the name of its table or, at the top level, under its key.
func (d *Document) assignments() map[string][]string {
	byName := map[string][]string{}
	for _, block := range d.Blocks {
		for _, s := range block.statements {
			if name := cmp.Or(block.Name, s.key); s.key != "" { // a removed statement has no key
				byName[name] = append(byName[name], s.key+" = "+s.value)
			}
		}
	}
	return byName
}
