// Package claim takes data/claims.toml and the figures, and returns a result for
// each named condition: whether it holds and, if not, the values that broke it.
// It also reads the formulas and the selections, which are written in the same language.
package claim

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"slices"
	"strings"

	"toolcount/cmd/internal/diag"
	"toolcount/cmd/internal/figure"
	"toolcount/cmd/internal/parallel"
	"toolcount/cmd/internal/tomlfile"
)

// Result is the outcome of one claim.
type Result struct {
	Pos diag.Pos
	// Evaluated is false if the condition or the data has an error. Holds then means nothing.
	Evaluated bool
	Holds     bool
	Values    string // the figures of a condition that fails, for its message

	condition string
}

// Set is the results by the claims' names.
type Set struct {
	results map[string]Result
	// unreadable is set if the file could not be parsed, so that no name can be called unknown.
	unreadable bool
}

// Load evaluates the file at path. With the empty path there are no claims.
func Load(fsys fs.FS, path string, figures *figure.Set, diags *diag.List) *Set {
	set := &Set{results: map[string]Result{}}
	if path == "" {
		return set
	}
	file, ok := tomlfile.Read(fsys, path, diags)
	if !ok {
		set.unreadable = true
		return set
	}
	names := file.Names()
	for i, result := range parallel.Map(names, func(name string) Result { return check(file, name, figures, diags) }) {
		set.results[names[i]] = result
	}
	return set
}

func check(file *tomlfile.Table, name string, figures *figure.Set, diags *diag.List) Result {
	result := Result{Pos: file.Pos(name)}
	file.Require(name, "'total.read_share >= 45'")
	condition := file.String(name)
	if condition == "" {
		return result
	}
	result.condition = condition
	var err error
	result.Holds, result.Values, err = evaluate(condition, figures)
	result.Evaluated = err == nil && figures.Complete()
	if err != nil && !errors.Is(err, figure.ErrBrokenData) {
		diags.Fail(result.Pos, fmt.Errorf("claim %q: %w", name, err))
	}
	return result
}

// evaluate returns whether a condition holds and, if not, the values in those of its parts that fail.
func evaluate(condition string, figures *figure.Set) (holds bool, values string, err error) {
	const advice = "write a condition that is true or false, such as total.read_share >= 45"
	node, err := parse(condition, advice)
	if err != nil {
		return false, "", err
	}
	e := newEvaluator(figures, "")
	if holds, err = e.holds(node, advice); holds || err != nil {
		err = cmp.Or(err, e.gone)
		return err == nil, "", err
	}
	if len(e.names) == 0 { // Only has(…) was looked at.
		return false, e.summary(), nil
	}
	failed := newEvaluator(figures, "")
	for _, part := range conjuncts(node) {
		if result, err := newEvaluator(figures, "").value(part); err == nil && result == false {
			_, _ = failed.value(part) // for its notes
		}
	}
	return false, failed.summary(), nil
}

// Lookup finds a claim by its name in lower case.
func (s *Set) Lookup(name string) (Result, error) {
	result, found := s.results[name]
	if !found && !s.unreadable {
		return result, fmt.Errorf("unknown claim %q; %s", diag.Excerpt(name),
			diag.Suggest(name, slices.Collect(maps.Keys(s.results)), "add its condition to data/claims.toml"))
	}
	return result, nil
}

// tests reports whether any claim's condition has the figure.
func (s *Set) tests(name string) bool {
	for _, result := range s.results {
		if slices.Contains(token.FindAllString(strings.ToLower(result.condition), -1), name) {
			return true
		}
	}
	return s.unreadable
}

// NoticeUnused tells of each claim that guards no sentence, since its author may believe that it does.
func (s *Set) NoticeUnused(used []string, diags *diag.List) {
	for name, result := range s.results {
		if !slices.Contains(used, name) {
			diags.Noticef(result.Pos, "claim %q guards no sentence; put {{claim %s}} before one, or remove this line", name, name)
		}
	}
}
