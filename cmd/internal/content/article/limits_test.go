package article

import (
	"strings"
	"testing"

	"toolcount/cmd/internal/diag"
	"toolcount/cmd/internal/tally/tallytest"
)

func TestLimits(t *testing.T) {
	repeat := strings.Repeat
	fenced := func(code string) string { return "```\n" + code + "\n```" }
	staircase := func(levels int) string {
		var list strings.Builder
		for level := range levels {
			list.WriteString(repeat("  ", level) + "- a\n")
		}
		return list.String()
	}
	numbers := repeat("17 ", 40)
	for name, c := range map[string]struct{ markdown, want string }{
		"numbers in fenced code":   {fenced(numbers), ""},
		"numbers in indented code": {"    " + numbers, ""},
		"numbers in a paragraph":   {numbers + "\n" + repeat("-1.5 ", 40), ""},
		"numbers in a table row":   {"a | b\n--|--\n" + numbers + "| " + numbers, ""},
		"markers in fenced code":   {fenced(repeat("> ", 99) + "\n" + repeat("- ", 99) + "\n" + repeat(" ", 200) + "x"), ""},
		"brackets in fenced code":  {fenced(repeat("[(", 99)), ""},
		"code in a quoted list":    {"> - ```\n>   " + repeat("[", 99) + "\n>   ```", ""},
		"long fenced code":         {fenced(repeat("some code\n", 10_000)), ""},
		"brackets in a code span":  {"`" + repeat("[", 99) + "`", ""},
		"brackets in a comment":    {"Text.\n\n<!-- " + repeat("[", 99) + " -->", ""},
		"escaped brackets":         {repeat(`\[`, 99), ""},
		"a bracket in each row":    {"| a |\n|---|\n" + repeat("| [ |\n", 99), ""},
		"unclosed parentheses":     {repeat("sad :( ", 99), ""},
		"half-open intervals":      {repeat("[0, 1) ", 99), ""},
		"links and images":         {repeat("[![a](b)](c) ", 99), ""},
		"a long rule":              {repeat("- ", 99), ""},
		"an indented continuation": {"- a\n" + repeat(" ", 200) + "b", ""},
		"32 quotes":                {repeat("> ", 32) + "x", ""},
		"32 lists":                 {staircase(32), ""},

		"33 quotes":             {repeat("> ", 33) + "x", "a.md:1: " + tooDeep},
		"33 lists":              {staircase(33), "a.md:33: " + tooDeep},
		"a million quotes":      {repeat(">", 1_000_000) + "x", "a.md:1: " + tooDeep},
		"lists on one line":     {repeat("- 1. ", 100_000) + "x", "a.md:1: " + tooDeep},
		"quotes after code":     {fenced("x") + "\n" + repeat("> ", 1000) + "x", "a.md:4: " + tooDeep},
		"brackets":              {repeat("[", 100_000), "a.md:1: " + tooDeep},
		"brackets over lines":   {repeat("[a\n", 99), "a.md:33: " + tooDeep},
		"images":                {repeat("![", 1000), "a.md:1: " + tooDeep},
		"unclosed links":        {repeat("[a](", 10_000), "a.md:1: " + tooDeep},
		"brackets in a heading": {"## " + repeat("[", 1000), "a.md:1: " + tooDeep},
		"a long paragraph":      {repeat("fifteen letters\n", 5000), "a.md:4097: " + tooLong},
		"a long heading":        {"## " + repeat("a", 70_000), "a.md:1: " + tooLong},
	} {
		t.Run(name, func(t *testing.T) {
			var diags diag.List
			ParseNote("a.md", c.markdown, &diags)
			if got := tallytest.Messages(&diags); got != c.want {
				t.Errorf("got %q, want %q", got, c.want)
			}
		})
	}
}
