// Package verbs is the name rule. It takes the tools of a server, and returns a Verdict
// for each: whether the tool reads, and which word says so.
//
// The name's first verb decides. The description chooses where that word may be
// a noun or has two senses, and decides where the name has no verb. Calling a
// write a read is the costly mistake, so a doubt ends as "unsure". A review
// then looks for signs that the verbs mislead: a saved file, a pure computation,
// a promise to change nothing. It never ends in doubt.
//
// The words are in verbs.toml, and README.md has the rules with examples, and their scores.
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
	Title
)

// Verdict is what the rule says of one tool. The zero value is "unsure".
type Verdict struct {
	Reads    bool
	Evidence Evidence
	// Word is the deciding word, as verbs.toml lists it.
	Word string
	// Deletes reports whether a deciding verb is delete or the like.
	Deletes bool
	// PlainRead is set for a read whose name alone is enough for an allow-list.
	PlainRead bool
}

// Tool is what the rule is told of a tool.
type Tool struct {
	Name, Title, Description string
	// Deletes is set if an editor has recorded that the tool deletes. No review makes a read of it.
	Deletes bool
}

// Judge says of each tool of one server whether it reads.
func (r *Rule) Judge(tools []Tool) []Verdict {
	texts := make([]text, len(tools))
	for i, tool := range tools {
		name := r.nameWords(make([]word, 0, usualName), clip(tool.Name))
		texts[i] = text{name: name, title: clip(tool.Title), description: clip(tool.Description)}
	}
	product := r.productName(texts)
	verdicts := make([]Verdict, len(tools))
	for i, t := range texts {
		verdict := r.judgeWithout(product, t)
		if verdict.Evidence == None && product != "" || verdict.Reads && tools[i].Deletes {
			verdict = r.judgeVerbs(t)
		}
		verdict.Deletes = verdict.Deletes || r.isDescribedDelete(verdict, t)
		verdict.PlainRead = r.isPlainRead(verdict, t)
		verdicts[i] = verdict
	}
	return verdicts
}

// isDescribedDelete reports whether a write was decided by a delete verb of its description or title.
// It is asked after the review, on which it must have no effect.
func (r *Rule) isDescribedDelete(verdict Verdict, t text) bool {
	if verdict.Reads || verdict.Evidence == Name || !r.forms[verdict.Word].is(deleting) {
		return false
	}
	return verdict.Word != dropWord || !r.isOnScreen(t)
}

// isOnScreen reports whether the tool works on a screen, where a drop deletes nothing.
func (r *Rule) isOnScreen(t text) bool { return has(t.name, screen) || has(r.opening(t), screen) }

// text is a tool's words.
type text struct {
	name               []word
	title, description string
}

func (r *Rule) judgeWithout(product string, t text) Verdict {
	if verb, rest := cutVerb(t.name); product != "" && verb.base == product {
		t.name = rest
	}
	return r.review(r.judgeVerbs(t), t)
}

// judgeVerbs returns the verdict before its review.
func (r *Rule) judgeVerbs(t text) Verdict {
	verdict := r.judgeName(t.name, t.description)
	if verdict.Reads && r.isInDoubt(verdict, t) {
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

// Score is how the rule fared against the readOnlyHint of some servers' own authors.
type Score struct {
	Servers int
	// Wrong of the Tools got the other access.
	Tools, Wrong int
	// CalledReads of the Writes were taken for reads.
	Writes, CalledReads int
}

// HeldOut is the score of the built-in words on servers to which they were not fitted. README.md has the method.
var HeldOut = Score{Servers: 7, Tools: 483, Wrong: 28, Writes: 215, CalledReads: 4}
