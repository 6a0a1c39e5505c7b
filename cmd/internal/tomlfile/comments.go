package tomlfile

import (
	"slices"
	"strings"
)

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
