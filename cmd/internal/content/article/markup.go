package article

import (
	"fmt"
	"html"
	"html/template"
	"strings"

	"github.com/yuin/goldmark/ast"
	extast "github.com/yuin/goldmark/extension/ast"
)

// headingHTML ends a heading with a link to itself, like the template "heading-link".
func (t typesetter) headingHTML(p *passage) template.HTML {
	id, _ := p.node.AttributeString("id")
	p.node.AppendChild(p.node, rawHTML(`<a class="heading-link" href="#%s" aria-label="%s"></a>`, fmt.Sprintf("%s", id), t.Locale.T("nav.section")))
	return p.html()
}

// blockHTML puts each table in a box that scrolls, so that a wide one never moves the page.
// Only goldmark can have written these tags: the editors' text is escaped.
func (t typesetter) blockHTML(p *passage) template.HTML {
	walk(p.node, alignCell)
	markup := p.html()
	if !strings.Contains(string(markup), "<table>") {
		return markup
	}
	box := fmt.Sprintf(`<div class="table-box" role="group" aria-label="%s" tabindex="0">`, html.EscapeString(t.Locale.T("nav.table")))
	return template.HTML(strings.NewReplacer("<table>", box+"<table>", "</table>", "</table></div>").Replace(string(markup)))
}

// alignClasses follow the direction of writing, so that a right-to-left translation can keep its source's table.
// They are classes, since a host's content security policy may forbid goldmark's style attribute.
var alignClasses = map[extast.Alignment]string{extast.AlignCenter: "align-center", extast.AlignRight: "align-end"}

func alignCell(node ast.Node) bool {
	if cell, ok := node.(*extast.TableCell); ok && alignClasses[cell.Alignment] != "" {
		cell.SetAttributeString("class", alignClasses[cell.Alignment])
	}
	return true
}

// rawHTML is a node that is written as it is, with the values escaped.
func rawHTML(format string, values ...string) ast.Node {
	escaped := make([]any, len(values))
	for i, value := range values {
		escaped[i] = html.EscapeString(value)
	}
	node := ast.NewString(fmt.Appendf(nil, format, escaped...))
	node.SetCode(true)
	return node
}
