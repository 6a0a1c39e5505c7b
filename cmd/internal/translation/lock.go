package translation

import (
	"bytes"
	"io/fs"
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

func (l *Lock) accepts(original, section Section, faults *diag.List) bool {
	if l.Hashes[original.Name] == original.Hash() {
		return true
	}
	if l.Hashes != nil {
		faults.Warnf(section.Pos, `section %q is stale: %s has changed; check it, then run "toolcount translations -accept %s#%s"`,
			section.Name, original.Pos, l.Language, section.Name)
	}
	return false
}

// Accept gives the text of the lock file once the chosen sections are accepted as they stand.
func (l *Lock) Accept(source []Section, chosen func(name string) bool) ([]byte, error) {
	next := Lock{Language: l.Language, Hashes: map[string]string{}}
	for _, section := range source {
		if chosen(section.Name) {
			next.Hashes[section.Name] = section.Hash()
		} else if hash, accepted := l.Hashes[section.Name]; accepted {
			next.Hashes[section.Name] = hash
		}
	}
	text := bytes.NewBufferString("# The source text that each section translates. \"toolcount translations -accept\" writes this file.\n")
	encoder := toml.NewEncoder(text)
	encoder.Indent = ""
	err := encoder.Encode(next)
	return text.Bytes(), err
}
