package claim

import (
	"errors"
	"fmt"
	"io/fs"

	"github.com/expr-lang/expr"

	"toolcount/cmd/internal/figure"
	"toolcount/cmd/internal/support/diag"
	"toolcount/cmd/internal/support/tomlfile"
)

// LoadFormulas adds a figure for each formula of data/figures.toml. A formula
// can use those above it. With the empty path there are none.
func LoadFormulas(fsys fs.FS, path string, figures *figure.Set, faults *diag.List) {
	if path == "" {
		return
	}
	file, ok := tomlfile.Read(fsys, path, faults)
	if !ok {
		figures.MarkFormulasBroken()
		return
	}
	for _, name := range file.Names() {
		file.Require(name, "'total.write - total.deletes'")
		var derived figure.Figure
		r, formula := resolver{figures: figures}, file.String(name)
		if formula != "" {
			var err error
			if derived, err = r.compute(formula); err != nil && !errors.Is(err, figure.ErrBrokenData) {
				file.Errorf(name, "figure %q: %v", name, err)
			}
		}
		figures.Define(name, derived, figure.Formula{Text: formula, Inputs: r.names})
	}
}

// compute gives a figure that counts as inferred unless all that it uses was counted.
func (r *resolver) compute(formula string) (figure.Figure, error) {
	result, err := r.run(formula, "write a formula such as total.write - total.deletes", expr.AsAny())
	if err != nil {
		return figure.Figure{}, err
	}
	derived := figure.Figure{Inferred: r.usesUncounted}
	switch value := result.(type) {
	case int, bool:
		derived.Value = value
	case []int:
		derived.Value = figure.Numbers(value)
	case []any:
		numbers := figure.Numbers{}
		for _, item := range value {
			n, isWhole := item.(int)
			if !isWhole {
				return figure.Figure{}, notWhole(item)
			}
			numbers = append(numbers, n)
		}
		derived.Value = numbers
	default:
		return figure.Figure{}, notWhole(result)
	}
	return derived, nil
}

func notWhole(value any) error {
	return fmt.Errorf("the result %v is not a whole number; use share(part, whole) or int(round(…))", value)
}
