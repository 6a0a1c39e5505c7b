package render

import (
	"html/template"

	"toolcount/cmd/internal/address"
	"toolcount/cmd/internal/allow"
	"toolcount/cmd/internal/inventory"
	"toolcount/cmd/internal/project/palette"
	"toolcount/cmd/internal/project/theme"
	"toolcount/cmd/internal/visible"
)

// functions are the template functions that are the same in every language. Package templating has the others.
func (s *site) functions() template.FuncMap {
	return template.FuncMap{
		"redline":       sharedRedlines(),
		"reveal":        visible.Reveal,
		"dataLanguage":  func() string { return s.Settings.DataLanguage },
		"dataDirection": func() string { return s.dataDirection },
		"hintKeys":      func() [4]string { return inventory.HintKeys },
		"apps":          func() []*allow.App { return allow.Apps },
		"bars":          bars,
		"languageLinks": languageLinks,
		"anchor":        address.Anchor,
		"serverHref":    address.Server,
		"historyHref":   address.History,
		"laterAnchor":   laterAnchor,
		"toolHref":      address.Tool,
		"categoryHref":  address.Category,
		"byDeleting":    byDeleting,
		"byMethod":      byMethod,
		"bySource":      bySource,
		"colours":       func() *palette.Palette { return s.Settings.Colours },
		"logo":          func() *theme.Logo { return s.Theme.Logo },
		"darkLogo":      func() *theme.Logo { return s.Theme.DarkLogo },
	}
}
