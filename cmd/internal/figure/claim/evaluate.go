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

var language = []expr.Option{
	expr.Env(struct{}{}), expr.AsBool(), expr.DisableAllBuiltins(),
	expr.EnableBuiltin("abs"), expr.EnableBuiltin("min"), expr.EnableBuiltin("max"), expr.EnableBuiltin("len"),
}

func evaluate(condition string, figures *figure.Set) (holds bool, values string, err error) {
	if len(condition) > maxLength {
		return false, "", fmt.Errorf("the condition is past the limit of %d characters; split it", maxLength)
	}
	w := witness{figures: figures}
	source := token.ReplaceAllStringFunc(condition, w.substitute)
	if w.err != nil {
		return false, "", w.err
	}
	program, err := expr.Compile(source, language...)
	if err != nil {
		return false, "", explain(err)
	}
	if len(w.values) == 0 {
		return false, "", errors.New("the condition names no figure, so it checks nothing; test one, as in total.read_share >= 45")
	}
	result, err := expr.Run(program, struct{}{})
	if err != nil {
		return false, "", explain(err)
	}
	return result == true, w.account(), nil
}

func explain(err error) error {
	cause := err.Error()
	if located, ok := errors.AsType[*file.Error](err); ok {
		cause = located.Message
	}
	return fmt.Errorf("%s; write a condition that is true or false, such as total.read_share >= 45", cause)
}

// witness notes what a condition looks at, so that a failure can be explained.
type witness struct {
	figures *figure.Set
	values  []string
	servers []string // that the condition names or finds in a rank
	err     error
}

func (w *witness) substitute(text string) string {
	if strings.ContainsAny(text[:1], `"'`) {
		w.servers = append(w.servers, text[1:len(text)-1])
		return text
	}
	if _, err := strconv.ParseFloat(text, 64); err == nil {
		return text
	}
	found, err := w.figures.Lookup(text)
	if err != nil {
		w.err = cmp.Or(w.err, err)
		return text
	}
	if value := text + " is " + found.String(); !slices.Contains(w.values, value) {
		w.values = append(w.values, value)
	}
	switch v := found.Value.(type) {
	case figure.IDs:
		w.servers = append(w.servers, v...)
		return found.String()
	case figure.Names:
		w.err = cmp.Or(w.err, fmt.Errorf("%q is for the prose; test a count or .ids", text))
	case string, figure.Word, civil.Date:
		return strconv.Quote(found.String())
	case tally.Percent:
		return strconv.Itoa(int(v))
	}
	return found.String()
}

func (w *witness) account() string {
	const most = 8
	var shares []string
	for _, id := range w.servers {
		name, err := w.figures.Lookup(id + ".name")
		if err != nil || len(shares) == most {
			continue
		}
		share, _ := w.figures.Lookup(id + ".read_share")
		if text := fmt.Sprintf("%s has %s", name, share); !slices.Contains(shares, text) {
			shares = append(shares, text)
		}
	}
	account := strings.Join(w.values, ", ")
	if len(shares) > 0 {
		account += " (" + strings.Join(shares, ", ") + ")"
	}
	return account
}
