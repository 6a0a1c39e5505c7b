package article

import (
	"strings"

	"toolcount/cmd/internal/diag"
)

// Conditional is a paragraph, section, title or description that begins with {{when}}.
type Conditional struct {
	Pos diag.Pos
	// Kind is what the editor calls it, such as "paragraph".
	Kind string
	// Section is the id of the section that has it, and Claim the name after "when".
	Section, Claim string
	// Excerpt is its first words, with "…" for each figure.
	Excerpt string
	IsShown bool
}

// isShown evaluates the passage's {{when}}, if it has one, and records the result.
func (t typesetter) isShown(p *passage, kind, section string) bool {
	condition := p.leadingTag(when)
	if condition == nil {
		return true
	}
	result, err := t.Claims.Lookup(condition.subject)
	t.report(p.pos(condition), err)
	words := strings.NewReplacer(string(placeholderRune), "…", blockBreak, " ").Replace(p.ownText().text)
	t.text.Conditionals = append(t.text.Conditionals, Conditional{
		Pos: p.pos(condition), Kind: kind, Section: section, Claim: condition.subject,
		Excerpt: diag.Excerpt(strings.Join(strings.Fields(words), " ")), IsShown: result.Holds,
	})
	return result.Holds
}
