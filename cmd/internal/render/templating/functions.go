package templating

import (
	"html/template"
	"maps"

	"toolcount/cmd/internal/civil"
	"toolcount/cmd/internal/locale"
)

// functions are those that templates can call. One that depends on the language must get it from r.locale.
func (r *Runner) functions() template.FuncMap {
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
		"once":       r.once,
	}
	maps.Copy(functions, r.set.functions)
	return functions
}

// locale returns the run's locale, and tells the cache that the output depends on it.
func (r *Runner) locale() *locale.Locale {
	r.usedLanguage = true
	return r.current
}
