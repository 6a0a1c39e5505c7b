package claim

import (
	"errors"
	"fmt"
	"maps"
	"math/big"
	"regexp"
	"slices"
	"strings"

	"github.com/expr-lang/expr/ast"

	"toolcount/cmd/internal/diag"
	"toolcount/cmd/internal/figure"
)

// maxSteps limits the work of an expression. A step is an operation, or an item of a list.
const maxSteps = 1_000_000

// failure ends an evaluation. As in text/template, it travels as a panic, which catch turns back into an error.
type failure struct{ err error }

func failuref(format string, arguments ...any) failure {
	return failure{fmt.Errorf(format, arguments...)}
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(failure{err})
	}
	return value
}

func catch(evaluate func() any) (value any, err error) {
	defer func() {
		switch cause := recover().(type) {
		case nil:
		case failure:
			err = cause.err
		default:
			panic(cause)
		}
	}()
	return evaluate(), nil
}

// evaluator works out an expression. Its values are bool, *big.Rat, text and list.
type evaluator struct {
	reader
	steps int
	// variables are those of "let", and "#" for the item of a filter or a map.
	variables map[string]any
}

func newEvaluator(figures *figure.Set, server string) *evaluator {
	return &evaluator{
		reader:    reader{figures: figures, server: server, known: map[string]any{}},
		variables: map[string]any{},
	}
}

// run returns the value of a whole expression.
func (e *evaluator) run(node ast.Node, advice string) any {
	// The other parts of "has(x) and …" may name what is missing, so they are not looked at.
	for _, part := range conjuncts(node) {
		if isGuard(part) && !valueAs[bool](e, part) {
			return false
		}
	}
	result := e.value(node)
	if len(e.notes) == 0 {
		panic(failuref("this names no figure, so it cannot follow the data; %s", advice))
	}
	return result
}

// holds runs a condition.
func (e *evaluator) holds(node ast.Node, advice string) (bool, error) {
	result, err := catch(func() any { return e.run(node, advice) })
	holds, isBool := result.(bool)
	if err == nil && !isBool {
		return false, fmt.Errorf("the result is %s; %s", kindOf(result), advice)
	}
	return holds, err
}

func (e *evaluator) spend(steps int) {
	e.steps += steps
	if e.steps > maxSteps {
		panic(failuref("this is past the limit of a million steps; use shorter ranges and fewer nested filters"))
	}
}

func (e *evaluator) value(node ast.Node) any {
	e.spend(1)
	switch n := node.(type) {
	case *ast.BoolNode:
		return n.Value
	case *ast.IntegerNode:
		return number(n.Value)
	case *ast.FloatNode:
		return decimal(n.Value)
	case *ast.StringNode:
		e.servers = append(e.servers, n.Value)
		return text{value: n.Value}
	case *ast.ArrayNode:
		return listOf(n.Nodes, nil, e.value)
	case *ast.IdentifierNode:
		if value := e.variables[n.Value]; value != nil {
			return value
		}
		return must(e.read(asTyped(n.Value)))
	case *ast.PointerNode:
		if item := e.variables["#"+n.Name]; item != nil {
			return item
		}
	case *ast.PredicateNode:
		return e.value(n.Node)
	case *ast.VariableDeclaratorNode:
		return valueWith[any](e, n.Name, e.value(n.Value), n.Expr)
	case *ast.ConditionalNode:
		return e.choose(n)
	case *ast.UnaryNode:
		if n.Operator == "not" || n.Operator == "!" {
			return !valueAs[bool](e, n.Node)
		}
		return calculate(n.Operator, number(0), e.number(n.Node))
	case *ast.BinaryNode:
		return e.binary(n)
	case *ast.MemberNode:
		return valueAs[list](e, n.Node).at(whole(e.number(n.Property)))
	case *ast.BuiltinNode:
		return e.call(n.Name, n.Arguments)
	case *ast.CallNode:
		return e.call(asTyped(n.Callee.String()), n.Arguments)
	}
	panic(unsupported(node))
}

func unsupported(node ast.Node) failure {
	return failuref("%q cannot be used here; use figures, numbers, quoted texts and lists", excerpt(node))
}

