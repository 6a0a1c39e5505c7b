package sitetest

import (
	"regexp"
	"strings"
	"testing"

	"toolcount/cmd/internal/locale"
)

// LacksLabel checks that a text has none of the English labels, in any plural form. It takes their
// keys, because a check for words that a test has typed would pass for ever once they are reworded.
func LacksLabel(t testing.TB, text string, keys ...string) {
	t.Helper()
	for _, key := range keys {
		label := locale.Builtin("en").BuiltinLabel(key)
		if label == nil {
			t.Errorf("there is no label %q", key)
			continue
		}
		for _, form := range label.Texts {
			if found := labelPattern(form).FindString(text); found != "" {
				t.Errorf("found the label %s: %q", key, found)
			}
		}
	}
}

var (
	quotedPlaceholder = regexp.MustCompile(`\\\{\w+\\\}`)
	spaces            = regexp.MustCompile(`[\s\pZ]+`)
)

// labelPattern matches a label as whole words, with any values in its placeholders.
func labelPattern(form string) *regexp.Regexp {
	pattern := strings.ReplaceAll(regexp.QuoteMeta(strings.TrimSpace(form)), `\{n\}`, `\d[\d,]*`)
	pattern = quotedPlaceholder.ReplaceAllLiteralString(pattern, `.+?`)
	pattern = spaces.ReplaceAllLiteralString(pattern, spaces.String())
	return regexp.MustCompile(`(?i)(^|\PL)` + pattern + `($|\PL)`)
}
