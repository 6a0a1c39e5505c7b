package verbs

import "slices"

// The words of verbs.toml that have a rule of their own.
const (
	anyWord      = "any"
	asWord       = "as"
	dropWord     = "drop"
	fileWord     = "file"
	queryWord    = "query"
	readOnlyWord = "readonly"
	toWord       = "to"
)

// isInDoubt reports whether a read may change something after all.
func (r *Rule) isInDoubt(read Verdict, t text) bool {
	return r.describesSideEffect(t.description) || r.queryMayWrite(read, t.name, t.description)
}

// describesSideEffect looks for a further verb that changes something: "Reads a
// message and marks it", or a later "Also writes a file". It must have an object,
// unlike "start and stop times", and not be advice, unlike "Then update the task".
func (r *Rule) describesSideEffect(description string) bool {
	for n := 0; n < maxClauses && description != ""; n++ {
		var clause []word
		clause, description = r.clauseWords(description)
		phrase := verbPhrase(clause)
		for i, w := range phrase {
			isAnotherVerb := isJoined(phrase, i) || i == 0 && n > 0
			isAdvice := n > 0 && w.ending != endsInS
			if w.is(plainChange) && isAnotherVerb && !isAdvice && at(phrase, i+1).is(article) {
				return true
			}
		}
	}
	return false
}

// queryMayWrite reports whether a read runs a query on a database, with nothing
// to say that the query only reads.
func (r *Rule) queryMayWrite(read Verdict, name []word, description string) bool {
	runs := read.Evidence == Description && slices.ContainsFunc(name, func(w word) bool { return w.isBare(light) })
	if !runs && read.Word != queryWord {
		return false
	}
	// Split as a name, a mention of list_tables speaks of tables too.
	words := r.nameWords(name, description)
	if !has(words, database) || slices.ContainsFunc(words, isReadOnly) {
		return false
	}
	described, _ := r.describedVerb(description)
	return runs || !described.is(plainRead|readOrNoun)
}
