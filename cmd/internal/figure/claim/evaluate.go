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
	"toolcount/cmd/internal/support/diag"
	"toolcount/cmd/internal/tally"
)

// maxLength keeps a condition readable, and its nesting shallow.
const maxLength = 1000

// token matches a quoted text or a dotted name. Figure names hold hyphens and
// dates, which expr would take for subtractions, so each is replaced by its value.
var token = regexp.MustCompile(`"(?:[^"\\]|\\.)*"|'[^']*'|\w[\w-]*(?:\.[\pL\pM\w-]+)+`)

// serverToken also matches a name with no dot, which in a selection is a figure of the server.
var serverToken = regexp.MustCompile(token.String() + `|\b\pL\w*`)

// hasCall matches has(a, b), which is true if the data gives each of those figures a value.
var hasCall = regexp.MustCompile(`\bhas\([^()]*\)`)

// figureName matches one argument of has.
var figureName = regexp.MustCompile(`^[\pL\pM\w.-]+$`)

// The words of a condition that are not figures.
var (
	functions = []string{"abs", "min", "max", "len", "round", "int", "filter", "map"}
	keywords  = append([]string{"share", "and", "or", "not", "in", "true", "false", "contains", "startsWith", "endsWith", "matches"}, functions...)
)

var exprOptions = func() []expr.Option {
	options := []expr.Option{expr.Env(struct{}{}), expr.DisableAllBuiltins(), expr.Function("share", share, new(func(int, int) int))}
	for _, name := range functions {
		options = append(options, expr.EnableBuiltin(name))
	}
	return slices.Clip(options)
}()

// share rounds as the pages do.
func share(arguments ...any) (any, error) {
	part, partOK := arguments[0].(int)
	whole, wholeOK := arguments[1].(int)
	if !partOK || !wholeOK || whole <= 0 {
		return nil, errors.New("share takes two whole numbers, the second above zero")
	}
	return int(tally.Share(part, whole)), nil
}

func evaluate(condition string, figures *figure.Set) (holds bool, values string, err error) {
	r := resolver{figures: figures}
	if guard := r.failedGuard(condition); guard != nil {
		return false, guard.summary(), guard.err
	}
	result, err := r.run(condition, "write a condition that is true or false, such as total.read_share >= 45", expr.AsBool())
	if err != nil {
		return false, "", err
	}
	if result == true {
		return true, "", nil
	}
	if parts := conjuncts(condition); len(parts) > 1 {
		return false, explainFailure(parts, figures), nil
	}
	return false, r.summary(), nil
}

// failedGuard finds a false has(…) among the parts of "a and b", and gives the resolver that read it, or nil.
// The other parts may name what is missing, so they must not be looked at then.
func (r *resolver) failedGuard(condition string) *resolver {
	for _, part := range conjuncts(condition) {
		guard := &resolver{figures: r.figures, server: r.server}
		if hasCall.ReplaceAllStringFunc(strings.TrimSpace(part), guard.has) == "false" {
			return guard
		}
	}
	return nil
}

// explainFailure gives the values of only those parts of a condition that fail.
func explainFailure(parts []string, figures *figure.Set) string {
	failed := resolver{figures: figures}
	for _, part := range parts {
		if holds, _, _ := evaluate(part, figures); !holds {
			token.ReplaceAllStringFunc(part, failed.substitute)
		}
	}
	return failed.summary()
}

// punctuation matches what conjuncts must see, and the texts and names that it must step over.
var punctuation = regexp.MustCompile(token.String() + `|\b(?:and|or)\b|\|\||[()\[\]{}?]`)

// conjuncts splits "a and b" into its parts. It leaves any other condition whole.
func conjuncts(condition string) []string {
	var parts []string
	depth, start := 0, 0
	for _, at := range punctuation.FindAllStringIndex(condition, -1) {
		switch mark := condition[at[0]:at[1]]; {
		case mark == "(" || mark == "[" || mark == "{":
			depth++
		case mark == ")" || mark == "]" || mark == "}":
			depth--
		case depth > 0:
		case mark == "or" || mark == "||" || mark == "?":
			return []string{condition}
		case mark == "and":
			parts, start = append(parts, condition[start:at[0]]), at[1]
		}
	}
	return append(parts, condition[start:])
}

