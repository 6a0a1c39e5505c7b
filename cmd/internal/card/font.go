package card

import (
	"slices"
	"strings"
	"sync"
	"unicode"

	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/text/language"
)

// Font is a typeface for the card.
type Font struct{ outlines *sfnt.Font }

// BuiltinFont has Latin, Greek and Cyrillic letters.
var BuiltinFont = sync.OnceValue(func() *Font {
	outlines, _ := sfnt.Parse(gobold.TTF) // it is compiled in
	return &Font{outlines}
})

// regionalNames are the words by which a font's name says whose forms of the Chinese characters it has, by script.
var regionalNames = map[string]string{"Jpan": "JP", "Kore": "KR", "Hans": "SC", "Hant": "TC"}

// ParseFont reads a TTF, OTF or TTC file.
// Of a collection it takes the font that is named for the language, or else the first.
func ParseFont(data []byte, code string) (*Font, error) {
	collection, err := sfnt.ParseCollection(data)
	if err != nil {
		return nil, err
	}
	script, _ := language.Make(code).Script()
	for i := range collection.NumFonts() {
		outlines, err := collection.Font(i)
		if err != nil {
			return nil, err
		}
		name, _ := outlines.Name(nil, sfnt.NameIDFamily) // a font may have none
		if slices.Contains(strings.Fields(name), regionalNames[script.String()]) {
			return &Font{outlines}, nil
		}
	}
	outlines, err := collection.Font(0)
	return &Font{outlines}, err
}

// Lacks returns the first character of the text that the font cannot draw, or "".
func (f *Font) Lacks(text string) string {
	for _, r := range drawable(text) {
		if glyph, err := f.outlines.GlyphIndex(nil, r); err != nil || glyph == 0 {
			return string(r)
		}
	}
	return ""
}

// CanDraw reports whether the card can set the text in the font.
func (f *Font) CanDraw(text string) bool { return !NeedsShaping(text) && f.Lacks(text) == "" }

// simpleScripts run from left to right, with one glyph for each character.
var simpleScripts = []*unicode.RangeTable{
	unicode.Common, unicode.Inherited, unicode.Latin, unicode.Greek, unicode.Cyrillic, unicode.Armenian, unicode.Georgian,
	unicode.Ethiopic, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Bopomofo, unicode.Hangul,
}

// NeedsShaping reports whether the text's letters must be joined or reordered, which the card cannot do in any font.
func NeedsShaping(text string) bool {
	return strings.ContainsFunc(text, func(r rune) bool { return !unicode.In(r, simpleScripts...) })
}

// drawable drops invisible characters, and replaces the narrow space of French, which many fonts lack.
func drawable(text string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case r == '\u202f':
			return '\u00a0'
		case unicode.In(r, unicode.Cf, unicode.Variation_Selector):
			return -1
		}
		return r
	}, text)
}
