package edition

import (
	"maps"
	"path"
	"slices"
	"strings"

	"toolcount/cmd/internal/article"
	"toolcount/cmd/internal/diag"
	"toolcount/cmd/internal/locale"
	"toolcount/cmd/internal/translation"
)

func (e *Edition) compare(source *Edition, faults *diag.List) {
	names := slices.AppendSeq(slices.Collect(maps.Keys(source.documents)), maps.Keys(e.documents))
	slices.Sort(names)
	for _, name := range append(slices.Compact(names), Strings) {
		original, originalOK := source.file(name)
		translated, translatedOK := e.file(name)
		switch {
		case originalOK && translatedOK:
			e.Findings = append(e.Findings, translation.Compare(original, translated, e.Lock, faults)...)
		case originalOK:
			// The file's own fault says enough.
			e.Findings = append(e.Findings, translation.Finding{Section: name, State: translation.Missing, Pos: diag.File(translated.Path)})
		}
	}
}

// file gives a file's sections, none if there is no such file, and false if it cannot be read.
func (e *Edition) file(name string) (translation.File, bool) {
	if name == Strings {
		return e.labels()
	}
	document, exists := e.documents[name]
	if !isSound(document) {
		return translation.File{Path: path.Join(e.folder, name+".md")}, !exists
	}
	file := translation.File{Path: document.Path}
	for _, section := range document.Sections {
		file.Sections = append(file.Sections, translation.Section{
			Name: name + "/" + section.ID, Pos: section.Pos, Words: section.Words, Uses: section.Uses, Bare: section.Bare,
		})
	}
	return file, true
}

func (e *Edition) labels() (translation.File, bool) {
	if e.Locale == nil {
		return translation.File{Path: path.Join(e.folder, Strings+".toml")}, false
	}
	file := translation.File{Path: e.Locale.Path}
	for _, label := range e.Locale.Labels() {
		if strings.HasPrefix(label.Key, locale.NounPrefix) {
			continue
		}
		section := translation.Section{Name: Strings + "/" + label.Key, Pos: label.Pos, Words: strings.Join(label.Texts, " ")}
		for _, name := range label.Placeholders() {
			section.Uses = append(section.Uses, article.Use{Name: "{" + name + "}", Pos: label.Pos})
		}
		file.Sections = append(file.Sections, section)
	}
	return file, true
}

// IsWhole reports whether every file could be parsed.
func (e *Edition) IsWhole() bool {
	for _, document := range e.documents {
		if !isSound(document) {
			return false
		}
	}
	return e.Locale != nil
}

func isSound(document *article.Document) bool { return document != nil && !document.Faulty }

// CanAccept reports whether a section is there to be accepted: one that is
// missing, or whose figures differ, translates nothing yet.
func (e *Edition) CanAccept(section string) bool {
	return !slices.ContainsFunc(e.Findings, func(f translation.Finding) bool {
		return f.State != translation.Stale && within(section, f.Section)
	})
}

// IsStale reports whether a section, or any section of a file, awaits an editor.
func (e *Edition) IsStale(name string) bool {
	return slices.ContainsFunc(e.Findings, func(f translation.Finding) bool { return within(f.Section, name) })
}

func within(section, name string) bool {
	return section == name || strings.HasPrefix(section, name+"/")
}

// Sections gives every tracked section.
func (e *Edition) Sections() []translation.Section {
	var sections []translation.Section
	for _, name := range append(slices.Sorted(maps.Keys(e.documents)), Strings) {
		file, _ := e.file(name)
		sections = append(sections, file.Sections...)
	}
	return sections
}
