// Package content takes the content folder and returns the report's text in each
// language: its labels, its pages and notes with the figures filled in, and
// which of its sections are missing or stale against the source language.
package content

import (
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"

	"golang.org/x/text/language"

	"toolcount/cmd/internal/address"
	"toolcount/cmd/internal/content/article"
	"toolcount/cmd/internal/diag"
	"toolcount/cmd/internal/figure"
	"toolcount/cmd/internal/figure/claim"
	"toolcount/cmd/internal/locale"
	"toolcount/cmd/internal/parallel"
	"toolcount/cmd/internal/textfile"
)

// The names of a language's files, which also begin the names of their sections.
const (
	Article     = "article"
	Method      = "method"
	Corrections = "corrections"
	Strings     = "strings"
	notesPrefix = "servers/"
)

// Note is the name of a server's note.
func Note(id string) string { return notesPrefix + id }

// Language is the report in one language.
type Language struct {
	Code string
	// Locale is nil if strings.toml cannot be read.
	Locale *locale.Locale
	// Texts are the typeset Markdown files, by name.
	Texts map[string]*article.Text
	// Lock and Findings are for translations; the source language has none.
	Lock     *Lock
	Findings []Finding

	folder string
	// source is nil for the source language.
	source *Language
	// documents has nil for a file that cannot be parsed.
	documents map[string]*article.Document
	// pictures are those in the folder, and pictureUses those that the texts name, of any language.
	pictures    []*Picture
	pictureUses map[pictureUse]*Picture
}

// Scope is what the rest of the project tells about the content folder.
type Scope struct {
	// Languages begin with the source, and Servers are ids.
	Languages, Servers []string
	// Figures and Claims tell a mistyped name from one that a translation lacks.
	Figures *figure.Set
	Claims  *claim.Set
}

// Read parses every language's files, and compares each translation with the first language.
func Read(fsys fs.FS, content *textfile.Folder, scope Scope, diags *diag.List) []*Language {
	var all []*Language
	for i, code := range scope.Languages {
		dir, exists := content.Take(code)
		if i == 0 {
			diags.Prefer(dir)
		}
		if exists {
			all = append(all, &Language{Code: code, folder: dir})
			continue
		}
		diags.Errorf(diag.File(dir),
			"the language %q has no folder; translate a copy of another's, or take it out of data/report.toml", code)
		if i == 0 {
			return nil
		}
	}
	for _, folder := range content.TakeAll("") {
		if _, err := language.Parse(folder.Stem); err == nil && len(all) > 0 {
			diags.Noticef(diag.File(folder.Path), `this is not published; add %q to "languages" in data/report.toml`,
				path.Base(folder.Path))
		}
	}
	for _, file := range content.TakeAll(".md") {
		if !textfile.IsReadme(file.Stem) && len(all) > 0 {
			diags.Noticef(diag.File(file.Path), "this is not published; a page belongs in a language's folder, such as %s/",
				all[0].folder)
		}
	}
	parallel.Each(all, func(l *Language) { l.read(fsys, scope, l != all[0], diags) })
	parallel.Each(all[min(1, len(all)):], func(l *Language) {
		l.source = all[0]
		l.compare(scope, diags)
	})
	for _, l := range all {
		if !diags.Failed() { // a mistyped menu would be the cause
			l.checkMenus(diags)
		}
		l.checkNamingLabels(all[0], scope.Figures, diags)
	}
	linkPictures(all, diags)
	return all
}

