package verbs

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// role is the lists of verbs.toml that a word stands in. Roles are bits, so that
// they can be tested in sets; an unlisted word has none.
type role uint32

const (
	plainRead role = 1 << iota
	plainWrite
	plainDelete
	readOrNoun
	maybeRead
	maybeWrite
	maybeDelete
	either
	light
	answer
	database
	conjunction
	article
	stop
	purpose
	leadIn
	ignored

	// A word may be any number of signs, beside its one role above.
	computes
	target
	makes
	madeText
	result
	acts
	selector
	transfer
	saving
	effect
	negation
	condition
	screen
	trusted

	sign        = ^(computes - 1)
	reading     = plainRead | readOrNoun | maybeRead | answer
	deleting    = plainDelete | maybeDelete
	writing     = plainWrite | maybeWrite | light | deleting
	plainChange = plainWrite | plainDelete
	plain       = plainRead | plainChange
	verb        = (reading | writing | either) &^ answer
	lookedUp    = answer | result | selector
	preposition = stop | purpose
)

// ending is how a word is inflected.
type ending uint8

const (
	bare ending = iota
	endsInS
	endsInIng
)

// word is one word of a text. The zero value is a word that no list has.
type word struct {
	base   string
	role   role
	ending ending
	// afterComma is known in a description only.
	afterComma bool
}

func (w word) is(roles role) bool { return w.role&roles != 0 }

// isUnlisted reports whether a word is at most a sign.
func (w word) isUnlisted() bool { return !w.is(^sign) }

// isBare tells the verbs of a name from its nouns: "delete", but not "updates" or "listing".
func (w word) isBare(roles role) bool { return w.is(roles) && w.ending == bare }

// at is words[i], and an unlisted word past the end.
func at(words []word, i int) word {
	if i < len(words) {
		return words[i]
	}
	return word{}
}

// lastOf is the last word, and an unlisted one if there is none.
func lastOf(words []word) word { return at(words, max(len(words)-1, 0)) }

// inflect returns every spelling by which the listed words are found.
func inflect(roles map[string]role) map[string]word {
	forms := make(map[string]word, 3*len(roles))
	add := func(spelling string, w word) {
		if rival, taken := forms[spelling]; !taken || w.outranks(rival) {
			forms[spelling] = w
		}
	}
	for base, role := range roles {
		if role&(verb|answer|database|leadIn|sign&^negation) != 0 {
			add(withS(base), word{base: base, role: role, ending: endsInS})
		}
		if role&(verb|computes|makes|acts) != 0 {
			add(strings.TrimSuffix(base, "e")+"ing", word{base: base, role: role, ending: endsInIng})
			if isShortSyllable(base) {
				add(base+base[len(base)-1:]+"ing", word{base: base, role: role, ending: endsInIng})
			}
		}
	}
	for base, role := range roles {
		add(base, word{base: base, role: role})
	}
	return forms
}

// outranks chooses between two words that share a spelling, whatever the order of the map.
func (w word) outranks(rival word) bool {
	switch {
	case w.isUnlisted() != rival.isUnlisted():
		return rival.isUnlisted()
	case (w.ending == bare) != (rival.ending == bare):
		return w.ending == bare
	}
	return w.base > rival.base
}

// find returns the first word in one of the roles, or else an unlisted one.
func find(words []word, roles role) word {
	if i := slices.IndexFunc(words, func(w word) bool { return w.is(roles) }); i >= 0 {
		return words[i]
	}
	return word{}
}

func has(words []word, roles role) bool { return find(words, roles).is(roles) }

func withS(base string) string {
	last := len(base) - 1
	switch {
	case base[last] == 'y' && last > 0 && !isVowel(base[last-1]):
		return base[:last] + "ies"
	case strings.IndexByte("sxzo", base[last]) >= 0, strings.HasSuffix(base, "ch"), strings.HasSuffix(base, "sh"):
		return base + "es"
	}
	return base + "s"
}

// isShortSyllable reports whether a last letter may double, as in "getting".
func isShortSyllable(base string) bool {
	n := len(base)
	return n >= 3 && !isVowel(base[n-3]) && isVowel(base[n-2]) && !isVowel(base[n-1])
}

func isVowel(c byte) bool { return strings.IndexByte("aeiou", c) >= 0 }

// isParticle reports whether a word may be the second half of a verb, as in "look up".
func isParticle(spelling string) bool {
	switch spelling {
	case "up", "down", "in", "out", "on", "off", "back", "only":
		return true
	}
	return false
}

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
