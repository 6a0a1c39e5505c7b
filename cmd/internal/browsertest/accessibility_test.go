package browsertest

import (
	"fmt"
	"os"
	"testing"

	"toolcount/cmd/internal/sitetest"
)

// samplePages has one page of each kind, and of each kind of server.
var samplePages = []string{
	"index.html", "404.html", "en/index.html", "en/method.html", "en/tools.html", "en/changes.html", "en/figures.html",
	"en/servers.html", "en/servers/acme.html", "en/servers/dune.html", "en/servers/birch.html", "en/servers/elm.html",
	"en/allow.html",
}

// otherLanguage is none of the site's languages, so the root page does not redirect.
const otherLanguage = "ja"

// violations lists what axe-core finds against WCAG 2.2 AA. It takes the tags or the rules to run.
const violations = `async (runOnly) => {
	const { violations, passes } = await axe.run({ runOnly, resultTypes: ["violations"] });
	if (!passes.some(({ id }) => id === "color-contrast")) throw new Error("axe-core checked no text");
	return violations.map(({ id, nodes }) => id + " (" + nodes.length + "): " + nodes[0].html + "\n" + nodes[0].failureSummary);
}`

var (
	wcag22AA = []string{"wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"}
	// The dark scheme changes colours and nothing else.
	colourRules = []string{"color-contrast", "link-in-text-block"}
)

func TestPagesMeetWCAG(t *testing.T) {
	t.Parallel()
	axe, err := os.ReadFile(npmFile(t, "axe-core/axe.min.js"))
	if err != nil {
		t.Fatal(err)
	}
	root := serve(t, fixtureSite(t)) // axe-core fetches the style sheets, which it may not do from disk.
	project := sitetest.Fixture(t)
	project.AddHistory(5, 52, 3, 1)
	project.Write("content/en/notes.md", "+++\ntitle = 'Notes'\nmenu = 'footer'\n+++\n\nA remark.[^a]\n\n[^a]: Its footnote.\n")
	project.Replace("data/report.toml", `["en", "de"]`, `["en"]`)
	grown := built(t, project)
	grownRoot := serve(t, grown)
	pages := []string{grownRoot + grown.glob(t, "en/history/weekly-*")[0], grownRoot + grown.glob(t, "en/notes.html")[0]}
	manyRoot := serve(t, manySite(t))
	pages = append(pages, manyRoot+manyPage, manyRoot+"en/servers.html")
	for _, page := range samplePages {
		pages = append(pages, root+page)
	}
	for _, width := range []int{Phone, Desktop} {
		t.Run(fmt.Sprint(width), func(t *testing.T) {
			t.Parallel()
			tab := NewTab(t, Reader{Width: width, Languages: otherLanguage})
			for _, page := range pages {
				tab.Open(page)
				tab.drawCharts()
				tab.openDetails()
				tab.Run("scrollTo(0, 0)")
				tab.Run(string(axe))
				for scheme, rules := range map[string][]string{"light": wcag22AA, "dark": colourRules} {
					tab.SetColorScheme(scheme)
					tab.Run(nextPaint)
					for _, violation := range Eval[[]string](tab, Call(violations, rules)) {
						t.Errorf("%s, %s: %s", page, scheme, violation)
					}
				}
			}
		})
	}
}