func (l *Language) read(fsys fs.FS, scope Scope, isTranslation bool, diags *diag.List) {
	l.documents = map[string]*article.Document{}
	l.pictureUses = map[pictureUse]*Picture{}
	folder := textfile.List(fsys, l.folder, diags)
	parse := func(name, path string, parser func(path, text string, diags *diag.List) *article.Document) {
		l.documents[name] = nil
		if text, ok := textfile.Read(fsys, path, diags); ok {
			l.documents[name] = parser(path, text, diags)
		}
	}
	path, exists := folder.Take(Strings + ".toml")
	l.Locale = locale.Load(fsys, path, exists, l.Code, diags)
	if l.Locale != nil {
		l.Locale.CategoryTexts = scope.Figures.CategoryTexts()
		l.Locale.TagTexts = scope.Figures.TagTexts()
		if !isTranslation {
			l.warnOfSwappedLabels(diags)
		}
	}
	for _, name := range []string{Article, Method} {
		path, _ := folder.Take(name + ".md")
		parse(name, path, article.ParsePage)
	}
	if path, exists := folder.Take(Corrections + ".md"); exists {
		parse(Corrections, path, article.ParseNote)
	}
	l.readOwnPages(fsys, folder, diags)
	notes := folder.Folder("servers")
	for _, note := range notes.TakeAll(".md") {
		if slices.Contains(scope.Servers, note.Stem) {
			parse(Note(note.Stem), note.Path, article.ParseNote)
		} else {
			diags.Addf("server "+note.Stem, diag.Notice, diag.File(note.Path),
				"this note is of %q, which is not in data/servers; rename or remove it", note.Stem)
		}
	}
	l.takePictures(fsys, notes, diags)
	reportRest(fsys, notes, scope.Servers, "a server's note is named <id>.md, so rename or remove it", diags)
	// In a language that has become the source, a lock does no harm.
	if path, exists := folder.Take("translations.lock"); isTranslation {
		l.Lock = readLock(fsys, path, exists, l.Code, diags)
	}
	l.takePictures(fsys, folder, diags)
	fix := "a language has pages named <name>.md, pictures (" + strings.Join(pictureFormats, " ") +
		"), strings.toml and servers/<id>.md, and any other file belongs in static/"
	reportRest(fsys, folder, []string{Corrections, Strings}, fix, diags)
}

// reportRest names the files that nobody took. It warns only of one that is there in place of
// an expected file, as corrections.md.txt may be, since readers would then go without that.
func reportRest(fsys fs.FS, folder *textfile.Folder, expected []string, fix string, diags *diag.List) {
	entries, _ := fs.ReadDir(fsys, folder.Path) // listing the folder has reported any error
	stem := func(name string) string { return strings.Split(strings.ToLower(name), ".")[0] }
	var rest []string
	isRead := map[string]bool{}
	for _, entry := range entries {
		if _, isLeft := folder.Take(entry.Name()); !isLeft {
			isRead[stem(entry.Name())] = true
		} else if !textfile.IsReadme(entry.Name()) {
			rest = append(rest, entry.Name())
		}
	}
	for _, name := range rest {
		report := diags.Noticef
		if slices.Contains(expected, stem(name)) && !isRead[stem(name)] {
			report = diags.Warnf
		}
		report(diag.File(path.Join(folder.Path, name)), "this is not read; %s", fix)
	}
}

// Typeset fills in the figures and checks the claims. The context needs only Figures, Claims and Diags.
func (l *Language) Typeset(context article.Context) {
	l.Texts = map[string]*article.Text{}
	if l.Locale == nil {
		return
	}
	context.Locale = l.Locale
	for name, document := range l.documents {
		if document != nil {
			context.Up = strings.Repeat("../", address.Depth(name))
			if !isOwnPage(name) || document.ShowsData() { // an imprint's numbers are those of streets and telephones
				document.WarnOfUnmarked(l.Locale, context.Diags)
			}
			l.Texts[name] = document.Typeset(context)
		}
	}
	l.checkPlacements(context.Diags)
}

// SortedTexts returns the typeset files in the order of their names.
func (l *Language) SortedTexts() []*article.Text {
	var texts []*article.Text
	for _, name := range slices.Sorted(maps.Keys(l.Texts)) {
		texts = append(texts, l.Texts[name])
	}
	return texts
}

// Claims returns the names of the claims that the text uses. The language must be whole.
func (l *Language) Claims() []string {
	var names []string
	for _, document := range l.documents {
		for _, section := range document.Sections {
			for _, use := range section.Uses {
				names = append(names, use.Claim)
			}
		}
	}
	return names
}
