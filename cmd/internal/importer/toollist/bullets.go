package toollist

import (
	"strings"

	"github.com/yuin/goldmark/ast"

	"toolcount/cmd/internal/inventory"
	"toolcount/cmd/internal/support/diag"
)

// readBullets reads the bullets that start with a name, and the groups among the others.
// Bullets of prose are passed over, unless they stand between tools.
func (d *document) readBullets(bullets ast.Node) {
	var prose []ast.Node
	var list *savedList
	for item := bullets.FirstChild(); item != nil; item = item.NextSibling() {
		first := item.FirstChild()
		markup := d.markup(first)
		nested, hasNested := item.LastChild().(*ast.List)
		switch name, rest := splitName(markup); {
		case first == nil || parameterType.MatchString(rest):
		case name != "" && !placeholder.MatchString(name) && (isEvidentName(name) || !hasNested || strings.Contains(markup, "`") || !d.areTools(nested)):
			list = d.list(d.server, d.line(item))
			d.readBullet(list, item, name, rest)
		case hasNested:
			if !parameterLabel.MatchString(plain(markup)) {
				d.startGroup()
				d.readBullets(nested)
			}
		default:
			prose = append(prose, first)
		}
	}
	if list == nil {
		return
	}
	for _, block := range prose {
		text := plain(d.markup(block))
		if name, _, _ := strings.Cut(text, ":"); !list.notePlaceholder(name, d.line(block)) {
			list.errorf(d.line(block), "%q stands among tools; start it with a tool's name in `backticks`, or remove it", diag.Excerpt(text))
		}
	}
}

// areTools tells a group's nested tools from a tool's nested parameters.
func (d *document) areTools(nested ast.Node) bool {
	for item := nested.FirstChild(); item != nil; item = item.NextSibling() {
		if name, rest := splitName(d.markup(item.FirstChild())); !isEvidentName(name) || parameterType.MatchString(rest) {
			return false
		}
	}
	return true
}

// readBullet reads a tool, with what its nested bullets say as "Title: …", "Description: …" or "Read-only: …".
func (d *document) readBullet(list *savedList, item ast.Node, name, rest string) {
	line := d.line(item)
	if strings.HasPrefix(rest, ",") {
		names, _, _ := strings.Cut(strings.ReplaceAll(name+rest, " - ", ":"), ":")
		t := table{file: d.file, header: newHeader([]string{"Tools"})}
		t.readTools(list, []string{names}, line)
		return
	}
	tool := inventory.Tool{Name: name, Line: line, Description: strings.TrimSpace(afterName.ReplaceAllString(rest, ""))}
	hints := map[column]*inventory.Flag{
		readOnlyColumn: &tool.Hints.ReadOnly, destructiveColumn: &tool.Hints.Destructive,
		idempotentColumn: &tool.Hints.Idempotent, openWorldColumn: &tool.Hints.OpenWorld,
	}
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
				case hints[c] != nil:
					*hints[c] = list.readMark(text, label, d.line(field))
				}
			}
		}
	}
	list.addTool(tool)
}
