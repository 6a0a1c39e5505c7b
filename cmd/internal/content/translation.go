package content

import (
	"errors"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"toolcount/cmd/internal/chart"
	"toolcount/cmd/internal/content/article"
	"toolcount/cmd/internal/diag"
	"toolcount/cmd/internal/figure"
	"toolcount/cmd/internal/locale"
)

// unit is one piece of text that is translated as a whole: a section or a label.
type unit struct {
	// Name is the file and the id, as in "article/lead" or "strings/nav.method".
	Name        string
	Pos         diag.Pos
	Words       string
	Uses        []article.Use
	HeadingOnly bool // a heading with no text
	// typed are the numbers that {{typed}} marks, and unmarked the others. Each is named by its value.
	typed, unmarked []article.Use
	// sequence has Uses and typed in turn, since two figures that change places leave all else the same.
	sequence []article.Use
	// label is nil for a section of Markdown.
	label *labelFacts
}

// unitFile is the sections of one file of a language.
type unitFile struct {
	Path     string
	Sections []unit
}

func (f unitFile) byName() map[string]unit {
	sections := map[string]unit{}
	for _, section := range f.Sections {
		sections[section.Name] = section
	}
	return sections
}

// State says what is wrong with a translated section.
type State string

// A New section was never accepted. New, Stale and other typed numbers are warnings, and the rest are errors.
const (
	New     State = "new"
	Stale   State = "stale"
	Missing State = "missing"
	Differs State = "differs"
	Extra   State = "extra"
)

// Finding is a section that needs an editor.
type Finding struct {
	Section string
	State   State
	Pos     diag.Pos
}

// comparison checks one translation against the source language.
type comparison struct {
	scope Scope
	lock  *Lock
	diags *diag.List
}

func (c comparison) files(source, translated unitFile) []Finding {
	unmatched := translated.byName()
	var findings []Finding
	for _, original := range source.Sections {
		section, exists := unmatched[original.Name]
		delete(unmatched, original.Name)
		switch {
		case !exists || section.HeadingOnly && !original.HeadingOnly:
			pos := diag.File(translated.Path)
			if exists {
				pos = section.Pos
			}
			c.diags.Fail(pos, fmt.Errorf("section %q is missing; translate it from %s, or correct its id",
				original.Name, original.Pos))
			findings = append(findings, Finding{original.Name, Missing, pos})
		case !c.sameUses(original, section) || !c.sameNumbers(original, section):
			findings = append(findings, Finding{original.Name, Differs, section.Pos})
		default:
			if state, isAccepted := c.lock.check(original, section, c.diags); !isAccepted {
				findings = append(findings, Finding{original.Name, state, section.Pos})
			}
		}
	}
	for _, section := range translated.Sections {
		if _, isExtra := unmatched[section.Name]; isExtra {
			c.diags.Fail(section.Pos, fmt.Errorf("section %q is not in %s; name it alike in each language, or remove it",
				section.Name, source.Path))
			findings = append(findings, Finding{section.Name, Extra, section.Pos})
		}
	}
	return findings
}

// filePair is a file of the source language with its translation.
type filePair struct {
	name                 string
	original, translated unitFile
	// isUnreadable is set if the translation has an error of its own.
	isUnreadable bool
}

// filePairs leaves out a file whose source cannot be read.
func (l *Language) filePairs() []filePair {
	names := slices.AppendSeq(slices.Collect(maps.Keys(l.source.documents)), maps.Keys(l.documents))
	slices.Sort(names)
	var pairs []filePair
	for _, name := range slices.Compact(names) {
		if original, ok := l.source.file(name); ok {
			translated, ok := l.file(name)
			pairs = append(pairs, filePair{name, original, translated, !ok})
		}
	}
	switch {
	case l.source.Locale == nil:
	case l.Locale == nil:
		translated := unitFile{Path: path.Join(l.folder, Strings+".toml")}
		pairs = append(pairs, filePair{name: Strings, translated: translated, isUnreadable: true})
	default:
		original, translated := labelFiles(l.source.Locale, l.Locale)
		pairs = append(pairs, filePair{name: Strings, original: original, translated: translated})
	}
	return pairs
}

func (l *Language) compare(scope Scope, diags *diag.List) {
	c := comparison{scope, l.Lock, diags}
	for _, pair := range l.filePairs() {
		if pair.isUnreadable {
			l.Findings = append(l.Findings, Finding{pair.name, Missing, diag.File(pair.translated.Path)})
		} else {
			l.Findings = append(l.Findings, c.files(pair.original, pair.translated)...)
		}
	}
}

// file returns a Markdown file's sections, none if there is no such file, and false if it cannot be read.
func (l *Language) file(name string) (unitFile, bool) {
	document, exists := l.documents[name]
	if !parsedWithoutErrors(document) {
		return unitFile{Path: path.Join(l.folder, name+".md")}, !exists
	}
	file := unitFile{Path: document.Path}
	for _, section := range document.Sections {
		u := unit{Name: name + "/" + section.ID, Pos: section.Pos, Words: section.Words}
		u.HeadingOnly = section.HeadingOnly
		u.setUses(section.Uses, section.OwnText, l.Locale)
		file.Sections = append(file.Sections, u)
	}
	return file, true
}

// IsWhole reports whether every file could be parsed.
func (l *Language) IsWhole() bool {
	for _, document := range l.documents {
		if !parsedWithoutErrors(document) {
			return false
		}
	}
	return l.Locale != nil
}

