package figure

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
