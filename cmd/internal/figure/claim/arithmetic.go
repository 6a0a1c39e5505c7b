package claim

import (
	"errors"
	"fmt"
	"math/big"
	"slices"
	"strconv"

	"toolcount/cmd/internal/tally"
)

// Numbers are exact fractions, so that 29 / 100 * 100 is 29.
const (
	// maxBits limits both parts of a fraction, and so the cost of a step.
	maxBits = 256
	// maxWhole is the largest result. Spreadsheets and scripts hold every whole number up to it.
	maxWhole = 999_999_999_999_999
)

// errNoResult begins the error of an expression that is sound, but has no value for the present data.
var errNoResult = errors.New("this has no result")

var (
	errTooLarge = fmt.Errorf("%w, since a number in it is too large", errNoResult)
	errByZero   = fmt.Errorf("%w, since it divides by zero; test the divisor first, as in b > 0 ? a / b : 0", errNoResult)
)

func number(n int) *big.Rat { return big.NewRat(int64(n), 1) }

// percent returns a share as it is printed. "<1%" is 0.5 and ">99%" is 99.5, so that neither passes for none or all.
func percent(share tally.Percent) *big.Rat { return new(big.Rat).SetFloat64(float64(share)) }

func bounded(x *big.Rat) (*big.Rat, error) {
	if x.Num().BitLen() > maxBits || x.Denom().BitLen() > maxBits {
		return nil, errTooLarge
	}
	return x, nil
}

func whole(x *big.Rat) (int, error) {
	if new(big.Rat).Abs(x).Cmp(number(maxWhole)) > 0 {
		return 0, errTooLarge
	}
	if !x.IsInt() {
		near, _ := x.Float64()
		return 0, fmt.Errorf("%w, since %v is not a whole number; use round(…), or share(part, whole) in a formula whose name ends in _percent", errNoResult, near)
	}
	return int(x.Num().Int64()), nil
}

func wholePair(x, y *big.Rat) (a, b int, err error) {
	if a, err = whole(x); err == nil {
		b, err = whole(y)
	}
	return a, b, err
}

func calculate(operator string, x, y *big.Rat) (*big.Rat, error) {
	switch operator {
	case "+":
		return bounded(new(big.Rat).Add(x, y))
	case "-":
		return bounded(new(big.Rat).Sub(x, y))
	case "*":
		return bounded(new(big.Rat).Mul(x, y))
	case "/":
		if y.Sign() == 0 {
			return nil, errByZero
		}
		return bounded(new(big.Rat).Quo(x, y))
	case "%":
		return remainder(x, y)
	}
	return power(x, y)
}

func remainder(x, y *big.Rat) (*big.Rat, error) {
	switch a, b, err := wholePair(x, y); {
	case err != nil:
		return nil, err
	case b == 0:
		return nil, errByZero
	case a < 0 || b < 0: // Programs disagree on its sign.
		return nil, fmt.Errorf("%w, since %% has a negative number; use abs(…)", errNoResult)
	default:
		return number(a % b), nil
	}
}

func power(x, y *big.Rat) (*big.Rat, error) {
	if !y.IsInt() {
		return nil, fmt.Errorf("%w, since a power must be a whole number", errNoResult)
	}
	exponent := new(big.Int).Abs(y.Num())
	bits := max(x.Num().BitLen(), x.Denom().BitLen()) - 1
	if exponent.Cmp(big.NewInt(int64(maxBits/max(bits, 1)))) > 0 {
		return nil, errTooLarge
	}
	result := new(big.Rat).SetFrac(new(big.Int).Exp(x.Num(), exponent, nil), new(big.Int).Exp(x.Denom(), exponent, nil))
	if y.Sign() < 0 {
		return calculate("/", number(1), result)
	}
	return bounded(result)
}

// apply returns the result of a function of numbers.
func apply(function string, numbers []*big.Rat) (*big.Rat, error) {
	if len(numbers) == 0 {
		return nil, fmt.Errorf("%w, since the list of %s is empty", errNoResult, function)
	}
	x := numbers[0]
	switch function {
	case "min":
		return slices.MinFunc(numbers, (*big.Rat).Cmp), nil
	case "max":
		return slices.MaxFunc(numbers, (*big.Rat).Cmp), nil
	case "abs":
		return new(big.Rat).Abs(x), nil
	case "share":
		return share(x, numbers[1])
	case "round": // A half goes away from zero, as in a spreadsheet.
		x = new(big.Rat).Add(x, big.NewRat(int64(x.Sign()), 2))
	}
	return new(big.Rat).SetInt(new(big.Int).Quo(x.Num(), x.Denom())), nil
}

// share rounds as the pages do.
func share(x, y *big.Rat) (*big.Rat, error) {
	switch part, all, err := wholePair(x, y); {
	case err != nil:
		return nil, err
	case all <= 0:
		return nil, fmt.Errorf("%w, since share needs a whole above zero, and has %d", errNoResult, all)
	case part < 0:
		return number(-tally.Share(-part, all).Whole()), nil
	case part > maxWhole/100:
		return nil, errTooLarge
	default:
		return percent(tally.Share(part, all)), nil
	}
}

// decimal returns a number as it was typed, which a float only comes near.
func decimal(value float64) (*big.Rat, error) {
	x, ok := new(big.Rat).SetString(strconv.FormatFloat(value, 'g', -1, 64))
	if !ok {
		return nil, errTooLarge
	}
	return bounded(x)
}
