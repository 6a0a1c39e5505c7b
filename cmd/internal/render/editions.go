package render

import (
	"cmp"
	"encoding/json"
	"html/template"
	"path"
	"regexp"
	"slices"
	"strings"

	"toolcount/cmd/internal/address"
	"toolcount/cmd/internal/civil"
	"toolcount/cmd/internal/diag"
	"toolcount/cmd/internal/locale"
	"toolcount/cmd/internal/project"
	"toolcount/cmd/internal/project/settings"
	"toolcount/cmd/internal/project/theme"
	"toolcount/cmd/internal/publish"
	"toolcount/cmd/internal/render/download"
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
		editions[i].Href = l.site.relink(l.Code, path.Join("..", ArchiveFolder, e.Name, page))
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
		page := r.site.newRootPage("../", "root", r.Locale.T("edition.current"))
		if err := r.execute(name, "dropped-language", page.Page); err != nil {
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

// banner returns the edition that is being made, with a link to a page of the current site, or else nil.
// It takes the relative path to the edition's root.
func (s *site) banner(root, page string) *Edition {
	if s.frozenAs == "" {
		return nil
	}
	edition := newEdition(s.frozenAs, download.Summarize(s.Report))
	edition.Href = root + editionToSite + page
	return &edition
}

// editionName is what readers call the edition that is being made. It is empty for the current site.
func (l *language) editionName() string {
	if l.site.frozenAs == "" {
		return ""
	}
	return locale.Unmarked(l.Locale.T("edition.name", "name", l.site.frozenAs))
}

// belongsToCurrentSite reports whether a file is left out of an edition. The icon is not, since a hook may link to it.
func belongsToCurrentSite(name string) bool {
	return strings.HasPrefix(name, ArchiveFolder) || name == notFoundPath || name == sitemapPath ||
		publish.IsHostingFile(name) && name != "favicon.ico"
}

// addCurrentSite tells the link checker of the files outside an edition to which its pages may lead.
func (s *site) addCurrentSite() {
	names := []string{rootPath, notFoundPath, sitemapPath}
	for _, l := range s.Languages {
		names = append(names, l.Code+"/"+address.Article)
	}
	for _, file := range s.Theme.Static {
		names = append(names, file.Name)
	}
	for _, name := range names {
		s.links.AddFile(editionToSite + name)
	}
}

// relink takes a link from a page in a folder. If the edition that is being made leaves
// its target out, as it does earlier editions, it returns the way to the current site's.
func (s *site) relink(folder, href string) string {
	if s.frozenAs != "" && strings.HasPrefix(href, "../") && belongsToCurrentSite(path.Join(folder, href)) {
		return editionToSite + href
	}
	return href
}

var proseLink = regexp.MustCompile(`(\s(?:href|src)=")([^"#?]+)`)

// relinkProse is relink for the links that editors have typed in a text.
func (l *language) relinkProse(text string, prose template.HTML) template.HTML {
	if l.site.frozenAs == "" {
		return prose
	}
	folder := path.Join(l.Code, path.Dir(text))
	return template.HTML(proseLink.ReplaceAllStringFunc(string(prose), func(attribute string) string {
		match := proseLink.FindStringSubmatch(attribute)
		return match[1] + l.site.relink(folder, match[2])
	}))
}
