// Package verbs is the name rule. It takes a tool's name and description, and
// gives a Verdict: whether the tool reads, and which word says so.
//
// The name's first verb decides. The description chooses where that word may be
// a noun or has two senses, and decides where the name has no verb. Calling a
// write a read is the costly mistake, so a doubt ends as "unsure".
//
// The words are in verbs.toml, and docs/name-rule.md is the manual.
package verbs

// Rule is the name rule with its words. It is immutable, and safe for concurrent use.
type Rule struct {
	forms map[string]word
}

// Evidence is where the deciding word was found.
type Evidence int

// None means that the rule is unsure.
const (
	None Evidence = iota
	Name
	Description
)

// Verdict is what the rule says of one tool. The zero value is "unsure".
type Verdict struct {
	Reads    bool
	Evidence Evidence
	// Word is the deciding word, as verbs.toml lists it.
	Word string
	// Deletes reports whether a deciding verb of the name is delete or the like.
	Deletes bool
}

// Judge says whether a tool reads.
func (r *Rule) Judge(name, description string) Verdict {
	words, description := r.nameWords(nil, clip(name)), clip(description)
	verdict := r.judgeName(words, description)
	if verdict.Reads && (r.describesSideEffect(description) || r.queryMayWrite(verdict, words, description)) {
		return Verdict{}
	}
	return verdict
}

// decidedBy is unsure for a word that neither reads nor writes.
func decidedBy(w word, evidence Evidence) Verdict {
	if !w.is(reading | writing) {
		return Verdict{}
	}
	return Verdict{Reads: w.is(reading), Evidence: evidence, Word: w.base, Deletes: evidence == Name && w.is(deleting)}
}
