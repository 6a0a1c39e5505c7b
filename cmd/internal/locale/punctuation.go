package locale

import (
	"regexp"
	"strings"
)

// NoBreakSpace keeps its neighbours on one line.
const NoBreakSpace = "\u00a0"

// The punctuation that French sets off with a space, by the side on which the space stands.
const (
	frenchSpaceBefore = ":;?!»"
	frenchSpaceAfter  = "«"
)

var frenchSpace = regexp.MustCompile(" +([" + frenchSpaceBefore + "])|([" + frenchSpaceAfter + "]) +")

func (l *Locale) isFrench() bool { return l.Code == "fr" || strings.HasPrefix(l.Code, "fr-") }

// Binds reports whether a space between two characters must not break the line.
func (l *Locale) Binds(before, after rune) bool {
	return l.isFrench() && (strings.ContainsRune(frenchSpaceAfter, before) || strings.ContainsRune(frenchSpaceBefore, after))
}

// BindPunctuation puts a no-break space wherever Binds asks for one.
func (l *Locale) BindPunctuation(text string) string {
	if !l.isFrench() {
		return text
	}
	return frenchSpace.ReplaceAllString(text, "${2}"+NoBreakSpace+"${1}")
}
