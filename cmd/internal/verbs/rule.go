// Package verbs takes a tool's name and description and says whether it reads.
package verbs

import (
	"io/fs"
	"strings"

	"toolcount/cmd/internal/diag"
	"toolcount/cmd/internal/tomlfile"
)

// Rule is the name rule with its words. It is safe for concurrent use.
type Rule struct{ lists map[string]string }

// Evidence is where the deciding word was found.
type Evidence int

// None means that the rule is unsure.
const (
	None Evidence = iota
	Name
	Description
)

// Verdict is what the rule says of one tool.
type Verdict struct {
	Reads    bool
	Evidence Evidence
	Word     string
	Deletes  bool
}

// Load reads the built-in words and extends them with the project's.
func Load(builtin, project fs.FS, path string, faults *diag.List) *Rule {
	r := &Rule{lists: map[string]string{}}
	r.add(builtin, "data/verbs.toml", faults)
	if path != "" {
		r.add(project, path, faults)
	}
	return r
}

func (r *Rule) add(fsys fs.FS, path string, faults *diag.List) {
	if table, ok := tomlfile.Read(fsys, path, faults); ok {
		for _, list := range []string{"read", "write", "delete"} {
			for _, word := range table.Strings(list) {
				r.lists[word] = list
			}
		}
	}
}

// Judge sorts one tool.
func (r *Rule) Judge(name, description string) Verdict {
	for i, text := range []string{name, description} {
		for word := range strings.FieldsFuncSeq(text, func(c rune) bool { return c < 'a' || c > 'z' }) {
			if list := r.lists[word]; list != "" {
				return Verdict{list == "read", Name + Evidence(i), word, list == "delete" && i == 0}
			}
		}
	}
	return Verdict{}
}