// run evaluates a condition or a formula. The advice goes with an error of its syntax.
func (r *resolver) run(expression, advice string, resultType expr.Option) (any, error) {
	if len(expression) > maxLength {
		return nil, fmt.Errorf("this is past the limit of %d characters; split it", maxLength)
	}
	names := token
	if r.server != "" {
		names = serverToken
	}
	source := names.ReplaceAllStringFunc(hasCall.ReplaceAllStringFunc(expression, r.has), r.substitute)
	if r.err != nil {
		return nil, r.err
	}
	program, err := expr.Compile(source, append(exprOptions, resultType)...)
	if err != nil {
		return nil, withAdvice(err, advice)
	}
	if len(r.values) == 0 {
		return nil, errors.New("this names no figure, so it cannot follow the data; " + advice)
	}
	result, err := expr.Run(program, struct{}{})
	if err != nil {
		return nil, withAdvice(err, advice)
	}
	return result, nil
}

func withAdvice(err error, advice string) error {
	cause := err.Error()
	if located, ok := errors.AsType[*file.Error](err); ok {
		cause = located.Message
	}
	return fmt.Errorf("%s; %s", cause, advice)
}

// resolver replaces figure names with their values, and records them to explain a failed claim.
type resolver struct {
	figures *figure.Set
	// server is the id of the one whose figures need no prefix, if any.
	server string
	// names are the figures in the expression, and values say what each is.
	names, values []string
	servers       []string // ids that the condition quotes, or that its figures hold
	// usesUncounted is set once a figure is inferred or quoted.
	usesUncounted bool
	err           error
}

func (r *resolver) substitute(text string) string {
	if strings.ContainsAny(text[:1], `"'`) {
		r.servers = append(r.servers, text[1:len(text)-1])
		return text
	}
	if _, err := strconv.ParseFloat(text, 64); err == nil || slices.Contains(keywords, text) {
		return text
	}
	found, err := r.lookup(text)
	if err != nil {
		r.err = cmp.Or(r.err, err)
		return text
	}
	if value := text + " is " + diag.Excerpt(found.String()); !slices.Contains(r.values, value) {
		r.names, r.values = append(r.names, text), append(r.values, value)
	}
	r.usesUncounted = r.usesUncounted || found.Inferred || found.Quoted
	switch v := found.Value.(type) {
	case figure.IDs:
		r.servers = append(r.servers, v...)
		return found.String()
	case figure.Names:
		if strings.HasSuffix(text, ".names") && (len(v) == 0 || v[0].IsTool) {
			return quoteNames(v)
		}
		r.err = cmp.Or(r.err, fmt.Errorf("%q is for the prose; test a count or .ids", text))
	case string, figure.Word, figure.Category, civil.Date:
		return strconv.Quote(found.String())
	case tally.Percent:
		return strconv.Itoa(int(v))
	}
	return found.String()
}

// has replaces a call of has with its result.
func (r *resolver) has(call string) string {
	for name := range strings.SplitSeq(call[len("has("):len(call)-1], ",") {
		name = strings.TrimSpace(name)
		_, err := r.lookup(name)
		switch {
		case errors.Is(err, figure.ErrBrokenData):
			r.err = cmp.Or(r.err, err)
		case !figureName.MatchString(name):
			r.err = cmp.Or(r.err, errors.New("has takes the names of figures without quotes, as in has(acme.tool.get_task)"))
		case err != nil && !errors.Is(err, figure.ErrUnknownValue) && !r.namesData(name):
			r.err = cmp.Or(r.err, err)
		case err != nil:
			r.values = append(r.values, "the data has no "+diag.Excerpt(name))
			return "false"
		}
	}
	r.values = append(r.values, diag.Excerpt(call)+" is true")
	return "true"
}

func (r *resolver) lookup(name string) (figure.Figure, error) {
	if r.server != "" {
		return r.figures.LookupOn(r.server, name)
	}
	return r.figures.Lookup(name)
}

func (r *resolver) namesData(name string) bool {
	if r.server != "" {
		name = r.server + "." + name
	}
	return r.figures.NamesData(name)
}

func quoteNames(names figure.Names) string {
	quoted := make([]string, len(names))
	for i, name := range names {
		quoted[i] = strconv.Quote(name.Text)
	}
	return "[" + strings.Join(quoted, ", ") + "]"
}

func (r *resolver) summary() string {
	const most = 8
	var shares []string
	for _, id := range r.servers {
		name, err := r.figures.Lookup(id + ".name")
		if err != nil || len(shares) == most {
			continue
		}
		readShare, _ := r.figures.Lookup(id + ".read_share")
		if text := fmt.Sprintf("%s has %s", name, readShare); !slices.Contains(shares, text) {
			shares = append(shares, text)
		}
	}
	summary := strings.Join(r.values, ", ")
	if len(shares) > 0 {
		summary += " (" + strings.Join(shares, ", ") + ")"
	}
	return summary
}
