package main

import (
	"testing"

	"toolcount/cmd/internal/sitetest"
)

// withTypedNumbers is the fixture with an accepted sentence more in each language.
func withTypedNumbers(t *testing.T, english, german string) *sitetest.Project {
	p := sitetest.Fixture(t)
	p.Append("content/en/servers/birch.md", english)
	p.Append("content/de/servers/birch.md", german)
	p.Run(translationsCommand, "-accept", "de")
	return p
}

func TestATranslationHasTheTypedNumbersOfItsSource(t *testing.T) {
	t.Parallel()
	for _, c := range []struct{ english, german, want string }{
		{"{{typed 1,500}} or {{typed 94.2%}}", "{{typed 1.500}} oder {{typed 94,2 %}}", ""},
		{"In {{typed 2026}}", "Im Jahr 2026", ""},
		{"{{typed 50}}", "{{typed 60}}", "lacks the number 50 of content/en/servers/birch.md:2, and has the number 60"},
		{"{{typed 1,500}}", "{{typed 1,500}}", "and has the number 1.5 instead"},
		{"{{typed 50}}", "Viele", "lacks the number 50 of content/en/servers/birch.md:2; add it"},
		{"Many", "{{typed 50}}", "has the number 50 once more than its source"},
	} {
		t.Run(c.german, func(t *testing.T) {
			t.Parallel()
			if p := withTypedNumbers(t, c.english, c.german); c.want == "" {
				clean(t, p)
			} else {
				warned(t, p, c.want)
			}
		})
	}
}

func TestTypedNumbersThatChangePlacesAreStale(t *testing.T) {
	t.Parallel()
	p := withTypedNumbers(t, "{{typed 13}} of {{typed 87}}", "{{typed 13}} von {{typed 87}}")
	p.Replace("content/de/servers/birch.md", "13}} von {{typed 87", "87}} von {{typed 13")
	warned(t, p, "its figures have changed places")
}

func TestATranslatedLabelHasTheTypedNumbersOfItsSource(t *testing.T) {
	t.Parallel()
	p := sitetest.Fixture(t)
	p.Write("content/en/strings.toml", `nameplate = "Top {{typed 50}}"`)
	p.Write("content/de/strings.toml", `nameplate = "Top {{typed 60}}"`)
	p.Run(translationsCommand, "-accept", "de")
	warned(t, p, `"strings/nameplate" lacks the number 50`)
}
