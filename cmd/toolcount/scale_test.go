package main

import (
	"strings"
	"testing"

	"toolcount/cmd/internal/sitetest"
)

func TestMethodPageLeadsToTheListOfManyServers(t *testing.T) {
	t.Parallel()
	p := sitetest.Fixture(t)
	for _, language := range []string{"en", "de"} {
		p.Append("content/"+language+"/method.md", "\n{{list sources}}\n")
	}
	p.AddServers(201, 1)
	p.Build("-strict=false") // the translation is now stale
	page := p.Read("site/en/method.html")
	contains(t, page, `<p class="server-names"><a href="servers.html">20`)
	if strings.Contains(page, "<summary>20") {
		t.Error("over 200 servers are named in one series")
	}
}

func TestToolsJSONHasRareFlagsOnlyWhereTrue(t *testing.T) {
	t.Parallel()
	p := sitetest.Fixture(t)
	p.Build()
	text := p.Read("site/data/tools.json")
	contains(t, text, `"unlisted":true`, `"allowed":false`, `"disputed":false`)
	for _, flag := range []string{"inferred", "unlisted", "withheld", "incomplete"} {
		if strings.Contains(text, `"`+flag+`":false`) {
			t.Errorf("%s is written where it is false", flag)
		}
	}
}
