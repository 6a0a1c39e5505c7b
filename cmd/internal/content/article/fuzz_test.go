package article

import (
	"strings"
	"testing"

	"toolcount/cmd/internal/diag"
)

// FuzzParse checks that every diagnostic and every use lies on a line of the file.
func FuzzParse(f *testing.F) {
	for _, seed := range []string{
		"+++\ntitle = \"{{a.b}}\"\n+++\n{{when x}}{{chart y}} T\n\n## H {{count a.b\n\"n\"}} {#h}\n\n> - {{plural a.b one=\"x\" other=\"y\"}}",
		"+++\ntitle = 'T'\n+++\n| {{a}} |\n|---|\n| `{{` [{{b}}](c) ![{{d}}](e) |\n\n<!-- f -->\n\n{{ {{}} }}",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		var diags diag.List
		var places []diag.Pos
		if document := ParsePage("page.md", text, &diags); document != nil {
			for _, section := range document.Sections {
				for _, use := range section.Uses {
					places = append(places, use.Pos)
				}
			}
		}
		for _, diagnostic := range diags.Sorted() {
			places = append(places, diagnostic.Pos)
		}
		for _, place := range places {
			if place.Line < 1 || place.Line > strings.Count(text, "\n")+1 {
				t.Errorf("%s is outside the file", place)
			}
		}
	})
}
