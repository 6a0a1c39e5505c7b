package content

import (
	"strings"
	"testing"

	"toolcount/cmd/internal/content/article"
	"toolcount/cmd/internal/diag"
	"toolcount/cmd/internal/tally/tallytest"
)

func TestPlacements(t *testing.T) {
	for _, c := range []struct {
		file   string
		blocks []article.Block
		want   string
	}{
		{Article, []article.Block{{Chart: "squares"}, {Chart: "shares"}, {List: "methods"}, {List: "methods"}}, ""},
		{Article, []article.Block{{Chart: "read_write"}}, `a.md:1: unknown chart "read_write"; did you mean "read-write"?`},
		{Method, []article.Block{{List: "method"}}, `a.md:1: unknown list "method"; did you mean "methods"?`},
		{Article, []article.Block{{Chart: "squares"}, {Chart: "squares"}}, `a.md:2: the chart "squares" is placed twice; the first is at a.md:1`},
		{Note("acme"), []article.Block{{Chart: "squares"}}, `a.md:1: a note cannot hold a chart or a list`},
	} {
		for i := range c.blocks {
			c.blocks[i].Pos = diag.Pos{Path: "a.md", Line: i + 1}
		}
		var diags diag.List
		language := &Language{Texts: map[string]*article.Text{c.file: {Parts: []article.Part{{Blocks: c.blocks}}}}}
		language.checkPlacements(&diags)
		if got := tallytest.Messages(&diags); !strings.HasPrefix(got, c.want) || c.want == "" && got != "" {
			t.Errorf("got %q, want %q", got, c.want)
		}
	}
}
