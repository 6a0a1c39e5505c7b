package toollist

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"toolcount/cmd/internal/diag"
)

const plainListAdvice = "copy the tools' names into a text file, one a line, and give that file"

// countInTitle matches the 12 of "Tools (12)".
var countInTitle = regexp.MustCompile(`\((\d+)`)

// set is the names of one form under a heading of a Markdown page.
type set struct {
	form     string
	under    []*section
	names    []string // each once
	mentions []*mention
}

// setsUnder returns a set for each form, and one for each style of that form.
func setsUnder(sections ...*section) (sets []*set) {
	byForm := map[string]*set{}
	for _, s := range sections {
		for _, m := range s.mentions {
			for _, form := range []string{m.form, m.style} {
				if byForm[form] == nil {
					byForm[form] = &set{form: form, under: sections}
					sets = append(sets, byForm[form])
				}
				byForm[form].mentions = append(byForm[form].mentions, m)
			}
		}
	}
	return sets
}

// distinct joins the sets that have the same names, since one may have the hints and another the descriptions.
func distinct(sets []*set) (joined []*set) {
	byNames := map[string]*set{}
	for _, s := range sets {
		s.names = namesOf(s.mentions)
		key := strings.Join(slices.Sorted(slices.Values(s.names)), " ")
		if same := byNames[key]; same != nil {
			if len(same.under) == 1 && s.mentions[0].form != same.mentions[0].form {
				same.under = slices.Concat(s.under, same.under)
			}
			same.mentions = append(same.mentions, s.mentions...)
			continue
		}
		byNames[key] = s
		joined = append(joined, s)
	}
	return joined
}

func namesOf(mentions []*mention) []string {
	return unique(each(mentions, func(m *mention) string { return m.name }))
}

// blocksOf returns the lists, columns and headings that the names are among.
func blocksOf(mentions []*mention) []*block {
	return unique(each(mentions, func(m *mention) *block { return m.block }))
}

func doubtsAbout(mentions []*mention) (doubts []snippet) {
	for _, b := range blocksOf(mentions) {
		doubts = append(doubts, b.doubts...)
	}
	return doubts
}

// choose returns the names that the page or the flags leave no doubt about. Otherwise it asks.
func (d *document) choose() []*mention {
	sets, expect := d.candidates(), d.options.Expect
	if d.Diags.Failed() {
		return nil
	}
	if unread := d.sections[0].unread.doubts; len(sets) == 0 && unread != nil {
		d.errorf(unread[0].line, "%q has no name in code or bold, or is in no list or table that Markdown can read; %s",
			diag.Excerpt(unread[0].text), plainListAdvice)
		return nil
	}
	if len(sets) == 0 {
		d.refuseAsOther(1, "this Markdown holds no list of tools, since no row, bullet or heading starts with "+
			"a name in code or bold; %s", plainListAdvice)
		return nil
	}
	fitting := slices.DeleteFunc(slices.Clone(sets), func(s *set) bool { return len(s.names) != expect })
	isOnlyChoice := len(sets) == 1 && (len(d.options.Sections) > 0 || !d.hasMore)
	doubts := sets[0].doubts()
	switch {
	case len(fitting) == 1:
		return fitting[0].mentions
	case isOnlyChoice && len(doubts) == 0:
		return sets[0].mentions
	case len(fitting) > 1:
		d.ask(fitting, fmt.Sprintf("-expect %d fits %d sets of names", expect, len(fitting)))
	case expect > 0:
		d.ask(sets, fmt.Sprintf("no set%s has %d names", under(d.options.Sections), expect))
	case isOnlyChoice:
		d.ask(sets, fmt.Sprintf("%q on line %d leaves the count in doubt", diag.Excerpt(doubts[0].text), doubts[0].line))
	case len(sets) == 1:
		d.ask(sets, "the page holds more than its names, which may not be those of tools")
	default:
		d.ask(sets, fmt.Sprintf("there are %d sets of names%s", len(sets), under(d.options.Sections)))
	}
	return nil
}

// doubts returns what only -expect can settle: entries beside the names, and a higher number in a heading above them.
func (s *set) doubts() []snippet {
	doubts := slices.DeleteFunc(doubtsAbout(s.mentions), func(doubt snippet) bool {
		return placeholder.MatchString(doubt.text) // which asks for -incomplete instead
	})
	for _, section := range s.under {
		doubts = append(doubts, section.unread.doubts...)
	}
	for above := s.mentions[0].section; above != nil; above = above.parent {
		stated, _ := strconv.Atoi(strings.TrimPrefix(countInTitle.FindString(above.title), "("))
		if stated > len(s.names) {
			doubts = append(doubts, snippet{above.title, above.line})
		}
	}
	return doubts
}

