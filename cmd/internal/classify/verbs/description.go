package verbs

import (
	"cmp"
	"slices"
	"strings"
)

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

// opening is the first clause of the description, or else of the title.
func (r *Rule) opening(t text) []word {
	clause, _ := r.clauseWords(cmp.Or(t.description, t.title))
	return clause
}

// clauses returns all the clauses of the description and the title.
func (r *Rule) clauses(t text) (clauses [][]word) {
	for _, rest := range []string{t.description, t.title} {
		for rest != "" {
			var clause []word
			if clause, rest = r.clauseWords(rest); len(clause) > 0 {
				clauses = append(clauses, clause)
			}
		}
	}
	return clauses
}

// mentions reports whether a clause has such a word, with no negation before it.
func mentions(clauses [][]word, roles role) bool {
	return slices.ContainsFunc(clauses, func(clause []word) bool { return find(clause, roles|negation).is(roles) })
}

// savesFile looks for a word such as "disk", or for an opening such as "Exports it to a file".
func savesFile(clauses [][]word) bool {
	if mentions(clauses, saving) {
		return true
	}
	if len(clauses) == 0 || !clauses[0][0].is(transfer) {
		return false
	}
	to := slices.IndexFunc(clauses[0], func(w word) bool { return w.base == toWord || w.base == asWord })
	return to >= 0 && slices.ContainsFunc(objectOf(clauses[0][to:]), func(w word) bool { return w.base == fileWord })
}

// joinedSave returns the second verb of "Fetches a page and saves to disk".
func joinedSave(clause []word) word {
	for i, w := range clause {
		if w.is(saving) && w.is(plainChange) && isJoined(clause, i) && at(clause, i+1).is(article|preposition) {
			return w
		}
	}
	return word{}
}

// offersDryRun reports whether a promise may hold only for an argument such as dry_run.
// A description that opens with "Dry run" is of a tool that does nothing else.
func offersDryRun(description string) bool {
	for spelling, rest := cutNameWord(description); spelling != ""; spelling, rest = cutNameWord(rest) {
		if strings.EqualFold(spelling, "dry") || strings.EqualFold(spelling, "dryrun") {
			return len(spelling)+len(rest) < len(description)
		}
	}
	return false
}

// listsChange reports whether a later clause opens with a plain write, as in a list of actions.
func listsChange(clauses [][]word) bool {
	return len(clauses) > 1 && slices.ContainsFunc(clauses[1:], func(clause []word) bool {
		return clause[0].is(plainChange) && (len(clause) == 1 || clause[0].ending == endsInS)
	})
}

// mayMentionReadOnly spares most reads the splitting of their whole description.
func mayMentionReadOnly(t text) bool {
	return strings.Contains(strings.ToLower(t.description), "only") || strings.Contains(strings.ToLower(t.title), "only")
}

func deniesReadOnly(clauses [][]word) bool {
	return slices.ContainsFunc(clauses, func(clause []word) bool {
		i := slices.IndexFunc(clause, isReadOnly)
		return i > 0 && clause[i-1].is(negation) && !has(clause, condition)
	})
}

func isReadOnly(w word) bool { return w.base == readOnlyWord }

// promisesToRead reports whether a description says that its tool changes nothing.
func promisesToRead(clauses [][]word) bool {
	if deniesReadOnly(clauses) {
		return false
	}
	for _, clause := range clauses {
		if has(clause, condition) {
			continue
		}
		if saysReadOnly(clause) || deniesEffects(clause) {
			return true
		}
	}
	return false
}

// saysReadOnly passes over "for read-only work" and "read-only or write access".
func saysReadOnly(clause []word) bool {
	i := slices.IndexFunc(clause, isReadOnly)
	return i >= 0 && !has(clause[:i], negation|preposition|writing&^light) && !mentions([][]word{clause[i:]}, plainChange)
}

// deniesEffects tells "no side effects" and "without changing anything" from
// "does not change the original", which leaves the rest open.
func deniesEffects(clause []word) bool {
	const reach = 3 // "no files are written"
	for i, w := range clause {
		if !w.is(effect) || !has(clause[max(i-reach, 0):i], negation) {
			continue
		}
		object := clause[i+1:]
		if len(object) <= 1 || object[0].afterComma || object[0].base == anyWord {
			return true
		}
	}
	return false
}
