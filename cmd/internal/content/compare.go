package content

import (
	"maps"
	"path"
	"slices"
	"strings"

	"toolcount/cmd/internal/content/article"
	"toolcount/cmd/internal/content/locale"
	"toolcount/cmd/internal/support/diag"
)

func (l *Language) compare(source *Language, faults *diag.List) {
	names := slices.AppendSeq(slices.Collect(maps.Keys(source.documents)), maps.Keys(l.documents))
	slices.Sort(names)
	for _, name := range append(slices.Compact(names), Strings) {
		original, originalOK := source.file(name)
		translated, translatedOK := l.file(name)
		switch {
		case originalOK && translatedOK:
			l.Findings = append(l.Findings, Compare(original, translated, l.Lock, faults)...)
		case originalOK:
			// The file's own fault says enough.
			l.Findings = append(l.Findings, Finding{Section: name, State: Missing, Pos: diag.File(translated.Path)})
		}
	}
}

// file gives a file's sections, none if there is no such file, and false if it cannot be read.
func (l *Language) file(name string) (File, bool) {
	if name == Strings {
		return l.labels()
	}
	document, exists := l.documents[name]
	if !isSound(document) {
		return File{Path: path.Join(l.folder, name+".md")}, !exists
	}
	file := File{Path: document.Path}
	for _, section := range document.Sections {
		file.Sections = append(file.Sections, Unit{
			Name: name + "/" + section.ID, Pos: section.Pos, Words: section.Words, Uses: section.Uses, Bare: section.Bare,
		})
	}
	return file, true
}

func (l *Language) labels() (File, bool) {
	if l.Locale == nil {
		return File{Path: path.Join(l.folder, Strings+".toml")}, false
	}
	file := File{Path: l.Locale.Path}
	for _, label := range l.Locale.Labels() {
		if strings.HasPrefix(label.Key, locale.NounPrefix) {
			continue
		}
		section := Unit{Name: Strings + "/" + label.Key, Pos: label.Pos, Words: strings.Join(label.Texts, " ")}
		for _, name := range label.Placeholders() {
			section.Uses = append(section.Uses, article.Use{Name: "{" + name + "}", Pos: label.Pos})
		}
		file.Sections = append(file.Sections, section)
	}
	return file, true
}

// IsWhole reports whether every file could be parsed.
func (l *Language) IsWhole() bool {
	for _, document := range l.documents {
		if !isSound(document) {
			return false
		}
	}
	return l.Locale != nil
}

func isSound(document *article.Document) bool { return document != nil && !document.Faulty }

// CanAccept reports whether a section is there to be accepted: one that is
// missing, or whose figures differ, translates nothing yet.
func (l *Language) CanAccept(section string) bool {
	return !slices.ContainsFunc(l.Findings, func(f Finding) bool {
		return f.State != Stale && within(section, f.Section)
	})
}

// IsStale reports whether a section, or any section of a file, awaits an editor.
func (l *Language) IsStale(name string) bool {
	return slices.ContainsFunc(l.Findings, func(f Finding) bool { return within(f.Section, name) })
}

func within(section, name string) bool {
	return section == name || strings.HasPrefix(section, name+"/")
}

// Sections gives every tracked section.
func (l *Language) Sections() []Unit {
	var sections []Unit
	for _, name := range append(slices.Sorted(maps.Keys(l.documents)), Strings) {
		file, _ := l.file(name)
		sections = append(sections, file.Sections...)
	}
	return sections
}
