package verbs

import "slices"

// The two words of verbs.toml that the rule on queries is about.
const (
	queryWord    = "query"
	readOnlyWord = "readonly"
)

// doubtRead takes back a read where the description tells of a change.
func (r *Rule) doubtRead(read Verdict, name []word, description string) Verdict {
	var buffer [32]word
	clause, _ := r.clauseWords(buffer[:0], description)
	if phrase := verbPhrase(clause); phrase != nil && phrase[0].is(reading) {
		if effect, found := sideEffect(phrase); found {
			return decidedBy(effect, Description)
		}
	}
	if read.Word == queryWord && r.queryMayWrite(name, description) {
		return Verdict{}
	}
	return read
}

func (r *Rule) queryMayWrite(name []word, description string) bool {
	var buffer [32]word
	mayWrite := false
	for words := name; len(words) > 0; words, description = r.clauseWords(buffer[:0], description) {
		if slices.ContainsFunc(words, func(w word) bool { return w.base == readOnlyWord }) {
			return false
		}
		mayWrite = mayWrite || slices.ContainsFunc(words, func(w word) bool { return w.is(language) })
	}
	return mayWrite
}
