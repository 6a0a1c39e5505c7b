// Package spelling cleans up and compares words and addresses that people type or paste.
package spelling

import (
	"net/url"
	"strings"
	"unicode"
)

// Trim drops the spaces around a text, and the invisible characters that come along when it is pasted.
func Trim(text string) string {
	return strings.TrimFunc(text, func(r rune) bool {
		return unicode.IsSpace(r) || r >= 0x80 && unicode.Is(unicode.Cf, r)
	})
}

var separators = strings.NewReplacer("_", "", "-", "", " ", "")

// Fold drops what differs between naming styles, so that read_only_hint equals readOnlyHint.
func Fold(word string) string { return separators.Replace(strings.ToLower(word)) }

// IsWebAddress reports whether text is a complete http or https address.
func IsWebAddress(text string) bool {
	address, err := url.Parse(text)
	return err == nil && address.Host != "" && (address.Scheme == "http" || address.Scheme == "https")
}
