package templating

import (
	"errors"
	"html/template"
	"regexp"
	"slices"
	"strconv"
	"sync"
	texttemplate "text/template"
	"text/template/parse"

	"toolcount/cmd/internal/diag"
	"toolcount/cmd/internal/locale"
	"toolcount/cmd/internal/parallel"
	"toolcount/cmd/internal/project/theme"
)

// Set is a theme's templates, parsed. It is safe for concurrent use.
type Set struct {
	theme *theme.Theme
	trees map[string]*parse.Tree
	// locales begin with the source language.
	locales   []*locale.Locale
	functions template.FuncMap

	// common has the cached output that did not use the language, and localized the rest.
	common    sync.Map
	localized map[*locale.Locale]*sync.Map
	// shown has the keys of the project's own labels that a template has asked for.
	shown sync.Map
}

// Parse reads the templates, which will run in the given languages.
func Parse(t *theme.Theme, locales []*locale.Locale, functions template.FuncMap) (*Set, error) {
	set := &Set{
		theme: t, trees: map[string]*parse.Tree{},
		locales: locales, functions: functions, localized: map[*locale.Locale]*sync.Map{},
	}
	for _, l := range locales {
		set.localized[l] = &sync.Map{}
	}
	type result struct {
		file *texttemplate.Template
		err  error
	}
	known := set.NewRunner().functions
	results := parallel.Map(t.Templates, func(file theme.Template) result {
		// Errors show this name, so it is the path.
		parsed, err := texttemplate.New(file.Path).Funcs(known).Parse(file.Text)
		return result{parsed, err}
	})
	for i, parsed := range results {
		if parsed.err != nil {
			return nil, set.explain(parsed.err)
		}
		for _, named := range parsed.file.Templates() {
			name := named.Name()
			if named == parsed.file {
				name = t.Templates[i].Name
			}
			if set.trees[name] == nil || !parse.IsEmptyTree(named.Root) {
				set.trees[name] = named.Tree
			}
		}
	}
	return set, nil
}

// Shows reports whether a template has shown a label of the project's own.
func (s *Set) Shows(key string) bool {
	_, shown := s.shown.Load(key)
	return shown
}

// Error is a template's failure, as Go words it.
type Error struct{ diag.Diagnostic }

func (e *Error) Error() string { return e.String() }

// goError matches "template: file:line:column: cause".
var goError = regexp.MustCompile(`(?s)^(?:html/)?template: ?(.+?):(\d+)(?::\d+)?: (.*)$`)

// explain returns nil for nil. Go may stop in a built-in template for a mistake in
// another, so the error then names the project's own files.
func (s *Set) explain(err error) error {
	if err == nil {
		return nil
	}
	// Each "once" on the way wraps the error again.
	for outer := err; outer != nil; outer = errors.Unwrap(outer) {
		if inner, ok := errors.AsType[texttemplate.ExecError](outer); ok {
			err = inner
		}
	}
	pos, message := diag.File("templates"), err.Error()+s.theme.NameOwnTemplates()
	if match := goError.FindStringSubmatch(err.Error()); match != nil &&
		slices.Contains(s.theme.OwnTemplates(), match[1]) {
		line, _ := strconv.Atoi(match[2])
		pos, message = diag.Pos{Path: match[1], Line: line}, match[3]
	}
	return &Error{diag.Diagnostic{Pos: pos, Severity: diag.Error, Message: message}}
}
