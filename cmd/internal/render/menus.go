package render

import (
	"cmp"
	"slices"

	"toolcount/cmd/internal/address"
	"toolcount/cmd/internal/content"
	"toolcount/cmd/internal/content/article"
)

// MenuLink is one entry of a menu. A built-in page has a Label, which is a label's key, and a project's own has a Title.
type MenuLink struct{ Kind, Href, Label, Title string }

// menuLinks returns the main menu. It takes the relative path to the language's folder.
func (l *language) menuLinks(up string) []MenuLink {
	var entries []MenuLink
	for _, spec := range slices.SortedStableFunc(slices.Values(pages), func(a, b pageSpec) int { return a.menuOrder - b.menuOrder }) {
		if spec.menuLabel != "" {
			entries = append(entries, MenuLink{Kind: spec.kind, Href: up + spec.path, Label: spec.menuLabel})
		}
	}
	return append(entries, l.ownLinks(up, article.MainMenu)...)
}

// ownLinks returns the project's own pages in each of the menus.
func (l *language) ownLinks(up string, menus ...article.Menu) []MenuLink {
	var entries []MenuLink
	for _, menu := range menus {
		for _, page := range l.site.ownPages {
			if text := l.Texts[page.Name]; page.Menu == menu {
				entries = append(entries, MenuLink{Kind: ownKind(page), Href: up + address.Page(page.Name), Title: cmp.Or(text.MenuTitle, text.Title)})
			}
		}
	}
	return entries
}

// ownKind keeps the project's pages apart from the built-in kinds, such as "server".
func ownKind(page content.OwnPage) string { return "own-" + page.Name }
