package content

import (
	"crypto/sha256"
	"encoding/hex"
	"strings"

	"toolcount/cmd/internal/content/article"
	"toolcount/cmd/internal/support/diag"
)

// Unit is one piece of text that is translated as a whole: a section or a label.
type Unit struct {
	// Name is the file and the id, as in "article/lead" or "strings/nav.method".
	Name  string
	Pos   diag.Pos
	Words string
	Uses  []article.Use
	Bare  bool // a heading with no text
	// order spells out the uses in turn, since two figures that change places leave all else the same.
	order string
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

// A Stale section is published with a notice; the others stop the build.
const (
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

// compareFiles checks a translated file against its source.
func compareFiles(source, translated File, lock *Lock, faults *diag.List) []Finding {
	unmatched := map[string]Unit{}
	for _, section := range translated.Sections {
		unmatched[section.Name] = section
	}
	var findings []Finding
	for _, original := range source.Sections {
		section, exists := unmatched[original.Name]
		delete(unmatched, original.Name)
		switch {
		case !exists || section.Bare && !original.Bare:
			pos := diag.File(translated.Path)
			if exists {
				pos = section.Pos
			}
			faults.Errorf(pos, "section %q is missing; translate it from %s", original.Name, original.Pos)
			findings = append(findings, Finding{original.Name, Missing, pos})
		case !sameUses(original, section, faults):
			findings = append(findings, Finding{original.Name, Differs, section.Pos})
		case !lock.accepts(original, section, faults):
			findings = append(findings, Finding{original.Name, Stale, section.Pos})
		}
	}
	for _, section := range translated.Sections {
		if _, isExtra := unmatched[section.Name]; isExtra {
			faults.Errorf(section.Pos, "section %q is not in %s; correct its name, or remove it", section.Name, source.Path)
			findings = append(findings, Finding{section.Name, Extra, section.Pos})
		}
	}
	return findings
}

// sameUses counts each use, so that a figure swapped for another of the same section is caught too.
func sameUses(original, section Unit, faults *diag.List) bool {
	added, lacking := surplus(section.Uses, original.Uses), surplus(original.Uses, section.Uses)
	for _, use := range added {
		faults.Errorf(use.Pos, "section %q has one %s more than its source, %s; remove or correct it", section.Name, use.Name, original.Pos)
	}
	for _, use := range lacking {
		faults.Errorf(section.Pos, "section %q lacks the %s of %s; add it", section.Name, use.Name, use.Pos)
	}
	return len(added)+len(lacking) == 0
}

// surplus gives the uses that have no partner among the others.
func surplus(uses, others []article.Use) []article.Use {
	partners := map[string]int{}
	for _, use := range others {
		partners[use.Name]++
	}
	var alone []article.Use
	for _, use := range uses {
		if partners[use.Name]--; partners[use.Name] < 0 {
			alone = append(alone, use)
		}
	}
	return alone
}
