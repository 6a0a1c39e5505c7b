package article

import (
	"fmt"
	"html"
	"html/template"
	"strings"

	"github.com/yuin/goldmark/ast"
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
	markup := p.html()
	if !strings.Contains(string(markup), "<table>") {
		return markup
	}
	box := fmt.Sprintf(`<div class="table-box" role="group" aria-label="%s" tabindex="0">`, html.EscapeString(t.Locale.T("nav.table")))
	return template.HTML(strings.NewReplacer("<table>", box+"<table>", "</table>", "</table></div>").Replace(string(markup)))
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
