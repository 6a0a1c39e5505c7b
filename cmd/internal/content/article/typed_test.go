package article

import (
	"regexp"
	"strings"
	"testing"

	"toolcount/cmd/internal/diag"
	"toolcount/cmd/internal/locale"
)

var suggestedTag = regexp.MustCompile(`\{\{typed (.*)\}\}`)

// unmarked returns the numbers of a page that get a warning, as its fix marks them.
func unmarked(t *testing.T, language, page string) string {
	t.Helper()
	var diags diag.List
	ParsePage("a.md", page, &diags).WarnOfUnmarked(locale.Builtin(language), &diags)
	var numbers []string
	for _, diagnostic := range diags.Sorted() {
		match := suggestedTag.FindStringSubmatch(diagnostic.Message)
		if match == nil || diagnostic.Severity != diag.Warning {
			t.Fatalf("%q: %s", page, diagnostic)
		}
		numbers = append(numbers, match[1])
	}
	return strings.Join(numbers, "|")
}

func TestEveryNumberNeedsAMark(t *testing.T) {
	for _, c := range []struct{ language, markdown, want string }{
		{"en", "272 tools: 129 read.", "129|272"},
		{"en", "1,500 or 94.2%, 2,026", "1,500|2,026|94.2%"},
		{"de", "1.500 oder 50 %", "1.500|50 %"},
		{"fr", "1 500 outils", "1 500"},
		{"en", "٢٨١ and ２７ and 共9个", "9|٢٨١|２７"},
		{"en", "&#55; and **8** and a 30-day bin, 10x, 5K", "10|30|5|7|8"},
		{"en", "[5 tools](a6.html) ![7 bars](8.png) [a](b 'the 9')", "5|7|9"},
		{"en", "| a | b |\n|-|-|\n| 12 | March |", "12"},
		{"en", "A[^1]\n\n[^1]: Of 33.", "33"},
		{"en", "{{chart squares}} All 272\n\n## Top 10 {#top-11}", "272|10"},
		{"en", "{{when no}}Hidden 5.", "5"},
		{"en", `{{plural total.read one="1 tool" other="all 40"}}`, "40"},
		{"en", "12 may write, 13 in March, 14 Mayors, 45 March", "12|13|14|45"},
		{"de", "Am 12 March", "12"},

		{"en", "1. One\n2. Two\n\n`3` <!-- 4 --> <https://example.org/5> https://example.org/6\n\n```\n7\n```", ""},
		{"en", "v13, v1.2.3, GPT-4, S3, 2FA, 1Password, in 2026, the 1990s, 2025-06-18", ""},
		{"en", "12 March 2026, March 13, 2026, 1st\nMay, 2&nbsp;June", ""},
		{"de", "1\\. Januar und 28. Oktober 2026", ""},
		{"es", "el 28 de octubre de 2026", ""},
		{"fr", "le 1er mars", ""},
		{"en", "{{typed 50}} {{typed 1,500}} {{typed 94.2%}} {{typed 50 %}} {{birch.on.2026-02-01.tools}}", ""},
	} {
		if got := unmarked(t, c.language, "+++\ntitle = 'T'\n+++\n"+c.markdown); got != c.want {
			t.Errorf("%q: got %q, want %q", c.markdown, got, c.want)
		}
	}
	if got := unmarked(t, "en", "+++\ntitle = '272 tools'\ndescription = 'Of 4 servers'\n+++\nText"); got != "272|4" {
		t.Errorf("front matter: got %q", got)
	}
}

func TestAMarkedNumberIsShownAsTyped(t *testing.T) {
	checkOutputs(t, "de", []outputCase{
		{"{{typed 1.500}}, {{typed 94,2%}}, {{typed 50 %}}, {{typed 1 500}}", "<p>1.500, 94,2%, 50\u00a0%, 1\u00a0500</p>"},
	})
}