// valueAs returns the value of a node that must be of one kind.
func valueAs[T any](e *evaluator, node ast.Node) T {
	value := e.value(node)
	typed, ok := value.(T)
	if !ok {
		panic(failuref("%q is %s, where %s is needed", excerpt(node), kindOf(value), kindOf(typed)))
	}
	return typed
}

func (e *evaluator) number(node ast.Node) *big.Rat { return valueAs[*big.Rat](e, node) }

// valueWith returns the value of a node while a variable is set.
func valueWith[T any](e *evaluator, name string, value any, node ast.Node) T {
	outer := e.variables[name]
	defer func() { e.variables[name] = outer }()
	e.variables[name] = value
	return valueAs[T](e, node)
}

// choose carries out "condition ? a : b".
func (e *evaluator) choose(n *ast.ConditionalNode) any {
	taken, skipped := n.Exp1, n.Exp2
	if !valueAs[bool](e, n.Cond) {
		taken, skipped = skipped, taken
	}
	result := e.value(taken)
	checkSkipped[any](e, skipped)
	return result
}

// checkSkipped finds the mistakes in a branch that does not decide the result, and so need not have a value.
func checkSkipped[T any](e *evaluator, node ast.Node) {
	_, err := catch(func() any { return valueAs[T](e, node) })
	if err != nil && !errors.Is(err, errNoResult) && !errors.Is(err, figure.ErrUnknownValue) {
		panic(failure{err})
	}
}

func (e *evaluator) binary(n *ast.BinaryNode) any {
	switch n.Operator {
	case "and", "&&":
		return e.shortCircuit(n, false)
	case "or", "||":
		return e.shortCircuit(n, true)
	case "==":
		return e.order(e.value(n.Left), e.value(n.Right)) == 0
	case "!=":
		return e.order(e.value(n.Left), e.value(n.Right)) != 0
	case "<":
		return e.compare(n) < 0
	case "<=":
		return e.compare(n) <= 0
	case ">":
		return e.compare(n) > 0
	case ">=":
		return e.compare(n) >= 0
	case "in":
		return e.isIn(n)
	case "..":
		return e.sequence(whole(e.number(n.Left)), whole(e.number(n.Right)))
	case "contains", "startsWith", "endsWith", "matches":
		return e.search(n.Operator, valueAs[text](e, n.Left).value, valueAs[text](e, n.Right).value)
	case "+", "-", "*", "/", "%", "**", "^":
		return calculate(n.Operator, e.number(n.Left), e.number(n.Right))
	}
	panic(unsupported(n))
}

// shortCircuit carries out "and", which a false left side decides, or "or", which a true one does.
func (e *evaluator) shortCircuit(n *ast.BinaryNode, decisive bool) bool {
	if valueAs[bool](e, n.Left) != decisive {
		return valueAs[bool](e, n.Right)
	}
	checkSkipped[bool](e, n.Right)
	return decisive
}

// compare returns the order of two sides of which one can come first.
func (e *evaluator) compare(n *ast.BinaryNode) int {
	left := e.value(n.Left)
	switch left.(type) {
	case bool, list:
		panic(failuref("%s needs numbers or dates, and has %s", n.Operator, kindOf(left)))
	}
	return e.order(left, e.value(n.Right))
}

// order returns zero for equal values. For numbers and texts, its sign says which is first.
func (e *evaluator) order(left, right any) int {
	e.spend(1)
	if kindOf(left) != kindOf(right) {
		panic(failuref("this compares %s with %s; quote words and dates, but not numbers", kindOf(left), kindOf(right)))
	}
	switch a := left.(type) {
	case *big.Rat:
		return a.Cmp(right.(*big.Rat))
	case text:
		b := right.(text)
		return strings.Compare(a.among(b.vocabulary), b.among(a.vocabulary))
	case list:
		b := right.(list)
		e.spend(len(a.items) + len(b.items))
		if a.vocabulary != nil || b.vocabulary != nil { // Ids, categories and the like are equal in any order.
			return slices.Compare(a.among(b.vocabulary), b.among(a.vocabulary))
		}
		return slices.CompareFunc(a.items, b.items, e.order)
	}
	if left == right {
		return 0
	}
	return 1
}

