package render

import (
	"bytes"
	"html/template"
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"golang.org/x/net/html"

	"toolcount/cmd/internal/address"
	"toolcount/cmd/internal/diag"
	"toolcount/cmd/internal/locale"
	"toolcount/cmd/internal/project"
	"toolcount/cmd/internal/publish"
	"toolcount/cmd/internal/render/download"
	"toolcount/cmd/internal/visible"
)

// Freeze is Site for an edition that will be published as archive/NAME/, to which
// it moves the project's base URL. The charts are static, so that an edition holds
// no third-party code and needs no file of the current site.
func Freeze(p *project.Project, name string, diags *diag.List, sink Sink) error {
	if p.Settings.BaseURL != "" {
		p.Settings.BaseURL += ArchiveFolder + name + "/"
	}
	return (&site{Project: p, frozenAs: name, diags: diags, sink: sink}).render()
}

// editionToSite is the way from an edition's root to the current site's.
const editionToSite = "../../"

// freezingSink turns the site's files into an edition's. It works on finished pages, so that no override can lose the banner.
func (s *site) freezingSink(sink Sink) Sink {
	edition, static := newEdition(s.frozenAs, download.Summarize(s.Report)), map[string]bool{}
	for _, file := range s.Theme.Static {
		static[file.Name] = true
	}
	var mu sync.Mutex
	r := s.newRenderer()
	words := func(page string) (name string, banner template.HTML, err error) {
		mu.Lock()
		defer mu.Unlock()
		r.language = s.languages[0]
		current := rootPath
		for _, l := range s.languages {
			if strings.HasPrefix(page, l.Code+"/") {
				r.language, current = l, l.Code+"/"+address.Article
			}
		}
		edition.Href = strings.Repeat("../", strings.Count(page, "/")) + editionToSite + current
		banner, err = r.part("edition-banner", edition)
		return r.editionName(), banner, err
	}
	return func(name string, data []byte) error {
		if belongsToCurrentSite(name) {
			return nil
		}
		if path.Ext(name) != ".html" || static[name] {
			return sink(name, data)
		}
		title, banner, err := words(name)
		if err != nil {
			return err
		}
		page := relink(name, data)
		start := bodyStart(page)
		return sink(name, slices.Concat(prefixTitles(page[:start], title), visible.Bytes([]byte(banner)), page[start:]))
	}
}

// editionName is what readers call the edition that is being made.
func (l *language) editionName() string {
	return locale.Unmarked(l.Locale.T("edition.name", "name", l.site.frozenAs))
}

var titleStart = regexp.MustCompile(`<title[^>]*>|"(?:og|twitter):title"\s+content="`)

// prefixTitles puts a text before the titles in a page's head, so that a tab or a shared link that cuts them short still shows it.
func prefixTitles(head []byte, text string) []byte {
	prefix := visible.Bytes([]byte(html.EscapeString(text) + " · "))
	return titleStart.ReplaceAllFunc(head, func(start []byte) []byte { return slices.Concat(start, prefix) })
}

// belongsToCurrentSite reports whether a file is left out of an edition.
func belongsToCurrentSite(name string) bool {
	return strings.HasPrefix(name, ArchiveFolder) || name == notFoundPath || name == "sitemap.xml" || publish.IsHostingFile(name)
}

var relativeLink = regexp.MustCompile(`\s(?:href|src)="([^":#?]+)["#?]`)

// relink leads the links to files that are left out, such as earlier editions, to the current site.
func relink(name string, page []byte) []byte {
	return relativeLink.ReplaceAllFunc(page, func(attribute []byte) []byte {
		href := string(relativeLink.FindSubmatch(attribute)[1])
		target := path.Join(path.Dir(name), href)
		if !belongsToCurrentSite(target) {
			return attribute
		}
		moved := strings.Repeat("../", strings.Count(name, "/")) + editionToSite + target
		return bytes.Replace(attribute, []byte(`"`+href), []byte(`"`+moved), 1)
	})
}

var headElements = []string{"html", "head", "title", "base", "meta", "link", "style", "script", "noscript", "template"}

// bodyStart is the offset at which a page's content begins. HTML lets a page leave out the <body> tag.
func bodyStart(page []byte) int {
	offset := 0
	for tokens := html.NewTokenizer(bytes.NewReader(page)); ; {
		kind := tokens.Next()
		end := offset + len(tokens.Raw())
		switch name, _ := tokens.TagName(); {
		case kind == html.StartTagToken && string(name) == "body":
			return end
		case kind == html.ErrorToken, kind == html.StartTagToken && !slices.Contains(headElements, string(name)):
			return offset
		}
		offset = end
	}
}
