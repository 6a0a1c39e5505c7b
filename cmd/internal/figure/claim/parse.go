package claim

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/expr-lang/expr/ast"
	"github.com/expr-lang/expr/file"
	"github.com/expr-lang/expr/parser"

	"toolcount/cmd/internal/diag"
)

// maxLength keeps an expression readable, and its nesting shallow.
const maxLength = 1000

// token matches a quoted text or a dotted name.
var token = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`"(?:[^"\\]|\\.)*"|'[^']*'|` + "`[^`]*`" + `|\w[\w-]*(?:\.[\pL\pM\w-]+)+`)
})

// Figure names hold hyphens and dates, which Expr would take for subtractions. It sees them in this disguise.
var (
	disguise = strings.NewReplacer(".", "$dot$", "-", "$dash$")
	reveal   = strings.NewReplacer("$dot$", ".", "$dash$", "-")
)

// namePrefix lets a name begin with a digit, as a server's id may.
const namePrefix = "$name$"

// parse reads a condition or a formula. Expr only parses: its own arithmetic overflows, rounds and has no limit.
func parse(expression, advice string) (ast.Node, error) {
	if len(expression) > maxLength {
		return nil, fmt.Errorf("this is past the limit of %d characters; split it", maxLength)
	}
	tree, err := parser.Parse(token().ReplaceAllStringFunc(expression, func(text string) string {
		if _, err := strconv.ParseFloat(text, 64); err == nil || strings.ContainsAny(text[:1], "\"'`") {
			return text
		}
		return namePrefix + disguise.Replace(text)
	}))
	if located, ok := errors.AsType[*file.Error](err); ok {
		return nil, fmt.Errorf("%s; %s", asTyped(located.Message), advice)
	}
	if err != nil {
		return nil, err
	}
	return tree.Node, nil
}

// asTyped takes the disguise off the names in a text.
func asTyped(text string) string { return reveal.Replace(strings.ReplaceAll(text, namePrefix, "")) }

func excerpt(node ast.Node) string { return diag.Excerpt(asTyped(node.String())) }

// conjuncts splits "a and b" into its parts. It leaves any other condition whole.
func conjuncts(node ast.Node) []ast.Node {
	if both, ok := node.(*ast.BinaryNode); ok && (both.Operator == "and" || both.Operator == "&&") {
		return slices.Concat(conjuncts(both.Left), conjuncts(both.Right))
	}
	return []ast.Node{node}
}

// isGuard reports whether a part of a condition is has(…).
func isGuard(node ast.Node) bool {
	call, isCall := node.(*ast.CallNode)
	return isCall && call.Callee.String() == "has"
}
