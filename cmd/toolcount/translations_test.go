package main

import (
	"image/png"
	"regexp"
	"strings"
	"testing"

	"toolcount/cmd/internal/cli"
	"toolcount/cmd/internal/sitetest"
)

func TestAnEditMakesOneSectionStale(t *testing.T) {
	p := sitetest.Shipped(t)
	p.Replace("content/de/article.md", "Ein Klick auf „Verbinden“, und", "Ein Klick auf „Verbinden“ und")
	said := warned(t, p, `content/en/article.md:8: warning: section "article/lead" is stale: content/de/article.md:8 has changed`)
	if stale := strings.Count(said, `section "article/lead" is stale`); stale != 3 || strings.Count(said, "\n") != 3 {
		t.Errorf("want that section stale in three languages:\n%s", said)
	}
	contains(t, p.Run(translationsCommand).Stdout, "stale    en#article/lead", "stale    fr#article/lead", "stale    es#article/lead")

	p.Build()
	const notice = "The original of this section has changed"
	if n := strings.Count(p.Read("site/en/index.html"), notice); n != 1 {
		t.Errorf("readers get %d notices", n)
	}
	lacks(t, p.Read("site/de/index.html")+p.Read("site/en/method.html"), `class="notice"`)

	p.Replace("content/de/method.md", "kaufmännisch", "wie üblich")
	p.Run(translationsCommand, "-accept", "all#lead")
	lacks(t, warned(t, p, `"method/rounding" is stale`), "article/lead")
	p.Run(translationsCommand, "-accept", "fr")
	lacks(t, warned(t, p, "content/es/method.md"), "content/fr/")
	p.Run(translationsCommand, "-accept", "all#method/rounding")
	clean(t, p)
}

func TestRewrappingAndDataMakeNothingStale(t *testing.T) {
	p := sitetest.Shipped(t)
	p.Replace("content/de/article.md", "kurz\nMCP: Die App", "kurz MCP:\n  Die   App")
	p.Replace("content/de/article.md", `{{count total.distance "point"}}`, "{{ count\ntotal.distance \"point\" }}")
	p.Replace("content/de/article.md", "## Was kannst du tun?", "<!-- Kürzen? -->\n\n## Was kannst du tun?")
	p.Append("data/servers/clickup.toml", tool("clickup_get_goal"))
	clean(t, p)
}

func TestFiguresThatChangePlacesAreStale(t *testing.T) {
	p := sitetest.Shipped(t)
	p.Replace("content/en/article.md", "{{total.write_share}}", "{{total.read_share}}")
	p.Replace("content/en/article.md", "{{total.read_share}}", "{{total.write_share}}")
	warned(t, p, `section "article/lead" is stale: its figures have changed places`)
}

func TestAFaultInTheSourceIsNotLaidToItsTranslations(t *testing.T) {
	p := sitetest.Shipped(t)
	p.Replace("content/de/article.md", " {#hints}", "")
	if said := stopped(t, p, "this heading needs an id"); strings.Count(said, "\n") != 1 {
		t.Errorf("one mistake gave several messages:\n%s", said)
	}
}

func TestStaleLabelsAndNotes(t *testing.T) {
	p := sitetest.Shipped(t)
	p.Replace("content/de/strings.toml", `"Korrekturen"`, `"Berichtigungen"`)
	p.Append("content/de/servers/linear.md", "Noch ein Satz.\n")
	warned(t, p, `content/en/strings.toml:7: warning: section "strings/corrections" is stale`, `section "servers/linear/lead" is stale`)
	p.Build()
	contains(t, p.Read("site/en/servers/linear.html"), "The original of this section has changed", "Some labels have changed")
}

