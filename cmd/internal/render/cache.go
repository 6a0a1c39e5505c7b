package render

import (
	"errors"
	"html/template"
	"io"
	"reflect"
	"strings"
)

// The cache never changes what a template gives. A template's output depends on
// its data and, only through r.locale, on the language. So output is shared by
// all languages exactly if the run did not call r.locale. Data that reaches a
// template must not change afterwards, since a pointer to it may be a key.

type cacheKey struct {
	name string
	data any
}

// maxCallDepth stops a template that calls itself through once before the stack overflows.
const maxCallDepth = 100

var errEndlessCall = errors.New("this template calls itself without end; remove the call")

// once is the template functions "once" and "shared".
func (r *renderer) once(name string, data any) (template.HTML, error) {
	if !reflect.ValueOf(data).Comparable() {
		html, _, err := r.fragment(name, data)
		return html, err
	}
	return r.cached(cacheKey{name, data})
}

// cached runs a template once for each distinct value, however many pages and rows show it.
func (r *renderer) cached(key cacheKey) (template.HTML, error) {
	if html, done := r.cache.Load(key); done {
		r.usedLanguage = true
		return html.(template.HTML), nil
	}
	if html, done := r.site.cache.Load(key); done {
		return html.(template.HTML), nil
	}
	html, localized, err := r.fragment(key.name, key.data)
	switch {
	case err != nil:
	case localized:
		r.cache.Store(key, html)
	default:
		r.site.cache.Store(key, html)
	}
	return html, err
}

func (r *renderer) fragment(name string, data any) (html template.HTML, localized bool, err error) {
	var out strings.Builder
	localized, err = r.run(&out, name, data)
	return template.HTML(out.String()), localized, err
}

// run executes a template, and reports whether its output depends on the language.
func (r *renderer) run(out io.Writer, name string, data any) (localized bool, err error) {
	switch {
	case r.site.templates.definitions[name] == nil:
		return false, undefinedError(name)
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
