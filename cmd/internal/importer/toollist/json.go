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

// value is valid JSON with the line on which it begins. It is decoded only as
// far as it is asked, since schemas make up most of a list. The zero value is
// a member that is absent.
type value struct {
	raw  string
	line int
}

func (v value) isObject() bool { return strings.HasPrefix(v.raw, "{") }
func (v value) isArray() bool  { return strings.HasPrefix(v.raw, "[") }
func (v value) isText() bool   { return strings.HasPrefix(v.raw, `"`) }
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

// flag reads true, false or null, also in quotes or capitals.
func (v value) flag() (flag inventory.Flag, ok bool) {
	switch strings.ToLower(cmp.Or(v.text(), v.raw)) {
	case "true":
		return inventory.True, true
	case "false":
		return inventory.False, true
	case "null":
		return inventory.Absent, true
	}
	return inventory.Absent, false
}

// scanner returns the values of a text one by one, and counts the lines between them.
type scanner struct {
	*json.Decoder
	text         string
	offset, line int
}

func newScanner(text string, line int) *scanner {
	return &scanner{Decoder: json.NewDecoder(strings.NewReader(text)), text: text, line: line}
}

func (s *scanner) next() (value, error) {
	var raw json.RawMessage
	if err := s.Decode(&raw); err != nil {
		return value{}, err
	}
	end := int(s.InputOffset())
	return value{raw: s.text[end-len(raw) : end], line: s.lineAt(end - len(raw))}, nil
}

func (s *scanner) lineAt(offset int) int {
	s.line += strings.Count(s.text[s.offset:offset], "\n")
	s.offset = offset
	return s.line
}

// children returns an object's members with their keys, or an array's elements.
func (v value) children() iter.Seq2[string, value] {
	return func(yield func(string, value) bool) {
		if !v.isObject() && !v.isArray() {
			return
		}
		lines := scanner{text: v.raw, line: v.line}
		gjson.Parse(v.raw).ForEach(func(key, child gjson.Result) bool {
			return yield(key.Str, value{raw: child.Raw, line: lines.lineAt(child.Index)})
		})
	}
}

// length counts the children, and builds none of them.
func (v value) length() (n int) {
	for range v.children() {
		n++
	}
	return n
}

// member is a key and its value. A slice of them keeps the repeats and spellings that an object merges.
type member struct {
	key string
	value
}

func membersOf(v value) (members []member) {
	if v.isObject() {
		for key, child := range v.children() {
			members = append(members, member{key, child})
		}
	}
	return members
}

// lastMember is the value that most clients see under a key.
func lastMember(members []member, key string) value {
	for _, m := range slices.Backward(members) {
		if m.key == key {
			return m.value
		}
	}
	return value{}
}

// object holds members by key, ignoring letter case and naming style.
type object map[string]value

func (v value) object() object {
	if !v.isObject() {
		return nil
	}
	members := object{}
	for key, member := range v.children() {
		members[spelling.Fold(spelling.Trim(key))] = member
	}
	return members
}

// get takes a key in camel case.
func (o object) get(key string) value {
	if len(o) == 0 {
		return value{}
	}
	return o[strings.ToLower(key)]
}

// values returns the JSON values of a text, which may hold many, up to the first diagnostic.
func (r *reader) values(text string) iter.Seq[value] {
	return func(yield func(value) bool) {
		for s := newScanner(text, 1); !r.shouldStop(); {
			v, err := s.next()
			if err != nil {
				r.explain(err, s)
				return
			}
			if line, found := v.tooDeep(0); found {
				r.errorf(line, "this is past the limit of %d levels of nesting outside schemas; flatten it", textfile.MaxDepth)
				return
			}
			if !yield(v) {
				return
			}
		}
	}
}

func (r *reader) explain(err error, s *scanner) {
	switch syntax, isSyntax := errors.AsType[*json.SyntaxError](err); {
	case isSyntax && strings.Contains(syntax.Error(), "max depth"):
		r.errorf(s.line, "this is past the limit of %d levels of nesting; flatten it", textfile.MaxDepth)
	case isSyntax && strings.HasPrefix(s.text[min(max(int(syntax.Offset)-1, 0), len(s.text)):], "\u00a0"):
		r.errorf(s.lineAt(max(int(syntax.Offset)-1, s.offset)), "this is not valid JSON: it has a no-break space outside quotes; replace those with plain spaces")
	case isSyntax:
		r.errorf(s.lineAt(min(max(int(syntax.Offset)-1, s.offset), len(s.text))), "this is not valid JSON: %v; correct it, or save the list again", syntax)
	case !errors.Is(err, io.EOF):
		r.errorf(s.lineAt(len(strings.TrimRight(s.text, " \t\n"))), "this is not valid JSON: it breaks off; save the whole list again")
	}
}

// tooDeep finds a line that is nested past the limit. Schemas are exempt, since they have a limit of their own.
func (v value) tooDeep(depth int) (line int, found bool) {
	if strings.Count(v.raw, "{")+strings.Count(v.raw, "[")+depth <= textfile.MaxDepth {
		return 0, false
	}
	if depth == textfile.MaxDepth {
		return v.line, !v.isText()
	}
	for key, child := range v.children() {
		if strings.HasSuffix(spelling.Fold(key), "schema") {
			continue
		}
		if line, found := child.tooDeep(depth + 1); found {
			return line, true
		}
	}
	return 0, false
}
