package verbs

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
	return described.base != first.base && (next.is(plainChange) && !described.is(reading) || next.is(readOrNoun) && len(object) > 0)
}
