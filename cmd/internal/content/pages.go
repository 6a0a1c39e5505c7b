package content

import (
	"cmp"
	"fmt"
	"io/fs"
	"maps"
	"slices"
	"strings"

	"toolcount/cmd/internal/address"
	"toolcount/cmd/internal/chart"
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
			diags.Noticef(diag.File(file.Path), `this is not published, since it has no front matter; `+
				`begin it with title = "..." between two lines of +++ (not ---), or move it out of content/`)
		default:
			l.documents[file.Stem] = article.ParsePage(file.Path, text, diags)
		}
	}
}

func checkPageName(name string) error {
	switch {
	case name == "index":
		return fmt.Errorf("a page cannot be named %q, since article.md is published as %s; rename the file",
			name, address.Article)
	case name == Strings || address.IsReserved(name):
		return fmt.Errorf("a page cannot be named %q, since a built-in page, file or folder has that name; rename the file",
			name)
	case !address.IsSafeName(name):
		return fmt.Errorf(`%q cannot name a page, since the name becomes its address; use %s, as in about-us.md`,
			diag.Excerpt(name), address.SafeNameRule)
	}
	return nil
}

// Byline returns a page's byline, which a translation need not repeat.
func (l *Language) Byline(name string) article.Byline {
	var byline article.Byline
	for _, language := range []*Language{l, cmp.Or(l.source, l)} {
		if document := language.documents[name]; document != nil {
			byline = byline.Or(document.Byline)
		}
	}
	return byline
}

// checkMenus names each "menu" and "menu_title" that has no effect.
func (l *Language) checkMenus(diags *diag.List) {
	for name, document := range l.documents {
		original := cmp.Or(l.source, l).documents[name]
		if document == nil || original == nil || document.MenuEntry.Pos == (diag.Pos{}) {
			continue
		}
		entry, decided := document.MenuEntry, original.MenuEntry.Menu
		switch {
		case !isOwnPage(name):
			diags.Noticef(entry.Pos, `this page is always in the menu; remove this line, `+
				`and word its entry with the label "nav.%s" in strings.toml`, name)
		case decided == "" || entry.Menu != "" && entry.Menu != decided:
			diags.Noticef(entry.Pos, `this line has no effect, since "menu" in %s decides the menu; `+
				`set it there, or remove this line`, original.Path)
		}
	}
}

// lists are the generated lists that Markdown can place.
var lists = []string{"deletes", "descriptions", "methods", "sources"}

// checkPlacements checks each {{chart}} and {{list}}. A chart has an anchor, so it can appear only once on a page for
// each group.
func (l *Language) checkPlacements(diags *diag.List) {
	for name, text := range l.Texts {
		placed := map[string]diag.Pos{}
		for _, part := range text.Parts {
			for _, block := range part.Blocks {
				checkPlacement(block, !isNote(name), placed, diags)
			}
		}
	}
}

func checkPlacement(block article.Block, onPage bool, placed map[string]diag.Pos, diags *diag.List) {
	name := chart.Name(block.Chart, block.Value, block.Group)
	switch first, taken := placed[name]; {
	case block.Chart == "" && block.List == "":
	case !onPage:
		diags.Errorf(block.Pos, "a note cannot hold a chart or a list; move it to a page, such as article.md")
	case block.List != "":
		if err := checkList(block.List); err != nil {
			diags.Fail(block.Pos, err)
		} else if block.Group != "" && block.List != "deletes" {
			diags.Errorf(block.Pos, `the list %q is about every server; remove its "of"`, block.List)
		}
	case taken:
		diags.Errorf(block.Pos, "the chart %q is placed twice; the first is at %s, so remove one", block.Chart, first)
	default:
		if err := chart.CheckID(block.Chart); err != nil {
			diags.Fail(block.Pos, err)
			return
		}
		placed[name] = block.Pos
	}
}

// FirstPageWith names the first page that places the chart with a chart.Name: the article, the method, and then the
// project's own.
func (l *Language) FirstPageWith(chartName string) string {
	isChart := func(block article.Block) bool { return chart.Name(block.Chart, block.Value, block.Group) == chartName }
	names := []string{Article, Method}
	for _, page := range l.OwnPages() {
		names = append(names, page.Name)
	}
	for _, name := range names {
		if l.Texts[name].Has(isChart) {
			return name
		}
	}
	return ""
}

func checkList(name string) error {
	if slices.Contains(lists, name) {
		return nil
	}
	return fmt.Errorf("unknown list %q; %s", diag.Excerpt(name), diag.SuggestAmong(name, lists))
}
