package article

import (
	"regexp"
	"strings"
	"time"

	"github.com/yuin/goldmark/ast"

	"toolcount/cmd/internal/civil"
	"toolcount/cmd/internal/diag"
)

// rawMarks is markup that the parser leaves as text, so that readers would see it.
type rawMarks struct {
	// sign is in every match, so most text can skip the pattern.
	sign string
	// pattern has the marks in its first group.
	pattern *regexp.Regexp
	message string
}

func marks(sign, pattern, message string) rawMarks {
	return rawMarks{sign, regexp.MustCompile(pattern), message}
}

const (
	unclosedBold = "this bold is not closed, or has a space or punctuation just inside its **; " +
		"write **words**, with those outside"
	noMaths      = "maths is not supported; write the formula as plain text or `code`"
	noTable      = "this is not read as a table; put a row such as |---|---| under its first, with as many columns"
	noBoxes      = "boxes and alerts are not supported; write a plain paragraph, or a quotation with >"
	noDefinition = "definition lists are not supported; write a list with the terms in **bold**"
)

var (
	// The patterns are narrow, so as to pass prose such as "[sic]", "[1][2]", "a == b", "2**10" and "$5".
	unsupported = []rawMarks{
		marks("[^", `(\[\^[^\s\[\]]+\])`,
			`this footnote has no text; add a line that begins with the same mark and a colon, as in "[^a]: Text"`),
		marks("^[", `(\^\[(?:[\pL.。]+|[^\]]*[\s，、][^\]]*)\])`,
			`inline notes are not supported; write [^a] here, and "[^a]: Text" on a line of its own`),
		marks("[[", `(\[\[\pL[^\[\]]*\]\])`, "wiki links are not supported; write [text](page.html)"),
		marks("][", `(?:^|[^\w\]])(\[[^\[\]]*\pL[^\[\]]*\]\[(?:[^\[\]^][^\[\]]*)?\])`,
			`this link's reference is not defined; add a line such as "[name]: https://…", or write [text](address)`),
		marks("](", `(\[[^\[\]]*\]\([^()]*\w[./]\w[^()]*\)?)`,
			"this is not read as a link; close it with ), and write a space in its address as %20"),
		marks("[!", `^(\[![A-Za-z]+\])`, noBoxes),
		marks(":::", `(?m)^(:::.*)`, noBoxes),
		marks("!!! ", `^(!!! [a-z]+)(?: "|\n|$)`, noBoxes),
		marks("==", `(?:^|[^=\w])(==[^\s=](?:[^=]*[^\s=])?==)`, "highlighting is not supported; use **bold** or *italics*"),
		marks("**", `(?:^|[^\w*])(\*\* ?[^\s\d*][^*]*\*\*)`, unclosedBold),
		marks("**", `(\*\*[^\s*][^*]*[^\w\s*]\*\*)\w`, unclosedBold),
		marks("**", `(?:^|[\s(“„«\p{Han}\p{Hiragana}。，、])(\*{2,3}[\pL\d\x{fffc}"“„«]+)`, unclosedBold),
		marks("~~", `(?:^|\s)(~~[\pL\x{fffc}]+)`,
			"this strike is not closed, or has a space just inside its ~~; write ~~words~~"),
		marks("$$", `(\$\$(?:\w|[^$]*[\\^_=+\n])[^$]*\$\$)`, noMaths),
		marks("$", `(\$(?:[A-Za-z][^$\n]*)?(?:\\[a-z]{2}|\^)[^$\n]*[^\s$]\$)`, noMaths),
		marks("{%", `(\{%[^%]*%\})`, "template tags are not supported; write Markdown"),
		marks("{", `(\{:? ?(?:\.[a-z][\w-]*|(?:width|height)=[^{}]+) ?\})`,
			"classes and attributes are not supported; remove them"),
		marks("|", `(?m)^(\|.*\|.*)\n\|`, noTable),
		marks("|", `(?m)^(\|? *:?--+:? *\|.*)`, noTable),
		marks(": ", `^(: +\S+)`, noDefinition),
	}
	// definition is not reported in French, where a line may break before a colon.
	definition = marks("\n: ", `\n(: +\S+)`, noDefinition)
	task       = marks("] ", `^(\[[ xX]\]) `, "task lists are not supported; write a plain list")
	inTitle    = marks("",
		"(\\*\\*[^*]+\\*\\*|\\B\\*\\pL[^*]*\\pL\\*\\B|~~[^~]+~~|`[^`]+`|\\[[^\\]]+\\]\\(\\S+\\)|\\[\\^\\S+\\])",
		"a title or description takes tags, but no Markdown; remove the marks")

	escape = regexp.MustCompile(`\\[[:punct:]]`)
)

// warnOfRawMarks reports the first unsupported markup of each kind in a prose.
func (t typesetter) warnOfRawMarks(p *passage, text prose) {
	typed := text.text
	if strings.Contains(typed, `\`) {
		typed = escape.ReplaceAllString(typed, "\x00\x00") // of the same length, so that offsets hold
	}
	reported := map[string]bool{}
	warn := func(m rawMarks) {
		if !strings.Contains(typed, m.sign) || reported[m.message] {
			return
		}
		if match := m.pattern.FindStringSubmatchIndex(typed); match != nil {
			reported[m.message] = true
			words := strings.FieldsFunc(text.text[match[2]:match[3]], func(r rune) bool { return r == placeholderRune })
			quoted := strings.Join(words, "…")
			t.Diags.Warnf(p.pos(text.nodeAt(match[2])), "readers would see %q: %s", diag.Excerpt(quoted), m.message)
		}
	}
	if p.node.Kind() == ast.KindDocument {
		warn(inTitle)
		return
	}
	for _, m := range unsupported {
		warn(m)
	}
	if text.block.Parent() != nil && text.block.Parent().Kind() == ast.KindListItem {
		warn(task)
	}
	if !t.Locale.Binds('a', ':') {
		warn(definition)
	}
}

// warnOfDateAsList reports a list item that begins with a month, in a language that writes "1. Januar".
func (t typesetter) warnOfDateAsList(p *passage, item *ast.ListItem) {
	if list, ok := item.Parent().(*ast.List); !ok || list.Marker != '.' {
		return
	}
	word, _, _ := strings.Cut(p.plain(item), " ")
	for month := time.January; month <= time.December; month++ {
		if t.Locale.Day(civil.Date{Year: 2000, Month: month, Day: 1}) == "1. "+strings.TrimRight(word, ".,:") {
			t.Diags.Warnf(p.pos(item), `this line is read as a numbered list; if it begins with a date, `+
				`put a backslash before the point, as in 1\. %s, and if not, number the list with 1)`, word)
		}
	}
}

// warnOfLostInTitle reports what a chart's title cannot show.
func (t typesetter) warnOfLostInTitle(p *passage) {
	walk(p.node, func(node ast.Node) bool {
		if kind := node.Kind(); kind == ast.KindLink || kind == ast.KindAutoLink || kind == ast.KindImage {
			t.Diags.Warnf(p.pos(node), "a chart's title is plain text and runs to the next blank line, "+
				"so this link or picture is left out; move it to a paragraph of its own")
			return false
		}
		return true
	})
}

var yamlFrontMatter = regexp.MustCompile(`^\s*---[ \t]*\n[\w-]+:.*\n(?:.+\n)*?---`)
