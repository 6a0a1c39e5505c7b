package verbs

import "slices"

// maxClauses is how far a description is searched for its verb: past a label
// such as "[Beta]" and a headline, but not into the notes on its arguments.
const maxClauses = 4

func (r *Rule) judgeDescription(description string) Verdict {
	verdict, _ := r.findDescribed(description)
	return verdict
}

// findDescribed gives the verdict of a description's first verb. That may be a
// verb which decides nothing, and hasVerb tells this from finding none.
func (r *Rule) findDescribed(description string) (verdict Verdict, hasVerb bool) {
	var buffer [32]word
	for range maxClauses {
		var clause []word
		clause, description = r.clauseWords(buffer[:0], description)
		if phrase := verbPhrase(clause); phrase != nil {
			return decidedBy(decidingWord(phrase), Description), true
		}
	}
	return Verdict{}, false
}

// verbPhrase gives a clause from its first verb on, or nil if it has none.
func verbPhrase(clause []word) []word {
	for i, w := range clause {
		next := at(clause, i+1)
		switch {
		case w.is(stop):
			return nil
		case w.is(maybeWrite|light) && next.is(leadIn): // "Call this to ..."
		case w.is(verb),
			w.is(answer) && next.is(preposition), // "Details of ...", but not the label "Details:"
			w.role == 0 && next.is(article):      // a verb that no list has
			return clause[i:]
		}
	}
	return nil
}

func decidingWord(phrase []word) word {
	if phrase[0].is(writing &^ light) {
		return phrase[0]
	}
	if effect, found := sideEffect(phrase); found {
		return effect
	}
	if phrase[0].is(light) {
		return readingObject(phrase)
	}
	return phrase[0]
}

// readingObject gives the word that makes a read of a light verb, or else that verb.
func readingObject(phrase []word) word {
	object := phrase[1:]
	if end := slices.IndexFunc(object, func(w word) bool { return w.is(preposition | conjunction) }); end >= 0 {
		object = object[:end]
	}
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

// sideEffect finds a write that is joined to the first verb of a phrase. It must
// be inflected like that verb, and stand beside it or have an object: "Reads a
// message and marks it", but not "Gets the start and stop times".
func sideEffect(phrase []word) (word, bool) {
	for i := 2; i < len(phrase); i++ {
		w := phrase[i]
		if w.is(plainChange) && phrase[i-1].is(conjunction) && w.ending == phrase[0].ending &&
			(i == 2 || at(phrase, i+1).is(article)) {
			return w, true
		}
	}
	return word{}, false
}
