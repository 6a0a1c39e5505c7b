package render

import (
	"fmt"
	"html/template"
	"slices"

	"toolcount/cmd/internal/address"
	"toolcount/cmd/internal/allow"
	"toolcount/cmd/internal/content/locale"
	"toolcount/cmd/internal/inventory"
	"toolcount/cmd/internal/render/palette"
	"toolcount/cmd/internal/render/theme"
	"toolcount/cmd/internal/support/civil"
	"toolcount/cmd/internal/support/diag"
	"toolcount/cmd/internal/support/visible"
)

// functions are those that templates can call. One that depends on the language must get it from r.locale.
func (r *renderer) functions() template.FuncMap {
	return template.FuncMap{
		"redline":       redline,
		"reveal":        visible.Reveal,
		"t":             r.label,
		"format":        func(value any) string { return r.locale().Format(value) },
		"period":        func(first, last civil.Date) string { return r.locale().Period(first, last) },
		"separator":     func(i, n int) string { return r.locale().Separator(i, n) },
		"capitalize":    func(text string) string { return r.locale().Capitalize(text) },
		"language":      func() string { return r.locale().Code },
		"dataLanguage":  func() string { return r.site.Settings.DataLanguage },
		"direction":     func() string { return r.locale().Direction() },
		"dataDirection": func() string { return r.site.dataDirection },
		"arrow":         func() string { return r.locale().Arrow() },
		"day":           func(date civil.Date) string { return r.locale().Day(date) },
		"inLanguage":    func(code string) string { return r.locale().InLanguage(code) },
		"hintKeys":      func() [4]string { return inventory.HintKeys },
		"apps":          func() []*allow.App { return allow.Apps },
		"once":          r.once,
		"shared":        r.once,
		"anchor":        address.Anchor,
		"toolHref":      address.Tool,
		"colours":       func() *palette.Palette { return r.site.Settings.Colours },
		"logo":          func() *theme.Logo { return r.site.Theme.Logo },
		"darkLogo":      func() *theme.Logo { return r.site.Theme.DarkLogo },
	}
}

// locale gives the page's locale, and tells the cache that the output depends on it.
func (r *renderer) locale() *locale.Locale {
	r.usedLanguage = true
	return r.Locale
}

// labelError is a template's use of a label that cannot work, with cause and mend.
type labelError string

func (e labelError) Error() string { return string(e) }

// label blames the template for a key that no language has. If only some lack it, the locale blames their labels.
func (r *renderer) label(key string, pairs ...any) (string, error) {
	has := func(l *language) bool { return l.Locale.Has(key) }
	if !has(r.language) && !slices.ContainsFunc(r.site.languages, has) {
		mend := diag.Suggest(key, r.site.languages[0].Locale.Keys(), "correct the key, or add the label to each language's strings.toml")
		return "", labelError(fmt.Sprintf("unknown label %q; %s", diag.Excerpt(key), mend))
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
