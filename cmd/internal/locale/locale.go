// Package locale provides a language's labels, and numbers, dates and lists as that
// language writes them. The labels in labels/ come with the program, and a
// project's strings.toml overrides them key by key.
package locale

import (
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/cases"
	"golang.org/x/text/language"
	"golang.org/x/text/language/display"
	"golang.org/x/text/message"
	"golang.org/x/text/number"
	"golang.org/x/text/unicode/bidi"

	"toolcount/cmd/internal/civil"
	"toolcount/cmd/internal/diag"
)

// Locale is one language. It is safe for concurrent use.
type Locale struct {
	Code string
	Path string // of the project's strings.toml, which may not exist
	// CategoryTexts and TagTexts have the words as they are typed, by their names. They are set before any page is
	// written.
	CategoryTexts, TagTexts map[string]string

	tag       language.Tag
	direction string
	printer   *message.Printer
	labels    map[string]*Label
	numbers   map[int]string
	// builtin is the same language's catalog, or else the English one. Overrides are the project's labels, by key.
	builtin   catalog
	overrides []*Label
	// english stands in for the labels that a language lacks. It is nil for a built-in language.
	english *Locale
	diags   *diag.List
	// formatted has each value's text, since few values stand on many pages.
	formatted sync.Map
}

// Name is what the language calls itself.
func (l *Locale) Name() string {
	if l.labels[nameKey] == nil {
		return l.Capitalize(cmp.Or(display.Self.Name(l.tag), l.Code))
	}
	return l.T(nameKey)
}

// Direction is "ltr" or "rtl", by the language's script.
func (l *Locale) Direction() string { return l.direction }

// DirectionOf is Direction for a language's code.
func DirectionOf(code string) string {
	script, _ := language.Make(code).Script()
	if slices.Contains([]string{"Adlm", "Arab", "Hebr", "Mand", "Nkoo", "Rohg", "Syrc", "Thaa"}, script.String()) {
		return "rtl"
	}
	return "ltr"
}

// Isolate keeps a text in its own order, whatever stands around it: "monday.com*" in an Arabic sentence.
func Isolate(text string) string { return "\u2068" + text + "\u2069" }

// HasRightToLeftLetter reports whether any of the text is in a script such as Arabic or Hebrew.
func HasRightToLeftLetter(text string) bool {
	return strings.ContainsFunc(text, func(r rune) bool {
		properties, _ := bidi.LookupRune(r)
		return (properties.Class() == bidi.R || properties.Class() == bidi.AL) && unicode.IsLetter(r)
	})
}

// InOwnOrder isolates a name wherever directions may mix. Otherwise, neighbours in a list would swap places.
func (l *Locale) InOwnOrder(name string) string {
	if l.direction == "rtl" || HasRightToLeftLetter(name) {
		return Isolate(name)
	}
	return name
}

// Arrow points the way that the language is read. Unlike brackets, arrows are not mirrored by browsers.
func (l *Locale) Arrow() string {
	if l.Direction() == "rtl" {
		return "←"
	}
	return "→"
}

// Has reports whether there is a label.
func (l *Locale) Has(key string) bool { return l.labels[key] != nil || l.builtin.labels[key] != nil }

// Keys returns the key of every label, sorted.
func (l *Locale) Keys() []string {
	keys := slices.AppendSeq(slices.Collect(maps.Keys(l.labels)), maps.Keys(l.builtin.labels))
	slices.Sort(keys)
	return slices.Compact(keys)
}

// Overrides returns the labels of the project's strings.toml, in the order of their keys.
func (l *Locale) Overrides() []*Label { return l.overrides }

// BuiltinLabel returns the label that a project's overrides, or nil if the key is the project's own.
func (l *Locale) BuiltinLabel(key string) *Label { return l.builtin.labels[key] }

// T returns a label with its placeholders filled. The arguments are pairs of a
// name and a value; the value "n" also chooses the plural form. An unknown key or
// a missing value is an error of the build.
func (l *Locale) T(key string, pairs ...any) string {
	label := l.labels[key]
	switch {
	case label != nil:
	case key == nameKey:
		return l.Name()
	case l.Has(key):
		return markEnglish(l.english.T(key, pairs...))
	default:
		l.diags.Errorf(diag.File(l.Path), "the label %q is missing; add it", key)
		return ""
	}
	n, counted := valueOf("n", pairs).(int)
	pieces := label.forms[other]
	if counted && len(label.forms) > 1 {
		pieces = label.formFor(l.Plural(n), n)
	}
	if len(pieces) == 1 {
		return pieces[0]
	}
	var out strings.Builder
	for i, piece := range pieces {
		switch value := valueOf(piece, pairs); {
		case i%2 == 0:
			out.WriteString(piece)
		case piece == spelledOut && counted:
			out.WriteString(l.Words(n))
		case value != nil:
			out.WriteString(l.Format(value))
		default:
			l.diags.Errorf(label.Pos, "the label %q has no value for {%s}; remove it, or correct its spelling", key, piece)
		}
	}
	return out.String()
}

func valueOf(name string, pairs []any) any {
	for i := 0; i+1 < len(pairs); i += 2 {
		if pairs[i] == name {
			return pairs[i+1]
		}
	}
	return nil
}

