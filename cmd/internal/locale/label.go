package locale

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/feature/plural"

	"toolcount/cmd/internal/diag"
)

// Forms are the names of the plural forms, as CLDR has them.
var Forms = []string{"zero", "one", "two", "few", "many", other}

const (
	other      = "other"
	spelledOut = "words" // the placeholder for n in words
	nameKey    = "language"
	monthsKey  = "format.months"
	numbersKey = "format.numbers"
	// NounPrefix begins the keys of counted nouns, of which each language has as many as its grammar needs.
	NounPrefix = "noun."
)

var formNames = map[plural.Form]string{
	plural.Zero: "zero", plural.One: "one", plural.Two: "two", plural.Few: "few", plural.Many: "many", plural.Other: other,
}

// Plural names the form that goes with a count.
func (l *Locale) Plural(n int) string {
	return formNames[plural.Cardinal.MatchPlural(l.tag, max(n, -n), 0, 0, 0, 0)]
}

// Label is one entry of strings.toml.
type Label struct {
	Key string
	Pos diag.Pos
	// Texts are the forms, or the items of a list, as typed.
	Texts []string
	// forms hold text at the even indexes and placeholders' names at the odd ones.
	forms map[string][]string
}

var (
	placeholder = regexp.MustCompile(`\{\{\s*typed\s+([^{}]*?)\s*\}\}|\{\s*(\w+)\s*\}`)
	exactly     = map[string]int{"zero": 0, "one": 1, "two": 2}
)

func split(text string) []string {
	if !strings.Contains(text, "{") {
		return []string{text}
	}
	pieces, from := []string{""}, 0
	for _, match := range placeholder.FindAllStringSubmatchIndex(text, -1) {
		pieces[len(pieces)-1] += text[from:match[0]]
		if isWaiver := match[2] >= 0; isWaiver {
			pieces[len(pieces)-1] += text[match[2]:match[3]]
		} else {
			pieces = append(pieces, strings.ToLower(text[match[4]:match[5]]), "")
		}
		from = match[1]
	}
	pieces[len(pieces)-1] += text[from:]
	return pieces
}

func (l *Label) formFor(form string, n int) []string {
	if pieces, has := l.forms["zero"]; has && n == 0 {
		return pieces
	}
	pieces, has := l.forms[form]
	// French "one" covers 0, and Russian "one" 21: a form that spells out its
	// number would then print a wrong one.
	exact, standsForNumber := exactly[form]
	if !has || standsForNumber && n != exact && !showsCount(pieces) && showsCount(l.forms[other]) {
		return l.forms[other]
	}
	return pieces
}

func showsCount(pieces []string) bool { return slices.Contains(placeholders(pieces), "n") }

// placeholders returns each name in a form once, sorted.
func placeholders(pieces []string) []string {
	return slices.Compact(slices.Sorted(slices.Values(placeholdersInOrder(pieces))))
}

// placeholdersInOrder has "n" for the count, in digits or in words.
func placeholdersInOrder(pieces []string) []string {
	var names []string
	for i := 1; i < len(pieces); i += 2 {
		if pieces[i] == spelledOut {
			names = append(names, "n")
		} else {
			names = append(names, pieces[i])
		}
	}
	return names
}

// Placeholders are the values that the label shows, which a translation must show too.
func (l *Label) Placeholders() []string { return placeholders(l.forms[other]) }

// IsNoun reports whether the label is for {{count}}. Nouns are each language's own.
func (l *Label) IsNoun() bool { return strings.HasPrefix(l.Key, NounPrefix) }

// hasWords is false for a pattern such as "{n} {month}", which is in no language.
func (l *Label) hasWords() bool {
	return strings.ContainsFunc(placeholder.ReplaceAllString(strings.Join(l.Texts, ""), ""), unicode.IsLetter)
}

// Order spells out the sequence of the placeholders in each form. It is empty where no two can change places.
func (l *Label) Order() string {
	var orders []string
	for _, pieces := range l.forms {
		if names := placeholdersInOrder(pieces); len(names) > 1 {
			orders = append(orders, strings.Join(names, ","))
		}
	}
	slices.Sort(orders)
	return strings.Join(slices.Compact(orders), ";")
}

// Swaps reports whether a form has the very words of the other label's, with the placeholders in other places.
func (l *Label) Swaps(model *Label) bool {
	for _, pieces := range l.forms {
		for _, modelPieces := range model.forms {
			sameWords := slices.Equal(literals(pieces), literals(modelPieces))
			sameNames := slices.Equal(placeholders(pieces), placeholders(modelPieces))
			if sameWords && sameNames && !slices.Equal(placeholdersInOrder(pieces), placeholdersInOrder(modelPieces)) {
				return model.hasWords()
			}
		}
	}
	return false
}

func literals(pieces []string) []string {
	var texts []string
	for i := 0; i < len(pieces); i += 2 {
		texts = append(texts, pieces[i])
	}
	return texts
}

// Typed returns the texts that a label marks with {{typed}}.
func (l *Label) Typed() []string {
	var typed []string
	for _, match := range placeholder.FindAllStringSubmatch(strings.Join(l.Texts, " "), -1) {
		if match[1] != "" && !slices.Contains(typed, match[1]) {
			typed = append(typed, match[1])
		}
	}
	return typed
}

// These begin the keys of the optional labels that put a project's own names into words. None is built in.
const (
	CategoryPrefix = "category."
	TagPrefix      = "tag."
	FormulaPrefix  = "formula."
	FactPrefix     = "fact."
)

// IsNamingKey reports whether the key is that of a category's, a tag's, a formula's or a fact's label.
func IsNamingKey(key string) bool {
	return strings.HasPrefix(key, CategoryPrefix) || strings.HasPrefix(key, FormulaPrefix) ||
		strings.HasPrefix(key, FactPrefix) || strings.HasPrefix(key, TagPrefix)
}

// IsNaming reports whether the label puts a category, a tag, a formula or a fact into words.
func (l *Label) IsNaming() bool { return IsNamingKey(l.Key) }
