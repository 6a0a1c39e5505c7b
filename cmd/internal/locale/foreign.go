package locale

import (
	"cmp"

	"golang.org/x/text/language"
	"golang.org/x/text/language/display"
)

// InLanguage is the mark for a text in another language, such as "(auf Englisch)".
// It is empty for this language, in any of its regions.
func (l *Locale) InLanguage(code string) string {
	const key = "source.language"
	other, _ := language.Make(code).Base()
	if own, _ := l.tag.Base(); own == other {
		return ""
	}
	namer := display.Languages(l.tag)
	if namer == nil || l.english != nil && l.labels[key] == nil {
		namer = display.English.Languages() // to suit the label that stands in
	}
	return l.T(key, "language", cmp.Or(namer.Name(other), code))
}
