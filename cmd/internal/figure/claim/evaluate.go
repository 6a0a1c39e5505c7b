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

var errTooMuchWork = errors.New("this is past the limit of a million steps; use shorter ranges, and fewer filters inside filters")

// evaluator works out an expression. Its values are bool, *big.Rat, text and list.
type evaluator struct {
	reader
	steps int
	// variables are those of "let", and "#" for the item of a filter or a map.
	variables map[string]any
}

func newEvaluator(figures *figure.Set, server string) *evaluator {
	return &evaluator{reader: reader{figures: figures, server: server, known: map[string]any{}}, variables: map[string]any{}}
}

// run returns the value of a whole expression.
func (e *evaluator) run(node ast.Node, advice string) (any, error) {
	// The other parts of "has(x) and …" may name what is missing, so they are not looked at.
	for _, part := range conjuncts(node) {
		if isGuard(part) {
			if found, err := e.value(part); err != nil || found == false {
				return false, err
			}
		}
	}
	result, err := e.value(node)
	if err == nil && len(e.notes)+len(e.present) == 0 {
		return nil, errors.New("this names no figure, so it cannot follow the data; " + advice)
	}
	return result, err
}

// holds is run for a condition.
func (e *evaluator) holds(node ast.Node, advice string) (bool, error) {
	result, err := e.run(node, advice)
	holds, isBool := result.(bool)
	if err == nil && !isBool {
		return false, fmt.Errorf("the result is %s; %s", kindOf(result), advice)
	}
	return holds, err
}

func (e *evaluator) spend(steps int) error {
	if e.steps += steps; e.steps > maxSteps {
		return errTooMuchWork
	}
	return nil
}

func (e *evaluator) value(node ast.Node) (any, error) {
	if err := e.spend(1); err != nil {
		return nil, err
	}
	switch n := node.(type) {
	case *ast.BoolNode:
		return n.Value, nil
	case *ast.IntegerNode:
		return number(n.Value), nil
	case *ast.FloatNode:
		return decimal(n.Value)
	case *ast.StringNode:
		e.servers = append(e.servers, n.Value)
		return text{value: n.Value}, nil
	case *ast.ArrayNode:
		items, err := e.values(n.Nodes)
		return list{items: items}, err
	case *ast.IdentifierNode:
		if value := e.variables[n.Value]; value != nil {
			return value, nil
		}
		return e.read(asTyped(n.Value))
	case *ast.PointerNode:
		if item := e.variables["#"+n.Name]; item != nil {
			return item, nil
		}
	case *ast.PredicateNode:
		return e.value(n.Node)
	case *ast.VariableDeclaratorNode:
		value, err := e.value(n.Value)
		if err != nil {
			return nil, err
		}
		return e.with(n.Name, value, n.Expr)
	case *ast.ConditionalNode:
		return e.choose(n.Cond, n.Exp1, n.Exp2)
	case *ast.UnaryNode:
		return e.unary(n)
	case *ast.BinaryNode:
		return e.binary(n)
	case *ast.MemberNode:
		return e.item(n)
	case *ast.BuiltinNode:
		return e.call(n.Name, n.Arguments)
	case *ast.CallNode:
		return e.call(asTyped(n.Callee.String()), n.Arguments)
	}
	return nil, unsupported(node)
}

func unsupported(node ast.Node) error {
	return fmt.Errorf("%q cannot be used here; use figures, numbers, quoted texts and lists", diag.Excerpt(asTyped(node.String())))
}

func (e *evaluator) values(nodes []ast.Node) ([]any, error) {
	values := make([]any, len(nodes))
	for i, node := range nodes {
		var err error
		if values[i], err = e.value(node); err != nil {
			return nil, err
		}
	}
	return values, nil
}

// valueAs returns the value of a node that must be of one kind.
func valueAs[T any](e *evaluator, node ast.Node) (T, error) {
	value, err := e.value(node)
	typed, ok := value.(T)
	if err == nil && !ok {
		err = fmt.Errorf("%q is %s, where %s is needed", diag.Excerpt(asTyped(node.String())), kindOf(value), kindOf(typed))
	}
	return typed, err
}

// pair returns the two sides of an operator, which must be of one kind.
func pair[T any](e *evaluator, n *ast.BinaryNode) (left, right T, err error) {
	if left, err = valueAs[T](e, n.Left); err == nil {
		right, err = valueAs[T](e, n.Right)
	}
	return left, right, err
}

// with returns the value of a node while a variable is set.
func (e *evaluator) with(name string, value any, node ast.Node) (any, error) {
	outer := e.variables[name]
	defer func() { e.variables[name] = outer }()
	e.variables[name] = value
	return e.value(node)
}

