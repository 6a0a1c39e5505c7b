package allow

import (
	"strings"
	"unicode/utf16"
)

// clean replaces all but ASCII letters, digits and the kept characters by "_", as the apps
// written in JavaScript do: a character beyond 16 bits counts as two.
func clean(name, kept string) string {
	replaced := func(r rune) bool {
		inWord := 'a' <= r && r <= 'z' || r == '_' || 'A' <= r && r <= 'Z' || '0' <= r && r <= '9'
		return !inWord && !strings.ContainsRune(kept, r)
	}
	if !strings.ContainsFunc(name, replaced) {
		return name
	}
	var out strings.Builder
	for _, r := range name {
		if replaced(r) {
			out.WriteString("__"[:utf16.RuneLen(r)])
		} else {
			out.WriteRune(r)
		}
	}
	return out.String()
}

// slug is the cleaning that most apps use.
func slug(name string) string { return clean(name, "-") }

// cut shortens a cleaned name.
func cut(name string, length int) string { return name[:min(len(name), length)] }
