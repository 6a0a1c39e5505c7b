// Package project takes a project's folder and returns all that it says, checked:
// it runs the stages from inventory to article, in order, and writes nothing.
package project

import (
	"cmp"
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"toolcount/cmd/internal/card"
	"toolcount/cmd/internal/classify/verbs"
	"toolcount/cmd/internal/content"
	"toolcount/cmd/internal/content/article"
	"toolcount/cmd/internal/diag"
	"toolcount/cmd/internal/figure"
	"toolcount/cmd/internal/figure/claim"
	"toolcount/cmd/internal/inventory"
	"toolcount/cmd/internal/locale"
	"toolcount/cmd/internal/parallel"
	"toolcount/cmd/internal/project/settings"
	"toolcount/cmd/internal/project/theme"
	"toolcount/cmd/internal/tally"
	"toolcount/cmd/internal/textfile"
)

// Data is the data folder, added up. It lacks the servers that have an error.
type Data struct {
	Settings *settings.Settings
	Report   *tally.Report
	Figures  *figure.Set
	Claims   *claim.Set
	// IDs are those of all servers, broken ones too.
	IDs []string
}

// Project is the data with its text and its look.
type Project struct {
	*Data
	// Languages begin with the source language.
	Languages []*content.Language
	Theme     *theme.Theme
	// CardFonts are by language.
	CardFonts map[string]*card.Font
}

// Load reads a whole project. It goes on after an error, to find them all in
// one run; what it returns can be rendered only if there is no error.
func Load(fsys fs.FS, diags *diag.List) *Project {
	p := Parse(fsys, diags)
	parallel.Each(p.Languages, func(e *content.Language) {
		e.Typeset(article.Context{Figures: p.Figures, Claims: p.Claims, Diags: diags})
	})
	// After an error, a claim may only seem unused: its name is mistyped, or its file was not read.
	if len(p.Languages) > 0 && !diags.Failed() {
		p.Claims.NoticeUnused(p.Languages[0].Claims(), diags)
	}
	return p
}

// Parse is Load without the figures filled in and the claims checked.
func Parse(fsys fs.FS, diags *diag.List) *Project {
	p := &Project{Data: LoadData(fsys, diags)}
	p.Theme = theme.Load(fsys, p.Settings.Look, diags)
	p.CardFonts = readCardFonts(fsys, p.Settings.CardFonts, diags)
	scope := content.Scope{Languages: p.Settings.Languages, Servers: p.IDs, Figures: p.Figures, Claims: p.Claims}
	p.Languages = content.Read(fsys, textfile.List(fsys, ".", diags).Folder("content"), scope, diags)
	return p
}

// LoadData reads the data folder alone.
func LoadData(fsys fs.FS, diags *diag.List) *Data {
	folder := textfile.List(fsys, ".", diags).Folder("data")
	reportPath, _ := folder.Take("report.toml")
	var settingsDiags diag.List
	d := &Data{Settings: settings.Load(fsys, reportPath, &settingsDiags)}
	go locale.Preload(d.Settings.Languages) // reading the data leaves a core idle, and the text needs them next
	diags.Add(settingsDiags.Sorted()...)
	rule := LoadRule(fsys, folder, diags)
	inventories := inventory.Load(fsys, folder, diags)
	counted := parallel.Map(inventories.Servers, func(server *inventory.Server) *tally.Server {
		return count(server, rule, diags)
	})
	d.IDs = slices.Clone(inventories.Broken)
	broken := inventories.Broken
	for i, server := range inventories.Servers {
		d.IDs = append(d.IDs, server.ID)
		if counted[i] == nil {
			broken = append(broken, server.ID)
		}
	}
	if settingsDiags.Failed() {
		broken = append(broken, "original", "facts") // the figures that report.toml defines
	}
	d.Report = tally.NewReport(slices.DeleteFunc(counted, isBroken))
	d.linkOriginal(diags)
	d.Figures = figure.NewSet(d.Report, d.Settings.Original, broken)
	for name, value := range d.Settings.Facts {
		d.Figures.Define("facts."+name, figure.Figure{Value: value}, figure.Formula{})
	}
	emptySelections := claim.LoadSelections(fsys, optional(folder, "selections.toml"), d.Figures, diags)
	claim.LoadFormulas(fsys, optional(folder, "figures.toml"), d.Figures, diags)
	d.Claims = claim.Load(fsys, optional(folder, "claims.toml"), d.Figures, diags)
	emptySelections.Refuse(d.Claims, d.Figures, diags)
	for _, font := range d.Settings.CardFonts {
		if parts := strings.Split(font.Name, "/"); len(parts) > 1 && parts[0] == folder.Path {
			folder.Take(parts[1])
		}
	}
	noticeWorkingPapers(folder, diags)
	folder.WarnOfRest("the data folder has report.toml, claims.toml, figures.toml, selections.toml, verbs.toml, " +
		"servers/ and snapshots/")
	return d
}

