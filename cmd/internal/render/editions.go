package render

import (
	"cmp"
	"encoding/json"
	"path"
	"slices"
	"strings"

	"toolcount/cmd/internal/address"
	"toolcount/cmd/internal/civil"
	"toolcount/cmd/internal/diag"
	"toolcount/cmd/internal/project/settings"
	"toolcount/cmd/internal/project/theme"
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
			e.First, e.Last = civil.Earlier(e.First, server.Checked), civil.Later(e.Last, server.Checked)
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
			if err = cmp.Or(err, json.Unmarshal(data, &summary)); err != nil {
				diags.Warnf(diag.File(file.Path), "this edition is not listed, because its summary cannot be read: %v; restore the file", err)
				continue
			}
			editions = append(editions, newEdition(name, summary))
		}
	}
	for i := range editions {
		editions[i].languages = languages[editions[i].Name]
	}
	editions = slices.DeleteFunc(editions, func(e Edition) bool { return len(e.languages) == 0 })
	slices.SortFunc(editions, func(a, b Edition) int { return cmp.Or(b.Last.Compare(a.Last), cmp.Compare(b.Name, a.Name)) })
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
