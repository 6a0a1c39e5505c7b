package content

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"slices"
	"strings"

	"toolcount/cmd/internal/content/article"
	"toolcount/cmd/internal/diag"
)

// Unit is one piece of text that is translated as a whole: a section or a label.
type Unit struct {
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

// hash changes with the words, and not with their line breaks.
func hash(words string) string {
	sum := sha256.Sum256([]byte(strings.Join(strings.Fields(words), " ")))
	return hex.EncodeToString(sum[:6])
}

// File is the sections of one file of a language.
type File struct {
	Path     string
	Sections []Unit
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

func (c comparison) files(source, translated File) []Finding {
	unmatched := map[string]Unit{}
	for _, section := range translated.Sections {
		unmatched[section.Name] = section
	}
	var findings []Finding
	for i, original := range source.Sections {
		section, exists := unmatched[original.Name]
		delete(unmatched, original.Name)
		switch {
		case !exists && i < len(translated.Sections) && source.lacksID(translated.Sections[i]):
			section = translated.Sections[i]
			delete(unmatched, section.Name)
			c.reportRenamed(original, section)
			findings = append(findings, Finding{original.Name, Missing, section.Pos}, Finding{section.Name, Extra, section.Pos})
		case !exists || section.HeadingOnly && !original.HeadingOnly:
			pos := diag.File(translated.Path)
			if exists {
				pos = section.Pos
			}
			c.diags.Fail(pos, fmt.Errorf("section %q is missing; translate it from %s", original.Name, original.Pos))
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
			c.diags.Fail(section.Pos, fmt.Errorf("section %q is not in %s; correct its name, or remove it", section.Name, source.Path))
			findings = append(findings, Finding{section.Name, Extra, section.Pos})
		}
	}
	return findings
}

// lacksID reports whether no section of the file has the id of a section of Markdown.
func (f File) lacksID(section Unit) bool {
	return section.label == nil && !slices.ContainsFunc(f.Sections, func(original Unit) bool { return original.Name == section.Name })
}

// reportRenamed reports the file whose id the lock does not know.
func (c comparison) reportRenamed(original, section Unit) {
	if _, wasAccepted := c.lock.Hashes[section.Name]; !wasAccepted {
		c.diags.Fail(section.Pos, fmt.Errorf("section %q is named %q in %s; give it that id", section.Name, original.Name, original.Pos))
		return
	}
	err := fmt.Errorf("section %q was %q when it was translated; restore its id, or change it in each language", original.Name, section.Name)
	c.diags.Fail(original.Pos, err)
	c.diags.Fail(section.Pos, err)
}
