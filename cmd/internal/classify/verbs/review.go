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
	case described.is(plainChange), savesFile(clauses), verdict.Evidence == None && r.judgeName(t.name, t.description).Reads:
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
