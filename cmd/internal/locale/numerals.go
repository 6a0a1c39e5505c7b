package locale

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/number"
)

// Numeral is a number that an editor has typed in digits.
type Numeral struct {
	// Text is as typed, with any percent sign, and Offset is its place in the text.
	Text   string
	Offset int
	// Value is the same in every language and script, as in "1500" or "94.2".
	Value string
	// IsDate is set for a year, and for a day beside the name of a month.
	IsDate bool
}

var (
	// numeral has a number's digits in its group, perhaps with the character after them.
	// The choices before that match digits that are no number, so as to pass over them.
	numeral = regexp.MustCompile(`[a-z]+://[!-~]+` + // an address
		`|\d{4}-\d\d-\d\d` + // a date
		`|[\p{Lu}\p{Ll}][-_]?\p{Nd}+(?:\.\p{Nd}+)*` + // a name such as v1.3 or GPT-4
		`|\p{Nd}\p{Lu}\pL` + // a name such as 2FA or 1Password
		`|(\p{Nd}{1,3}(?:\p{Zs}\p{Nd}{3})+(?:[.,]\p{Nd}+)?(?:\P{Nd}|$)|\p{Nd}+(?:[.,'’٫٬]\p{Nd}+)*)`)
	percentSign = regexp.MustCompile(`^\p{Zs}?[%％٪]`)
	year        = regexp.MustCompile(`^(19|20)\d\d$`)
	// ordinalEnding is what may follow a day's digits, as in "1." or "1st".
	ordinalEnding = regexp.MustCompile(`^(\.|\p{Ll}{1,2})?[\s\p{Zs}]*`)
)

// Numerals returns the numbers of a text, in the digits of any script.
func (l *Locale) Numerals(text string) []Numeral {
	if !strings.ContainsFunc(text, unicode.IsDigit) {
		return nil
	}
	var numerals []Numeral
	for _, match := range numeral.FindAllStringSubmatchIndex(text, -1) {
		start := match[2]
		if start < 0 {
			continue
		}
		digits := strings.TrimRightFunc(text[start:match[3]], isNotDigit)
		before, after := text[:start], text[start+len(digits):]
		percent := percentSign.FindString(after)
		n := Numeral{Text: digits + percent, Offset: start, Value: l.valueOfDigits(digits)}
		if percent == "" && !strings.ContainsFunc(digits, isNotDigit) {
			n.IsDate = year.MatchString(n.Value) || l.isDay(before, n, after)
		}
		numerals = append(numerals, n)
	}
	return numerals
}

// NamesForm reports whether the number is one that a plural form may spell out, as in one = "1 tool".
func (n Numeral) NamesForm() bool { return slices.Contains([]string{"0", "1", "2"}, n.Text) }

func isNotDigit(r rune) bool { return !unicode.IsDigit(r) }

// valueOfDigits takes a sign before the last three digits for a separator of thousands,
// unless it is the language's decimal sign. So a version such as 2.1 is the same in every language.
func (l *Locale) valueOfDigits(digits string) string {
	groups := strings.FieldsFunc(strings.Map(asciiDigit, digits), isNotDigit)
	signs := strings.FieldsFunc(digits, unicode.IsDigit)
	if len(signs) == 0 {
		return groups[0]
	}
	last, lastSign := groups[len(groups)-1], signs[len(signs)-1]
	decimalSign := strings.TrimFunc(l.printer.Sprint(number.Decimal(1.5)), unicode.IsDigit)
	switch {
	case len(last) == 3 && lastSign != decimalSign:
		return strings.Join(groups, "")
	case len(signs) > 1 && signs[0] == lastSign:
		return strings.Join(groups, ".")
	}
	whole := strings.Join(groups[:len(groups)-1], "")
	return strings.TrimSuffix(whole+"."+strings.TrimRight(last, "0"), ".")
}

// asciiDigit converts the digits of any script, which Unicode keeps in runs of ten.
func asciiDigit(r rune) rune {
	if !unicode.IsDigit(r) {
		return r
	}
	zero := r
	for unicode.IsDigit(zero - 1) {
		zero--
	}
	return '0' + (r-zero)%10
}

// isDay reports whether a number is beside the name of a month or, as in "3月", a part of it.
func (l *Locale) isDay(before string, n Numeral, after string) bool {
	if day, err := strconv.Atoi(n.Value); err != nil || day < 1 || day > 31 {
		return false
	}
	next := ordinalEnding.ReplaceAllString(after, "")
	for _, month := range l.months() {
		if strings.HasSuffix(strings.TrimSpace(before), month) || beginsWithWord(n.Text+after, month) ||
			beginsWithWord(next, month) || beginsWithWord(next, l.dayLink()+month) {
			return true
		}
	}
	return false
}

// beginsWithWord looks only for a lower-case letter after the word, since other scripts may do without spaces.
func beginsWithWord(text, word string) bool {
	rest, found := strings.CutPrefix(text, word)
	next, _ := utf8.DecodeRuneInString(rest)
	return found && !unicode.IsLower(next)
}

func (l *Locale) months() []string {
	if months := l.labels[monthsKey]; months != nil {
		return months.Texts
	}
	var english []string
	for month := time.January; month <= time.December; month++ {
		english = append(english, month.String())
	}
	return english
}

// dayLink returns the words between a day and its month, such as "de ".
func (l *Locale) dayLink() string {
	if day := l.labels["format.day"]; day != nil && len(day.forms[other]) > 2 {
		return strings.TrimLeftFunc(day.forms[other][2], unicode.IsSpace)
	}
	return ""
}

// warnOfUnmarked checks a project's label, which any page with figures may show.
// It may keep the built-in label's numbers.
func (l *Locale) warnOfUnmarked(label *Label) {
	if strings.HasPrefix(label.Key, "format.") {
		return
	}
	var known []Numeral
	if builtin := l.builtin.labels[label.Key]; builtin != nil {
		known = l.Numerals(strings.Join(builtin.Texts, "\n"))
	}
	for _, n := range l.Numerals(placeholder.ReplaceAllString(strings.Join(label.Texts, "\n"), "…")) {
		isKnown := slices.ContainsFunc(known, func(k Numeral) bool { return k.Value == n.Value })
		isForm := len(label.forms) > 1 && n.NamesForm()
		if !n.IsDate && !isKnown && !isForm {
			l.diags.Warnf(label.Pos, "the number %s is typed, so it will not follow the data; "+
				"remove it, or write {{typed %[1]s}} if it is to stay as it is", n.Text)
		}
	}
}
