package verbs

import "slices"

// computation is a read if the name, or else the description's opening, only works something out.
func computation(name, opening []word, described word) Verdict {
	if described.is(maybeWrite|maybeDelete) && !described.is(computes|makes) && !at(opening, 0).is(computes) {
		return Verdict{}
	}
	first, _ := cutVerb(name)
	if first.is(maybeRead) && !first.is(transfer) && first.base != queryWord && described.is(makes|light) && !has(opening, target|database) {
		return readBy(first, Name) // estimate_cost: "Produces a figure"
	}
	if w := computingWord(name, opening); w.base != "" {
		return readBy(w, Name)
	}
	if first.is(writing) && !first.is(computes|makes|light) || has(name, acts) {
		return Verdict{}
	}
	phrase := opening
	if !at(opening, 0).is(computes | makes) {
		phrase = verbPhrase(opening)
	}
	if w := computingWord(phrase, name); w.base != "" && phrase[0].is(computes|makes|light) {
		return readBy(w, Description)
	}
	return Verdict{}
}

// computingWord returns a verb such as "convert" with no target near it, or the
// harmless object of one such as "generate".
func computingWord(words, context []word) word {
	i := slices.IndexFunc(words, func(w word) bool { return w.is(verb | computes | makes | acts) })
	if i < 0 || joinedWrite(words[i:]).is(writing) {
		return word{}
	}
	first, head := words[i], lastOf(objectOf(words[i:]))
	switch {
	case first.is(computes) && !has(words, target|database) && !has(context, target|database):
		return first
	case first.is(makes) && head.is(madeText|result), first.is(light) && !first.is(makes) && head.is(result|answer):
		return head
	}
	return word{}
}

// nounPhrase is a read if neither text has a verb, and one names something to look up.
// A likely write in the name counts as a noun only with a description, and such a word
// at that description's start or the name's end.
func nounPhrase(name, opening []word) Verdict {
	first, _ := cutVerb(name)
	isNoun := first.is(maybeWrite|either) && len(opening) > 0 && (opening[0].is(lookedUp) || lastOf(name).is(answer|result))
	acting := slices.ContainsFunc(name[:max(len(name)-1, 0)], func(w word) bool { return w.isBare(acts) })
	switch {
	case !isNounPhrase(opening), acting, first.is(verb) && !isNoun:
		return Verdict{}
	case has(name, lookedUp):
		return readBy(find(name, lookedUp), Name)
	case has(opening, lookedUp):
		return readBy(find(opening, lookedUp), Description)
	}
	return Verdict{}
}

// isNounPhrase reports whether a clause shows no verb. An unlisted word is one if
// an article follows; a likely write is one only then, or at the start, or after "to".
func isNounPhrase(clause []word) bool {
	for i, w := range clause {
		leads := i == 0 || clause[i-1].is(leadIn|purpose) && w.ending == bare
		switch {
		case leads && w.is(writing|either|acts), w.is(plainChange|light) && w.ending == bare:
			return false
		case at(clause, i+1).is(article) && (w.is(writing) || i == 0 && !w.is(selector|preposition)):
			return false
		}
	}
	return true
}

func readBy(w word, evidence Evidence) Verdict {
	return Verdict{Reads: true, Evidence: evidence, Word: w.base}
}
