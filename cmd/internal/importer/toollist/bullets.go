package toollist

import (
	"regexp"
	"strings"

	"github.com/yuin/goldmark/ast"

	"toolcount/cmd/internal/inventory"
)

// furtherName matches the " / add_jar" of "get_jar / add_jar: Gets or adds a jar".
var furtherName = regexp.MustCompile(`^(?:,? +(?:and|or|&) +| *[,/] *)([^\s(,]*[^\s(,:])(.*)`)

// findInBullets finds the bullets that start with a name. Any other bullet may head a group of them.
func (d *document) findInBullets(bullets ast.Node, s *section) {
	l := &listing{form: bulletForm, section: s}
	d.listings = append(d.listings, l)
	for item := bullets.FirstChild(); item != nil; item = item.NextSibling() {
		markup, line := d.markup(item.FirstChild()), d.line(item)
		nested, hasNested := item.LastChild().(*ast.List)
		names, rest := bulletNames(markup)
		switch {
		case markup == "":
		case len(names) > 0 && parameterType.MatchString(rest):
			d.passOver(s, names[0], line)
		case len(names) > 0 && (isSnakeCase(names[0]) || !hasNested || strings.Contains(markup, "`") || !d.areTools(nested)):
			for _, name := range names {
				e := entry{Tool: inventory.Tool{Name: name, Line: line}}
				if len(names) == 1 {
					e.Description, e.bullet = strings.TrimSpace(afterName.ReplaceAllString(rest, "")), item
				}
				l.entries = append(l.entries, e)
			}
		case hasNested:
			d.findInBullets(nested, d.newSection(s, labelLevel, plain(markup)))
		default:
			l.prose = append(l.prose, snippet{plain(markup), line})
		}
	}
}

// bulletNames returns the names that a bullet starts with, or that follow its label, as in "Jars: `get_jar`, `add_jar`".
func bulletNames(markup string) (names []string, rest string) {
	name, rest := splitName(markup)
	if name == "" || placeholder.MatchString(name) {
		label, after, _ := strings.Cut(plain(markup), ": ")
		names = nameSeparator.Split(strings.TrimSuffix(after, "."), -1)
		if parameterLabel.MatchString(label) || detailLabel.MatchString(label) || len(names) < 2 || !all(names, isName) || !most(names, isSnakeCase) {
			return nil, ""
		}
		return names, ""
	}
	names = []string{name}
	for {
		match := furtherName.FindStringSubmatch(rest)
		if match == nil || !placeholder.MatchString(match[1]) && (!isName(match[1]) || !isCompound(match[1]) && !afterName.MatchString(match[2]) && !strings.HasPrefix(match[2], ",")) {
			return names, rest
		}
		names, rest = append(names, match[1]), match[2]
	}
}

// areTools tells a group's nested tools from a tool's nested parameters.
func (d *document) areTools(nested ast.Node) bool {
	for item := nested.FirstChild(); item != nil; item = item.NextSibling() {
		if name, rest := splitName(d.markup(item.FirstChild())); !isSnakeCase(name) || parameterType.MatchString(rest) {
			return false
		}
	}
	return true
}

// readFields reads what a tool's nested bullets say as "Title: …", "Description: …" or "Read-only: …".
func (d *document) readFields(list *savedList, item ast.Node, tool *inventory.Tool) {
	var hints [len(inventory.HintKeys)]inventory.Flag
	if nested, has := item.LastChild().(*ast.List); has {
		for field := nested.FirstChild(); field != nil; field = field.NextSibling() {
			label, text, _ := strings.Cut(plain(d.markup(field.FirstChild())), ": ")
			if lowerCase.MatchString(label) && !strings.HasSuffix(label, "Hint") {
				continue // a parameter, which may be called "title" too
			}
			for c := range newHeader([]string{label}).columns {
				switch {
				case c == titleColumn:
					tool.Title = text
				case c == descriptionColumn:
					tool.Description = text
				case c >= readOnlyColumn:
					hints[c-readOnlyColumn] = list.readMark(text, label, d.line(field))
				}
			}
		}
	}
	tool.Declared = eachHint(func(i int) inventory.Flag { return hints[i] })
}
