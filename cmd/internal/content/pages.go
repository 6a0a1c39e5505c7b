package content

import (
	"cmp"
	"fmt"
	"io/fs"
	"maps"
	"slices"
	"strings"

	"toolcount/cmd/internal/address"
	"toolcount/cmd/internal/content/article"
	"toolcount/cmd/internal/diag"
	"toolcount/cmd/internal/textfile"
)

// OwnPage is a page that the project adds to the built-in ones.
type OwnPage struct {
	Name string
	article.MenuEntry
}

// OwnPages are in the order of their names. The source language decides which there are, and their menus.
func (l *Language) OwnPages() []OwnPage {
	source := cmp.Or(l.source, l)
	var pages []OwnPage
	for _, name := range slices.Sorted(maps.Keys(source.documents)) {
		if document := source.documents[name]; document != nil && isOwnPage(name) {
			pages = append(pages, OwnPage{name, document.MenuEntry})
		}
	}
	return pages
}

func isNote(name string) bool { return name == Corrections || strings.HasPrefix(name, notesPrefix) }

func isOwnPage(name string) bool {
	return !isNote(name) && name != Article && name != Method && name != Strings
}

// readOwnPages takes the Markdown files that are left in a language's folder.
func (l *Language) readOwnPages(fsys fs.FS, folder *textfile.Folder, diags *diag.List) {
	for _, file := range folder.TakeAll(".md") {
		if textfile.IsReadme(file.Stem) {
			continue
		}
		if err := checkPageName(file.Stem); err != nil {
			diags.Fail(diag.File(file.Path), err)
			continue
		}
		switch text, ok := textfile.Read(fsys, file.Path, diags); {
		case !ok:
			l.documents[file.Stem] = nil
		case !article.HasFrontMatter(text): // it may be an editor's private notes
			diags.Noticef(diag.File(file.Path), `this is not published, since it has no front matter; begin it with title = "..." between two lines of +++ (not ---), or move it out of content/`)
		default:
			l.documents[file.Stem] = article.ParsePage(file.Path, text, diags)
		}
	}
}

func checkPageName(name string) error {
	switch {
	case name == "index":
		return fmt.Errorf("a page cannot be named %q, since article.md is published as %s; rename the file", name, address.Article)
	case name == Strings || address.IsReserved(name):
		return fmt.Errorf("a page cannot be named %q, since a built-in page, file or folder has that name; rename the file", name)
	case !address.IsSafeName(name):
		return fmt.Errorf(`%q cannot name a page, since the name becomes its address; use %s, as in about-us.md`, diag.Excerpt(name), address.SafeNameRule)
	}
	return nil
}

// checkMenus names each "menu" and "menu_title" that has no effect.
func (l *Language) checkMenus(diags *diag.List) {
	for name, document := range l.documents {
		original := cmp.Or(l.source, l).documents[name]
		if document == nil || original == nil || document.MenuEntry.Pos == (diag.Pos{}) {
			continue
		}
		switch entry, decided := document.MenuEntry, original.MenuEntry; {
		case !isOwnPage(name):
			diags.Noticef(entry.Pos, `this page is always in the menu; remove this line, and word its entry with the label "nav.%s" in strings.toml`, name)
		case decided.Menu == "" && document == original:
			if !diags.Failed() { // a mistyped menu is the cause
				diags.Noticef(entry.Pos, `this page is in no menu; add menu = "main" or menu = "footer", or remove this line`)
			}
		case decided.Menu == "":
			diags.Noticef(entry.Pos, "the source language decides the menu, and %s is in none; set the menu there, or remove this line", original.Path)
		case entry.Menu != "" && entry.Menu != decided.Menu:
			diags.Noticef(entry.Pos, "the source language decides the menu, and %s has menu = %q; write the same, or remove this line", decided.Pos, decided.Menu)
		}
	}
}

// unpairedPage reports a page that only one of a translation and its source has, in one message and not one a section.
func (l *Language) unpairedPage(name string, diags *diag.List) (_ Finding, isUnpaired bool) {
	_, inSource := l.source.documents[name]
	_, inTranslation := l.documents[name]
	if !isOwnPage(name) || inSource == inTranslation {
		return Finding{}, false
	}
	original, _ := l.source.file(name)
	translated, _ := l.file(name)
	pos := diag.File(translated.Path)
	if inSource {
		diags.Errorf(pos, "the page %q is missing; translate it from %s", name, original.Path)
		return Finding{name, Missing, pos}, true
	}
	diags.Errorf(pos, "the source language has no page %q; give this file the name that it has in %s/, or write %s first",
		name, l.source.folder, original.Path)
	return Finding{name, Extra, pos}, true
}
