package claim

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/expr-lang/expr"
	"github.com/expr-lang/expr/file"

	"toolcount/cmd/internal/figure"
	"toolcount/cmd/internal/support/civil"
	"toolcount/cmd/internal/tally"
)

// maxLength keeps a condition readable, and its nesting shallow.
const maxLength = 1000

// token matches a quoted text or a dotted name. Figure names hold hyphens and
// dates, which expr would take for subtractions, so each is replaced by its value.
var token = regexp.MustCompile(`"(?:[^"\\]|\\.)*"|'[^']*'|\w[\w-]*(?:\.[\w-]+)+`)

var exprOptions = []expr.Option{
	expr.Env(struct{}{}), expr.AsBool(), expr.DisableAllBuiltins(),
	expr.EnableBuiltin("abs"), expr.EnableBuiltin("min"), expr.EnableBuiltin("max"), expr.EnableBuiltin("len"),
}

func evaluate(condition string, figures *figure.Set) (holds bool, values string, err error) {
	if len(condition) > maxLength {
		return false, "", fmt.Errorf("the condition is past the limit of %d characters; split it", maxLength)
	}
	r := resolver{figures: figures}
	source := token.ReplaceAllStringFunc(condition, r.substitute)
	if r.err != nil {
		return false, "", r.err
	}
	program, err := expr.Compile(source, exprOptions...)
	if err != nil {
		return false, "", withAdvice(err)
	}
	if len(r.values) == 0 {
		return false, "", errors.New("the condition names no figure, so it checks nothing; test one, as in total.read_share >= 45")
	}
	result, err := expr.Run(program, struct{}{})
	if err != nil {
		return false, "", withAdvice(err)
	}
	return result == true, r.summary(), nil
}

func withAdvice(err error) error {
	cause := err.Error()
	if located, ok := errors.AsType[*file.Error](err); ok {
		cause = located.Message
	}
	return fmt.Errorf("%s; write a condition that is true or false, such as total.read_share >= 45", cause)
}

// resolver replaces figure names with their values, and records them to explain a failed claim.
type resolver struct {
	figures *figure.Set
	values  []string
	servers []string // ids that the condition quotes, or that its figures hold
	err     error
}

func (r *resolver) substitute(text string) string {
	if strings.ContainsAny(text[:1], `"'`) {
		r.servers = append(r.servers, text[1:len(text)-1])
		return text
	}
	if _, err := strconv.ParseFloat(text, 64); err == nil {
		return text
	}
	found, err := r.figures.Lookup(text)
	if err != nil {
		r.err = cmp.Or(r.err, err)
		return text
	}
	if value := text + " is " + found.String(); !slices.Contains(r.values, value) {
		r.values = append(r.values, value)
	}
	switch v := found.Value.(type) {
	case figure.IDs:
		r.servers = append(r.servers, v...)
		return found.String()
	case figure.Names:
		r.err = cmp.Or(r.err, fmt.Errorf("%q is for the prose; test a count or .ids", text))
	case string, figure.Word, civil.Date:
		return strconv.Quote(found.String())
	case tally.Percent:
		return strconv.Itoa(int(v))
	}
	return found.String()
}

func (r *resolver) summary() string {
	const most = 8
	var shares []string
	for _, id := range r.servers {
		name, err := r.figures.Lookup(id + ".name")
		if err != nil || len(shares) == most {
			continue
		}
		share, _ := r.figures.Lookup(id + ".read_share")
		if text := fmt.Sprintf("%s has %s", name, share); !slices.Contains(shares, text) {
			shares = append(shares, text)
		}
	}
	summary := strings.Join(r.values, ", ")
	if len(shares) > 0 {
		summary += " (" + strings.Join(shares, ", ") + ")"
	}
	return summary
}
