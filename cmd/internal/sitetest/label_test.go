package sitetest

import (
	"testing"

	"toolcount/cmd/internal/locale"
)

// recorder notes a failure, and does not pass it on.
type recorder struct {
	testing.TB
	failed bool
}

func (r *recorder) Errorf(string, ...any) { r.failed = true }

func TestLacksLabelFailsOnTheLabelOrAnUnknownKey(t *testing.T) {
	english := locale.Builtin("en")
	for _, c := range []struct {
		text, key string
		fails     bool
	}{
		{english.T("later.added", "n", 1), "later.added", true},
		{english.T("later.added", "n", 1200), "later.added", true},
		{"Something else.", "later.added", false},
		{"Something else.", "later.no_such_label", true},
	} {
		r := &recorder{TB: t}
		if LacksLabel(r, c.text, c.key); r.failed != c.fails {
			t.Errorf("%s in %q: failed = %t", c.key, c.text, r.failed)
		}
	}
}

func TestALabelIsMatchedAsWholeWords(t *testing.T) {
	pattern := labelPattern("{n} tools (of {server}) are new")
	for text, want := range map[string]bool{
		"So 3\u00a0Tools (of Acme Inc.) are new.": true,
		"3 tools (of Acme) are newly named":       false,
		"Named tools (of Acme) are new":           false,
	} {
		if pattern.MatchString(text) != want {
			t.Errorf("%q: want %t", text, want)
		}
	}
}
