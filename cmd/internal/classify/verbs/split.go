package verbs

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// maxText is how many bytes of a name or description are read. What a tool does
// is said first, and the limit keeps a huge text as cheap as a long one.
const maxText = 1024

// The usual numbers of words, for which room is made at once.
const (
	usualName   = 4
	usualClause = 12
)

// clip shortens text to maxText, without leaving half of a word.
func clip(text string) string {
	if len(text) <= maxText {
		return text
	}
	return strings.TrimRightFunc(text[:maxText], func(c rune) bool { return c == utf8.RuneError || unicode.IsLetter(c) })
}

// nameWords appends the words of a name in any naming style.
func (r *Rule) nameWords(words []word, name string) []word {
	for spelling, rest := cutNameWord(name); spelling != ""; spelling, rest = cutNameWord(rest) {
		words = r.appendWord(words, spelling)
	}
	return words
}

// cutNameWord returns the first word of a name, or "" if it has none.
func cutNameWord(name string) (spelling, rest string) {
	name = strings.TrimLeftFunc(name, func(c rune) bool { return !unicode.IsLetter(c) })
	afterCapital := false
	for i, c := range name {
		capital := unicode.IsUpper(c)
		if !unicode.IsLetter(c) || i > 0 && capital && (!afterCapital || continuesInLowerCase(name[i+utf8.RuneLen(c):])) {
			return name[:i], name[i:]
		}
		afterCapital = capital
	}
	return name, ""
}

// continuesInLowerCase reports whether a capital starts a new word: the G of "APIGet" does, the L of "URLs" does not.
func continuesInLowerCase(rest string) bool {
	c, _ := utf8.DecodeRuneInString(strings.TrimPrefix(rest, "s"))
	return unicode.IsLower(c)
}

// clauseWords returns the words of the first clause of a description that has any.
func (r *Rule) clauseWords(text string) (words []word, rest string) {
	if text == "" {
		return nil, ""
	}
	words, afterComma := make([]word, 0, usualClause), false
	for text != "" {
		if end := proseWordEnd(text); end > 0 {
			words = r.appendWord(words, text[:end])
			words[len(words)-1].afterComma = words[len(words)-1].afterComma || afterComma
			text, afterComma = text[end:], false
			continue
		}
		c, size := utf8.DecodeRuneInString(text)
		text, afterComma = text[size:], afterComma || c == ','
		if len(words) > 0 && endsClause(c, text) {
			break
		}
	}
	return words, text
}

// proseWordEnd keeps a name such as get_task whole, since it speaks of another tool.
func proseWordEnd(text string) int {
	for i, c := range text {
		if !unicode.IsLetter(c) && c != '_' {
			return i
		}
	}
	return len(text)
}

func endsClause(c rune, rest string) bool {
	switch c {
	case '\n', ':', ';', '!', '?', ']', '>', '|', '—', '–':
		return true
	case '.', '-':
		return strings.HasPrefix(rest, " ") || strings.HasPrefix(rest, "*")
	}
	return false
}

// appendWord looks a word up, and joins a particle to the verb before it, as in "look up".
func (r *Rule) appendWord(words []word, spelling string) []word {
	lower := strings.ToLower(spelling)
	if last := len(words) - 1; last >= 0 && words[last].base != "" && isParticle(lower) {
		if whole := r.forms[words[last].base+lower]; !whole.isUnlisted() {
			words[last].base, words[last].role = whole.base, whole.role
			return words
		}
	}
	return append(words, r.forms[lower])
}
