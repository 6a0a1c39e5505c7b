package verbs

import "slices"

// review corrects a verdict where signs show that the verbs mislead. It never makes one unsure.
func (r *Rule) review(verdict Verdict, t text) Verdict {
	if verdict.Evidence == None && t.title != "" {
		verdict = r.judgeTitle(t)
	}
	if verdict.Reads {
		return r.reviewRead(verdict, t)
	}
	if verdict.Deletes && !has(t.name, plainDelete) && r.isOnScreen(t) {
		verdict.Deletes = verdict.Word != dropWord
	}
	if first, _ := cutVerb(t.name); first.is(plainChange) && t.name[0] == first {
		return verdict
	}
	if read := r.findRead(verdict, t); read.Reads {
		return read
	}
	return findAct(verdict, t.name)
}

// judgeTitle takes a title for the name. It does not settle a read that is in doubt.
func (r *Rule) judgeTitle(t text) Verdict {
	title := r.nameWords(nil, t.title)
	verdict := r.judgeVerbs(text{name: title, description: t.description})
	if verdict.Evidence == None || verdict.Reads && r.judgeName(t.name, t.description).Reads {
		return Verdict{}
	}
	return Verdict{Reads: verdict.Reads, Evidence: Title, Word: verdict.Word}
}

// reviewRead makes a write of a read that saves a file, or says that it is not read-only.
func (r *Rule) reviewRead(read Verdict, t text) Verdict {
	transfers := r.forms[read.Word].is(transfer)
	if w := joinedSave(r.opening(t)); w.base != "" {
		return decidedBy(w, Description)
	}
	if !transfers && !mayMentionReadOnly(t) {
		return read
	}
	clauses := r.clauses(t)
	switch {
	case deniesReadOnly(clauses):
		return Verdict{Evidence: Description, Word: readOnlyWord}
	case transfers && (has(t.name, saving) || savesFile(clauses)):
		read.Reads = false
	}
	return read
}

// findRead looks for a reason to call a read what the verbs call a write, or leave open.
func (r *Rule) findRead(verdict Verdict, t text) Verdict {
	described, _ := r.describedVerb(t.description)
	opening, last := r.opening(t), lastOf(t.name)
	isCompound := !has(t.name, preposition|conjunction) // unlike add_task_to_list, whose last word is an object
	if isCompound && last.isBare(reading) && last.base == described.base && last.base == at(opening, 0).base &&
		!r.isInDoubt(decidedBy(last, Name), t) {
		return decidedBy(last, Name) // order_delete_preview: "Previews a deletion"
	}
	clauses := r.clauses(t)
	switch {
	case verdict.Deletes, listsChange(clauses), r.describesSideEffect(t.description):
		return Verdict{}
	case has(t.name, plainChange):
		mayBeNoun := isCompound && last.is(plainChange|lookedUp) // oven_start_time
		if mayBeNoun && described.is(plainRead|readOrNoun) && !mentions(clauses, plainChange) {
			return decidedBy(described, Description)
		}
		return Verdict{}
	case promisesToRead(clauses) && !offersDryRun(t.description) && !described.is(plainDelete):
		return Verdict{Reads: true, Evidence: Description, Word: readOnlyWord}
	case described.is(plainChange), savesFile(clauses),
		verdict.Evidence == None && r.judgeName(t.name, t.description).Reads:
		return Verdict{}
	}
	if read := computation(t.name, opening, described); read.Reads {
		return read
	}
	if described.is(writing) && !slices.Contains(opening, described) {
		return Verdict{} // the opening was only a label
	}
	return nounPhrase(t.name, opening)
}

// findAct makes a write of a name whose only verb is of a special field.
func findAct(verdict Verdict, name []word) Verdict {
	i := slices.IndexFunc(name, func(w word) bool { return w.isBare(acts) })
	if i < 0 || firstVerb(name) >= 0 || verdict.Evidence != None {
		return verdict
	}
	return Verdict{Evidence: Name, Word: name[i].base}
}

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
		next := at(afterVerb, i+1)
		if w.is(conjunction) && !next.is(trusted) && (i == 0 || next.isBare(writing|either|acts)) {
			return true
		}
	}
	return false
}
