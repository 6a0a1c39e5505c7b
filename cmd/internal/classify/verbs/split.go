package verbs

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// maxText is how many bytes of a name or description are read. What a tool does
// is said first, and the limit keeps a huge text as cheap as a long one.
const maxText = 1024

// clip shortens text to maxText, without leaving half of a word.
func clip(text string) string {
	if len(text) <= maxText {
		return text
	}
	return strings.TrimRightFunc(text[:maxText], func(c rune) bool { return c == utf8.RuneError || isLetter(c) })
}

// nameWords appends the words of a name in any naming style.
func (r *Rule) nameWords(words []word, name string) []word {
	for spelling, rest := cutNameWord(name); spelling != ""; spelling, rest = cutNameWord(rest) {
		words = r.appendWord(words, spelling)
	}
	return words
}

// cutNameWord gives the first word of a name, or "" if it has none.
func cutNameWord(name string) (spelling, rest string) {
	name = strings.TrimLeftFunc(name, func(c rune) bool { return !isLetter(c) })
	afterCapital := false
	for i, c := range name {
		capital := isCapital(c)
		if !isLetter(c) || i > 0 && capital && (!afterCapital || continuesInLowerCase(name[i+utf8.RuneLen(c):])) {
			return name[:i], name[i:]
		}
		afterCapital = capital
	}
	return name, ""
}

// continuesInLowerCase tells what follows the G of "APIGet" from what follows the L of "URLs".
func continuesInLowerCase(rest string) bool {
	c, _ := utf8.DecodeRuneInString(strings.TrimPrefix(rest, "s"))
	return unicode.IsLower(c)
}

// clauseWords appends the words of the first clause of a description that has any.
func (r *Rule) clauseWords(words []word, text string) (_ []word, rest string) {
	afterComma := false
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
		if !isLetter(c) && c != '_' {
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

// appendWord looks a word up, and folds a particle into the verb before it.
func (r *Rule) appendWord(words []word, spelling string) []word {
	var buffer, joined [32]byte
	lower := appendLower(buffer[:0], spelling)
	if last := len(words) - 1; last >= 0 && words[last].base != "" && isParticle(lower) {
		if whole, listed := r.forms[string(append(append(joined[:0], words[last].base...), lower...))]; listed {
			words[last].base, words[last].role = whole.base, whole.role
			return words
		}
	}
	return append(words, r.forms[string(lower)])
}

func appendLower(lower []byte, spelling string) []byte {
	for _, c := range spelling {
		if 'a' <= c|0x20 && c|0x20 <= 'z' {
			lower = append(lower, byte(c|0x20))
		} else {
			lower = utf8.AppendRune(lower, unicode.ToLower(c))
		}
	}
	return lower
}

// isLetter and isCapital answer for ASCII without a call: they run on every character.
func isLetter(c rune) bool {
	return uint32(c|0x20-'a') < 26 || c >= utf8.RuneSelf && unicode.IsLetter(c)
}

func isCapital(c rune) bool {
	return uint32(c-'A') < 26 || c >= utf8.RuneSelf && unicode.IsUpper(c)
}
