package templating

import (
	"html/template"
	"maps"
	"slices"
	"strings"
	"sync"
	texttemplate "text/template"
	"text/template/parse"

	"toolcount/cmd/internal/diag"
	"toolcount/cmd/internal/locale"
	"toolcount/cmd/internal/parallel"
	"toolcount/cmd/internal/project/theme"
)

// Set is a theme's templates, parsed, with one definition for each name. It is safe for concurrent use.
type Set struct {
	definitions map[string]*definition
	// builtin has every built-in definition, also those of files that the project replaces.
	builtin map[string]*definition
	// own are the project's files.
	own []theme.Template
	// locales begin with the source language.
	locales   []*locale.Locale
	functions template.FuncMap

	// common has the cached output that did not use the language, and localized the rest.
	common    sync.Map
	localized map[*locale.Locale]*sync.Map

	mu       sync.Mutex
	failures []failure
}

// definition is a {{define}} or a {{block}}, or a file's text outside those.
type definition struct {
	*parse.Tree
	file theme.Template
}

func (d *definition) pos(offset parse.Pos) diag.Pos {
	return diag.Pos{Path: d.file.Path, Line: 1 + strings.Count(d.file.Text[:offset], "\n")}
}

// start is the line of the {{define}}, which a trim marker may put above that of the body.
func (d *definition) start() diag.Pos {
	return d.pos(parse.Pos(len(strings.TrimSpace(d.file.Text[:d.Root.Pos]))))
}

func (d *definition) isEmpty() bool { return parse.IsEmptyTree(d.Root) }

func (d *definition) sameAs(other *definition) bool {
	return other != nil && d.Root.String() == other.Root.String()
}

// Parse reads the templates, which will run in the given languages. It returns nil if a file does not parse.
func Parse(t *theme.Theme, locales []*locale.Locale, functions template.FuncMap, diags *diag.List) *Set {
	set := &Set{
		definitions: map[string]*definition{}, builtin: map[string]*definition{},
		locales: locales, functions: functions, localized: map[*locale.Locale]*sync.Map{},
	}
	for _, l := range locales {
		set.localized[l] = &sync.Map{}
	}
	files, known := slices.Concat(t.Replaced, t.Templates), set.NewRunner().functions()
	parsed := parallel.Map(files, func(file theme.Template) *texttemplate.Template {
		parsed, err := texttemplate.New(file.Name).Funcs(known).Parse(file.Text)
		if err != nil {
			diags.Add(syntaxError(file, err))
		}
		return parsed
	})
	if slices.Contains(parsed, nil) {
		return nil
	}
	candidates := map[string][]*definition{}
	for i, file := range files {
		if file.Own {
			set.own = append(set.own, file)
		}
		for _, named := range parsed[i].Templates() {
			d := &definition{named.Tree, file}
			d.ParseName = file.Path
			if !file.Own {
				set.builtin[d.Name] = d
			}
			if !slices.Contains(t.Replaced, file) {
				candidates[d.Name] = append(candidates[d.Name], d)
			}
		}
	}
	for name, rivals := range candidates {
		set.definitions[name] = set.choose(rivals, diags)
	}
	if set.HasOverrides() {
		set.noteUnused(slices.Concat(slices.Collect(maps.Values(candidates))...), diags)
	}
	return set
}

// HasOverrides reports whether the project has templates of its own.
func (s *Set) HasOverrides() bool { return len(s.own) > 0 }

// rank orders the definitions of one name: the highest wins.
func (s *Set) rank(d *definition) int {
	switch builtin := s.builtin[d.Name]; {
	case d.isEmpty(): // as in Go, where an empty {{block}} is only a hook
		return 0
	case !d.file.Own:
		return 1
	case builtin != nil && builtin.file.Name == d.file.Name: // in a copy of the file that has the built-in one
		return 2
	case d.file.Replaces:
		return 3
	}
	return 4
}

// choose takes definitions in the order of their files, of which the last wins a tie.
// It returns a notice for each edit that has no effect.
func (s *Set) choose(rivals []*definition, diags *diag.List) *definition {
	slices.SortStableFunc(rivals, func(a, b *definition) int { return s.rank(a) - s.rank(b) })
	winner := rivals[len(rivals)-1]
	for _, loser := range rivals[:len(rivals)-1] {
		switch {
		case !s.isEdited(loser), loser.sameAs(winner):
		case winner.file.Own && !loser.isEmpty():
			diags.Noticef(loser.start(), "this {{define %q}} is not used, because the one at %s wins; remove one of the two", loser.Name, winner.start())
		case loser.isEmpty() && !s.isEdited(winner) && !winner.isEmpty():
			diags.Noticef(loser.start(), `an empty {{define %q}} replaces nothing; to leave that part out, put {{""}} in it`, loser.Name)
		}
	}
	return winner
}

// isEdited tells a project's own work from a built-in definition or an unchanged copy of one.
func (s *Set) isEdited(d *definition) bool { return d.file.Own && !d.sameAs(s.builtin[d.Name]) }

// sorted returns the definitions by name.
func (s *Set) sorted() []*definition {
	return slices.SortedFunc(maps.Values(s.definitions), func(a, b *definition) int { return strings.Compare(a.Name, b.Name) })
}

// instantiate makes templates that can be executed. It copies the trees, because escaping rewrites them.
func instantiate(definitions []*definition, functions template.FuncMap) *template.Template {
	templates := template.New("").Funcs(functions)
	for _, d := range definitions {
		template.Must(templates.AddParseTree(d.Name, d.Copy())) // fails only after an execution
	}
	return templates
}