// choose returns the value of one of two branches. The other is checked for mistakes, but need not have a value.
func (e *evaluator) choose(condition, then, otherwise ast.Node) (any, error) {
	holds, err := valueAs[bool](e, condition)
	if err != nil {
		return nil, err
	}
	if !holds {
		then, otherwise = otherwise, then
	}
	result, err := e.value(then)
	if err != nil {
		return nil, err
	}
	_, err = e.value(otherwise)
	if errors.Is(err, errNoResult) || errors.Is(err, figure.ErrUnknownValue) {
		return result, nil
	}
	return result, err
}

func (e *evaluator) unary(n *ast.UnaryNode) (any, error) {
	if n.Operator == "not" || n.Operator == "!" {
		holds, err := valueAs[bool](e, n.Node)
		return !holds, err
	}
	x, err := valueAs[*big.Rat](e, n.Node)
	if err != nil {
		return nil, err
	}
	return calculate(n.Operator, number(0), x)
}

func (e *evaluator) binary(n *ast.BinaryNode) (any, error) {
	switch n.Operator {
	case "and", "&&":
		return e.choose(n.Left, asBool(n.Right), &ast.BoolNode{Value: false})
	case "or", "||":
		return e.choose(n.Left, &ast.BoolNode{Value: true}, asBool(n.Right))
	case "==", "!=", "<", "<=", ">", ">=":
		left, right, err := pair[any](e, n)
		if err != nil {
			return nil, err
		}
		return e.compare(n.Operator, left, right)
	case "in":
		return e.isIn(n)
	case "..":
		return e.sequence(n)
	case "contains", "startsWith", "endsWith", "matches":
		return e.search(n)
	case "+", "-", "*", "/", "%", "**", "^":
		x, y, err := pair[*big.Rat](e, n)
		if err != nil {
			return nil, err
		}
		return calculate(n.Operator, x, y)
	}
	return nil, unsupported(n)
}

// asBool returns a node that has the same value, and fails unless that is true or false.
func asBool(node ast.Node) ast.Node {
	return &ast.ConditionalNode{Cond: node, Exp1: &ast.BoolNode{Value: true}, Exp2: &ast.BoolNode{Value: false}}
}

func (e *evaluator) compare(operator string, left, right any) (bool, error) {
	order, err := e.order(left, right)
	if err != nil || operator == "==" || operator == "!=" {
		return (order == 0) == (operator == "=="), err
	}
	switch left.(type) {
	case bool, list:
		return false, fmt.Errorf("%s needs numbers or dates, and has %s", operator, kindOf(left))
	}
	if order == 0 {
		return strings.HasSuffix(operator, "="), nil
	}
	return (order < 0) == strings.HasPrefix(operator, "<"), nil
}

// order returns zero for equal values. For numbers and texts, its sign says which is first.
func (e *evaluator) order(left, right any) (int, error) {
	if err := e.spend(1); err != nil {
		return 0, err
	}
	if kindOf(left) != kindOf(right) {
		return 0, fmt.Errorf("this compares %s with %s; quote words and dates, but not numbers", kindOf(left), kindOf(right))
	}
	switch a := left.(type) {
	case *big.Rat:
		return a.Cmp(right.(*big.Rat)), nil
	case text:
		b := right.(text)
		first, err := a.among(b.vocabulary)
		if err != nil {
			return 0, err
		}
		second, err := b.among(a.vocabulary)
		return strings.Compare(first, second), err
	case list:
		return e.orderLists(a, right.(list))
	}
	if left == right {
		return 0, nil
	}
	return 1, nil
}

// orderLists compares ids, categories and the like in any order, and other lists item by item.
func (e *evaluator) orderLists(a, b list) (int, error) {
	if err := e.spend(len(a.items) + len(b.items)); err != nil {
		return 0, err
	}
	if a.vocabulary != nil || b.vocabulary != nil {
		first, err := a.among(b.vocabulary)
		if err != nil {
			return 0, err
		}
		second, err := b.among(a.vocabulary)
		return slices.Compare(first, second), err
	}
	for i := range min(len(a.items), len(b.items)) {
		if order, err := e.order(a.items[i], b.items[i]); err != nil || order != 0 {
			return order, err
		}
	}
	return len(a.items) - len(b.items), nil
}

func (e *evaluator) isIn(n *ast.BinaryNode) (bool, error) {
	if span, ok := n.Right.(*ast.BinaryNode); ok && span.Operator == ".." {
		x, err := valueAs[*big.Rat](e, n.Left)
		if err != nil {
			return false, err
		}
		low, high, err := pair[*big.Rat](e, span)
		return err == nil && low.Cmp(x) <= 0 && x.Cmp(high) <= 0, err
	}
	wanted, err := e.value(n.Left)
	if err != nil {
		return false, err
	}
	all, err := valueAs[list](e, n.Right)
	if err != nil {
		return false, err
	}
	if all.vocabulary != nil { // The list may be empty.
		words, err := list{items: []any{wanted}}.among(all.vocabulary)
		if err != nil {
			return false, err
		}
		wanted = text{words[0], all.vocabulary}
	}
	found := false
	for _, item := range all.items { // to the end, since a later item may be misspelt
		order, err := e.order(wanted, item)
		if err != nil {
			return false, err
		}
		found = found || order == 0
	}
	return found, nil
}

