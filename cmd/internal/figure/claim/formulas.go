package claim

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"math/big"
	"strings"

	"toolcount/cmd/internal/diag"
	"toolcount/cmd/internal/figure"
	"toolcount/cmd/internal/tally"
	"toolcount/cmd/internal/tomlfile"
)

// LoadFormulas adds a figure for each formula of data/figures.toml. A formula
// can use those above it. With the empty path there are none.
func LoadFormulas(fsys fs.FS, path string, figures *figure.Set, diags *diag.List) {
	if path == "" {
		return
	}
	file, ok := tomlfile.Read(fsys, path, diags)
	if !ok {
		figures.MarkFormulasBroken()
		return
	}
	for _, name := range file.Names() {
		file.Require(name, "'total.write - total.deletes'")
		var derived figure.Figure
		e, formula := newEvaluator(figures, ""), file.String(name)
		if formula != "" {
			value, err := e.compute(formula, strings.HasSuffix(name, "_percent"))
			if err == nil {
				// A result counts as inferred unless all that it uses was counted.
				derived = figure.Figure{Value: value, Inferred: e.usesUncounted}
			} else if !errors.Is(err, figure.ErrBrokenData) {
				file.Errorf(name, "figure %q: %v", name, err)
			}
		}
		figures.Define(name, derived, figure.Formula{Text: formula, Inputs: e.names})
	}
}

// compute returns the value of a formula's figure.
func (e *evaluator) compute(formula string, isShare bool) (any, error) {
	const advice = "write a formula such as total.write - total.deletes"
	node, err := parse(formula, advice)
	if err != nil {
		return nil, err
	}
	result, err := e.run(node, advice)
	if err = cmp.Or(err, e.gone); err != nil {
		return nil, err
	}
	switch value := result.(type) {
	case bool:
		return value, nil
	case list:
		return wholeNumbers(value)
	case *big.Rat:
		for _, share := range []tally.Percent{tally.AlmostNone, tally.AlmostAll} {
			if isShare && value.Cmp(percent(share)) == 0 {
				return share, nil
			}
		}
		return whole(value)
	}
	return nil, fmt.Errorf("the result is %s; %s", kindOf(result), advice)
}

func wholeNumbers(all list) (figure.Numbers, error) {
	numbers := make(figure.Numbers, len(all.items))
	for i, item := range all.items {
		x, isNumber := item.(*big.Rat)
		if !isNumber {
			return nil, fmt.Errorf("an item of the result is %s; only numbers can be kept, so use len(…)", kindOf(item))
		}
		var err error
		if numbers[i], err = whole(x); err != nil {
			return nil, err
		}
	}
	return numbers, nil
}
