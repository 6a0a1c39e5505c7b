package toollist

import (
	"slices"
	"strings"
	"testing"

	"toolcount/cmd/internal/diag"
)

// FuzzParse wants either tools with distinct names or an error, each on a line that the text has.
func FuzzParse(f *testing.F) {
	for _, seed := range []string{
		`[{"name": "a", "description": "b", "annotations": {"readOnlyHint": "true"}}, "c"]`,
		"{\"jsonrpc\": \"2.0\",\n\"result\": {\"tools\": [{\"name\": \"a\"}], \"nextCursor\": \"x\"}}\n{\"tools\": []}",
		"event: message\ndata: {\"tools\":\ndata: [\"a\"]}\n\n", `{"a": {"description": null}}`, `{"error": {"message": "no"}}`,
		"- `a`\n\n2. b.c\nTools\n", strings.Repeat("[", 40) + strings.Repeat("]", 40),
	} {
		f.Add(seed, "")
	}
	for _, c := range slices.Concat(savedCases, jsonCases) {
		f.Add(strings.ReplaceAll(c.text, "´", "`"), c.server)
	}
	f.Fuzz(func(t *testing.T, text, server string) {
		var diags diag.List
		list, lines := ParseServer("list", strings.NewReader(text), Options{Server: server}, &diags), strings.Count(text, "\n")+strings.Count(text, "\r")+1
		if (list == nil) != diags.Failed() {
			t.Fatalf("list %v with faults %v", list, diags.Sorted())
		}
		for _, diagnostic := range diags.Sorted() {
			if diagnostic.Line < 1 || diagnostic.Line > lines {
				t.Fatal(diagnostic)
			}
		}
		if list == nil {
			return
		}
		if len(list.Tools) == 0 || list.HasGap() && (list.Gap.Line < 1 || list.Gap.Line > lines) {
			t.Fatalf("%+v", list)
		}
		seen := map[string]bool{"": true}
		for _, tool := range list.Tools {
			if seen[tool.Name] || placeholder.MatchString(tool.Name) || tool.Line < 1 || tool.Line > lines {
				t.Fatalf("%+v", tool)
			}
			seen[tool.Name] = true
		}
	})
}
