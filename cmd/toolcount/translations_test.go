package main

import (
	"image/png"
	"strings"
	"testing"

	"toolcount/cmd/internal/cli"
	"toolcount/cmd/internal/locale"
	"toolcount/cmd/internal/sitetest"
)

func TestAnEditMakesOneSectionStale(t *testing.T) {
	t.Parallel()
	p := sitetest.Fixture(t)
	addLanguage(p, "fr", "outils")
	p.Run(translationsCommand, "-accept", "fr")
	p.Replace("content/en/article.md", "Someone counted", "Somebody counted")
	said := warned(t, p, `content/de/article.md:6: warning: section "article/lead" is stale: content/en/article.md:6 has changed`)
	contains(t, said, `-accept all#article/lead" (also at content/fr/article.md:6)`)
	if strings.Count(said, "warning:") != 1 {
		t.Errorf("want one message for both languages:\n%s", said)
	}
	contains(t, p.Run(translationsCommand).Stdout, "stale    de#article/lead", "stale    fr#article/lead")

	p.Build("-strict=false")
	if n := strings.Count(p.Read("site/de/index.html"), `class="notice"`); n != 1 {
		t.Errorf("readers get %d notices", n)
	}
	lacks(t, p.Read("site/en/index.html")+p.Read("site/de/method.html"), `class="notice"`)

	p.Append("content/en/servers/birch.md", "One more sentence.\n")
	p.Run(translationsCommand, "-accept", "all#article/lead")
	lacks(t, warned(t, p, `"servers/birch/lead" is stale`), "article/lead")
	p.Run(translationsCommand, "-accept", "fr")
	lacks(t, warned(t, p, "content/de/servers/birch.md"), "content/fr/")
	p.Build("-strict=false")
	contains(t, p.Read("site/de/servers/birch.html"), "Original")
	p.Run(translationsCommand, "-accept", "all#servers/birch")
	clean(t, p)
}

func TestANewTranslationHasNotChanged(t *testing.T) {
	t.Parallel()
	p := sitetest.Fixture(t)
	for _, code := range []string{"en", "de"} {
		p.Write("content/"+code+"/about.md", ownPage("About", "Text"))
		p.Append("content/"+code+"/article.md", "\n## More {#more}\n\nText\n")
		p.Write("content/"+code+"/strings.toml", `nameplate = "Desk"`)
	}
	said := warned(t, p, `"about/front" is new: it has not been accepted`, `"article/more" is new`, `"strings/nameplate" is new`)
	listed := p.Run(translationsCommand).Stdout
	contains(t, listed, "new      de#about/lead")
	lacks(t, said+listed, "stale", "has changed")
	p.Build("-strict=false")
	lacks(t, p.Read("site/de/index.html")+p.Read("site/de/about.html"), `class="notice"`)
	p.Run(translationsCommand, "-accept", "de")
	clean(t, p)
}

func TestRewrappingAndDataMakeNothingStale(t *testing.T) {
	t.Parallel()
	p := sitetest.Fixture(t)
	p.Replace("content/en/article.md", "as their\nlists are", "as\n  their   lists are")
	p.Replace("content/en/article.md", `{{count total.tools "tool"}}`, "{{ count\ntotal.tools \"tool\" }}")
	p.Replace("content/en/article.md", "## What else", "<!-- Shorten? -->\n\n## What else")
	p.Append("data/servers/birch.toml", tool("get_goal"))
	clean(t, p)
}

func TestFiguresThatChangePlacesAreStale(t *testing.T) {
	t.Parallel()
	p := sitetest.Fixture(t)
	p.Replace("content/de/article.md", "{{total.write_share}}", "{{total.read_share}}")
	p.Replace("content/de/article.md", "{{total.read_share}}", "{{total.write_share}}")
	warned(t, p, `section "article/lead" is stale: its figures have changed places`)
}

func TestAnErrorInTheSourceIsNotLaidToItsTranslations(t *testing.T) {
	t.Parallel()
	p := sitetest.Fixture(t)
	p.Replace("content/en/article.md", " {#deletes}", "")
	if said := stopped(t, p, "this heading needs an id"); strings.Count(said, "\n") != 1 {
		t.Errorf("one mistake gave several messages:\n%s", said)
	}
}

func TestIncompleteTranslationsAreStopped(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct{ old, replacement, want string }{
		"section": {"{#beyond}", "{#more}", `section "article/more" is not in content/en/article.md; name it alike`},
		"figure":  {"{{total.read_share}}", "{{total.write_share}}", `section "article/lead" lacks the {{total.read_share}} of content/en/article.md:10`},
		"claim":   {"{{claim dune_is_lowest}}", "", `section "article/servers" lacks the {{claim dune_is_lowest}}`},
		"chart":   {"{{chart squares}}", "", `section "article/servers" lacks the {{chart squares}}`},
		"title":   {"title =", "# title =", `"title" is missing`},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			p := sitetest.Fixture(t)
			p.Replace("content/de/article.md", c.old, c.replacement)
			stopped(t, p, c.want)
			if result := p.Run(translationsCommand, "-accept", "de"); result.Status != cli.BadInput {
				t.Errorf("accepting hid the error: %+v", result)
			}
		})
	}
	for path, want := range map[string]string{
		"content/de/article.md":       "content/de/article.md:1: the file is missing",
		"content/de/servers/birch.md": `content/de/servers/birch.md:1: section "servers/birch/lead" is missing`,
		"content/de":                  `content/de:1: the language "de" has no folder`,
	} {
		t.Run(path, func(t *testing.T) {
			t.Parallel()
			p := sitetest.Fixture(t)
			p.Remove(path)
			stopped(t, p, want)
		})
	}
}

