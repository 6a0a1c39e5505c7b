package render

import (
	"slices"
	"strings"
	"text/template/parse"

	"toolcount/cmd/internal/support/diag"
)

// call is a {{template}}, or a once or shared with a literal name.
type call struct {
	from   *definition
	target string
	node   parse.Node
}

func (c call) pos() diag.Pos { return c.from.pos(c.node.Position()) }

// calls lists a definition's calls in the order of its text.
func (d *definition) calls() []call {
	var calls []call
	var visit func(nodes ...parse.Node)
	visit = func(nodes ...parse.Node) {
		for _, node := range nodes {
			if branch, _ := branchOf(node); branch != nil {
				visit(branch.Pipe, branch.List, branch.ElseList)
			}
			switch n := node.(type) {
			case *parse.ListNode:
				if n != nil {
					visit(n.Nodes...)
				}
			case *parse.TemplateNode:
				calls = append(calls, call{d, n.Name, n})
			case *parse.ActionNode:
				visit(n.Pipe)
			case *parse.PipeNode:
				for _, command := range n.Cmds {
					if target, ok := cachedTarget(command); ok {
						calls = append(calls, call{d, target, command})
					}
					visit(command.Args...)
				}
			}
		}
	}
	visit(d.Root)
	return calls
}

func cachedTarget(command *parse.CommandNode) (name string, ok bool) {
	if function, ok := command.Args[0].(*parse.IdentifierNode); ok && len(command.Args) > 1 && (function.Ident == "once" || function.Ident == "shared") {
		if literal, ok := command.Args[1].(*parse.StringNode); ok {
			return literal.Text, true
		}
	}
	return "", false
}

// branchOf gives nil unless the node is an {{if}}, a {{range}} or a {{with}}.
func branchOf(node parse.Node) (branch *parse.BranchNode, keyword string) {
	switch n := node.(type) {
	case *parse.IfNode:
		return &n.BranchNode, "if"
	case *parse.RangeNode:
		return &n.BranchNode, "range"
	case *parse.WithNode:
		return &n.BranchNode, "with"
	}
	return nil, ""
}

// callsFrom lists the calls of a template and of all that it calls.
func (s *templateSet) callsFrom(name string) []call {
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

// names reports whether a template's own text has the name of another, which a project's copy may lack.
func (s *templateSet) names(caller, target string) bool {
	return strings.Contains(s.definitions[caller].Root.String(), `"`+target+`"`)
}

// withIncluded lists a definition and all that it reaches through {{template}}.
func (s *templateSet) withIncluded(name string) []*definition {
	found := []*definition{s.definitions[name]}
	for i := 0; i < len(found); i++ {
		for _, c := range found[i].calls() {
			_, includes := c.node.(*parse.TemplateNode)
			if d := s.definitions[c.target]; includes && d != nil && !slices.Contains(found, d) {
				found = append(found, d)
			}
		}
	}
	return found
}
