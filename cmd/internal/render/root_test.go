package render

import (
	"encoding/xml"
	"io"
	"slices"
	"strconv"
	"strings"
	"testing"

	"toolcount/cmd/internal/project"
	"toolcount/cmd/internal/project/settings"
	"toolcount/cmd/internal/render/links"
)

func TestASitemapPastTheLimitBecomesAnIndex(t *testing.T) {
	const base = "http://localhost/report/"
	for pages, wantFiles := range map[int]int{50_000: 1, 50_001: 3} {
		texts := map[string][]byte{}
		s := &site{
			Project: &project.Project{Data: &project.Data{Settings: &settings.Settings{BaseURL: base}}},
			links:   links.NewChecker(),
			sink: func(name string, content io.Reader) (err error) {
				texts[name], err = io.ReadAll(content)
				return err
			},
		}
		var urls []sitemapURL
		for i := range pages {
			urls = append(urls, sitemapURL{base + strconv.Itoa(i)})
		}
		if err := s.writeSitemap(urls); err != nil {
			t.Fatal(err)
		}
		var index sitemapIndex
		if xml.Unmarshal(texts[sitemapPath], &index) != nil {
			index.Sitemaps = []sitemapURL{{base + sitemapPath}}
		}
		var listed []sitemapURL
		for _, part := range index.Sitemaps {
			var set urlSet
			if err := xml.Unmarshal(texts[strings.TrimPrefix(part.Location, base)], &set); err != nil {
				t.Fatal(err)
			}
			listed = append(listed, set.URLs...)
		}
		if len(texts) != wantFiles || !slices.Equal(listed, urls) {
			t.Errorf("%d pages: %d files list %d", pages, len(texts), len(listed))
		}
	}
}
