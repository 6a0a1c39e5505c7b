package templating

import (
	"html/template"
	"reflect"
	"strings"

	"toolcount/cmd/internal/locale"
)

type cacheKey struct {
	name string
	data any
}

// Once returns a template's output, and runs it only for data that it has not had. The data must be comparable.
func (r *Runner) Once(l *locale.Locale, name string, data any) (template.HTML, error) {
	r.current = l
	html, err := r.cached(name, data)
	return html, r.set.explain(err)
}

// once is the template function, which takes any data.
func (r *Runner) once(name string, data any) (template.HTML, error) {
	if !reflect.ValueOf(data).Comparable() {
		html, _, err := r.fragment(name, data)
		return html, err
	}
	return r.cached(name, data)
}

func (r *Runner) cached(name string, data any) (template.HTML, error) {
	key, inLanguage := cacheKey{name, data}, r.set.localized[r.current]
	if html, done := inLanguage.Load(key); done {
		r.usedLanguage = true
		return html.(template.HTML), nil
	}
	if html, done := r.set.common.Load(key); done {
		return html.(template.HTML), nil
	}
	html, localized, err := r.fragment(name, data)
	switch {
	case err != nil:
	case localized:
		inLanguage.Store(key, html)
	default:
		r.set.common.Store(key, html)
	}
	return html, err
}

func (r *Runner) fragment(name string, data any) (html template.HTML, localized bool, err error) {
	var out strings.Builder
	localized, err = r.run(&out, name, data)
	return template.HTML(out.String()), localized, err
}
