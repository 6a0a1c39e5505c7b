package verbs

import "slices"

// maxClauses is how far a description is searched for verbs: past a label such
// as "[Beta]" and a headline, but not into the notes on its arguments.
const maxClauses = 4

// describedVerb returns the word that says what a description's tool does. It may
// find a verb that decides nothing, which is not the same as finding none.
func (r *Rule) describedVerb(description string) (_ word, found bool) {
	for range maxClauses {
		var clause []word
		clause, description = r.clauseWords(description)
		if phrase := verbPhrase(clause); phrase != nil {
			return decidingWord(phrase), true
		}
	}
	return word{}, false
}

// verbPhrase returns a clause from its first verb on, or nil if it has none.
func verbPhrase(clause []word) []word {
	for i, w := range clause {
		next := at(clause, i+1)
		switch {
		case w.is(stop):
			return nil
		case w.is(maybeWrite|light) && next.is(leadIn): // "Call this to ..."
		case w.is(verb),
			w.is(answer) && next.is(preposition), // "Details of ...", but not the label "Details:"
			w.isUnlisted() && next.is(article):   // a verb that no list has
			return clause[i:]
		}
	}
	return nil
}

func decidingWord(phrase []word) word {
	first := phrase[0]
	if first.is(writing &^ light) {
		return first
	}
	for i, w := range phrase {
		if isJoined(phrase, i) && (w.is(plainChange) || w.is(writing) && at(phrase, i+1).is(article)) {
			return w
		}
	}
	if first.is(light) {
		return readingObject(phrase)
	}
	return first
}

// isJoined reports whether a word follows a comma, "and" or "or", and is inflected like the first verb.
func isJoined(phrase []word, i int) bool {
	return i > 0 && (phrase[i].afterComma || phrase[i-1].is(conjunction)) && phrase[i].ending == phrase[0].ending
}

// objectOf returns the words after a phrase's verb, up to a preposition or conjunction.
func objectOf(phrase []word) []word {
	object := phrase[1:]
	if end := slices.IndexFunc(object, func(w word) bool { return w.is(preposition | conjunction) }); end >= 0 {
		return object[:end]
	}
	return object
}

// readingObject returns the word that makes a read of a light verb, or else that verb.
func readingObject(phrase []word) word {
	object := objectOf(phrase)
	for i, w := range object {
		switch {
		case w.is(plainChange):
			return phrase[0]
		case w.is(answer) && i < len(object)-1: // "a schema migration" is no schema
		case w.is(reading):
			return w
		}
	}
	return phrase[0]
}
