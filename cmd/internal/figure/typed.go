package figure

import (
	"regexp"
	"strings"
	"unicode"

	"toolcount/cmd/internal/support/diag"
)

// numeral matches digits with their separators, and with any Latin letters
// that touch them, so that "v13" and "1.5" can be told from 13 and 1.
var numeral = regexp.MustCompile(`(\p{Latin}-?)?(\p{Nd}+(?:[.,'\x{a0}\x{202f}]\p{Nd}{3})*)([.,]\p{Nd}+|\p{Latin})?`)

// typedMeasures are the measures that typed numbers are compared with. The list
// is closed: a new entry could fail a report that passed -strict before.
var typedMeasures = strings.Fields(`tools read write named named.write unlisted unlisted.read unlisted.write
	destructive idempotent open_world deletes deletes.permanent deletes.trash deletes.unspecified disputed unsure decided`)

// WarnOfTyped warns of each number in the text that equals a figure: when the
// data changes, the figure will follow and the typed number will not.
func (s *Set) WarnOfTyped(text string, pos diag.Pos, faults *diag.List) {
	if !strings.ContainsFunc(text, unicode.IsDigit) {
		return
	}
	for _, match := range numeral.FindAllStringSubmatch(text, -1) {
		before, typed, after := match[1], match[2], match[3]
		if before != "" || after != "" || len(typed) > 1 && typed[0] == '0' { // no figure is written "040"
			continue
		}
		if name, found := s.nameByValue()[valueOf(typed)]; found {
			faults.Warnf(pos, "the typed number %s equals the figure %s; write {{%s}}, or {{typed %s}} if it means something else",
				typed, name, name, typed)
		}
	}
}

// valueOf reads the digits of any script, which Unicode keeps in runs of ten.
func valueOf(typed string) int {
	n := 0
	for _, r := range typed {
		if unicode.IsDigit(r) {
			zero := r
			for unicode.IsDigit(zero - 1) {
				zero--
			}
			n = n*10 + int(r-zero)%10
		}
	}
	return n
}

func (s *Set) indexByValue() map[int]string {
	names := map[int]string{}
	for name, figure := range s.All() {
		n, isNumber := figure.Number()
		// The shortest name within the first scope is the likeliest: total.read, not total.named.write.
		if known := names[n]; isNumber && !figure.isDetail && (known == "" || sameScope(known, name) && len(name) <= len(known)) {
			names[n] = name
		}
	}
	return names
}

func sameScope(a, b string) bool {
	first, _, _ := strings.Cut(a, ".")
	return strings.HasPrefix(b, first+".")
}
