package main

import (
	"testing"

	"toolcount/cmd/internal/sitetest"
)

func TestAnOwnPageIsSharedWithItsOwnCard(t *testing.T) {
	t.Parallel()
	p := withOwnPages(t)
	p.Build("-base-url", "http://127.0.0.1/r")
	site := p.Files("site")
	contains(t, site["de/elm.html"], `"og:image" content="http://127.0.0.1/r/de/elm.card.png"`)
	contains(t, site["de/method.html"], `"og:image" content="http://127.0.0.1/r/de/card.png"`)
	seen := map[string]bool{"": true}
	for _, name := range []string{"de/card.png", "de/elm.card.png", "en/elm.card.png", "de/imprint.card.png"} {
		if seen[site[name]] {
			t.Errorf("%s is missing, or the same as another card", name)
		}
		seen[site[name]] = true
	}
}

func TestPicturesNameThePublisher(t *testing.T) {
	t.Parallel()
	plain, named, undrawable := sitetest.Fixture(t), withSettings(t, `publisher = "Post & <Times>"`), withSettings(t, `publisher = "新聞"`)
	plain.Build()
	named.Build("-strict")
	contains(t, undrawable.Build("-strict").Stderr, "names no publisher")
	contains(t, named.Read("site/de/charts/shares.svg"), "Herausgeber: Post &amp; &lt;Times&gt;")
	sitetest.LacksLabel(t, plain.Read("site/en/charts/shares.svg"), "footer.publisher")
	if card := plain.Read("site/en/card.png"); named.Read("site/en/card.png") == card || undrawable.Read("site/en/card.png") != card {
		t.Error("a publisher must be on the card if the font can draw it, and change nothing if not")
	}
}
