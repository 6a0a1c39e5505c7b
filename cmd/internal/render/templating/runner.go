package templating

import (
	"errors"
	"fmt"
	"html/template"
	"io"
	"text/template/parse"

	"toolcount/cmd/internal/locale"
)

// Runner runs templates for one goroutine. Preparing a template costs more than
// a small site's pages do, so keep a runner for many runs, in any language.
type Runner struct {
	set       *Set
	functions template.FuncMap
	// prepared has the templates that have been run, by name.
	prepared map[string]*template.Template
	// current is the language of the run, and usedLanguage is set once the running template has used it.
	current      *locale.Locale
	usedLanguage bool
	// depth counts the templates that are running.
	depth int
}

// NewRunner returns a runner that shares the set's cache.
func (s *Set) NewRunner() *Runner {
	r := &Runner{set: s, prepared: map[string]*template.Template{}}
	r.functions = r.newFunctions()
	return r
}

// Run executes a template in one of the set's languages.
func (r *Runner) Run(out io.Writer, l *locale.Locale, name string, data any) error {
	r.current = l
	_, err := r.run(out, name, data)
	return r.set.explain(err)
}

// maxCallDepth stops a template that calls itself through once before the stack overflows.
const maxCallDepth = 100

var errEndlessCall = errors.New("this template calls itself without end; remove the call")

func (r *Runner) run(out io.Writer, name string, data any) (localized bool, err error) {
	switch {
	case r.set.trees[name] == nil:
		return false, fmt.Errorf("no such template %q", name)
	case r.depth == maxCallDepth:
		return false, errEndlessCall
	}
	callerUsed := r.usedLanguage
	r.usedLanguage = false
	r.depth++
	err = r.prepare(name).Execute(out, data)
	r.depth--
	localized = r.usedLanguage
	r.usedLanguage = callerUsed || localized
	return localized, err
}

// prepare returns a template in a set of its own, with only those that it includes.
// In one set for all, the escaper would go over the whole set again for each name that is run.
func (r *Runner) prepare(name string) *template.Template {
	if r.prepared[name] == nil {
		templates := template.New("").Funcs(r.functions)
		r.set.addTo(templates, name)
		r.prepared[name] = templates.Lookup(name)
	}
	return r.prepared[name]
}

// addTo adds a template and those that it includes. It copies their trees, because escaping rewrites them.
func (s *Set) addTo(templates *template.Template, name string) {
	if tree := s.trees[name]; tree != nil && templates.Lookup(name) == nil {
		template.Must(templates.AddParseTree(name, tree.Copy())) // fails only after an execution
		for _, included := range includes(tree.Root) {
			s.addTo(templates, included)
		}
	}
}

// includes returns the name in each {{template}} of the lists. A missing {{else}} is a nil list.
func includes(lists ...*parse.ListNode) (names []string) {
	for _, list := range lists {
		if list == nil {
			continue
		}
		for _, node := range list.Nodes {
			switch n := node.(type) {
			case *parse.TemplateNode:
				names = append(names, n.Name)
			case *parse.IfNode:
				names = append(names, includes(n.List, n.ElseList)...)
			case *parse.RangeNode:
				names = append(names, includes(n.List, n.ElseList)...)
			case *parse.WithNode:
				names = append(names, includes(n.List, n.ElseList)...)
			}
		}
	}
	return names
}
