package tomlfile

import (
	"fmt"
	"strconv"
	"strings"

	"toolcount/cmd/internal/textfile"
)

// These limits, and textfile.MaxDepth, are checked before the decoder runs, because
// deep nesting makes it run out of memory.
const (
	MaxEntries = 20_000
	// maxValues leaves room for MaxEntries tools that have every key.
	maxValues = 500_000
)

// place is the line of a key or a table, which the decoder does not report.
type place struct {
	line  int
	keys  map[string]*place
	items []*place
}

func (p *place) key(name string, line int) *place {
	child := p.keys[name]
	if child == nil {
		if p.keys == nil {
			p.keys = map[string]*place{}
		}
		child = &place{line: line}
		p.keys[name] = child
	}
	return child
}

// limitError says which limit a file is past, and where.
type limitError struct {
	line    int
	message string
}

// outliner finds the line of every key. It steps over bad syntax and leaves
// that to the decoder, so no mistake can hide an exceeded limit.
type outliner struct {
	text      string
	offset    int
	line      int
	values    int
	overLimit *limitError
}

func outline(text string) (*place, *limitError) {
	o := outliner{text: text, line: 1}
	root := &place{line: 1}
	table, depth := root, 0
	for o.skipBlank() {
		if o.accept("[") {
			table, depth = o.header(root)
		} else {
			o.assignment(table, depth)
		}
	}
	return root, o.overLimit
}

func (o *outliner) header(root *place) (*place, int) {
	isArray := o.accept("[")
	parts := o.keyParts(0)
	table := root
	for i, part := range parts {
		table = o.enter(table, part)
		if isArray && i == len(parts)-1 {
			o.checkEntries(len(table.items)+1, part)
			table.items = append(table.items, &place{line: o.line})
		}
		if len(table.items) > 0 {
			table = table.items[len(table.items)-1]
		}
	}
	o.skipUntil("#\n")
	return table, len(parts)
}

func (o *outliner) assignment(table *place, depth int) {
	start := o.offset
	parts := o.keyParts(depth)
	if !o.accept("=") {
		o.offset = max(o.offset, start+1)
		return
	}
	for _, part := range parts {
		table = o.enter(table, part)
	}
	o.value(table, parts[len(parts)-1], depth+len(parts))
}

func (o *outliner) enter(table *place, key string) *place {
	child := table.key(key, o.line)
	o.checkEntries(len(table.keys), key)
	return child
}

// keyParts reads a dotted key, and returns at least one part.
func (o *outliner) keyParts(depth int) []string {
	var parts []string
	for {
		o.skipSpaces()
		start := o.offset
		if o.skipString() {
			parts = append(parts, unquote(o.text[start:o.offset]))
		} else {
			o.skipUntil(" \t\n.=[]{},#\"'")
			parts = append(parts, o.text[start:o.offset])
		}
		o.skipSpaces()
		if o.tooDeep(depth+len(parts)) || !o.accept(".") {
			return parts
		}
	}
}

func unquote(key string) string {
	if text, err := strconv.Unquote(key); err == nil && key[0] == '"' {
		return text
	}
	return strings.Trim(key, key[:1])
}

func (o *outliner) value(at *place, key string, depth int) {
	o.skipSpaces()
	switch {
	case o.tooDeep(depth), o.skipString():
	case o.accept("["):
		for o.nextElement("]") {
			start, item := o.offset, &place{line: o.line}
			o.checkEntries(len(at.items)+1, key)
			at.items = append(at.items, item)
			o.value(item, key, depth+1)
			o.offset = max(o.offset, start+1)
		}
	case o.accept("{"):
		for o.nextElement("}") {
			o.assignment(at, depth)
		}
	default:
		o.skipUntil(",]}#\n")
	}
}

// nextElement moves to the next element of an array or inline table, or past its end.
func (o *outliner) nextElement(end string) bool {
	for o.skipBlank() {
		if !o.accept(",") {
			return !o.accept(end)
		}
	}
	return false
}

func (o *outliner) skipString() bool {
	for _, quote := range []string{`"""`, `'''`, `"`, `'`} {
		if o.accept(quote) {
			o.skipStringBody(quote)
			return true
		}
	}
	return false
}

func (o *outliner) skipStringBody(quote string) {
	multiline, escaped := len(quote) > 1, false
	for ; o.offset < len(o.text); o.offset++ {
		switch c := o.text[o.offset]; {
		case c == '\n' && !multiline:
			return
		case c == '\n':
			o.line++
			escaped = false
		case escaped:
			escaped = false
		case c == '\\':
			escaped = quote[0] == '"'
		case c == quote[0] && o.accept(quote):
			// A multi-line string may end in quotes of its own.
			for multiline && o.accept(quote[:1]) {
				continue
			}
			return
		}
	}
}

// skipBlank skips spaces, line ends and comments, and reports whether there is more to read.
func (o *outliner) skipBlank() bool {
	for o.overLimit == nil && o.offset < len(o.text) {
		switch o.text[o.offset] {
		case '#':
			o.skipUntil("\n")
		case '\n':
			o.line++
			o.offset++
		case ' ', '\t', '\r':
			o.offset++
		default:
			return true
		}
	}
	return false
}

func (o *outliner) skipSpaces() {
	o.offset = len(o.text) - len(strings.TrimLeft(o.text[o.offset:], " \t"))
}

func (o *outliner) skipUntil(stops string) {
	if n := strings.IndexAny(o.text[o.offset:], stops); n >= 0 {
		o.offset += n
	} else {
		o.offset = len(o.text)
	}
}

func (o *outliner) accept(token string) bool {
	found := strings.HasPrefix(o.text[o.offset:], token)
	if found {
		o.offset += len(token)
	}
	return found
}

func (o *outliner) tooDeep(depth int) bool {
	if depth > textfile.MaxDepth && o.overLimit == nil {
		o.overLimit = &limitError{
			o.line, fmt.Sprintf("this is past the limit of %d levels of nesting or key parts; flatten it", textfile.MaxDepth),
		}
	}
	return o.overLimit != nil
}

// checkEntries is called for each key and element, with the number of those beside it.
func (o *outliner) checkEntries(count int, key string) {
	switch o.values++; {
	case o.overLimit != nil:
	case count > MaxEntries:
		o.overLimit = &limitError{
			o.line, fmt.Sprintf("%.40q is past the limit of 20,000 entries in one list or table; split it", key),
		}
	case o.values > maxValues:
		o.overLimit = &limitError{o.line, "this is past the limit of 500,000 keys and values in one file; split it"}
	}
}
