package verbs

import (
	"slices"
	"strings"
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
