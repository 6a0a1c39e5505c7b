package diag

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/agnivade/levenshtein"

	"toolcount/cmd/internal/spelling"
)

// Printable escapes control characters, which a terminal would act on instead of showing.
func Printable(text string) string {
	var out strings.Builder
	for _, r := range text {
		if unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r) {
			out.WriteString(strings.Trim(strconv.QuoteRuneToASCII(r), "'"))
		} else {
			out.WriteRune(r)
		}
	}
	return out.String()
}

// Readable is Printable for a message, whose quotations it shows as they were typed.
func Readable(message string) string { return Printable(unescapeSpaces(message)) }

var (
	quotation = regexp.MustCompile(`"(?:[^"\\]|\\.)*"`)
	escape    = regexp.MustCompile(`\\(?:u[0-9a-f]{4}|.)`)
)

// unescapeSpaces undoes what %q does to the spaces and joiners of ordinary writing.
// Other invisible characters stay escaped.
func unescapeSpaces(message string) string {
	if !strings.Contains(message, `\u`) {
		return message
	}
	return quotation.ReplaceAllStringFunc(message, func(quoted string) string {
		return escape.ReplaceAllStringFunc(quoted, func(escaped string) string {
			r, _, _, err := strconv.UnquoteChar(escaped, '"')
			if err == nil && unicode.In(r, unicode.Zs, unicode.Join_Control) {
				return string(r)
			}
			return escaped
		})
	})
}

// Excerpt shortens an editor's text to what a message can quote.
func Excerpt(text string) string {
	const maxLength = 70
	if utf8.RuneCountInString(text) <= maxLength {
		return text
	}
	return string([]rune(text)[:maxLength]) + "…"
}

// Shortlist keeps the first items of a long list, and counts the rest in a format such as "and %d more".
func Shortlist(items []string, most int, restFormat string) []string {
	if len(items) <= most {
		return items
	}
	return append(items[:most:most], fmt.Sprintf(restFormat, len(items)-most))
}

// JoinFirst joins the first items by commas, and counts the rest: "a, b, and 3 more".
func JoinFirst(items []string, most int) string {
	return strings.Join(Shortlist(items, most, "and %d more"), ", ")
}

// Suggest is the fix for a mistyped word: `did you mean "x"?` if one of the
// known words is close, and otherwise the fallback.
func Suggest(word string, known []string, fallback string) string {
	word = spelling.Fold(Excerpt(word))
	best, bestDistance := "", min(len(word)/3+1, 4)+1
	for _, candidate := range known {
		distance := levenshtein.ComputeDistance(word, spelling.Fold(candidate))
		if len(word) >= 4 && strings.HasPrefix(spelling.Fold(candidate), word) {
			distance = min(distance, 2)
		}
		if distance == 2 && sameLetters(word, spelling.Fold(candidate)) {
			distance = 1 // two swapped letters count as one typo
		}
		if distance < bestDistance || distance == bestDistance && best != "" && candidate < best {
			best, bestDistance = candidate, distance
		}
	}
	if best == "" {
		return fallback
	}
	return "did you mean " + strconv.Quote(best) + "?"
}

// SuggestAmong is Suggest for a few known words, which it lists if none is close.
func SuggestAmong(word string, known []string) string {
	return Suggest(word, known, "use "+Choices(known))
}

func sameLetters(a, b string) bool {
	return slices.Equal(slices.Sorted(slices.Values([]rune(a))), slices.Sorted(slices.Values([]rune(b))))
}

// Choices lists words as `"a", "b" or "c"`.
func Choices[S ~string](words []S) string {
	quoted := make([]string, len(words))
	for i, word := range words {
		quoted[i] = strconv.Quote(string(word))
	}
	if len(quoted) < 2 {
		return strings.Join(quoted, "")
	}
	return strings.Join(quoted[:len(quoted)-1], ", ") + " or " + quoted[len(quoted)-1]
}
