package templating

import (
	"reflect"
	"slices"
	"text/template/parse"

	"toolcount/cmd/internal/diag"
)

// call is a {{template}}, or a once with a literal name.
type call struct {
	from   *definition
	target string
	node   parse.Node
}

func (c call) pos() diag.Pos { return c.from.pos(c.node.Position()) }

// includes tells a {{template}}, which is escaped with its caller, from a once.
func (c call) includes() bool { return c.node.Type() == parse.NodeTemplate }

// walk visits each node below the given ones, in the order of the text.
func walk(visit func(parse.Node), nodes ...parse.Node) {
	for _, node := range nodes {
		if reflect.ValueOf(node).IsNil() { // a missing {{else}} or argument
			continue
		}
		visit(node)
		switch n := node.(type) {
		case *parse.ListNode:
			walk(visit, n.Nodes...)
		case *parse.IfNode:
			walk(visit, n.Pipe, n.List, n.ElseList)
		case *parse.RangeNode:
			walk(visit, n.Pipe, n.List, n.ElseList)
		case *parse.WithNode:
			walk(visit, n.Pipe, n.List, n.ElseList)
		case *parse.TemplateNode:
			walk(visit, n.Pipe)
		case *parse.ActionNode:
			walk(visit, n.Pipe)
		case *parse.PipeNode:
			for _, command := range n.Cmds {
				walk(visit, command)
			}
		case *parse.CommandNode:
			walk(visit, n.Args...)
		}
	}
}

// calls lists a definition's calls in the order of its text.
func (d *definition) calls() (calls []call) {
	walk(func(node parse.Node) {
		if include, ok := node.(*parse.TemplateNode); ok {
			calls = append(calls, call{d, include.Name, node})
		} else if target, ok := literalArgument(node, "once"); ok {
			calls = append(calls, call{d, target, node})
		}
	}, d.Root)
	return calls
}

// literalArgument returns the text in quotes that a node passes first to a function.
func literalArgument(node parse.Node, name string) (text string, ok bool) {
	command, ok := node.(*parse.CommandNode)
	if !ok || len(command.Args) < 2 {
		return "", false
	}
	function, isFunction := command.Args[0].(*parse.IdentifierNode)
	literal, isLiteral := command.Args[1].(*parse.StringNode)
	if !isFunction || !isLiteral || function.Ident != name {
		return "", false
	}
	return literal.Text, true
}

// callsFrom lists the calls of a template and of all that it calls.
func (s *Set) callsFrom(name string) []call {
	var calls []call
	seen := map[string]bool{}
	for queue := []string{name}; len(queue) > 0; queue = queue[1:] {
		if d := s.definitions[queue[0]]; d != nil && !seen[d.Name] {
			seen[d.Name] = true
			for _, c := range d.calls() {
				calls, queue = append(calls, c), append(queue, c.target)
			}
		}
	}
	return calls
}

// withIncluded lists a definition and all that it reaches through {{template}}.
func (s *Set) withIncluded(name string) []*definition {
	found := []*definition{s.definitions[name]}
	for i := 0; i < len(found); i++ {
		for _, c := range found[i].calls() {
			if d := s.definitions[c.target]; c.includes() && d != nil && !slices.Contains(found, d) {
				found = append(found, d)
			}
		}
	}
	return found
}
