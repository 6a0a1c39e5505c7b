package diag

import (
	"fmt"
	"strings"
	"testing"
)

func TestQuotedTextIsShownAsTyped(t *testing.T) {
	for typed, want := range map[string]string{
		"48\u00a0%\u202f!": "\"48\u00a0%\u202f!\"",
		"a\u200cb":         "\"a\u200cb\"",
		`\u00a0`:           `"\\u00a0"`,
		"\x1b\u202e\u200b": `"\x1b\u202e\u200b"`,
	} {
		var diags List
		diags.Errorf(File("a.md"), "%q", typed)
		diagnostic := diags.Sorted()[0]
		if diagnostic.Message != want || diagnostic.String() != "a.md:1: "+want || Readable(fmt.Sprintf("%q", typed)) != want {
			t.Errorf("got %s, want %s", diagnostic, want)
		}
	}
}

func TestShortlistCountsTheRest(t *testing.T) {
	for items, want := range map[string]string{"a": "a", "a b": "a b", "a b c d e": "a b and 3 more"} {
		if got := strings.Join(Shortlist(strings.Fields(items), 2, "and %d more"), " "); got != want {
			t.Errorf("%q gives %q, want %q", items, got, want)
		}
	}
}
