package render

import (
	"bytes"
	"cmp"
	"encoding/json"
	"html/template"
	"io"
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"golang.org/x/net/html"

	"toolcount/cmd/internal/address"
	"toolcount/cmd/internal/civil"
	"toolcount/cmd/internal/diag"
	"toolcount/cmd/internal/locale"
	"toolcount/cmd/internal/project"
	"toolcount/cmd/internal/project/settings"
	"toolcount/cmd/internal/project/theme"
	"toolcount/cmd/internal/publish"
	"toolcount/cmd/internal/render/download"
	"toolcount/cmd/internal/render/templating"
	"toolcount/cmd/internal/visible"
)

// ArchiveFolder holds the editions, in the site and in the project's static folder.
const ArchiveFolder = "archive/"

// Edition is a frozen copy of the site.
type Edition struct {
	Name string
	// First and Last are the days of the counted lists. They are zero if no server is counted.
	First, Last civil.Date
	Total       download.Totals
	// Href leads to the edition in the list of editions, and to the current site in the banner.
	Href string

	languages []string
}

func newEdition(name string, summary download.Summary) Edition {
	e := Edition{Name: name, Total: summary.Total}
	for _, server := range summary.Servers {
		if server.Counted {
			e.First = civil.Earlier(e.First, server.Checked)
			e.Last = civil.Later(e.Last, server.Checked)
		}
	}
	return e
}

// readEditions returns the editions among the static files, newest first. A folder with no summary is not one.
func readEditions(static []theme.File, diags *diag.List) []Edition {
	var editions []Edition
	languages := map[string][]string{}
	for _, file := range static {
		inner, archived := strings.CutPrefix(file.Name, ArchiveFolder)
		name, inner, _ := strings.Cut(inner, "/")
		switch code, page, _ := strings.Cut(inner, "/"); {
		case archived && page == address.Method:
			languages[name] = append(languages[name], code)
		case archived && inner == download.SummaryPath:
			var summary download.Summary
			data, err := file.Read()
			err = cmp.Or(err, json.Unmarshal(data, &summary))
			if err != nil {
				diags.Warnf(diag.File(file.Path),
					"this edition is not listed, because its summary cannot be read: %v; restore the file", err)
				continue
			}
			editions = append(editions, newEdition(name, summary))
		}
	}
	for i := range editions {
		editions[i].languages = languages[editions[i].Name]
	}
	editions = slices.DeleteFunc(editions, func(e Edition) bool { return len(e.languages) == 0 })
	slices.SortFunc(editions, func(a, b Edition) int {
		return cmp.Or(b.Last.Compare(a.Last), cmp.Compare(b.Name, a.Name))
	})
	return editions
}

// linkedEditions returns the editions with their addresses, from the language's folder.
func (l *language) linkedEditions() []Edition {
	editions := slices.Clone(l.site.editions)
	for i, e := range editions {
		page := rootPath
		if slices.Contains(e.languages, l.Code) {
			page = l.Code + "/" + address.Article
		}
		editions[i].Href = path.Join("..", ArchiveFolder, e.Name, page)
	}
	return editions
}

// editionOf returns the oldest edition that has the totals of the original count, or else the newest of all, or nil.
func (l *language) editionOf(original *settings.Original) *Edition {
	var found *Edition
	for _, e := range l.linkedEditions() {
		if found == nil || e.Total.Tools == original.Tools && e.Total.Read == original.Read {
			found = &e
		}
	}
	return found
}

// droppedLanguages keeps the editions' banners alive. Where one leads to a language
// that the report no longer has, it writes a page that forwards to the root.
func (r *renderer) droppedLanguages() error {
	if r.site.frozenAs != "" {
		return nil
	}
	pages := map[string]bool{}
	for _, e := range r.site.editions {
		for _, code := range e.languages {
			pages[code+"/"+address.Article] = true
		}
	}
	for _, l := range r.site.languages {
		delete(pages, l.Code+"/"+address.Article)
	}
	for _, file := range r.site.Theme.Static {
		delete(pages, file.Name)
	}
	for name := range pages {
		if err := r.execute(name, "dropped-language", r.frames[0]); err != nil {
			return err
		}
	}
	return nil
}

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

// freezingSink turns the site's files into an edition's.
// It works on finished pages, so that no override can lose the banner.
func (s *site) freezingSink(sink Sink) Sink {
	edition := newEdition(s.frozenAs, download.Summarize(s.Report))
	static := map[string]bool{}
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
	return func(name string, content io.Reader) error {
		if belongsToCurrentSite(name) {
			return nil
		}
		if path.Ext(name) != ".html" || static[name] {
			return sink(name, content)
		}
		data, err := io.ReadAll(content)
		if err != nil {
			return err
		}
		title, banner, err := words(name)
		if err != nil {
			return err
		}
		page := relink(name, data)
		start := bodyStart(page)
		page = slices.Concat(prefixTitles(page[:start], title), visible.Bytes([]byte(banner)), page[start:])
		return sink(name, bytes.NewReader(templating.MarkEnglish(name, page)))
	}
}

// editionName is what readers call the edition that is being made.
func (l *language) editionName() string {
	return locale.Unmarked(l.Locale.T("edition.name", "name", l.site.frozenAs))
}

var titleStart = regexp.MustCompile(`<title[^>]*>|"(?:og|twitter):title"\s+content="`)

// prefixTitles puts a text before the titles in a page's head, so that a tab or a shared link that cuts them short
// still shows it.
func prefixTitles(head []byte, text string) []byte {
	prefix := visible.Bytes([]byte(html.EscapeString(text) + " · "))
	return titleStart.ReplaceAllFunc(head, func(start []byte) []byte { return slices.Concat(start, prefix) })
}

// belongsToCurrentSite reports whether a file is left out of an edition.
func belongsToCurrentSite(name string) bool {
	return strings.HasPrefix(name, ArchiveFolder) || name == notFoundPath || name == "sitemap.xml" ||
		publish.IsHostingFile(name)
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
