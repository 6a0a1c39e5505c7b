package verbs

import "slices"

// judgeName finds the verb of a name, and consults the description if that verb is ambiguous.
func (r *Rule) judgeName(name []word, description string) Verdict {
	first := firstVerb(name)
	if first < 0 {
		return r.judgeNouns(name, description)
	}
	phrase := name[first:]
	if phrase[0].is(plain) || joinedWrite(phrase).is(writing) {
		return judgePhrase(phrase)
	}
	described, _ := r.describedVerb(description)
	return judgeAmbiguous(phrase, described)
}

// firstVerb is the index of a name's first verb, or -1.
func firstVerb(name []word) int {
	return slices.IndexFunc(name, func(w word) bool { return w.isBare(verb) })
}

// judgeNouns is for a name with no verb.
func (r *Rule) judgeNouns(name []word, description string) Verdict {
	if described, found := r.describedVerb(description); found {
		return decidedBy(described, Description)
	}
	if endsInAnswer(name) {
		return decidedBy(name[len(name)-1], Name)
	}
	return Verdict{}
}

func endsInAnswer(name []word) bool { return lastOf(name).is(answer) }

// judgePhrase takes a name from a verb on, and returns the verdict of that verb
// and of those joined to it.
func judgePhrase(phrase []word) Verdict {
	first, joined := phrase[0], joinedWrite(phrase)
	if !first.is(writing) && joined.is(writing) {
		return decidedBy(joined, Name)
	}
	verdict := decidedBy(first, Name)
	verdict.Deletes = verdict.Deletes || joined.is(deleting)
	return verdict
}

// joinedWrite is the write, if any, that "and" or "or" joins to the first verb;
// of several, a delete. One that may be a noun counts only right beside that
// verb: fetch_and_store, but not get_branch_and_tag.
func joinedWrite(phrase []word) (joined word) {
	for i := 2; i < len(phrase); i++ {
		w := phrase[i]
		isWrite := w.isBare(plainChange) || i == 2 && w.isBare(writing)
		if isWrite && phrase[i-1].is(conjunction) && (!joined.is(writing) || w.is(deleting)) {
			joined = w
		}
	}
	return joined
}

// judgeAmbiguous is for a phrase whose first verb may be a noun or have two senses.
func judgeAmbiguous(phrase []word, described word) Verdict {
	first, candidates := phrase[0], candidateVerbs(phrase)
	last := len(candidates) - 1
	if i := confirmedVerb(candidates, described); i >= 0 {
		return judgePhrase(phrase[i:])
	}
	// list_delete_markers lists, but contact_list_delete deletes.
	if candidates[last].isBare(plain) && (!first.is(readOrNoun) || last == len(phrase)-1) {
		return judgePhrase(phrase[last:])
	}
	switch {
	case first.is(readOrNoun):
		return judgePhrase(phrase)
	case overrules(described, phrase):
		return decidedBy(described, Description)
	case isMixed(candidates), first.is(maybeWrite|maybeDelete) && endsInAnswer(phrase):
		return Verdict{}
	}
	return judgePhrase(phrase)
}

// candidateVerbs cuts a phrase after its first plain verb, or before a preposition:
// no later word can be the name's verb.
func candidateVerbs(phrase []word) []word {
	for i, w := range phrase {
		if w.is(preposition) {
			return phrase[:i]
		}
		if w.isBare(plain) {
			return phrase[:i+1]
		}
	}
	return phrase
}

// confirmedVerb is the index of the candidate that the description's verb agrees with, or -1.
func confirmedVerb(candidates []word, described word) int {
	agrees := func(w word) bool {
		return w.isBare(verb) && (w.is(reading) && described.is(reading) || w.is(writing) && described.is(writing))
	}
	if last := len(candidates) - 1; candidates[last].is(plain) && agrees(candidates[last]) {
		return last
	}
	if i := slices.IndexFunc(candidates, func(w word) bool { return agrees(w) && w.base == described.base }); i >= 0 {
		return i
	}
	if candidates[0].is(readOrNoun) && !agrees(candidates[0]) {
		return -1 // list_merge_requests is a write only if its description says "merge"
	}
	return slices.IndexFunc(candidates, agrees)
}

// overrules reports whether the description wins over the name. A weak read
// ("Gives access") does not win over a likely write (share_file).
func overrules(described word, phrase []word) bool {
	likelyWrite := phrase[0].is(maybeWrite|maybeDelete) && !endsInAnswer(phrase)
	return described.is(reading|writing) && (!described.is(maybeRead) || !likelyWrite)
}

func isMixed(words []word) bool {
	return slices.ContainsFunc(words, func(w word) bool { return w.isBare(reading & verb) }) &&
		slices.ContainsFunc(words, func(w word) bool { return w.isBare(writing) })
}
