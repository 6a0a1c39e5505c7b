package verbs

import "slices"

// judgeName finds the verb of a name, with the description's help where it must.
func (r *Rule) judgeName(name []word, description string) Verdict {
	first := slices.IndexFunc(name, func(w word) bool { return w.isBare(verb) })
	if first < 0 {
		return r.judgeNouns(name, description)
	}
	phrase := name[first:]
	if phrase[0].is(plain) {
		return judgeVerb(phrase)
	}
	if joined, found := joinedWrite(phrase); found && !phrase[0].is(deleting) {
		return decidedBy(joined, Name)
	}
	return choose(phrase, r.judgeDescription(description))
}

// judgeNouns is for a name with no verb.
func (r *Rule) judgeNouns(name []word, description string) Verdict {
	said, hasVerb := r.findDescribed(description)
	if !hasVerb && len(name) > 0 && name[len(name)-1].is(answer) {
		return decidedBy(name[len(name)-1], Name)
	}
	return said
}

// judgeVerb is the verdict of the verb that starts the phrase, and of those joined to it.
func judgeVerb(phrase []word) Verdict {
	joined, found := joinedWrite(phrase)
	if !found {
		return decidedBy(phrase[0], Name)
	}
	if !phrase[0].is(writing) {
		return decidedBy(joined, Name)
	}
	verdict := decidedBy(phrase[0], Name)
	verdict.Deletes = verdict.Deletes || joined.is(deleting)
	return verdict
}

// joinedWrite finds a write that "and" or "or" joins to the first verb, a delete
// for choice. One that may be a noun counts only right beside that verb:
// fetch_and_store, but not get_branch_and_tag.
func joinedWrite(phrase []word) (joined word, found bool) {
	for i := 2; i < len(phrase); i++ {
		w := phrase[i]
		isWrite := w.isBare(plainChange) || i == 2 && w.isBare(writing)
		if isWrite && phrase[i-1].is(conjunction) && (!found || w.is(deleting)) {
			joined, found = w, true
		}
	}
	return joined, found
}

// choose decides a phrase whose first verb may be a noun or have two senses.
// The candidates are its verbs up to the first plain one or a preposition.
func choose(phrase []word, said Verdict) Verdict {
	var reader, writer, last int = -1, -1, 0
	for i, w := range phrase {
		if w.is(preposition) {
			break
		}
		if !w.isBare(verb) {
			continue
		}
		last = i
		if w.is(reading) && (reader < 0 || w.is(plain) || w.base == said.Word) {
			reader = i
		}
		if w.is(writing) && (writer < 0 || w.is(plain) || w.base == said.Word) {
			writer = i
		}
		if w.is(plain) {
			break
		}
	}
	first := phrase[0]
	switch {
	case said.Reads && reader >= 0:
		return judgeVerb(phrase[reader:])
	case said.sure() && !said.Reads && writer >= 0 && (!first.is(readOrNoun) || phrase[writer].is(plain) || phrase[writer].base == said.Word):
		return judgeVerb(phrase[writer:])
	case phrase[last].is(plain) && (last == len(phrase)-1 || !first.is(readOrNoun)):
		return judgeVerb(phrase[last:])
	case first.is(readOrNoun):
		return judgeVerb(phrase)
	case said.sure():
		return said
	case reader >= 0 && writer >= 0, first.is(maybeWrite|maybeDelete) && phrase[len(phrase)-1].is(answer):
		return Verdict{}
	}
	return judgeVerb(phrase)
}
