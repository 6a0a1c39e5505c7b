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

// productName returns the verb, if any, that is only a product's name in this list:
// most names start with it, and a third of those show another verb to be theirs.
func (r *Rule) productName(tools []text) string {
	counts, commonest := map[string]int{}, ""
	for _, t := range tools {
		if verb, _ := cutVerb(t.name); verb.base != "" {
			if counts[verb.base]++; counts[verb.base] > counts[commonest] {
				commonest = verb.base
			}
		}
	}
	if 2*counts[commonest] <= len(tools) {
		return ""
	}
	others := 0
	for _, t := range tools {
		if verb, rest := cutVerb(t.name); verb.base == commonest && r.hasOtherVerb(verb, rest, t.description) {
			others++
		}
	}
	if others < 2 || 3*others < counts[commonest] {
		return ""
	}
	return commonest
}

// cutVerb returns a name's first verb, and the words after it.
func cutVerb(name []word) (_ word, rest []word) {
	i := firstVerb(name)
	if i < 0 {
		return word{}, nil
	}
	return name[i], name[i+1:]
}

// hasOtherVerb tells launch_get_flag and launch_flags, "Lists flags", from create_list.
func (r *Rule) hasOtherVerb(first word, rest []word, description string) bool {
	described, _ := r.describedVerb(description)
	next, object := cutVerb(rest)
	switch {
	case joinedWrite(append([]word{first}, rest...)).is(writing):
		return false
	case described.is(reading) && !first.is(reading), described.is(plainChange) && !first.is(writing):
		return true
	case described.base == first.base && at(rest, 0) != next:
		return false
	case next.is(plainRead):
		return true
	}
	return described.base != first.base &&
		(next.is(plainChange) && !described.is(reading) || next.is(readOrNoun) && len(object) > 0)
}

// computation is a read if the name, or else the description's opening, only works something out.
func computation(name, opening []word, described word) Verdict {
	if described.is(maybeWrite|maybeDelete) && !described.is(computes|makes) && !at(opening, 0).is(computes) {
		return Verdict{}
	}
	first, _ := cutVerb(name)
	if first.is(maybeRead) && !first.is(transfer) && first.base != queryWord && described.is(makes|light) &&
		!has(opening, target|database) {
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
	isNoun := first.is(maybeWrite|either) && len(opening) > 0 &&
		(opening[0].is(lookedUp) || lastOf(name).is(answer|result))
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
