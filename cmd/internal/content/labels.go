package content

import (
	"strings"

	"toolcount/cmd/internal/content/article"
	"toolcount/cmd/internal/diag"
	"toolcount/cmd/internal/figure"
	"toolcount/cmd/internal/locale"
)

// labelFiles returns the labels to compare. A translation that leaves a built-in
// label alone is complete; one that overrides it is compared with the source's
// override or, if there is none, with the source's built-in label.
func labelFiles(source, translation *locale.Locale) (original, translated unitFile) {
	original.Path, translated.Path = source.Path, translation.Path
	unmatched := map[string]bool{}
	for _, label := range translation.Overrides() {
		if label.IsNoun() || label.IsNaming() {
			continue
		}
		u := labelUnit(label, translation)
		u.label.isUsualOrder = true
		if builtin := translation.BuiltinLabel(label.Key); builtin != nil {
			u.label.isUsualOrder = label.Order() == builtin.Order()
			u.label.isSwapped = label.Swaps(builtin)
		}
		translated.Sections = append(translated.Sections, u)
		unmatched[label.Key] = true
	}
	for _, label := range source.Overrides() {
		if !label.IsNoun() && !label.IsNaming() && (unmatched[label.Key] || source.BuiltinLabel(label.Key) == nil) {
			original.Sections = append(original.Sections, labelUnit(label, source))
		}
		delete(unmatched, label.Key)
	}
	for _, label := range translation.Overrides() {
		if builtin := source.BuiltinLabel(label.Key); builtin != nil && unmatched[label.Key] {
			u := labelUnit(builtin, source)
			u.label.isBuiltin = true
			original.Sections = append(original.Sections, u)
		}
	}
	return original, translated
}

// labelFacts is what the lock needs to know of a unit that is a label.
type labelFacts struct {
	// order spells out the placeholders in turn.
	order string
	// isBuiltin is set for a source that comes with the program. A new wording of it makes nothing stale.
	isBuiltin bool
	// isUsualOrder is set if the placeholders are in the order of the built-in label, and
	// isSwapped if they have changed places among that label's own words.
	isUsualOrder, isSwapped bool
}

func labelUnit(label *locale.Label, l *locale.Locale) unit {
	u := unit{
		Name: Strings + "/" + label.Key, Pos: label.Pos, Words: strings.Join(label.Texts, " "),
		label: &labelFacts{order: label.Order()},
	}
	var uses []article.Use
	for _, name := range label.Placeholders() {
		uses = append(uses, article.Use{Name: "{" + name + "}", Pos: label.Pos})
	}
	for _, text := range label.Typed() {
		uses = append(uses, article.Use{Typed: text, Pos: label.Pos})
	}
	u.setUses(uses, u.Words, l)
	return u
}

// warnOfSwappedLabels is for the source language, which has no lock to catch them.
func (l *Language) warnOfSwappedLabels(diags *diag.List) {
	for _, label := range l.Locale.Overrides() {
		if builtin := l.Locale.BuiltinLabel(label.Key); builtin != nil && label.Swaps(builtin) {
			diags.Warnf(label.Pos, "the placeholders of the label %q have changed places; put them back as in %q",
				label.Key, builtin.Texts[len(builtin.Texts)-1])
		}
	}
}

// checkNamingLabels tells of a label for no category, tag or formula, and of one that only the source language has.
func (l *Language) checkNamingLabels(source *Language, figures *figure.Set, diags *diag.List) {
	if l.Locale == nil || source.Locale == nil || !figures.Complete() {
		return
	}
	for _, label := range l.Locale.Overrides() {
		if category, isCategory := strings.CutPrefix(label.Key, locale.CategoryPrefix); isCategory {
			if err := figures.CheckCategory(category); err != nil {
				diags.Noticef(label.Pos, "no page shows this label: %v", err)
			}
		}
		if tag, isTag := strings.CutPrefix(label.Key, locale.TagPrefix); isTag {
			if err := figures.CheckTag(tag); err != nil {
				diags.Noticef(label.Pos, "no page shows this label: %v", err)
			}
		}
		if name, isFormula := strings.CutPrefix(label.Key, locale.FormulaPrefix); isFormula && !figures.HasFormula(name) {
			diags.Noticef(label.Pos, "no page shows this label: data/figures.toml has no formula %q", diag.Excerpt(name))
		}
	}
	for _, label := range source.Locale.Overrides() {
		if label.IsNaming() && !l.Locale.Has(label.Key) {
			diags.Noticef(diag.File(l.Locale.Path),
				"the label %q is not translated, so readers of this language go without it", label.Key)
		}
	}
}
