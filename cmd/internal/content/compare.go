package content

import (
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"toolcount/cmd/internal/content/article"
	"toolcount/cmd/internal/diag"
)

// filePair is a file of the source language with its translation.
type filePair struct {
	name                 string
	original, translated File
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
		pairs = append(pairs, filePair{name: Strings, translated: File{Path: path.Join(l.folder, Strings+".toml")}, isUnreadable: true})
	default:
		original, translated := labelFiles(l.source.Locale, l.Locale)
		pairs = append(pairs, filePair{name: Strings, original: original, translated: translated})
	}
	return pairs
}

func (l *Language) compare(scope Scope, diags *diag.List) {
	c := comparison{scope, l.Lock, diags}
	for _, pair := range l.filePairs() {
		if finding, isUnpaired := l.unpairedPage(pair.name, diags); isUnpaired {
			l.Findings = append(l.Findings, finding)
		} else if pair.isUnreadable {
			l.Findings = append(l.Findings, Finding{Section: pair.name, State: Missing, Pos: diag.File(pair.translated.Path)})
		} else {
			l.Findings = append(l.Findings, c.files(pair.original, pair.translated)...)
		}
	}
}

// file returns a Markdown file's sections, none if there is no such file, and false if it cannot be read.
func (l *Language) file(name string) (File, bool) {
	document, exists := l.documents[name]
	if !parsedWithoutErrors(document) {
		return File{Path: path.Join(l.folder, name+".md")}, !exists
	}
	file := File{Path: document.Path}
	for _, section := range document.Sections {
		unit := Unit{Name: name + "/" + section.ID, Pos: section.Pos, Words: section.Words, HeadingOnly: section.HeadingOnly}
		unit.setUses(section.Uses, section.OwnText, l.Locale)
		file.Sections = append(file.Sections, unit)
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

// canAccept reports whether a section is there to be accepted: one that is
// missing, or whose figures differ, translates nothing yet.
func (l *Language) canAccept(section string) bool {
	return !slices.ContainsFunc(l.Findings, func(f Finding) bool {
		return f.State != New && f.State != Stale && isInSection(section, f.Section)
	})
}

// IsStale reports whether a section, or any section of a file, may not match its source.
func (l *Language) IsStale(name string) bool {
	return slices.ContainsFunc(l.Findings, func(f Finding) bool { return f.State != New && isInSection(f.Section, name) })
}

func isInSection(section, name string) bool {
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

// Accept returns the text of a translation's lock file once the chosen sections are accepted as they stand.
func (l *Language) Accept(chosen map[string]bool, diags *diag.List) ([]byte, error) {
	if l.Locale == nil {
		return nil, fmt.Errorf("%s: nothing was accepted, since its labels cannot be read; run \"toolcount check\"", l.folder)
	}
	var source, translated []Unit
	for _, pair := range l.filePairs() {
		source, translated = append(source, pair.original.Sections...), append(translated, pair.translated.Sections...)
	}
	return l.Lock.accept(source, translated, func(name string) bool { return chosen[name] && l.canAccept(name) }, diags)
}
