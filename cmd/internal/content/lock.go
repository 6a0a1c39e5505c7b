package content

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"github.com/BurntSushi/toml"

	"toolcount/cmd/internal/diag"
	"toolcount/cmd/internal/tomlfile"
)

// Lock holds, for each section of a language, the hash of the source section that it translates.
type Lock struct {
	Path     string `toml:"-"`
	Language string `toml:"language"`
	// Hashes are nil until a first section is accepted.
	Hashes map[string]string `toml:"sections"`
}

// readLock reads a language's lock file, if it exists.
func readLock(fsys fs.FS, path string, exists bool, language string, diags *diag.List) *Lock {
	lock := &Lock{Path: path, Language: language}
	if exists {
		lock.read(fsys, diags)
	}
	if lock.Hashes == nil {
		diags.Warnf(diag.File(path),
			`no section of %q has been accepted as a translation; check them, then run "toolcount translations -accept %s"`,
			language, language)
	}
	return lock
}

func (l *Lock) read(fsys fs.FS, diags *diag.List) {
	file, ok := tomlfile.Read(fsys, l.Path, diags)
	if !ok {
		return
	}
	file.Expect("language", "sections")
	// A folder copied from another language brings that language's lock, which accepts nothing here.
	if !strings.EqualFold(file.String("language"), l.Language) {
		return
	}
	l.Hashes = map[string]string{}
	sections := file.Table("sections")
	for _, name := range sections.Names() {
		l.Hashes[name] = sections.String(name)
	}
}

// orderHash is empty where a section of Markdown has its source's order, or a label has none.
func orderHash(original, section unit) string {
	switch {
	case section.label != nil && section.label.order != "":
		return hash(section.label.order)
	case section.label == nil && section.order(original) != original.order(section):
		return hash(section.order(original))
	}
	return ""
}

// entry is a section's line in the lock: the hash of the source's words, and that of the translation's order.
func entry(original, section unit) string {
	return strings.TrimSpace(hash(original.Words) + " " + orderHash(original, section))
}

// isNewlyReordered reports whether a section's figures are in an order that is neither its source's nor accepted.
func (l *Lock) isNewlyReordered(original, section unit) bool {
	_, accepted, _ := strings.Cut(l.Hashes[original.Name], " ")
	order := orderHash(original, section)
	return order != "" && order != accepted && (section.label == nil || !section.label.isUsualOrder)
}

// check warns of a section that is not accepted as it stands, and returns its state.
func (l *Lock) check(original, section unit, diags *diag.List) (_ State, isAccepted bool) {
	words, order, _ := strings.Cut(l.Hashes[original.Name], " ")
	sameOrder := order == orderHash(original, section)
	if section.label != nil && order == "" && !sameOrder {
		sameOrder = section.label.isUsualOrder && !section.label.isSwapped
	}
	sameWords := words == hash(original.Words) || original.label != nil && original.label.isBuiltin
	state, cause, languages := Stale, "its figures have changed places", l.Language
	switch {
	case sameWords && sameOrder:
		return "", true
	case l.Hashes == nil && (sameOrder || section.label != nil): // readLock has warned of the whole language
		return New, false
	case !sameWords && words == "":
		state, cause, languages = New, "it has not been accepted as a translation", "all"
	case !sameWords:
		cause, languages = fmt.Sprint(original.Pos, " has changed"), "all"
	case section.label != nil:
		cause = "its placeholders have changed places"
	}
	if !sameWords && l.isNewlyReordered(original, section) {
		cause += ", and its figures are not in the order of the source's"
		languages = l.Language
	}
	message := fmt.Sprintf(`section %q is %s: %s; check it, then run "toolcount translations -accept %s#%s"`,
		section.Name, state, cause, languages, section.Name)
	diags.Addf(message, diag.Warning, section.Pos, "%s", message)
	return state, false
}

// Accept returns the text of a translation's lock file once the chosen sections are accepted as they stand.
func (l *Language) Accept(chosen map[string]bool, diags *diag.List) ([]byte, error) {
	if l.Locale == nil {
		return nil, fmt.Errorf(`%s: nothing was accepted, since its labels cannot be read; run "toolcount check"`, l.folder)
	}
	next := Lock{Language: l.Code, Hashes: map[string]string{}}
	for _, pair := range l.filePairs() {
		translated := pair.translated.byName()
		for _, original := range pair.original.Sections {
			name, section := original.Name, translated[original.Name]
			if chosen[name] && l.canAccept(name) {
				next.Hashes[name] = entry(original, section)
				if l.Lock.isNewlyReordered(original, section) {
					diags.Noticef(section.Pos, "section %q is accepted with its figures in another order than in %s; "+
						"check that each is beside the right words", name, original.Pos)
				}
			} else if accepted, exists := l.Lock.Hashes[name]; exists {
				next.Hashes[name] = accepted
			}
		}
	}
	var text bytes.Buffer
	text.WriteString("# The source text that each section translates. ")
	text.WriteString("\"toolcount translations -accept\" writes this file.\n")
	encoder := toml.NewEncoder(&text)
	encoder.Indent = ""
	err := encoder.Encode(next)
	return text.Bytes(), err
}

// canAccept reports whether a section is there to be accepted: one that is
// missing, or whose figures differ, translates nothing yet.
func (l *Language) canAccept(section string) bool {
	return !slices.ContainsFunc(l.Findings, func(f Finding) bool {
		return f.State != New && f.State != Stale && IsInSection(section, f.Section)
	})
}

// hash changes with the words, and not with their line breaks.
func hash(words string) string {
	sum := sha256.Sum256([]byte(strings.Join(strings.Fields(words), " ")))
	return hex.EncodeToString(sum[:6])
}
