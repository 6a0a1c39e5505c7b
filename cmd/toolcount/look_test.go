package main

import (
	"fmt"
	"image/png"
	"strings"
	"testing"

	"golang.org/x/image/font/gofont/gomono"

	"toolcount/cmd/internal/sitetest"
)

// withSettings is the fixture with lines put at the top of report.toml. Tables are written with dots.
func withSettings(t *testing.T, lines ...string) *sitetest.Project {
	p := sitetest.Fixture(t)
	p.Write("data/report.toml", strings.Join(append(lines, p.Read("data/report.toml")), "\n"))
	return p
}

const wideLogo = `<svg xmlns="http://www.w3.org/2000/svg" width="100%" viewBox="0,0,300,100"/>`

func TestTheLogoIsOnEveryPageWithItsSize(t *testing.T) {
	t.Parallel()
	for _, typed := range []string{"img/our logo.svg", "static/img/our logo.svg", "/img/our logo.svg", `.\static\img\our logo.svg`} {
		p := withSettings(t, "logo = '"+typed+"'", `logo_dark = "dark.svg"`)
		p.Write("static/img/our logo.svg", wideLogo)
		p.Write("static/dark.svg", wideLogo)
		p.Build("-strict", "-base-url", "http://localhost/report/")
		for page, root := range map[string]string{"index.html": "", "404.html": "/report/", "de/tools.html": "../", "en/servers/acme.html": "../../"} {
			contains(t, p.Read("site/"+page), `<img src="`+root+`img/our%20logo.svg" width="120" height="40" alt="`, `srcset="`+root+`dark.svg"`)
			lacks(t, p.Read("site/"+page), `alt=""`)
		}
	}
}

func TestEverythingFollowsTheColours(t *testing.T) {
	t.Parallel()
	p := withSettings(t, `colors.read = "Teal"`, `colors.paper = "FFF"`, `colors.dark.write = "#ff99aa"`)
	lacks(t, p.Build("-strict").Stderr, "report.toml")
	site := p.Files("site")
	contains(t, site["css/page.css"], "--read: #008080;", "--write: #ff99aa;")
	contains(t, site["404.html"], "--read: #008080;", "--paper: #ffffff;")
	contains(t, site["icon.svg"], `fill="#008080"`, `fill="#b84a14"`)
	contains(t, site["en/charts/shares.svg"], ".read{fill:#008080}")
	for name, text := range site {
		if name != "css/page.css" {
			lacks(t, text, "#1f6394", "#78b7e4", "#e1ebf1", "#fbf9f4", "ZgotmplZ")
		}
	}
	card, err := png.Decode(strings.NewReader(site["en/card.png"]))
	if err != nil {
		t.Fatal(err)
	}
	if got := fmt.Sprint(card.At(0, 0), card.At(75, 445)); got != "{255 255 255 255} {0 128 128 255}" {
		t.Errorf("the card's paper and bar are %s", got)
	}
}

func TestACardFontIsForItsLanguageAndIsNotPublished(t *testing.T) {
	t.Parallel()
	plain, p := sitetest.Fixture(t), withSettings(t, `card_font.DE = "data/fonts/mono.ttf"`)
	p.Write("data/fonts/mono.ttf", string(gomono.TTF))
	plain.Build()
	p.Build("-strict")
	before, after := plain.Files("site"), p.Files("site")
	if len(after) != len(before) || after["en/card.png"] != before["en/card.png"] || after["de/card.png"] == before["de/card.png"] {
		t.Error("the font must change the German card, and add no file")
	}
}

func TestASettingAtTheEndOfTheFileIsToldWhereItBelongs(t *testing.T) {
	t.Parallel()
	for _, lines := range []string{`logo = "logo.svg"`, "[original.facts]\nlogo = 'logo.svg'", "[colours]\ncard_font.en = 'card.ttf'"} {
		p := englishOnly(t)
		p.Append("data/report.toml", lines+"\n")
		stopped(t, p, "is read as part of the table above it; move this line above the file's first [table]")
	}
}

func TestBadSettingsOfTheLookAreNamed(t *testing.T) {
	t.Parallel()
	for line, want := range map[string]string{
		`logo = "lgo.svg"`:              `there is no file "lgo.svg" in static/; did you mean "logo.svg"?`,
		`logo = "css/page.css"`:         `static/css/page.css is not a picture`,
		`logo_dark = "logo.svg"`:        `"logo_dark" stands in for "logo"`,
		`colours.read = "#12345"`:       `"#12345" is not a colour`,
		`colours.dark.raed = "red"`:     `unknown key "raed"; did you mean "read"?`,
		`card_font = "gone.ttf"`:        `cannot read the font "gone.ttf"`,
		`card_font = "../x.ttf"`:        `"../x.ttf" is outside the project`,
		`card_font = "static/logo.svg"`: `static/logo.svg is not a font`,
		`card_font.ja = "x.ttf"`:        `the report has no language "ja"`,
	} {
		t.Run(line, func(t *testing.T) {
			p := withSettings(t, "", line)
			p.Write("static/logo.svg", wideLogo)
			stopped(t, p, "data/report.toml:2: "+want)
		})
	}
}
