// Package changelog puts a step of a server's history into the words of one language.
// The pages, the feed and the terminal all print that one Description.
package changelog

import (
	"cmp"
	"slices"

	"toolcount/cmd/internal/classify"
	"toolcount/cmd/internal/locale"
	"toolcount/cmd/internal/tally"
	"toolcount/cmd/internal/visible"
)

// Description is a step in words.
type Description struct {
	// Period names the two days. Headline is as in "2 new writes, 14 reworded", and empty if there is no change.
	Period, Headline string
	Totals           []Total
	// Notes say what we cannot tell, or that nothing has changed.
	Notes  []string
	Groups []Group
	// Omitted counts the changes that the Groups leave out.
	Omitted int
}

// Total is a count in the two lists. Its Name is "tools", "read" or "write".
type Total struct {
	Name     string
	From, To int
}

// Group is a run of tools under one heading. The worst tools come first, so a heading may come twice.
type Group struct {
	Heading string
	// Tools has the lines of each tool.
	Tools [][]Line
}

// Line is a change in words.
type Line struct {
	tally.Change
	// What happened, as in "hint changed", and the Outcome, as in "idempotentHint → no".
	What, Outcome string
	// IsVerdict is set if the Outcome is the tool's access. Deletes then says how the tool deletes, if it does.
	IsVerdict bool
	Deletes   string
}

// Result is the outcome with how the tool deletes, or with the parameter that changed.
func (l Line) Result() string {
	switch {
	case l.Deletes != "":
		return l.Outcome + ", " + l.Deletes
	case l.Parameter != "":
		return l.Outcome + ": " + visible.Reveal(l.Parameter)
	}
	return l.Outcome
}

// Describe describes a step for readers, with no more than its first so many changes.
func Describe(l *locale.Locale, step tally.Step, limit int) Description {
	day := func(list *tally.List) string { return l.Format(list.Checked) }
	return describer{l, day}.describe(step, limit)
}

type describer struct {
	*locale.Locale
	day func(*tally.List) string
}

func (d describer) describe(step tally.Step, limit int) Description {
	from, to := step.From.Count, step.To.Count
	return Description{
		Period:   d.period(step),
		Headline: d.headline(step),
		Totals:   []Total{{"tools", from.Tools, to.Tools}, {"read", from.Read, to.Read}, {"write", from.Write, to.Write}},
		Notes:    d.notes(step),
		Groups:   d.groups(step, limit),
		Omitted:  max(0, len(step.Changes)-limit),
	}
}

func (d describer) period(step tally.Step) string {
	if step.SameDay() {
		return d.T("changes.one_day", "date", d.day(step.To))
	}
	return d.T("changes.between", "first", d.day(step.From), "last", d.day(step.To))
}

func (d describer) headline(step tally.Step) string {
	var counts []string
	for _, part := range step.Headline() {
		counts = append(counts, d.T(part.Label, "n", len(part.Tools)))
	}
	return d.Series(counts)
}

func (d describer) notes(step tally.Step) []string {
	var notes []string
	note := func(key string, pairs ...any) { notes = append(notes, d.T("changes."+key, pairs...)) }
	from, to := step.From, step.To
	if !step.IsSeen() {
		note("unseen")
	}
	if step.MethodChanged() {
		note("method")
		note("method_before", "method", d.T("method."+string(from.Method)))
		note("method_after", "method", d.T("method."+string(to.Method)))
	}
	if slices.ContainsFunc(step.Changes, func(c tally.Change) bool { return c.Detail == tally.Unrecorded }) {
		note("hint_gap")
	}
	if from.Incomplete {
		note("incomplete_before")
	}
	if to.Incomplete {
		note("incomplete_after")
	}
	if n := from.Count.Unlisted(); n > 0 && to.Count.Named() > 0 {
		note("unlisted_before", "n", n)
	}
	if n := to.Count.Unlisted(); n > 0 {
		note("unlisted_after", "n", n)
	}
	if how := step.UnlistedDeletion(); how != "" {
		notes = append(notes, d.T("changes.later"), d.T("deletes.unnamed."+string(how)))
	}
	switch {
	case len(step.Changes) > 0 || to.Count.Named() == 0:
	case step.Uncompared > 0:
		note("same_names")
	default:
		note("same")
	}
	if step.Uncompared > 0 {
		note("uncompared", "n", step.Uncompared)
	}
	return notes
}

func (d describer) groups(step tally.Step, limit int) []Group {
	var groups []Group
	for _, tool := range step.ByTool() {
		if limit == 0 {
			break
		}
		var lines []Line
		for _, change := range tool.Changes[:min(len(tool.Changes), limit)] {
			lines = append(lines, d.line(change))
		}
		limit -= len(lines)
		heading := d.T("changes."+step.Heading(tool), "date", d.day(step.To))
		if len(groups) == 0 || groups[len(groups)-1].Heading != heading {
			groups = append(groups, Group{Heading: heading})
		}
		last := &groups[len(groups)-1]
		last.Tools = append(last.Tools, lines)
	}
	return groups
}

func (d describer) line(change tally.Change) Line {
	line := Line{Change: change, What: d.T("change." + string(change.Detail))}
	if change.IsFirstHint() {
		line.What = d.T("change.first_hint")
	}
	arrow := " " + d.Arrow() + " "
	switch tool := change.Tool; {
	case change.Part == "parameter" && change.Parameter == "":
		line.Outcome = d.T("redefined.schema")
	case change.Detail == tally.Redefined:
		line.Outcome = d.T("redefined." + change.Part + "_" + change.Edit)
	case change.Before != nil:
		line.Outcome = d.deletion(change.Before) + arrow + d.deletion(tool)
	case change.Detail == tally.Regrouped:
		line.Outcome = visible.Reveal(change.OldGroup) + arrow + visible.Reveal(tool.Group)
	case change.Detail == tally.HintLost:
		line.Outcome = change.Hint
	case change.Hint != "" && change.Value:
		line.Outcome = change.Hint + arrow + d.T("hint.declared_yes")
	case change.Hint != "":
		line.Outcome = change.Hint + arrow + d.T("hint.declared_no")
	case tool.Basis == classify.Group && tool.Group == "":
		line.Outcome = "needs a group" // which stops a build, so only the terminal says it
	default:
		line.Outcome = d.T("verdict." + string(tool.Access))
		line.IsVerdict = true
		if tool.Deletes != "" {
			line.Deletes = d.deletion(tool)
		}
	}
	return line
}

// deletion says how a write deletes, or just that it writes.
func (d describer) deletion(tool *classify.Tool) string {
	return d.T("verdict." + cmp.Or(string(tool.DeletionKind()), string(tool.Access)))
}
