package content

import (
	"bytes"
	"fmt"
	"io/fs"
	"strings"

	"github.com/BurntSushi/toml"

	"toolcount/cmd/internal/support/diag"
	"toolcount/cmd/internal/support/tomlfile"
)

// Lock holds, for each section of a language, the hash of the source section that it translates.
type Lock struct {
	Path     string `toml:"-"`
	Language string `toml:"language"`
	// Hashes are nil until a first section is accepted.
	Hashes map[string]string `toml:"sections"`
}

// ReadLock reads a language's lock file, if it exists.
func ReadLock(fsys fs.FS, path string, exists bool, language string, faults *diag.List) *Lock {
	lock := &Lock{Path: path, Language: language}
	if exists {
		lock.read(fsys, faults)
	}
	if lock.Hashes == nil {
		faults.Warnf(diag.File(path), `no section of %q has been accepted as a translation; check them, then run "toolcount translations -accept %s"`,
			language, language)
	}
	return lock
}

func (l *Lock) read(fsys fs.FS, faults *diag.List) {
	file, ok := tomlfile.Read(fsys, l.Path, faults)
	if !ok {
		return
	}
	file.Expect("language", "sections")
	// A folder copied from another language brings that language's lock, which vouches for nothing here.
	if !strings.EqualFold(file.String("language"), l.Language) {
		return
	}
	l.Hashes = map[string]string{}
	sections := file.Table("sections")
	for _, name := range sections.Names() {
		l.Hashes[name] = sections.String(name)
	}
}

// entry is the hash of the source and, where the translation has its figures in another order, of that order.
func entry(original, section Unit) string {
	if section.order() == original.order() {
		return hash(original.Words)
	}
	return hash(original.Words) + " " + hash(section.order())
}

func (l *Lock) accepts(original, section Unit, faults *diag.List) bool {
	accepted := l.Hashes[original.Name]
	if accepted == entry(original, section) {
		return true
	}
	cause := fmt.Sprint(original.Pos, " has changed")
	if strings.HasPrefix(accepted, hash(original.Words)) {
		cause = "its figures have changed places"
	}
	if l.Hashes != nil {
		faults.Warnf(section.Pos, `section %q is stale: %s; check it, then run "toolcount translations -accept %s#%s"`,
			section.Name, cause, l.Language, section.Name)
	}
	return false
}

// Accept gives the text of the lock file once the chosen sections of a translation are accepted as they stand.
func (l *Lock) Accept(source, translated []Unit, chosen func(name string) bool) ([]byte, error) {
	byName := map[string]Unit{}
	for _, section := range translated {
		byName[section.Name] = section
	}
	next := Lock{Language: l.Language, Hashes: map[string]string{}}
	for _, original := range source {
		if chosen(original.Name) {
			next.Hashes[original.Name] = entry(original, byName[original.Name])
		} else if accepted, exists := l.Hashes[original.Name]; exists {
			next.Hashes[original.Name] = accepted
		}
	}
	text := bytes.NewBufferString("# The source text that each section translates. \"toolcount translations -accept\" writes this file.\n")
	encoder := toml.NewEncoder(text)
	encoder.Indent = ""
	err := encoder.Encode(next)
	return text.Bytes(), err
}