func TestIncompleteTranslationsAreStopped(t *testing.T) {
	const article, labels = "content/en/article.md", "content/en/strings.toml"
	for name, c := range map[string]struct{ path, old, replacement, want string }{
		"section": {article, "{#advice}", "{#tips}", `article.md:1: section "article/advice" is missing; translate it from content/de/article.md:`},
		"figure":  {article, "{{total.read_share}}", "{{total.write_share}}", `section "article/lead" lacks the {{total.read_share}} of content/de/article.md:13`},
		"claim":   {article, "{{claim done_is_lowest}}", "", `section "article/servers" lacks the {{claim done_is_lowest}}`},
		"chart":   {article, "{{chart squares}}", "", `section "article/servers" lacks the {{chart squares}}`},
		"title":   {article, "title =", "# title =", `"title" is missing`},
		"label":   {labels, "corrections =", "# corrections =", `strings.toml:1: section "strings/corrections" is missing`},
		"empty":   {labels, `"Corrections"`, `" "`, `strings.toml:7: the label "corrections" is empty`},
		"value":   {labels, "{period}", "today", `strings.toml:5: section "strings/dateline" lacks the {period}`},
		"numbers": {labels, `{ 0 = "zero"`, `{ nil = "zero"`, `"nil" is not a number`},
		"noun":    {labels, `"{n} tools" }`, `"n tools" }`, `the noun "tool" does not show its count`},
		"months":  {labels, `"May", `, "", `"format.months" has 11 names`},
	} {
		t.Run(name, func(t *testing.T) {
			p := sitetest.Shipped(t)
			p.Replace(c.path, c.old, c.replacement)
			stopped(t, p, c.want)
			if result := p.Run(translationsCommand, "-accept", "en"); result.Status != cli.BadInput {
				t.Errorf("accepting hid the fault: %+v", result)
			}
		})
	}
	for path, want := range map[string]string{
		"content/fr/article.md":      "content/fr/article.md:1: the file is missing",
		"content/fr/strings.toml":    "content/fr/strings.toml:1: the file is missing",
		"content/fr/servers/jira.md": `content/fr/servers/jira.md:1: section "servers/jira/lead" is missing`,
		"content/fr":                 `content/fr:1: the language "fr" has no folder`,
	} {
		t.Run(path, func(t *testing.T) {
			p := sitetest.Shipped(t)
			p.Remove(path)
			stopped(t, p, want)
		})
	}
}

func TestALabelMissingFromTheSourceIsStopped(t *testing.T) {
	p := germanOnly(t)
	p.Replace("content/de/strings.toml", "nameplate", "# nameplate")
	stopped(t, p, `content/de/strings.toml:1: the label "nameplate" is missing`)
}

func addLanguage(p *sitetest.Project, code, title string) {
	for name, text := range p.Files("content/en") {
		p.Write("content/"+code+"/"+name, text)
	}
	p.Replace("data/report.toml", `"es"`, `"es", "`+code+`"`)
	p.Replace("content/"+code+"/article.md", "MCP tools, and one in two can change your data", title)
}

func TestJapaneseAndArabicNeedNoCode(t *testing.T) {
	p := sitetest.Shipped(t)
	addLanguage(p, "ja", "個のMCPツール")
	p.Replace("content/ja/strings.toml", `"{n} {month} {year}"`, `"{year}年{month}{n}日"`)
	p.Replace("content/ja/strings.toml", `"October"`, `"10月"`)
	p.Replace("content/ja/strings.toml", `{ one = "{n} tool", other = "{n} tools" }`, `"{n}個のツール"`)
	addLanguage(p, "ar", "أداة")
	p.Replace("content/ar/strings.toml", `{ one = "{n} tool", other = "{n} tools" }`,
		`{ one = "أداة واحدة", two = "أداتان", few = "{n} أدوات", many = "{n} أداةً", other = "{n} أداة" }`)

	// Until an editor accepts them, the copies are marked for readers.
	warned(t, p, `content/ja/translations.lock:1: warning: no section of "ja" has been accepted`)
	p.Build()
	contains(t, p.Read("site/ja/index.html"), `class="notice"`)

	p.Run(translationsCommand, "-accept", "all")
	p.Build("-strict")
	japanese, arabic := p.Read("site/ja/index.html"), p.Read("site/ar/index.html")
	contains(t, japanese, `<html lang="ja" dir="ltr">`, "271 個のMCPツール", "2026年10月28日", "3個のツール")
	contains(t, arabic, `<html lang="ar" dir="rtl">`, "٢٧١ أداة", "٣ أدوات", "١٣ أداةً")
	lacks(t, japanese+arabic, `class="notice"`)
	contains(t, p.Read("site/de/servers/jira.html"), `href="../../ar/servers/jira.html"`)

	// The font has neither script, so both cards fall back to the same figures and bar.
	card := p.Read("site/ja/card.png")
	if _, err := png.Decode(strings.NewReader(card)); err != nil || card != p.Read("site/ar/card.png") || card == p.Read("site/en/card.png") {
		t.Errorf("the cards did not fall back: %v", err)
	}
}

func TestASpelledOutFormIsNotUsedForAnotherNumber(t *testing.T) {
	p := withArticle(t, `{{count jira.unsure "thing"}}, {{count jira.groups.search_jira "thing"}}`)
	for name, text := range p.Files("content/en") {
		p.Write("content/fr/"+name, text)
	}
	p.Remove("content/fr/servers")
	p.Write("data/report.toml", `languages = ["fr"]`)
	p.Replace("content/fr/strings.toml", "[noun]", "[noun]\nthing = { one = \"un outil\", other = \"{n} outils\" }")
	p.Build()
	body := regexp.MustCompile(`(?s)<article.*`).FindString(p.Read("site/fr/index.html"))
	contains(t, readable(body), "0 outils, un outil")
}