// sequence returns the whole numbers of "first .. last".
func (e *evaluator) sequence(n *ast.BinaryNode) (list, error) {
	x, y, err := pair[*big.Rat](e, n)
	if err != nil {
		return list{}, err
	}
	first, last, err := wholePair(x, y)
	if err != nil {
		return list{}, err
	}
	if err := e.spend(max(last-first, 0)); err != nil {
		return list{}, err
	}
	var numbers list
	for i := first; i <= last; i++ {
		numbers.items = append(numbers.items, number(i))
	}
	return numbers, nil
}

func (e *evaluator) search(n *ast.BinaryNode) (bool, error) {
	subject, part, err := pair[text](e, n)
	if err != nil {
		return false, err
	}
	switch n.Operator {
	case "contains":
		return strings.Contains(subject.value, part.value), nil
	case "startsWith":
		return strings.HasPrefix(subject.value, part.value), nil
	case "endsWith":
		return strings.HasSuffix(subject.value, part.value), nil
	}
	// A repeat such as {1000} makes even a short pattern costly.
	if err := e.spend(len(part.value) * (1 + 100*strings.Count(part.value, "{"))); err != nil {
		return false, err
	}
	return regexp.MatchString(part.value, subject.value)
}

// item returns "list[index]". A negative index counts from the end.
func (e *evaluator) item(n *ast.MemberNode) (any, error) {
	all, err := valueAs[list](e, n.Node)
	if err != nil {
		return nil, err
	}
	index, err := valueAs[*big.Rat](e, n.Property)
	if err != nil {
		return nil, err
	}
	i, err := whole(index)
	if err != nil {
		return nil, err
	}
	if i < -len(all.items) || i >= len(all.items) {
		return nil, fmt.Errorf("%w, since a list of %d has no item %d", errNoResult, len(all.items), i)
	}
	return all.items[(i+len(all.items))%len(all.items)], nil
}

// arities has the functions, each with its number of arguments. Zero stands for one or more.
var arities = map[string]int{
	"abs": 1, "int": 1, "len": 1, "round": 1, "filter": 2, "map": 2, "share": 2, "has": 0, "min": 0, "max": 0,
}

func (e *evaluator) call(name string, arguments []ast.Node) (any, error) {
	switch arity, known := arities[name]; {
	case !known:
		return nil, fmt.Errorf("unknown function %q; use %s", diag.Excerpt(name), diag.Choices(slices.Sorted(maps.Keys(arities))))
	case len(arguments) == 0 || arity > 0 && len(arguments) != arity:
		return nil, fmt.Errorf("%s has %d arguments, and takes %d", name, len(arguments), max(arity, 1))
	}
	switch name {
	case "has":
		return e.hasAll(arguments)
	case "filter", "map":
		return e.each(name, arguments[0], arguments[1])
	case "len":
		all, err := valueAs[list](e, arguments[0])
		return number(len(all.items)), err
	}
	numbers, err := e.numbers(name, arguments)
	if err != nil {
		return nil, err
	}
	return apply(name, numbers)
}

// numbers returns the arguments of a function. Those of min and max may be lists.
func (e *evaluator) numbers(function string, arguments []ast.Node) ([]*big.Rat, error) {
	values, err := e.values(arguments)
	if err != nil {
		return nil, err
	}
	var numbers []*big.Rat
	for _, value := range values {
		items := []any{value}
		if all, isList := value.(list); isList && arities[function] == 0 {
			items = all.items
		}
		for _, item := range items {
			x, isNumber := item.(*big.Rat)
			if !isNumber {
				return nil, fmt.Errorf("%s needs a number, and has %s", function, kindOf(item))
			}
			numbers = append(numbers, x)
		}
	}
	return numbers, e.spend(len(numbers))
}

// each carries out a filter or a map.
func (e *evaluator) each(function string, source, body ast.Node) (list, error) {
	all, err := valueAs[list](e, source)
	if err != nil {
		return list{}, err
	}
	var results list
	if function == "filter" {
		body, results.vocabulary = asBool(body), all.vocabulary
	}
	for _, item := range all.items {
		switch result, err := e.with("#", item, body); {
		case err != nil:
			return list{}, err
		case function == "map":
			results.items = append(results.items, result)
		case result == true:
			results.items = append(results.items, item)
		}
	}
	return results, nil
}

// hasAll reports whether the data gives each of the figures a value.
func (e *evaluator) hasAll(arguments []ast.Node) (bool, error) {
	for _, argument := range arguments {
		name, isName := argument.(*ast.IdentifierNode)
		if !isName {
			return false, errors.New("has takes the names of figures without quotes, as in has(acme.tool.get_task)")
		}
		if found, err := e.has(asTyped(name.Value)); !found {
			return false, err
		}
	}
	return true, nil
}
