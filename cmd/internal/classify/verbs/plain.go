package verbs

import "slices"

// isPlainRead reports whether a read rests on a trusted verb of its name, with nothing beside it that might write.
func (r *Rule) isPlainRead(verdict Verdict, t text) bool {
	i := slices.IndexFunc(t.name, func(w word) bool { return w.isBare(trusted) && w.base == verdict.Word })
	if !verdict.Reads || verdict.Evidence != Name || i < 0 {
		return false
	}
	before, after := t.name[:i], t.name[i+1:]
	described, _ := r.describedVerb(t.description)
	switch {
	case described.is(plainChange):
		return false
	case hasBare(after, plainChange), joinsOtherVerb(after):
		return false // find_replace, get_upload_url, get_and_ack
	case has(before, conjunction|preposition):
		return false // bump_to_list
	case hasBare(before, writing|either|acts), len(before) > 0 && len(after) == 0 && t.description != "":
		return described.is(reading) // the verb may be an object, as in shuffle_list
	}
	return true
}

func hasBare(words []word, roles role) bool {
	return slices.ContainsFunc(words, func(w word) bool { return w.isBare(roles) })
}

// joinsOtherVerb reports whether "and" or "or" may bring in a verb that is not trusted.
// Right after the first verb, any word is one.
func joinsOtherVerb(afterVerb []word) bool {
	for i, w := range afterVerb {
		if next := at(afterVerb, i+1); w.is(conjunction) && !next.is(trusted) && (i == 0 || next.isBare(writing|either|acts)) {
			return true
		}
	}
	return false
}