func parsedWithoutErrors(document *article.Document) bool {
	return document != nil && !document.HasErrors
}

// IsStale reports whether a section, or any section of a file, may not match its source.
func (l *Language) IsStale(name string) bool {
	return slices.ContainsFunc(l.Findings, func(f Finding) bool { return f.State != New && IsInSection(f.Section, name) })
}

// IsInSection reports whether a name is that of the section, or of its file.
func IsInSection(section, name string) bool {
	return section == name || strings.HasPrefix(section, name+"/")
}

// SectionNames returns the name of every section that a translation is compared by.
func (l *Language) SectionNames() []string {
	var names []string
	for _, pair := range l.filePairs() {
		for _, section := range pair.original.Sections {
			names = append(names, section.Name)
		}
	}
	return names
}

// setUses sorts a unit's tags, and reads its numbers as the language writes them. The locale may be nil.
func (u *unit) setUses(uses []article.Use, ownText string, l *locale.Locale) {
	numbers := func(text string, pos diag.Pos) []article.Use {
		if l == nil {
			return nil
		}
		var found []article.Use
		for _, n := range l.Numerals(text) {
			found = append(found, article.Use{Name: "number " + n.Value, Pos: pos})
		}
		return found
	}
	for _, use := range uses {
		if use.Typed == "" {
			u.Uses = append(u.Uses, use)
			u.sequence = append(u.sequence, use)
			continue
		}
		typed := numbers(use.Typed, use.Pos)
		u.typed = append(u.typed, typed...)
		u.sequence = append(u.sequence, typed...)
	}
	u.unmarked = numbers(ownText, u.Pos)
}

// order spells out the figures in turn, with the typed numbers if the other unit marks the same.
func (u unit) order(other unit) string {
	uses := u.Uses
	if len(u.typed) == len(other.typed) && len(unmatchedUses(u.typed, other.typed)) == 0 {
		uses = u.sequence
	}
	var order strings.Builder
	for _, use := range uses {
		order.WriteString(use.Name)
	}
	return order.String()
}

// sameNumbers compares the typed numbers by value. One language may mark a number
// that the other need not, such as a day.
func (c comparison) sameNumbers(original, section unit) bool {
	added := unmatchedUses(section.typed, slices.Concat(original.typed, original.unmarked))
	lacking := unmatchedUses(original.typed, slices.Concat(section.typed, section.unmarked))
	if len(added)+len(lacking) == 0 {
		return true
	}
	pos, message := describeDifference(original, section, added, lacking)
	c.diags.Warnf(pos, "%s", message)
	return false
}

// sameUses counts each use, so that a figure swapped for another of the same section is caught too.
func (c comparison) sameUses(original, section unit) bool {
	added, lacking := unmatchedUses(section.Uses, original.Uses), unmatchedUses(original.Uses, section.Uses)
	if len(added)+len(lacking) == 0 {
		return true
	}
	// A name that means nothing explains the difference, and must not be copied.
	isExplained := false
	for _, use := range slices.Concat(added, lacking) {
		if err := c.scope.unknown(use); err != nil {
			c.diags.Fail(use.Pos, err)
			isExplained = true
		}
	}
	if !isExplained {
		pos, message := describeDifference(original, section, added, lacking)
		c.diags.Fail(pos, errors.New(message))
	}
	return false
}

func describeDifference(original, section unit, added, lacking []article.Use) (diag.Pos, string) {
	var extra, missing []string
	for _, use := range added {
		extra = append(extra, "the "+use.Name)
	}
	for _, use := range lacking {
		missing = append(missing, fmt.Sprintf("the %s of %s", use.Name, use.Pos))
	}
	has, lacks := strings.Join(extra, " and "), strings.Join(missing, " and ")
	switch {
	case len(added) == 0:
		return section.Pos, fmt.Sprintf("section %q lacks %s; add it", section.Name, lacks)
	case len(lacking) == 0:
		return added[0].Pos, fmt.Sprintf("section %q has %s once more than its source, %s; remove or correct it",
			section.Name, has, original.Pos)
	}
	return added[0].Pos, fmt.Sprintf("section %q lacks %s, and has %s instead; correct whichever is wrong",
		section.Name, lacks, has)
}

// unmatchedUses returns the uses that have no partner among the others.
func unmatchedUses(uses, others []article.Use) []article.Use {
	partners := map[string]int{}
	for _, use := range others {
		partners[use.Name]++
	}
	var alone []article.Use
	for _, use := range uses {
		partners[use.Name]--
		if partners[use.Name] < 0 {
			alone = append(alone, use)
		}
	}
	return alone
}

// unknown is the error for a use of a figure, claim, chart, list or group that does not exist.
func (s Scope) unknown(use article.Use) error {
	if use.Group != "" {
		if _, err := s.Figures.Group(use.Group); err != nil && !errors.Is(err, figure.ErrBrokenData) {
			return err
		}
	}
	switch {
	case use.Chart != "":
		return chart.CheckID(use.Chart)
	case use.List != "":
		return checkList(use.List)
	case use.Claim != "":
		_, err := s.Claims.Lookup(use.Claim)
		return err
	case use.Figure != "":
		if _, err := s.Figures.Lookup(use.Figure); errors.As(err, &diag.UnknownError{}) {
			return err
		}
	}
	return nil
}