// candidates returns the sets that -section leaves to choose from.
func (d *document) candidates() (sets []*set) {
	if len(d.options.Sections) == 0 {
		// Backward, so that a set goes by the nearest heading above it.
		for _, s := range slices.Backward(d.sections) {
			sets = append(sets, setsUnder(s)...)
		}
		return distinct(sets)
	}
	all := &set{form: "all forms"}
	isSettled := true
	for _, title := range d.options.Sections {
		var own []*set
		for _, s := range d.sectionsTitled(title) {
			own = append(own, setsUnder(s)...)
			all.under = append(all.under, s)
			all.mentions = append(all.mentions, s.mentions...)
		}
		if own = distinct(own); len(own) == 0 && !d.Diags.Failed() {
			d.errorf(1, "no name is marked as code or bold under %q; give -section another heading, or %s",
				diag.Excerpt(title), plainListAdvice)
		}
		if len(d.options.Sections) == 1 {
			sets = own
		}
		isSettled = isSettled && len(own) == 1
	}
	if isSettled && len(d.options.Sections) > 1 {
		return distinct([]*set{all})
	}
	return distinct(append(sets, setsUnder(all.under...)...))
}

// sectionsTitled ignores case, punctuation and emoji, which are hard to type, unless a heading is just as typed.
func (d *document) sectionsTitled(title string) []*section {
	var exact, alike []*section
	var titles []string
	folded := foldHeader(withoutBullet(title))
	for _, s := range d.sections[1:] {
		if s.title == title {
			exact = append(exact, s)
		} else if folded != "" && folded == foldHeader(withoutBullet(s.title)) {
			alike = append(alike, s)
		}
		if len(s.mentions) > 0 {
			titles = append(titles, s.title)
		}
	}
	switch {
	case exact != nil:
		return exact
	case alike != nil:
	case titles == nil:
		d.errorf(1, "no heading has names under it; leave out -section")
	default:
		d.errorf(1, "no heading is %q; give -section one of these: %s", diag.Excerpt(title), quoted(unique(titles)))
	}
	return alike
}

// ask shows the largest sets, each with the command that reads it.
func (d *document) ask(sets []*set, cause string) {
	const maxSets = 9
	if len(sets) > maxSets {
		cause += fmt.Sprintf(", and the %d largest follow", maxSets)
	}
	d.errorf(1, "choose the tools, since %s; import takes the same flags as classify. If no set is right, %s",
		cause, plainListAdvice)
	path := "-"
	if d.path != "standard input" {
		path = shellQuote(d.path)
	}
	slices.SortStableFunc(sets, func(a, b *set) int { return cmp.Compare(len(b.names), len(a.names)) })
	for _, s := range sets[:min(len(sets), maxSets)] {
		var flags strings.Builder
		for _, section := range unique(s.under) {
			// -expect alone must do where a title is too long to show, or there is none.
			if section.title != "" && len(section.title) <= maxNameLength {
				flags.WriteString(" -section " + shellQuote(section.title))
			}
		}
		d.errorf(s.mentions[0].row.Number, "set of %d in %s (%s): toolcount classify %s%s -expect %d",
			len(s.names), s.form, ends(s.names), path, &flags, len(s.names))
	}
}

func under(titles []string) string {
	if len(titles) == 0 {
		return ""
	}
	return fmt.Sprintf(" under %q", diag.Excerpt(strings.Join(titles, ", ")))
}

func shellQuote(word string) string {
	if isName(strings.TrimLeft(word, "./")) {
		return word
	}
	return "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
}

// summary shows what was taken from each table or list of the page, and quotes what was in doubt. It fits a screen.
func (d *document) summary(chosen []*mention) []string {
	const maxBlocks, maxDoubts = 12, 5
	taken, seen := map[*block][]string{}, map[string]bool{}
	for _, m := range chosen {
		if !seen[m.name] {
			seen[m.name], taken[m.block] = true, append(taken[m.block], m.name)
		}
	}
	var counted, doubts []string
	for _, b := range blocksOf(chosen) {
		if names, title := taken[b], diag.Excerpt(cmp.Or(b.section.title, d.path)); len(names) > 0 {
			counted = append(counted, fmt.Sprintf("%5d under %q: %s", len(names), title, ends(names)))
		}
	}
	for _, doubt := range doubtsAbout(chosen) {
		doubts = append(doubts, fmt.Sprintf("Check line %d: %q", doubt.line, diag.Excerpt(doubt.text)))
	}
	return slices.Concat([]string{fmt.Sprintf("Tools read from %s: %d", d.path, len(seen))},
		shortened(counted, maxBlocks), diag.Shortlist(doubts, maxDoubts, "and %d more lines"))
}

// shortened keeps the first lines and the last, since settings tend to follow the tools.
func shortened(lines []string, most int) []string {
	if len(lines) <= most+2 {
		return lines
	}
	last := len(lines) - 1
	return slices.Concat(diag.Shortlist(lines[:last], most, "      and those of %d more lists"), lines[last:])
}

// ends returns the first names and the last, which shows a set that runs on into settings.
func ends(names []string) string {
	const first = 3
	if len(names) <= first+1 {
		return strings.Join(names, ", ")
	}
	return strings.Join(names[:first], ", ") + ", … " + names[len(names)-1]
}
