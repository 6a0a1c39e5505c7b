// Package templating runs a theme's templates in each language. It knows nothing of the pages.
//
// Parse the templates once, and give each goroutine a Runner:
//
//	set, err := templating.Parse(theme, locales, functions)
//	runner := set.NewRunner()
//	err = runner.Run(&page, german, "server.html", data)
//
// As in Go, a later definition of a name replaces an earlier one, unless it is
// empty. A template that fails returns an [Error].
//
// # Functions
//
// Templates get "once", and the functions that depend on the language, such as
// "t" and "format", from this package. The functions that are passed to Parse
// must return the same result in every language.
//
// # The cache
//
// html/template is slow, so {{once NAME DATA}} and [Runner.Once] reuse a
// template's output for equal data. Output is kept for each language if the run
// called a function that depends on the language, and for all of them if not.
// Data must not change once a template has had it, since a pointer may be a key.
// The output is finished HTML, so a script quotes it and an attribute drops its tags.
//
// # English labels
//
// A label that a language lacks comes out in English, between two marks.
// [MarkEnglish] turns those into lang="en" in a finished file.
package templating
