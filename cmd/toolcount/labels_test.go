package main

import (
	"encoding/xml"
	"strings"
	"testing"

	"toolcount/cmd/internal/cli"
	"toolcount/cmd/internal/locale"
	"toolcount/cmd/internal/sitetest"
)

func TestALabelIsOverriddenInOneLanguageAlone(t *testing.T) {
	t.Parallel()
	p := sitetest.Fixture(t)
	p.Write("content/en/strings.toml", `nameplate = "The Desk"`)
	p.Write("content/de/strings.toml", `nav.method = "Vorgehen"`)
	p.Build("-strict")
	contains(t, p.Read("site/en/index.html"), ">The Desk<", ">Method<")
	contains(t, p.Read("site/de/index.html"), ">Lesen oder schreiben<", ">Vorgehen<")
}

func TestALabelThatBothLanguagesOverrideIsTracked(t *testing.T) {
	t.Parallel()
	p := sitetest.Fixture(t)
	p.Write("content/en/strings.toml", `nameplate = "The Desk"`)
	p.Write("content/de/strings.toml", `nameplate = "Die Redaktion"`)
	p.Run(translationsCommand, "-accept", "de")
	clean(t, p)
	p.Write("content/en/strings.toml", `nameplate = "The Data Desk"`)
	warned(t, p, `content/de/strings.toml:1: warning: section "strings/nameplate" is stale`)
	p.Build("-strict=false")
	contains(t, p.Read("site/de/index.html"), `class="notice"`)
}

func TestAProjectsOwnLabelMustBeTranslated(t *testing.T) {
	t.Parallel()
	p := sitetest.Fixture(t)
	p.Write("templates/own.html", `{{define "head"}}<meta name="author" content="{{t "byline"}}">{{end}}`)
	p.Write("content/en/strings.toml", `byline = "The Desk"`)
	stopped(t, p, `content/de/strings.toml:1: section "strings/byline" is missing`)
}

func TestATranslatedLabelKeepsItsPlaceholders(t *testing.T) {
	t.Parallel()
	p := sitetest.Fixture(t)
	p.Write("content/de/strings.toml", `dateline = "Heute"`)
	stopped(t, p, `content/de/strings.toml:1: section "strings/dateline" lacks the {period}`)
}

func TestSwappedPlaceholdersAreCaught(t *testing.T) {
	t.Parallel()
	const path, swapped = "content/de/strings.toml", `section "strings/chart.read_write.title" is stale: its placeholders have changed places`
	p := sitetest.Fixture(t)
	p.Write(path, `chart.read_write.title = "Nur {n} der {tools} lesen"`)
	clean(t, p)
	p.Write(path, `chart.read_write.title = "Von {tools} lesen {n}"`)
	warned(t, p, swapped)
	p.Run(translationsCommand, "-accept", "de#strings")
	clean(t, p)
	p.Write(path, `chart.read_write.title = "Von {n} lesen {tools}"`)
	warned(t, p, swapped)
}

func TestSwappedPlaceholdersAreCaughtInTheSourceAndUnderAnOldLock(t *testing.T) {
	t.Parallel()
	p := sitetest.Release(t)
	p.Replace("content/en/strings.toml", "{n} of {tools} tools only reads", "{tools} of {n} tools only reads")
	p.Replace("content/de/strings.toml", "{first} bis {last}", "{last} bis {first}")
	warned(t, p, `section "strings/chart.tip.read" is stale: its placeholders have changed places`,
		`content/de/strings.toml:14: warning: the placeholders of the label "format.period" have changed places`)
}

func TestLabelsThatALanguageLacksAreInEnglish(t *testing.T) {
	t.Parallel()
	p := sitetest.Fixture(t)
	addLanguage(p, "ja", "個のツール")
	p.Write("content/ja/strings.toml", `nav.article = "記事"`)
	p.Run(translationsCommand, "-accept", "ja")
	if said := p.Build("-strict").Stderr; strings.Count(said, "content/ja/strings.toml:1: notice: ") != 1 {
		t.Errorf("want one notice:\n%s", said)
	}
	contains(t, p.Read("site/ja/index.html"), ">記事<", `><bdi lang="en" dir="ltr">Method</bdi></a>`, `aria-label="Pages"`, ">日本語<")
	contains(t, p.Read("site/ja/tools.html"), `<title lang="en">Which tools can write?`, `<option value="counted" lang="en" dir="ltr">counted<`)
	picture := p.Read("site/ja/charts/read-write.svg")
	contains(t, picture, `<tspan lang="en">Together</tspan>`)
	if err := xml.Unmarshal([]byte(picture), new(struct{})); err != nil {
		t.Error(err)
	}
	for name, text := range p.Files("site") {
		if text != locale.Unmarked(text) && !strings.HasSuffix(name, ".png") {
			t.Errorf("%s holds a mark", name)
		}
	}
	if result := p.Run(checkCommand, "-strict", "-json"); result.Status != cli.Done || result.Stdout != "[]\n" {
		t.Errorf("%+v", result)
	}
}

func TestLabelsPrintsAFileToTranslate(t *testing.T) {
	t.Parallel()
	var out strings.Builder
	labelsCommand.Execute(t.Context(), "labels", []string{"-lang", "DE"}, cli.Call{Stdout: &out, Stderr: &out})
	p := sitetest.Fixture(t)
	p.Write("content/de/strings.toml", out.String())
	clean(t, p)
	contains(t, out.String(), `"Methode"`)
}
