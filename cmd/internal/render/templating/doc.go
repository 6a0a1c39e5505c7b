// Package templating runs a theme's templates in each language, and reports a
// broken one at the project's own file. It knows nothing of the pages.
//
// Parse the templates once, and give each goroutine a Runner:
//
//	set := templating.Parse(theme, locales, functions, diagnostics)
//	runner := set.NewRunner()
//	_, err := runner.Run(&page, german, "server.html", data)
//	…
//	diagnostics.Add(set.Failures()...)
//
// # Overrides
//
// A name has one definition. A project's wins over the built-in one, and one in
// a file of the project's own wins over one in its copy of a built-in file. An
// empty {{define}} replaces nothing. A definition that nothing uses gets a notice.
//
// # Functions
//
// Templates get "once", and the functions that depend on the language, such as
// "t" and "format", from this package. The functions that are passed to Parse
// must give the same result in every language.
//
// # The cache
//
// html/template is slow, so {{once NAME DATA}} and [Runner.Once] reuse a
// template's output for equal data. Output is kept for each language if the run
// called a function that depends on the language, and for all of them if not.
// Data must not change once a template has had it, since a pointer may be a key.
// The output is finished HTML, so a script quotes it and an attribute drops its tags.
//
// # Diagnostics
//
// A run that fails returns [ErrFailed]. One mistake fails many pages, so
// [Set.Failures] works out the causes after the last run. It blames the
// project's template even where Go stopped in a built-in one. [Set.BrokenHTML]
// and [Set.UnknownLabels] find mistakes that stopped no run.
//
// # English labels
//
// A label that a language lacks comes out in English, between two marks.
// [MarkEnglish] turns those into lang="en" in a finished file.
package templating