// A Share is a percentage that knows how it is printed: a sign such as "<", if any, and a whole number.
type Share interface {
	Printed() (sign string, n int)
}

// Format writes a count, a share or a date in the language's way.
func (l *Locale) Format(value any) string {
	switch v := value.(type) {
	case string:
		return v
	case int, Share, civil.Date:
		text, done := l.formatted.Load(value)
		if !done {
			text = l.format(value)
			l.formatted.Store(value, text)
		}
		return text.(string)
	}
	return fmt.Sprint(value)
}

func (l *Locale) format(value any) string {
	switch v := value.(type) {
	case Share:
		sign, n := v.Printed()
		return sign + l.printer.Sprint(number.Percent(float64(n)/100))
	case civil.Date:
		return l.date("format.date", v)
	}
	return l.printer.Sprint(number.Decimal(value))
}

// arabicDigitRegions are those where Arabic is written with its own digits.
var arabicDigitRegions = strings.Fields("BH DJ EG ER IL IQ JO KM KW LB MR OM PS QA SA SD SO SS SY TD YE")

// numberTag returns the tag under which x/text writes a language's numbers as browsers do.
// It has no formats for "no", and its digits for Arabic are out of date.
func numberTag(tag language.Tag) language.Tag {
	switch base, _, region := tag.Raw(); {
	case base.String() == "no":
		return language.Make("nb")
	case base.String() != "ar" || tag.TypeForKey("nu") != "":
		return tag
	case slices.Contains(arabicDigitRegions, region.String()):
		return language.Make("ar-u-nu-arab")
	}
	return language.Make(tag.String() + "-u-nu-latn")
}

// Signed writes a change, with its plus or minus.
func (l *Locale) Signed(n int) string {
	switch {
	case n > 0:
		return "+" + l.Format(n)
	case n < 0:
		return "−" + l.Format(-n)
	}
	return "±" + l.Format(0)
}

// Day writes a date without its year.
func (l *Locale) Day(date civil.Date) string { return l.date("format.day", date) }

// Period writes the days from first to last, or the one day if they are the same.
// A shared year is written once, at the end where the language's dates have it.
func (l *Locale) Period(first, last civil.Date) string {
	switch {
	case first == last:
		return l.Format(last)
	case first.Year == last.Year && l.YearComesFirst():
		return l.T("format.period", "first", first, "last", l.Day(last))
	case first.Year == last.Year:
		return l.T("format.period", "first", l.Day(first), "last", last)
	}
	return l.T("format.period", "first", first, "last", last)
}

// YearComesFirst reports whether the language's dates begin with the year.
func (l *Locale) YearComesFirst() bool {
	date := l.labels["format.date"]
	return date != nil && slices.Index(placeholdersInOrder(date.forms[other]), "year") == 0
}

func (l *Locale) date(key string, date civil.Date) string {
	month := markEnglish(date.Month.String())
	if months := l.labels[monthsKey]; months != nil {
		month = months.Texts[date.Month-1]
	}
	year := l.printer.Sprint(number.Decimal(date.Year, number.NoSeparator()))
	return l.T(key, "n", date.Day, "month", month, "year", year)
}

// Words spells out the small numbers that the language's style spells out.
func (l *Locale) Words(n int) string {
	if word := l.numbers[n]; word != "" {
		return word
	}
	return l.Format(n)
}

// Separator is what stands before the item at index i of a list of n.
func (l *Locale) Separator(i, n int) string {
	switch i {
	case 0:
		return ""
	case n - 1:
		return l.T("format.and")
	}
	return l.T("format.comma")
}

// Series joins items with the language's comma alone.
func (l *Locale) Series(items []string) string { return strings.Join(items, l.T("format.comma")) }

// Capitalize makes text fit to begin a sentence.
func (l *Locale) Capitalize(text string) string {
	if rest, isEnglish := strings.CutPrefix(text, EnglishStart); isEnglish && l.english != nil {
		return EnglishStart + l.english.Capitalize(rest)
	}
	_, size := utf8.DecodeRuneInString(text)
	return cases.Upper(l.tag).String(text[:size]) + text[size:]
}

// Category is a category's name for readers: its label, or else the words as the editor typed them.
func (l *Locale) Category(name string) string {
	if l.Has(CategoryPrefix + name) {
		return l.T(CategoryPrefix + name)
	}
	return cmp.Or(l.CategoryTexts[name], name)
}

// Tag is a tag's name for readers: its label, or else the words as the editor typed them.
func (l *Locale) Tag(name string) string {
	if l.Has(TagPrefix + name) {
		return l.T(TagPrefix + name)
	}
	return cmp.Or(l.TagTexts[name], name)
}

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
	isBeside := strings.ContainsRune(frenchSpaceAfter, before) || strings.ContainsRune(frenchSpaceBefore, after)
	return l.isFrench() && isBeside
}

// BindPunctuation puts a no-break space wherever Binds asks for one.
func (l *Locale) BindPunctuation(text string) string {
	if !l.isFrench() {
		return text
	}
	return frenchSpace.ReplaceAllString(text, "${2}"+NoBreakSpace+"${1}")
}
