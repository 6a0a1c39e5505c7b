package figure

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"toolcount/cmd/internal/support/diag"
	"toolcount/cmd/internal/tally"
)

// numeral matches digits with their separators, and with any Latin letters
// that touch them, so that "v13" and "1.5" can be told from 13 and 1.
var numeral = regexp.MustCompile(`(\p{Latin}-?)?(\p{Nd}+(?:[.,'\x{a0}\x{202f}]\p{Nd}{3})*)([.,]\p{Nd}+|\p{Latin})?`)

// typedMeasures are the measures that typed numbers are compared with. The list
// is closed: a new entry could fail a report that passed -strict before.
var typedMeasures = strings.Fields(`tools read write named named.write unlisted unlisted.read unlisted.write
	destructive idempotent open_world deletes deletes.permanent deletes.trash deletes.unspecified disputed unsure decided`)

// Mentions tell which servers a paragraph is about.
type Mentions struct {
	// Words are the paragraph's text, and Names those of its figures, or servers' ids.
	Words string
	Names []string
}

// WarnOfTyped warns of each number in the text that equals a total, or a figure of a server that is
// mentioned: when the data changes, the figure will follow and the typed number will not.
func (s *Set) WarnOfTyped(text string, mentions Mentions, pos diag.Pos, faults *diag.List) {
	if !strings.ContainsFunc(text, unicode.IsDigit) {
		return
	}
	scopes := s.typedScopes(mentions)
	for _, match := range numeral.FindAllStringSubmatch(text, -1) {
		before, typed, after := match[1], match[2], match[3]
		if before != "" || after != "" || len(typed) > 1 && typed[0] == '0' { // no figure is written "040"
			continue
		}
		if name := s.nameOfValue(valueOf(typed), scopes); name != "" {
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

// typedScopes gives the totals, and then each list of the servers that are mentioned.
func (s *Set) typedScopes(mentions Mentions) []string {
	scopes := []string{tally.Total, tally.All}
	for _, name := range s.order {
		if server := s.subjects[name].server; server != nil && mentions.include(server) {
			scopes = append(scopes, name)
		}
	}
	return scopes
}

func (m Mentions) include(server *tally.Server) bool {
	return hasWord(m.Words, server.Name) || slices.ContainsFunc(m.Names, func(name string) bool {
		id, _, _ := strings.Cut(name, ".")
		return strings.EqualFold(id, server.ID)
	})
}

// hasWord looks only at Latin letters beside the word, since other scripts may do without spaces.
func hasWord(text, word string) bool {
	for {
		before, after, found := strings.Cut(text, word)
		if !found || word == "" {
			return false
		}
		last, _ := utf8.DecodeLastRuneInString(before)
		next, _ := utf8.DecodeRuneInString(strings.TrimPrefix(after, "s")) // a genitive, as in German
		if !unicode.Is(unicode.Latin, last) && !unicode.Is(unicode.Latin, next) {
			return true
		}
		text = after
	}
}

// nameOfValue gives the shortest name in the first scope that has the number: total.read, not total.named.write.
func (s *Set) nameOfValue(value int, scopes []string) string {
	for _, prefix := range scopes {
		var names []string
		for name, figure := range s.scopes[prefix]() {
			if n, isNumber := figure.Number(); isNumber && n == value && !figure.isDetail {
				names = append(names, name)
			}
		}
		if len(names) > 0 {
			return prefix + "." + slices.MinFunc(names, func(a, b string) int { return cmp.Or(len(a)-len(b), cmp.Compare(b, a)) })
		}
	}
	return ""
}
