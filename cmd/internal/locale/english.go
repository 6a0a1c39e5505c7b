package locale

import "strings"

// EnglishStart and EnglishEnd stand around a label that is shown in English because
// it has no translation. They are Unicode noncharacters, which pass through
// templates as text; render turns them into markup, or drops them.
const (
	EnglishStart = "\ufdd0"
	EnglishEnd   = "\ufdd1"
)

var englishMarks = strings.NewReplacer(EnglishStart, "", EnglishEnd, "")

func markEnglish(text string) string { return EnglishStart + Unmarked(text) + EnglishEnd }

// Unmarked is the text for a place that cannot name a language.
func Unmarked(text string) string { return englishMarks.Replace(text) }

// FallsBack reports whether the language is not built in, so that its texts may hold the marks.
func (l *Locale) FallsBack() bool { return l.english != nil }
