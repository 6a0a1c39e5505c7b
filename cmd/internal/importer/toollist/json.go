package toollist

import (
	"cmp"
	"encoding/json"
	"errors"
	"io"
	"iter"
	"slices"
	"strings"

	"toolcount/cmd/internal/inventory"
	"toolcount/cmd/internal/spelling"
	"toolcount/cmd/internal/textfile"

	"github.com/tidwall/gjson"
	"golang.org/x/text/unicode/norm"
)

// value is a node of valid JSON. It is decoded only as far as it is asked, since
// schemas make up most of a list. The zero value is a member that is absent.
type value struct {
	key  string // empty unless it is an object's member
	raw  string
	line int
}

func (v value) isObject() bool { return strings.HasPrefix(v.raw, "{") }
func (v value) isArray() bool  { return strings.HasPrefix(v.raw, "[") }
func (v value) isText() bool   { return strings.HasPrefix(v.raw, `"`) }
func (v value) isNested() bool { return v.isObject() || v.isArray() }
func (v value) isGiven() bool  { return v.raw != "" && v.raw != "null" }

// verbatim is empty for a value that is no string.
func (v value) verbatim() (text string) {
	if v.isText() {
		_ = json.Unmarshal([]byte(v.raw), &text) // valid already
	}
	return text
}

// text is trimmed and has its accents composed, as it will when read from an inventory.
func (v value) text() string { return norm.NFC.String(spelling.Trim(v.verbatim())) }

// flag reads true or false, also in quotes or capitals.
func (v value) flag() inventory.Flag {
	switch strings.ToLower(cmp.Or(v.text(), v.raw)) {
	case "true":
		return inventory.True
	case "false":
		return inventory.False
	}
	return inventory.Absent
}

// children returns an object's members or an array's elements.
func (v value) children() iter.Seq[value] {
	return func(yield func(value) bool) {
		if !v.isNested() {
			return
		}
		lines := lineCounter{text: v.raw, line: v.line}
		gjson.Parse(v.raw).ForEach(func(key, child gjson.Result) bool {
			return yield(value{key: key.Str, raw: child.Raw, line: lines.at(child.Index)})
		})
	}
}

func (v value) hasChild(test func(value) bool) bool {
	for child := range v.children() {
		if test(child) {
			return true
		}
	}
	return false
}

// length counts the children, and keeps none of them.
func (v value) length() (n int) {
	for range v.children() {
		n++
	}
	return n
}

// object is the members of a value in their order, with any that repeat a key.
type object struct {
	members []value
	folded  []string
}

func foldKey(key string) string { return spelling.Fold(spelling.Trim(key)) }

// object is empty for any other value, and for one with more members than a list may have.
func (v value) object() (o object) {
	if !v.isObject() {
		return object{}
	}
	for member := range v.children() {
		if len(o.members) == inventory.MaxTools {
			return object{}
		}
		o.members, o.folded = append(o.members, member), append(o.folded, foldKey(member.key))
	}
	return o
}

// get returns the member that most clients see under a key in camel case, or else one in another naming style.
func (o object) get(key string) (found value) {
	for i, member := range o.members {
		if member.key == key || found.key != key && strings.EqualFold(o.folded[i], key) {
			found = member
		}
	}
	return found
}

func (o object) has(keys ...string) bool {
	return slices.ContainsFunc(keys, func(key string) bool { return o.get(key).raw != "" })
}

// text returns the first text under the keys.
func (o object) text(keys ...string) (text string) {
	for _, key := range keys {
		text = cmp.Or(text, o.get(key).text())
	}
	return text
}

// lineCounter returns the lines of offsets that only grow.
type lineCounter struct {
	text         string
	offset, line int
}

func (c *lineCounter) at(offset int) int {
	offset = min(max(offset, c.offset), len(c.text))
	c.line += strings.Count(c.text[c.offset:offset], "\n")
	c.offset = offset
	return c.line
}

// values returns the JSON values of a text, which may hold many, up to the first error.
func (r reporter) values(text string) iter.Seq[value] {
	return func(yield func(value) bool) {
		decoder, lines := json.NewDecoder(strings.NewReader(text)), &lineCounter{text: text, line: 1}
		for !r.Diags.Failed() {
			var raw json.RawMessage
			if err := decoder.Decode(&raw); err != nil {
				r.explain(err, lines)
				return
			}
			start := int(decoder.InputOffset()) - len(raw)
			if !yield(value{raw: text[start : start+len(raw)], line: lines.at(start)}) {
				return
			}
		}
	}
}

const tooDeep = "this is past the limit of %d levels of nesting outside schemas; flatten it"

func (r reporter) explain(err error, lines *lineCounter) {
	const invalid = "this is not valid JSON: "
	syntax, isSyntax := errors.AsType[*json.SyntaxError](err)
	if !isSyntax {
		if end := len(strings.TrimRight(lines.text, " \t\n")); !errors.Is(err, io.EOF) {
			r.errorf(lines.at(end), invalid+"it breaks off; save the whole list again")
		}
		return
	}
	switch line := lines.at(int(syntax.Offset) - 1); {
	case strings.Contains(syntax.Error(), "max depth"):
		r.errorf(line, tooDeep, textfile.MaxDepth)
	case strings.HasPrefix(lines.text[lines.offset:], "\u00a0"):
		r.errorf(line, invalid+"it has a no-break space outside quotes; replace those with plain spaces")
	default:
		r.errorf(line, invalid+"%v; correct it, or save the list again", syntax)
	}
}