// noticeWorkingPapers takes the files that cannot be misnamed data files, since no figure is lost with them.
func noticeWorkingPapers(data *textfile.Folder, diags *diag.List) {
	for _, extension := range []string{".csv", ".tsv", ".xlsx", ".json", ".md", ".pdf"} {
		for _, paper := range data.TakeAll(extension) {
			if !textfile.IsReadme(paper.Stem) {
				diags.Noticef(diag.File(paper.Path), `this is not read; if it lists tools, "toolcount import" adds them`)
			}
		}
	}
}

// LoadServers reads only the servers with these ids, or all the data if none is given.
// It returns those that have no error, and the ids of all the project's servers.
func LoadServers(fsys fs.FS, ids []string, diags *diag.List) (servers []*tally.Server, all []string) {
	if len(ids) == 0 {
		data := LoadData(fsys, diags)
		return data.Report.All.Servers, data.IDs
	}
	folder := textfile.List(fsys, ".", diags).Folder("data")
	index := inventory.NewIndex(fsys, folder, diags)
	rule := LoadRule(fsys, folder, diags)
	servers = parallel.Map(ids, func(id string) *tally.Server {
		if !index.Has(id) {
			return nil
		}
		return count(index.Load(id, diags), rule, diags)
	})
	return slices.DeleteFunc(servers, isBroken), index.IDs
}

func isBroken(server *tally.Server) bool { return server == nil }

// count classifies a server's lists and adds them up. It returns nil after an error, here or in
// reading the server or the rule, since the counts may then be wrong.
func count(server *inventory.Server, rule *verbs.Rule, diags *diag.List) *tally.Server {
	if server == nil || rule == nil {
		return nil
	}
	var own diag.List
	counted := tally.NewServer(server, rule, &own)
	diags.Add(own.Sorted()...)
	if own.Failed() {
		return nil
	}
	return counted
}

// LoadRule returns the name rule, with the words that the data folder adds. It returns nil after an error.
func LoadRule(fsys fs.FS, data *textfile.Folder, diags *diag.List) *verbs.Rule {
	var own diag.List
	rule := verbs.Load(fsys, optional(data, "verbs.toml"), &own)
	diags.Add(own.Sorted()...)
	if own.Failed() {
		return nil
	}
	return rule
}

// optional is a file's path, or empty if the folder has no such file.
func optional(folder *textfile.Folder, name string) string {
	if path, exists := folder.Take(name); exists {
		return path
	}
	return ""
}

// Open returns the files of the project in a folder, and none outside it. The empty name is the working directory.
func Open(root string) (fs.FS, error) {
	root = cmp.Or(root, ".")
	fsys := textfile.Confined(root)
	if _, hasData := textfile.List(fsys, ".", &diag.List{}).Take("data"); !hasData {
		return nil, fmt.Errorf(`%s: there is no project here, since it has no data folder; `+
			`name one with -root, or make one with "toolcount init"`, root)
	}
	return fsys, nil
}

// linkOriginal sets the language of each source that cites the original count by its title, and compares their dates.
func (d *Data) linkOriginal(diags *diag.List) {
	original := d.Settings.Original
	if original == nil {
		return
	}
	for _, server := range d.Report.All.Servers {
		for _, list := range append(slices.Clone(server.Lists), server.List) {
			for i, source := range list.Sources {
				if source.Title != original.Title {
					continue
				}
				list.Sources[i].Language = original.Language
				if !source.Date.IsZero() && !original.Date.IsZero() && source.Date != original.Date {
					diags.Warnf(original.DatePos, "the original count is of %s here, but of %s in the sources of %s; "+
						"correct one of the dates", original.Date, source.Date, list.Path)
				}
			}
		}
	}
}
