package figure

import (
	"slices"
	"strings"

	"toolcount/cmd/internal/civil"
)

// derivedPrefix begins the names of the figures that data/figures.toml defines.
const derivedPrefix = "report"

// Numbers are an intermediate result, which only other formulas can use.
type Numbers []int

// Formula is the text of a derived figure, with the names of the figures in it.
type Formula struct {
	Text   string
	Inputs []string
}

// Define adds the figure report.<name>. A nil value stands for a formula whose
// error is already reported. It must not be called once the Set is in use.
func (s *Set) Define(name string, figure Figure, formula Formula) {
	s.formulas[derivedPrefix+"."+name] = formula
	if s.scopes[derivedPrefix] == nil {
		derived := scope{}
		s.order, s.scopes[derivedPrefix] = append(s.order, derivedPrefix), func() scope { return derived }
	}
	if n, isCount := figure.Value.(int); isCount {
		figure.Value = countOrShare(name, n)
	}
	s.scopes[derivedPrefix]()[name] = figure
}

// MarkFormulasBroken says that data/figures.toml cannot be read, so that none of its names is called unknown.
func (s *Set) MarkFormulasBroken() { s.formulasBroken = true }

// HasFormula reports whether data/figures.toml defines the name, or cannot be read to tell.
func (s *Set) HasFormula(name string) bool {
	return s.formulasBroken || s.formulas[derivedPrefix+"."+name].Text != ""
}

// explainFormula looks through the intermediate lists that a formula uses, since they have no entry of their own.
func (s *Set) explainFormula(e *Explanation) {
	e.Measure, e.Word = "formula", strings.TrimPrefix(e.Name, derivedPrefix+".")
	e.Operands = s.operands(s.formulas[e.Name].Text)
	seen := map[string]bool{}
	for pending := slices.Clone(s.formulas[e.Name].Inputs); len(pending) > 0; pending = pending[1:] {
		name := Canonical(pending[0])
		if seen[name] {
			continue
		}
		seen[name] = true
		input := s.Explain(name)
		if input == nil {
			pending = append(pending, s.formulas[name].Inputs...)
			continue
		}
		e.Inputs = append(e.Inputs, input)
		e.First, e.Last = civil.Earlier(e.First, input.First), civil.Later(e.Last, input.Last)
	}
}

// operands returns nil unless the formula only adds and subtracts figures.
func (s *Set) operands(formula string) []Operand {
	words := strings.Fields("+ " + formula)
	if len(words) < 4 || len(words)%2 != 0 {
		return nil
	}
	var operands []Operand
	for pair := range slices.Chunk(words, 2) {
		found, err := s.Lookup(pair[1])
		if _, isNumber := found.Number(); err != nil || !isNumber || pair[0] != "+" && pair[0] != "-" {
			return nil
		}
		operands = append(operands, Operand{found, pair[0] == "-"})
	}
	return operands
}
