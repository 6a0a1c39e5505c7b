package article

import (
	"bytes"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"

	"toolcount/cmd/internal/diag"
	"toolcount/cmd/internal/figure"
	"toolcount/cmd/internal/locale"
)

// verb is the first word of a tag. A bare figure has none.
type verb string

const (
	show   verb = ""
	count  verb = "count"
	words  verb = "words"
	day    verb = "day"
	plural verb = "plural"
	typed  verb = "typed"
	claims verb = "claim"
	when   verb = "when"
	chart  verb = "chart"
	list   verb = "list"
)

// examples show the right form of each tag.
var examples = map[verb]string{
	count:  `{{count total.tools "tool"}}`,
	words:  `{{words total.servers}}`,
	day:    `{{day original.date}}`,
	plural: `{{plural highest.servers one="leads" other="lead"}}`,
	typed:  `{{typed 50}}`,
	claims: `{{claim about_half}}`,
	when:   `{{when some_unlisted}}`,
	chart:  `{{chart read-write}} or {{chart read-write of="all"}}`,
	list:   `{{list methods}}`,
}

// tag is an inline node for {{…}}. As a node, its value can never be taken for Markdown.
type tag struct {
	ast.BaseInline
	verb       verb
	subject    string            // a figure, claim, chart or list, or the typed text
	noun       string            // of count
	forms      map[string]string // the key="text" arguments: the forms of plural, or "of" and "value"
	capitalize bool              // the verb begins with a capital
	err        error

	runs []run // set by the typesetter
	mark mark
}

// mark is the sign after a figure that was not counted.
type mark struct{ sign, meaning string }

// run is a piece of a tag's output with one link and one style.
type run struct {
	text, href string
	// attributes are the link's others, as HTML.
	attributes string
	isCode     bool
	lang       string // if it may differ from the page's
}

var kindTag = ast.NewNodeKind("Tag")

func (t *tag) Kind() ast.NodeKind { return kindTag }

func (t *tag) Dump(source []byte, level int) { ast.DumpHelper(t, source, level, nil, nil) }

// group names the servers that a chart or list is to show. It is empty if the tag leaves that open.
func (t *tag) group() string { return strings.ToLower(strings.TrimSpace(t.forms["of"])) }

// value names the number that a chart is to draw.
func (t *tag) value() string { return figure.Canonical(strings.TrimSpace(t.forms["value"])) }

func (t *tag) use(pos diag.Pos) Use {
	arguments := t.subject
	if t.value() != "" {
		arguments += fmt.Sprintf(" value=%q", t.value())
	}
	if t.group() != "" {
		arguments += fmt.Sprintf(" of=%q", t.group())
	}
	use := Use{Name: fmt.Sprintf("{{%s %s}}", t.verb, arguments), Pos: pos, Group: t.group()}
	switch t.verb {
	case show, count, words, day:
		use.Name = "{{" + figure.Canonical(t.subject) + "}}"
		use.Figure = t.subject
	case typed:
		use.Typed = t.subject
	case chart:
		use.Chart = t.subject
	case list:
		use.List = t.subject
	case claims, when:
		use.Claim = t.subject
	}
	return use
}

type tagParser struct{}

func (tagParser) Trigger() []byte { return []byte{'{'} }

// Parse follows a tag across line breaks, which re-wrapping may put in it.
func (tagParser) Parse(_ ast.Node, block text.Reader, _ parser.Context) ast.Node {
	const maxLength = 400
	line, _ := block.PeekLine()
	if !bytes.HasPrefix(line, []byte("{{")) {
		return nil
	}
	block.Advance(2)
	startLine, start := block.Position()
	var inside []byte
	for line, _ = block.PeekLine(); line != nil && len(inside) < maxLength; line, _ = block.PeekLine() {
		line = line[:min(len(line), maxLength)]
		before, _, closed := bytes.Cut(line, []byte("}}"))
		if bytes.Contains(before, []byte("{{")) {
			break
		}
		inside = append(inside, before...)
		if closed {
			block.Advance(len(before) + 2)
			return parseTag(strings.ReplaceAll(string(inside), "\n", " "))
		}
		block.AdvanceLine()
	}
	block.SetPosition(startLine, start)
	return &tag{err: errors.New("this {{ is not closed; end the tag with }}")}
}

// argument matches word, "text" and key="text", also in the quotes that a word processor makes.
var argument = regexp.MustCompile(`(?:(\w+)\s*=\s*)?(?:["“„«]([^"“”»]*)["“”»]|([^\s\x{a0}]+))`)

func parseTag(inside string) *tag {
	t := &tag{forms: map[string]string{}}
	var positional []string
	for _, match := range argument.FindAllStringSubmatch(inside, -1) {
		if key, value := strings.ToLower(match[1]), match[2]+match[3]; key != "" {
			t.forms[key] = value
		} else {
			positional = append(positional, value)
		}
	}
	if len(positional) == 0 || positional[0] == "" {
		return &tag{err: errors.New("this tag is empty; name a figure, as in {{total.tools}}")}
	}
	first, rest := positional[0], positional[1:]
	t.verb, t.capitalize = verb(strings.ToLower(first)), unicode.IsUpper(rune(first[0]))
	example, isVerb := examples[t.verb]
	switch {
	case !isVerb && len(rest)+len(t.forms) == 0:
		return &tag{subject: first}
	case !isVerb:
		return &tag{err: fmt.Errorf("unknown tag %q; %s", diag.Excerpt(first), diag.SuggestAmong(first, verbNames()))}
	case !t.setArguments(rest):
		excerpt := diag.Excerpt(strings.TrimSpace(inside))
		return &tag{err: fmt.Errorf("cannot read {{%s}}; write it like %s", excerpt, example)}
	}
	return t
}

// setArguments stores the arguments, and reports whether they suit the verb.
func (t *tag) setArguments(arguments []string) bool {
	for form := range t.forms {
		isForm := t.verb == plural && slices.Contains(locale.Forms, form)
		isGroup := (t.verb == chart || t.verb == list) && form == "of" && t.group() != ""
		isValue := t.verb == chart && form == "value"
		if !isForm && !isGroup && !isValue {
			return false
		}
	}
	if len(arguments) == 0 {
		return false
	}
	t.subject = arguments[0]
	switch t.verb {
	case typed:
		t.subject = strings.Join(arguments, " ")
		return true
	case count:
		t.noun = strings.ToLower(arguments[len(arguments)-1])
		return len(arguments) == 2
	case plural:
		_, hasOther := t.forms["other"]
		return len(arguments) == 1 && hasOther
	case claims, when, chart, list:
		t.subject = strings.ToLower(t.subject)
	}
	return len(arguments) == 1
}

func verbNames() []string {
	var names []string
	for _, v := range slices.Sorted(maps.Keys(examples)) {
		names = append(names, string(v))
	}
	return names
}
