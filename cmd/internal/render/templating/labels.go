package templating

import (
	"fmt"
	"slices"
	"text/template/parse"

	"toolcount/cmd/internal/diag"
	"toolcount/cmd/internal/locale"
)

// labelError is a template's use of a label that cannot work, with cause and fix.
type labelError string

func (e labelError) Error() string { return string(e) }

// checkLabelKey blames the template for a key that no language has. If only some lack it, the locale blames their labels.
func (s *Set) checkLabelKey(key string) error {
	if slices.ContainsFunc(s.locales, func(l *locale.Locale) bool { return l.Has(key) }) {
		return nil
	}
	fix := diag.Suggest(key, s.locales[0].Keys(), "correct the key, or add the label to each language's strings.toml")
	return labelError(fmt.Sprintf("unknown label %q; %s", diag.Excerpt(key), fix))
}

// UnknownLabels returns a notice for each unknown key in the project's templates.
// One in a part that has not run would stop a later build.
func (s *Set) UnknownLabels() []diag.Diagnostic {
	var notices []diag.Diagnostic
	for _, d := range s.sorted() {
		if !d.file.Own {
			continue
		}
		walk(func(node parse.Node) {
			if key, isLabel := literalArgument(node, "t"); isLabel {
				if err := s.checkLabelKey(key); err != nil {
					notices = append(notices, diag.Diagnostic{Pos: d.pos(node.Position()), Severity: diag.Notice, Message: err.Error()})
				}
			}
		}, d.Root)
	}
	return notices
}

// label is the template function "t".
func (r *Runner) label(key string, pairs ...any) (string, error) {
	if err := r.set.checkLabelKey(key); err != nil {
		return "", err
	}
	if r.set.HasOverrides() {
		if name := missingValue(r.current, key, pairs); name != "" {
			return "", labelError(fmt.Sprintf("the label %q needs a value for {%s}; add %[2]q and the value after the key", key, name))
		}
	}
	return r.locale().T(key, pairs...), nil
}

// missingValue names a placeholder of a built-in label that the pairs do not fill.
func missingValue(l *locale.Locale, key string, pairs []any) string {
	label := l.BuiltinLabel(key)
	if label == nil {
		return ""
	}
	for _, name := range label.Placeholders() {
		dropsIt := func(own *locale.Label) bool { return own.Key == key && !slices.Contains(own.Placeholders(), name) }
		if !slices.Contains(pairs, any(name)) && !slices.ContainsFunc(l.Overrides(), dropsIt) {
			return name
		}
	}
	return ""
}