// addLanguage adds a copy of the fixture's English.
func addLanguage(p *sitetest.Project, code, title string) {
	for name, text := range p.Files("content/en") {
		p.Write("content/"+code+"/"+name, text)
	}
	p.Replace("data/report.toml", `"de"`, `"de", "`+code+`"`)
	p.Replace("content/"+code+"/article.md", "invented tools", title)
}

func TestJapaneseAndArabicNeedNoCode(t *testing.T) {
	t.Parallel()
	const toolNoun = `{ one = "{n} tool", other = "{n} tools" }`
	p := sitetest.Fixture(t)
	addLanguage(p, "ja", "個のMCPツール")
	p.Write("content/ja/strings.toml", strings.NewReplacer(
		`"{n} {month} {year}"`, `"{year}年{month}{n}日"`, `"March"`, `"3月"`, toolNoun, `"{n}個のツール"`).Replace(locale.BuiltinText("en")))
	addLanguage(p, "ar", "أداة")
	p.Write("content/ar/strings.toml", strings.Replace(locale.BuiltinText("en"), toolNoun,
		`{ one = "أداة واحدة", two = "أداتان", few = "{n} أدوات", many = "{n} أداةً", other = "{n} أداة" }`, 1))

	warned(t, p, `content/ja/translations.lock:1: warning: no section of "ja" has been accepted`)
	p.Build("-strict=false")
	lacks(t, p.Read("site/ja/index.html"), `class="notice"`)
	contains(t, p.Run(translationsCommand).Stdout, "new      ja#article/lead")

	p.Run(translationsCommand, "-accept", "all")
	contains(t, p.Build("-strict").Stderr, `notice: the social card of "ja" shows figures without its headline`, `card_font.ja = "`, `card of "ar"`, "no font changes that")
	japanese, arabic := p.Read("site/ja/index.html"), p.Read("site/ar/index.html")
	contains(t, japanese, `<html lang="ja" dir="ltr">`, "40 個のMCPツール", "2026年3月10日", "6個のツール")
	contains(t, arabic, `<html lang="ar" dir="rtl">`, "40 أداة", "6 أدوات", "15 أداةً")
	lacks(t, japanese+arabic, `class="notice"`)
	contains(t, p.Read("site/de/servers/acme.html"), `href="../../ar/servers/acme.html"`)

	// The font has neither script, so both cards fall back to the same figures and bar.
	card := p.Read("site/ja/card.png")
	if _, err := png.Decode(strings.NewReader(card)); err != nil || card != p.Read("site/ar/card.png") || card == p.Read("site/en/card.png") {
		t.Errorf("the cards did not fall back: %v", err)
	}
}

func TestSwappedFiguresAreNamedWhateverElseIsUnaccepted(t *testing.T) {
	t.Parallel()
	for name, edit := range map[string]func(p *sitetest.Project){
		"no lock":          func(p *sitetest.Project) { p.Remove("content/de/translations.lock") },
		"never accepted":   func(p *sitetest.Project) { p.Replace("content/de/translations.lock", "article/lead", "article/old") },
		"corrected source": func(p *sitetest.Project) { p.Replace("content/en/article.md", "Someone", "Somebody") },
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			p := sitetest.Fixture(t)
			edit(p)
			p.Replace("content/de/article.md", "{{total.write_share}}", "{{total.read_share}}")
			p.Replace("content/de/article.md", "{{total.read_share}}", "{{total.write_share}}")
			warned(t, p, "its figures are not in the order of the source's", "-accept de#article/lead")
			contains(t, p.Run(translationsCommand, "-accept", "all").Stderr, `"article/lead" is accepted with its figures in another order`)
			lacks(t, p.Run(translationsCommand, "-accept", "all").Stderr, "another order")
		})
	}
}

func TestWhatReadersNeverSeeStopsNoBuild(t *testing.T) {
	t.Parallel()
	p := englishOnly(t)
	p.Write("content/en/unused.png", "")
	p.Write("content/en/strings.toml", "nav.methd = 'How'")
	p.Write("content/en/todo.md", "Call Ann.")
	p.Write("content/en/servers/gone.md", "Gone.")
	p.Write("content/en/article.txt", "Old.")
	p.Write("content/en/servers/birch.txt", "Old.")
	p.Append("content/en/method.md", "\n[^a]: Unused.\n")
	contains(t, p.Build().Stderr, "notice: no page uses this picture", `notice: no page shows the label "nav.methd"; did you mean`,
		"todo.md:1: notice", "gone.md:1: notice", "notice: nothing refers to the footnote", "article.txt:1: notice")

	p.Write("content/en/corrections.md.txt", "We were wrong.")
	p.Write("content/en/servers/acme.txt", "Take care.")
	warned(t, p, "corrections.md.txt:1: warning: this is not read", "acme.txt:1: warning: this is not read")
}
