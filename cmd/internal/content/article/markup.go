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
	link := ast.NewString(fmt.Appendf(nil, `<a class="heading-link" href="#%s" aria-label="%s"></a>`,
		html.EscapeString(fmt.Sprintf("%s", id)), html.EscapeString(t.Locale.T("nav.section"))))
	link.SetCode(true) // written as it is
	p.node.AppendChild(p.node, link)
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
