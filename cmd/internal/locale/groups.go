package locale

import (
	"regexp"
	"strings"

	"toolcount/cmd/internal/tally"
)

// Group says in words which servers a group has.
func (l *Locale) Group(g tally.Group) string {
	if g.Parent == nil {
		return l.T("figure.scope." + g.Name)
	}
	text, how := l.Group(*g.Parent), g.Selection
	if g.Category != "" {
		return l.T("group.category", "group", text, "category", l.Category(g.Category))
	}
	if how.Where != "" {
		condition := conditionToken.ReplaceAllStringFunc(how.Where, l.conditionWord)
		text = l.T("group.where", "group", text, "condition", condition)
	}
	if how.Top > 0 {
		text = l.T("group.top", "group", text, "n", len(g.Servers), "measure", l.conditionWord(how.By))
	}
	return text
}

// conditionToken matches a quoted text, a name or a comparison.
var conditionToken = regexp.MustCompile(`"[^"]*"|'[^']*'|\pL[\pL\pN_.-]*|[<>=!]=`)

var comparisons = map[string]string{">=": "≥", "<=": "≤", "==": "=", "!=": "≠"}

// conditionWord puts a figure's name or an operator into words, where the language has some for it.
func (l *Locale) conditionWord(word string) string {
	if sign := comparisons[word]; sign != "" {
		return sign
	}
	key := strings.ReplaceAll(strings.ToLower(word), ".", "_")
	for _, prefix := range []string{"group.word.", "figure.measure."} {
		if label := l.builtin.labels[prefix+key]; label != nil && len(label.Placeholders()) == 0 {
			return l.T(prefix + key)
		}
	}
	return word
}
