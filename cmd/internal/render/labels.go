package render

import (
	"fmt"
	"slices"
	"text/template/parse"

	"toolcount/cmd/internal/locale"
	"toolcount/cmd/internal/support/diag"
)

// labelError is a template's use of a label that cannot work, with cause and mend.
type labelError string

func (e labelError) Error() string { return string(e) }

// checkLabelKey blames the template for a key that no language has. If only some lack it, the locale blames their labels.
func (s *site) checkLabelKey(key string) error {
	if slices.ContainsFunc(s.languages, func(l *language) bool { return l.Locale.Has(key) }) {
		return nil
	}
	mend := diag.Suggest(key, s.languages[0].Locale.Keys(), "correct the key, or add the label to each language's strings.toml")
	return labelError(fmt.Sprintf("unknown label %q; %s", diag.Excerpt(key), mend))
}

// noteUnknownLabels finds the keys in parts of the project's templates that have not run, and would stop a later build.
func (s *site) noteUnknownLabels() {
	for _, d := range s.templates.sorted() {
		if !d.file.Own {
			continue
		}
		walk(func(node parse.Node) {
			if key, isLabel := literalArgument(node, "t"); isLabel {
				if err := s.checkLabelKey(key); err != nil {
					s.faults.Noticef(d.pos(node.Position()), "%s", err)
				}
			}
		}, d.Root)
	}
}

// label is the template function "t".
func (r *renderer) label(key string, pairs ...any) (string, error) {
	if err := r.site.checkLabelKey(key); err != nil {
		return "", err
	}
	if len(r.site.templates.own) > 0 {
		if name := missingValue(r.Locale, key, pairs); name != "" {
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
