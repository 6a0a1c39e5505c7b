package render

import (
	"html/template"

	"toolcount/cmd/internal/address"
	"toolcount/cmd/internal/allow"
	"toolcount/cmd/internal/inventory"
	"toolcount/cmd/internal/locale"
	"toolcount/cmd/internal/project/palette"
	"toolcount/cmd/internal/project/theme"
	"toolcount/cmd/internal/support/civil"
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
