package claim

import (
	"errors"
	"fmt"
	"math/big"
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
	tooLarge = noResult("a number in it is too large")
	byZero   = noResult("it divides by zero; test the divisor first, as in b > 0 ? a / b : 0")
)

func noResult(cause string, arguments ...any) failure {
	return failuref("%w, since %s", errNoResult, fmt.Sprintf(cause, arguments...))
}

func number(n int) *big.Rat { return big.NewRat(int64(n), 1) }

// percent returns a share as it is printed. "<1%" is 0.5 and ">99%" is 99.5, so that neither passes for none or all.
func percent(share tally.Percent) *big.Rat { return new(big.Rat).SetFloat64(float64(share)) }

// decimal returns a number as it was typed, which a float only comes near.
func decimal(value float64) *big.Rat {
	x, ok := new(big.Rat).SetString(strconv.FormatFloat(value, 'g', -1, 64))
	if !ok {
		panic(tooLarge)
	}
	return bounded(x)
}

func bounded(x *big.Rat) *big.Rat {
	if x.Num().BitLen() > maxBits || x.Denom().BitLen() > maxBits {
		panic(tooLarge)
	}
	return x
}

func whole(x *big.Rat) int {
	if new(big.Rat).Abs(x).Cmp(number(maxWhole)) > 0 {
		panic(tooLarge)
	}
	if !x.IsInt() {
		near, _ := x.Float64()
		panic(noResult("%v is not a whole number; "+
			"use round(…), or share(part, whole) in a formula whose name ends in _percent", near))
	}
	return int(x.Num().Int64())
}

func calculate(operator string, x, y *big.Rat) *big.Rat {
	if y.Sign() == 0 && (operator == "/" || operator == "%") {
		panic(byZero)
	}
	switch operator {
	case "+":
		return bounded(new(big.Rat).Add(x, y))
	case "-":
		return bounded(new(big.Rat).Sub(x, y))
	case "*":
		return bounded(new(big.Rat).Mul(x, y))
	case "/":
		return bounded(new(big.Rat).Quo(x, y))
	case "%":
		if x.Sign() < 0 || y.Sign() < 0 { // Programs disagree on the sign of the result.
			panic(noResult("%% has a negative number; use abs(…)"))
		}
		return number(whole(x) % whole(y))
	}
	return power(x, y)
}

func power(x, y *big.Rat) *big.Rat {
	if !y.IsInt() {
		panic(noResult("a power must be a whole number"))
	}
	exponent := new(big.Int).Abs(y.Num())
	bits := max(x.Num().BitLen(), x.Denom().BitLen()) - 1
	if exponent.Cmp(big.NewInt(int64(maxBits/max(bits, 1)))) > 0 {
		panic(tooLarge)
	}
	numerator := new(big.Int).Exp(x.Num(), exponent, nil)
	denominator := new(big.Int).Exp(x.Denom(), exponent, nil)
	result := new(big.Rat).SetFrac(numerator, denominator)
	if y.Sign() < 0 {
		return calculate("/", number(1), result)
	}
	return bounded(result)
}

func truncate(x *big.Rat) *big.Rat { return new(big.Rat).SetInt(new(big.Int).Quo(x.Num(), x.Denom())) }

// round takes a half away from zero, as a spreadsheet does.
func round(x *big.Rat) *big.Rat {
	half := big.NewRat(int64(x.Sign()), 2)
	return truncate(new(big.Rat).Add(x, half))
}

// share rounds as the pages do.
func share(part, all int) *big.Rat {
	switch {
	case all <= 0:
		panic(noResult("share needs a whole above zero, and has %d", all))
	case part < 0:
		return number(-tally.Share(-part, all).Whole())
	case part > maxWhole/100:
		panic(tooLarge)
	}
	return percent(tally.Share(part, all))
}
