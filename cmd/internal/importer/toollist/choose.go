package toollist

import (
	"cmp"
	"regexp"
	"slices"

	"toolcount/cmd/internal/diag"
)

var firstWord = regexp.MustCompile(`^\pL[\p{Ll}\pN]*`)

// most reports whether something holds for more than half of the names.
func most(names []string, holds func(string) bool) bool {
	return 2*len(slices.DeleteFunc(slices.Clone(names), holds)) < len(names)
}

func all(names []string, holds func(string) bool) bool {
	return !slices.ContainsFunc(names, func(name string) bool { return !holds(name) })
}

// about returns the subject of a listing. A few names among bullets of prose are more likely remarks than tools.
func (l *listing) about() subject {
	about := cmp.Or(l.subject, l.section.subject)
	if len(l.prose) > len(l.entries) {
		return max(about, perhapsTools)
	}
	return about
}

// choice is the tools that have been taken from a page.
type choice struct {
	names, firstWords map[string]bool
	headings          map[*section]bool
}

func (c choice) take(l *listing) {
	l.taken, c.headings[l.section.heading()] = true, true
	for _, name := range l.names() {
		c.names[name], c.firstWords[firstWord.FindString(name)] = true, true
	}
}

// resembles is true of "get_saw" once "get_jar" is taken.
func (c choice) resembles(name string) bool {
	return isCompound(name) && c.firstWords[firstWord.FindString(name)]
}

// choose takes the listings of the page's main form, and then weighs each of the others against them.
func (d *document) choose() {
	listings := slices.DeleteFunc(slices.Clone(d.listings), func(l *listing) bool { return len(l.entries) == 0 || !l.section.chosen })
	likeliest := d.likeliest(listings)
	if len(likeliest) == 0 {
		d.refuseAsEmpty(listings)
		return
	}
	c, main := choice{map[string]bool{}, map[string]bool{}, map[*section]bool{}}, mainForm(likeliest)
	for _, l := range likeliest {
		if l.form == main {
			c.take(l)
		}
	}
	for _, l := range listings {
		names := slices.DeleteFunc(l.names(), func(name string) bool { return c.names[name] })
		if len(names) == 0 || l.about() >= aboutOtherTopics {
			continue
		}
		isAmongTools := l.section.inTools || l.about() == aboutTools || likeliest[0].about() != aboutTools
		isOwnPart := l.form == main || !c.headings[l.section.heading()]
		switch resembles := most(names, c.resembles); {
		case isAmongTools && isOwnPart && (resembles || d.isChosen(l.section.title)):
			c.take(l)
		case resembles && (isAmongTools || len(names) > 1 || l.form == headingForm),
			isAmongTools && most(names, isCompound) && l.about() != perhapsTools && isOwnPart,
			l.about() == aboutAnything && most(names, isSnakeCase) && len(names) > len(c.names):
			d.errorf(l.entries[0].Line, "%q under %s may be a tool too, but is apart from the %d that start under %s; name each heading to read with -section",
				diag.Excerpt(names[0]), l.section, len(c.names), likeliest[0].section)
			return
		}
	}
}

// likeliest returns the listings that the page says are of tools. If it says so of none, the names themselves must show it.
func (d *document) likeliest(listings []*listing) []*listing {
	keep := func(wanted func(*listing) bool) []*listing {
		return slices.DeleteFunc(slices.Clone(listings), func(l *listing) bool { return !wanted(l) })
	}
	if said := keep(func(l *listing) bool { return l.about() == aboutTools }); len(said) > 0 {
		return said
	}
	if grouped := keep(func(l *listing) bool {
		return l.about() == perhapsTools && l.prose == nil && toolsLabel.MatchString(l.section.title) && most(l.names(), isCompound)
	}); len(grouped) > 0 {
		return grouped
	}
	if slices.ContainsFunc(d.headings, func(s *section) bool { return s.subject == aboutTools && s.level > 1 }) {
		return nil
	}
	unsaid := keep(func(l *listing) bool { return l.about() == aboutAnything })
	var names []string
	for _, l := range unsaid {
		names = append(names, l.names()...)
	}
	if len(d.headings) > 1 && !most(names, isCompound) {
		return nil
	}
	return unsaid
}

// mainForm is the form that has the most names.
func mainForm(listings []*listing) form {
	var main form
	var names [formCount]map[string]bool
	for f := range formCount {
		names[f] = map[string]bool{}
	}
	for _, l := range listings {
		for _, name := range l.names() {
			names[l.form][name] = true
		}
	}
	for f := range formCount {
		if len(names[f]) > len(names[main]) {
			main = f
		}
	}
	return main
}

func (d *document) refuseAsEmpty(listings []*listing) {
	const cause = "this Markdown holds no list of tools"
	if len(listings) == 0 {
		d.refuseAsOther(1, "%s; it needs a table with a column \"Tool\", or bullets such as - `get_task`: Gets a task", cause)
		return
	}
	l := slices.MaxFunc(listings, func(a, b *listing) int { return len(a.entries) - len(b.entries) })
	d.refuseAsOther(l.entries[0].Line, "%s that is marked as one; if names such as %q under %s are tools, give their heading to -section, or head their column \"Tool\"",
		cause, diag.Excerpt(l.entries[0].Name), l.section)
}
