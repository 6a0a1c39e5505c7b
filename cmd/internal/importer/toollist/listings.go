package toollist

import (
	"regexp"
	"slices"
	"strings"

	"github.com/yuin/goldmark/ast"
	tableast "github.com/yuin/goldmark/extension/ast"

	"toolcount/cmd/internal/diag"
	"toolcount/cmd/internal/inventory"
)

var (
	leadingName   = regexp.MustCompile(`^(?:\[[ x]\] )?[\p{So}\x{fe0f} ]*([^\s(,]*[^\s(,:])(.*)`)
	afterName     = regexp.MustCompile(`^\s*(?:\([^()]*\))?[\s\p{So}\x{fe0f}]*(?:[:–—-]\s*|$)`)
	nameInTitle   = regexp.MustCompile("(?:\\(|[:–—-] +)`([^`]+)`(?:\\)|$)|\\((\\w+_\\w+)\\)")
	codeSpan      = regexp.MustCompile("`([^`]+)`")
	joinedWords   = regexp.MustCompile(`[\pL\pN][-_.]+\pL|^\p{Ll}+\p{Lu}`)
	twoWords      = regexp.MustCompile(`^\pL+ \pL`)
	groupWord     = regexp.MustCompile(`^ tools\b`)
	parameterType = regexp.MustCompile(`(?i)^[\s:–—-]*\([^)]*\b(string|number|integer|boolean|array|object|required|optional)\b|^(string|number|integer|boolean|array|object)(\[\])?$`)
)

// form is a way to list tools. Of two with as many names, the earlier here is read, since it says more about each.
type form int

const (
	rowForm form = iota
	headingForm
	bulletForm
	lineForm
	formCount
)

// listing is a table, a list of bullets, a heading or a paragraph that has names. It is taken or passed over whole.
type listing struct {
	form    form
	section *section
	subject subject // if the listing itself says what it is about
	entries []entry
	prose   []snippet // the bullets that have no name
	table   *tableast.Table
	taken   bool
}

type entry struct {
	inventory.Tool
	bullet ast.Node // if it is this tool's alone
}

func (l *listing) names() (names []string) {
	for _, e := range l.entries {
		names = append(names, e.Name)
	}
	return names
}

// passOver notes a name that is no tool, for the summary.
func (d *document) passOver(s *section, name string, line int) {
	d.listings = append(d.listings, &listing{section: s, subject: aboutDetails, entries: []entry{{Tool: inventory.Tool{Name: name, Line: line}}}})
}

// isCompound is true of a name that is no ordinary word, and no environment variable.
func isCompound(text string) bool {
	return isName(text) && joinedWords.MatchString(text) && text != strings.ToUpper(text)
}

// isSnakeCase is true of a name that prose would not hold, as it might "read-only" or "Node.js".
func isSnakeCase(text string) bool { return isCompound(text) && strings.Contains(text, "_") }

// splitName splits "`get_jar`: Gets a jar". The name is empty if the text is prose, such as "`jar` tools" or "`jam jar`".
func splitName(markup string) (name, rest string) {
	match := leadingName.FindStringSubmatch(plain(markup))
	if match == nil || !isName(match[1]) {
		return "", ""
	}
	name, rest = match[1], match[2]
	if groupWord.MatchString(rest) {
		return "", ""
	}
	code, isCode := strings.CutPrefix(strings.TrimLeft(markup, "*["), "`")
	isCode = isCode && (isCompound(name) || !twoWords.MatchString(code))
	isVariable := name == strings.ToUpper(name)
	if isCode || isSnakeCase(name) || !capitalized.MatchString(name) && !isVariable && afterName.MatchString(rest) {
		return name, rest
	}
	return "", ""
}

// headingName returns the name in "get_jar", "Tool: get_jar" or "2. Jar reader (`get_jar`)".
func headingName(markup string) string {
	if name, rest := splitName(strings.TrimPrefix(markup, "Tool: ")); name != "" && afterName.MatchString(rest) && !strings.EqualFold(name, "tools") {
		return name
	}
	if match := nameInTitle.FindStringSubmatch(markup); match != nil && isName(match[1]+match[2]) && !toolsLabel.MatchString(plain(markup)) {
		return match[1] + match[2]
	}
	return ""
}

