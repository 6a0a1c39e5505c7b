// Package claim takes data/claims.toml and the figures, and gives a finding for
// each named condition: whether it holds and, if not, the values that broke it.
package claim

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"slices"

	"toolcount/cmd/internal/figure"
	"toolcount/cmd/internal/support/diag"
	"toolcount/cmd/internal/support/parallel"
	"toolcount/cmd/internal/support/tomlfile"
)

// Finding is a condition, evaluated.
type Finding struct {
	Pos diag.Pos
	// Settled is false where a fault elsewhere keeps the condition from being evaluated.
	Settled bool
	Holds   bool
	Values  string // what the condition looked at, for an editor
}

// Set is the findings by the claims' names.
type Set struct {
	findings map[string]Finding
	// unreadable is set where the file has a fault that hides the names.
	unreadable bool
}

// Load evaluates the file at path. With the empty path there are no claims.
func Load(fsys fs.FS, path string, figures *figure.Set, faults *diag.List) *Set {
	set := &Set{findings: map[string]Finding{}}
	if path == "" {
		return set
	}
	file, ok := tomlfile.Read(fsys, path, faults)
	if !ok {
		set.unreadable = true
		return set
	}
	names := file.Names()
	for i, finding := range parallel.Map(names, func(name string) Finding { return find(file, name, figures) }) {
		set.findings[names[i]] = finding
	}
	return set
}

func find(file *tomlfile.Table, name string, figures *figure.Set) Finding {
	finding := Finding{Pos: file.Pos(name)}
	file.Require(name, "'total.read_share >= 45'")
	condition := file.String(name)
	if condition == "" {
		return finding
	}
	var err error
	finding.Holds, finding.Values, err = evaluate(condition, figures)
	finding.Settled = err == nil && figures.Complete()
	if err != nil && !errors.Is(err, figure.ErrBrokenData) {
		file.Errorf(name, "claim %q: %v", name, err)
	}
	return finding
}

// Lookup finds a claim by its name in lower case.
func (s *Set) Lookup(name string) (Finding, error) {
	finding, found := s.findings[name]
	if !found && !s.unreadable {
		return finding, fmt.Errorf("unknown claim %q; %s", diag.Excerpt(name),
			diag.Suggest(name, slices.Collect(maps.Keys(s.findings)), "add its condition to data/claims.toml"))
	}
	return finding, nil
}

// WarnOfUnused warns of each claim that guards no sentence, since its author may believe that it does.
func (s *Set) WarnOfUnused(used []string, faults *diag.List) {
	for name, finding := range s.findings {
		if !slices.Contains(used, name) {
			faults.Warnf(finding.Pos, "claim %q guards no sentence; put {{claim %s}} before one, or remove this line", name, name)
		}
	}
}
