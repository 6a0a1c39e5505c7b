package toollist

import (
	"strings"

	"github.com/yuin/goldmark/ast"
	tableast "github.com/yuin/goldmark/extension/ast"
)

// subject is what the headings above a block say that it is about.
type subject int

const (
	aboutTools subject = iota
	aboutOtherThings
	outsideTools // other sections are headed "Tools", and this one is not
)

func (d *document) subject() subject {
	result, inTools := aboutTools, false
	if d.hasToolsTitle {
		result = outsideTools
	}
	for _, s := range d.sections {
		switch saysTools := toolsHeading.MatchString(s.title); {
		case s.isTool || changesLabel.MatchString(s.title) || s.level > 1 && parameterLabel.MatchString(s.title) && !strings.HasSuffix(strings.ToLower(s.title), "tools"):
			return aboutOtherThings
		case saysTools:
			result, inTools = aboutTools, s.level > 1
		case s.level > 1 && !inTools && otherThingsLabel.MatchString(s.title):
			result = aboutOtherThings
		}
	}
	return result
}

// wants reports whether bullets, or a table that does not say "Tool", stand where tools do.
func (d *document) wants(block ast.Node) bool {
	if lead, is := block.PreviousSibling().(*ast.Paragraph); is {
		label := plain(d.markup(lead))
		if isEvidentName(label) || changesLabel.MatchString(label) || !toolsHeading.MatchString(label) && otherThingsLabel.MatchString(label) {
			return false
		}
		if found := parameterLabel.FindString(label); found != "" && !toolsHeading.MatchString(found) && !strings.HasSuffix(label, ".") {
			return false
		}
	}
	first := block.FirstChild()
	if _, isTable := block.(*tableast.Table); isTable {
		first = first.NextSibling()
	}
	if first != nil && d.subject() == outsideTools {
		if name, _ := splitName(d.markup(first.FirstChild())); isEvidentName(name) {
			d.warnSkipped(d.line(first), name, `it and its neighbours are under no heading that says "Tools"`)
		}
	}
	return d.subject() == aboutTools
}
