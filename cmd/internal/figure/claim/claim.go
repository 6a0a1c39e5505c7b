// Package claim takes data/claims.toml and the figures, and returns a result for
// each named condition: whether it holds and, if not, the values that broke it.
// It also reads the formulas and the selections, which are written in the same language.
package claim

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"math/big"
	"slices"
	"strings"

	"toolcount/cmd/internal/diag"
	"toolcount/cmd/internal/figure"
	"toolcount/cmd/internal/parallel"
	"toolcount/cmd/internal/tally"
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
	results := parallel.Map(names, func(name string) Result { return check(file, name, figures, diags) })
	for i, result := range results {
		set.results[names[i]] = result
	}
	return set
}

func check(file *tomlfile.Table, name string, figures *figure.Set, diags *diag.List) Result {
	result := Result{Pos: file.Pos(name)}
	file.Require(name, "'total.read_share >= 45'")
	result.condition = file.String(name)
	if result.condition == "" {
		return result
	}
	var err error
	result.Holds, result.Values, err = evaluate(result.condition, figures)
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
	holds, err = e.holds(node, advice)
	if holds {
		err = e.checkGone()
	}
	if holds || err != nil {
		return err == nil, "", err
	}
	failed := newEvaluator(figures, "")
	for _, part := range conjuncts(node) {
		if holds, err := newEvaluator(figures, "").holds(part, advice); err == nil && !holds {
			_, _ = failed.holds(part, advice) // for its notes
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
		if slices.Contains(token().FindAllString(strings.ToLower(result.condition), -1), name) {
			return true
		}
	}
	return s.unreadable
}

// NoticeUnused tells of each claim that guards no sentence, since its author may believe that it does.
func (s *Set) NoticeUnused(used []string, diags *diag.List) {
	for name, result := range s.results {
		if !slices.Contains(used, name) {
			diags.Noticef(result.Pos, "claim %q guards no sentence; put {{claim %s}} before one, or remove this line",
				name, name)
		}
	}
}

// LoadFormulas adds a figure for each formula of data/figures.toml. A formula
// can use those above it. With the empty path there are none.
func LoadFormulas(fsys fs.FS, path string, figures *figure.Set, diags *diag.List) {
	if path == "" {
		return
	}
	file, ok := tomlfile.Read(fsys, path, diags)
	if !ok {
		figures.MarkBroken(figure.DerivedPrefix)
		return
	}
	for _, name := range file.Names() {
		file.Require(name, "'total.write - total.deletes'")
		var derived figure.Figure
		e, formula := newEvaluator(figures, ""), file.String(name)
		if formula != "" {
			value, err := catch(func() any { return e.compute(formula, strings.HasSuffix(name, "_percent")) })
			if err == nil {
				derived = figure.Figure{Value: value, Inferred: e.usesInferred, Quoted: e.usesQuoted && !e.usesInferred}
			} else if !errors.Is(err, figure.ErrBrokenData) {
				file.Errorf(name, "figure %q: %v", name, err)
			}
		}
		figures.Define(name, derived, figure.Formula{Text: formula, Inputs: e.names})
	}
}

// compute returns the value of a formula's figure.
func (e *evaluator) compute(formula string, isShare bool) any {
	const advice = "write a formula such as total.write - total.deletes"
	result := e.run(must(parse(formula, advice)), advice)
	switch value := must(result, e.checkGone()).(type) {
	case bool:
		return value
	case list:
		numbers := figure.Numbers{}
		for _, x := range value.numbers("a formula's list") {
			numbers = append(numbers, whole(x))
		}
		return numbers
	case *big.Rat:
		for _, share := range []tally.Percent{tally.AlmostNone, tally.AlmostAll} {
			if isShare && value.Cmp(percent(share)) == 0 {
				return share
			}
		}
		return whole(value)
	}
	panic(failuref("the result is %s; %s", kindOf(result), advice))
}