func (e *evaluator) isIn(n *ast.BinaryNode) bool {
	if span, ok := n.Right.(*ast.BinaryNode); ok && span.Operator == ".." {
		x, low, high := e.number(n.Left), e.number(span.Left), e.number(span.Right)
		return low.Cmp(x) <= 0 && x.Cmp(high) <= 0
	}
	wanted, all := e.value(n.Left), valueAs[list](e, n.Right)
	if all.vocabulary != nil { // The list may be empty.
		wanted = text{asText(wanted).among(all.vocabulary), all.vocabulary}
	}
	found := false
	for _, item := range all.items { // to the end, since a later item may be misspelt
		if e.order(wanted, item) == 0 {
			found = true
		}
	}
	return found
}

// sequence returns the whole numbers of "first .. last".
func (e *evaluator) sequence(first, last int) list {
	e.spend(max(last-first, 0))
	var numbers list
	for i := first; i <= last; i++ {
		numbers.items = append(numbers.items, number(i))
	}
	return numbers
}

func (e *evaluator) search(operator, subject, part string) bool {
	switch operator {
	case "contains":
		return strings.Contains(subject, part)
	case "startsWith":
		return strings.HasPrefix(subject, part)
	case "endsWith":
		return strings.HasSuffix(subject, part)
	}
	// A repeat such as {1000} makes even a short pattern costly.
	e.spend(len(part) * (1 + 100*strings.Count(part, "{")))
	return must(regexp.MatchString(part, subject))
}

// arities has the functions, each with its number of arguments. Zero stands for one or more.
var arities = map[string]int{
	"abs": 1, "int": 1, "len": 1, "round": 1, "filter": 2, "map": 2, "share": 2, "has": 0, "min": 0, "max": 0,
}

func (e *evaluator) call(name string, arguments []ast.Node) any {
	switch arity, known := arities[name]; {
	case !known:
		functions := slices.Sorted(maps.Keys(arities))
		panic(failuref("unknown function %q; use %s", diag.Excerpt(name), diag.Choices(functions)))
	case len(arguments) == 0 || arity > 0 && len(arguments) != arity:
		panic(failuref("%s has %d arguments, and takes %d", name, len(arguments), max(arity, 1)))
	}
	first := arguments[0]
	switch name {
	case "has":
		return e.hasAll(arguments)
	case "len":
		return number(len(valueAs[list](e, first).items))
	case "map":
		convert := func(item any) any { return valueWith[any](e, "#", item, arguments[1]) }
		return listOf(valueAs[list](e, first).items, nil, convert)
	case "filter":
		all := valueAs[list](e, first)
		fails := func(item any) bool { return !valueWith[bool](e, "#", item, arguments[1]) }
		return list{slices.DeleteFunc(slices.Clone(all.items), fails), all.vocabulary}
	case "min":
		return slices.MinFunc(e.numbers(name, arguments), (*big.Rat).Cmp)
	case "max":
		return slices.MaxFunc(e.numbers(name, arguments), (*big.Rat).Cmp)
	case "abs":
		return new(big.Rat).Abs(e.number(first))
	case "int":
		return truncate(e.number(first))
	case "round":
		return round(e.number(first))
	}
	return share(whole(e.number(first)), whole(e.number(arguments[1])))
}

// numbers returns the arguments of min or max, which may be lists. There is at least one.
func (e *evaluator) numbers(function string, arguments []ast.Node) []*big.Rat {
	var numbers []*big.Rat
	for _, argument := range arguments {
		value := e.value(argument)
		all, isList := value.(list)
		if !isList {
			all.items = []any{value}
		}
		numbers = append(numbers, all.numbers(function)...)
	}
	if len(numbers) == 0 {
		panic(noResult("the list of %s is empty", function))
	}
	e.spend(len(numbers))
	return numbers
}

// hasAll reports whether the data has a value for each of the figures.
func (e *evaluator) hasAll(arguments []ast.Node) bool {
	var names []string
	for _, argument := range arguments {
		identifier, isName := argument.(*ast.IdentifierNode)
		if !isName {
			panic(failuref("has takes the names of figures without quotes, as in has(acme.tool.get_task)"))
		}
		name := asTyped(identifier.Value)
		if !must(e.has(name)) {
			e.note("the data has no " + diag.Excerpt(name))
			return false
		}
		names = append(names, name)
	}
	e.note("the data has " + diag.JoinFirst(names, maxNamed))
	return true
}
