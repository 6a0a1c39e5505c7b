package templating

import (
	"fmt"
	"html/template"
	"maps"
	"slices"

	"toolcount/cmd/internal/civil"
	"toolcount/cmd/internal/diag"
	"toolcount/cmd/internal/locale"
)

// newFunctions returns those that templates can call. One that depends on the language must get it from r.locale.
func (r *Runner) newFunctions() template.FuncMap {
	functions := template.FuncMap{
		"t":          r.label,
		"format":     func(value any) string { return r.locale().Format(value) },
		"period":     func(first, last civil.Date) string { return r.locale().Period(first, last) },
		"separator":  func(i, n int) string { return r.locale().Separator(i, n) },
		"capitalize": func(text string) string { return r.locale().Capitalize(text) },
		"language":   func() string { return r.locale().Code },
		"direction":  func() string { return r.locale().Direction() },
		"arrow":      func() string { return r.locale().Arrow() },
		"day":        func(date civil.Date) string { return r.locale().Day(date) },
		"inLanguage": func(code string) string { return r.locale().InLanguage(code) },
		"category":   func(name string) string { return r.locale().Category(name) },
		"tag":        func(name string) string { return r.locale().Tag(name) },
		"once":       r.once,
	}
	maps.Copy(functions, r.set.functions)
	return functions
}

// label is the template function "t". If only some languages lack a key, the locale reports their labels.
func (r *Runner) label(key string, pairs ...any) (string, error) {
	if r.current.BuiltinLabel(key) == nil {
		if !slices.ContainsFunc(r.set.locales, func(l *locale.Locale) bool { return l.Has(key) }) {
			fix := diag.Suggest(key, r.current.Keys(), "correct the key, or add the label to each language's strings.toml")
			return "", fmt.Errorf("unknown label %q; %s", diag.Excerpt(key), fix)
		}
		r.set.shown.Store(key, true)
	}
	return r.locale().T(key, pairs...), nil
}

// locale returns the run's locale, and tells the cache that the output depends on it.
func (r *Runner) locale() *locale.Locale {
	r.usedLanguage = true
	return r.current
}