func (d *document) findInHeading(heading ast.Node, level int, markup string) {
	d.closeSections(level)
	markup = withoutBullet(markup)
	parent, line := d.section, d.line(heading)
	d.section = d.newSection(parent, level, plain(markup))
	d.noteTotal(d.section.title, line)
	name := headingName(markup)
	if name == "" || level == 1 || d.isChosen(d.section.title) || parent.subject != aboutDetails && d.headsGroup(heading, level, name) {
		d.headings = append(d.headings, d.section)
		if match := codeSpan.FindStringSubmatch(markup); name == "" && match != nil && isSnakeCase(match[1]) {
			mention := entry{Tool: inventory.Tool{Name: match[1], Line: line}}
			d.listings = append(d.listings, &listing{form: headingForm, section: parent, subject: max(parent.subject, perhapsTools), entries: []entry{mention}})
		} else if isSnakeCase(name) {
			d.passOver(parent, name, line)
		}
		return
	}
	d.section.subject = aboutDetails
	tool := inventory.Tool{Name: name, Line: line}
	if next, is := heading.NextSibling().(*ast.Paragraph); is {
		tool.Description = plain(d.markup(next))
	}
	d.listings = append(d.listings, &listing{form: headingForm, section: parent, entries: []entry{{Tool: tool}}})
}

// headsGroup reports whether a heading that could be a tool's name has tools below it.
func (d *document) headsGroup(heading ast.Node, level int, name string) bool {
	for block := heading.NextSibling(); block != nil; block = block.NextSibling() {
		switch block := block.(type) {
		case *ast.Heading:
			return (block.Level > level || level == summaryLevel) && isSnakeCase(plain(d.markup(block)))
		case *ast.HTMLBlock:
			return false
		case *tableast.Table:
			return newHeader(d.cells(block.FirstChild())).saysTool()
		case *ast.List:
			first, rest := splitName(d.markup(block.FirstChild().FirstChild()))
			if block.PreviousSibling() != heading || first == "" || parameterType.MatchString(rest) {
				return false
			}
			if isSnakeCase(name) && d.section.chosen && d.section.subject <= aboutAnything {
				d.errorf(d.line(block), `%q may be a tool or a parameter; write "Parameters:" above a parameter, or read a group of tools with -section %q`,
					diag.Excerpt(first), diag.Excerpt(d.section.title))
			}
			return true
		}
	}
	return false
}

// findInParagraph finds lines that are names, and notes a total, or "and 20 more" below a list.
func (d *document) findInParagraph(paragraph *ast.Paragraph) {
	d.noteTotal(plain(d.markup(paragraph)), d.line(paragraph))
	l := &listing{form: lineForm, section: d.section}
	for _, line := range paragraph.Lines().Sliced(0, paragraph.Lines().Len()) {
		l.entries = append(l.entries, entry{Tool: inventory.Tool{Name: plain(string(line.Value(d.source))), Line: d.lineAt(line.Start)}})
	}
	names := l.names()
	areNames := all(names, func(name string) bool { return isName(name) || placeholder.MatchString(name) })
	switch {
	case len(names) == 0:
	case areNames && (slices.ContainsFunc(names, isSnakeCase) || isName(names[0]) && lowerCase.MatchString(names[0])):
		d.listings = append(d.listings, l)
	case areNames && len(names) == 1 && placeholder.MatchString(names[0]) && !strings.HasPrefix(names[0], "<") && len(d.listings) > 0:
		if above := d.listings[len(d.listings)-1]; above.section.heading() == d.section {
			above.prose = append(above.prose, snippet{names[0], d.line(paragraph)})
		}
	default:
		for _, e := range l.entries {
			if name, _ := splitName(e.Name); isSnakeCase(name) {
				d.passOver(d.section, name, e.Line)
			}
		}
	}
}

func (d *document) noteTotal(text string, line int) {
	if stated := statedTotal(text, line); d.section.chosen && stated.tools > 0 && strings.Contains(strings.ToLower(text), "tools") {
		list := d.list(d.section.server, line)
		list.total = list.total.max(stated)
	}
}

// addTools adds a listing's tools to their server's list. Each is a group of its own, so that a repeated name is one tool.
func (d *document) addTools(l *listing) {
	list := d.list(l.section.server, l.entries[0].Line)
	for _, p := range l.prose {
		if name, _, _ := strings.Cut(p.text, ":"); !list.notePlaceholder(name, p.line) && len(l.prose) <= len(l.entries) {
			list.errorf(p.line, "%q stands among tools; start it with a tool's name in `backticks`, remove it, or choose other headings with -section", diag.Excerpt(p.text))
		}
	}
	if l.table != nil {
		d.addRows(l)
		return
	}
	for _, e := range l.entries {
		if e.bullet != nil {
			d.readFields(list, e.bullet, &e.Tool)
		}
		list.startGroup()
		list.addTool(e.Tool)
	}
}
