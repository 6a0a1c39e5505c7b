package render

import (
	"cmp"
	"slices"
	"strings"

	"toolcount/cmd/internal/address"
	"toolcount/cmd/internal/content"
	"toolcount/cmd/internal/content/article"
	"toolcount/cmd/internal/project/theme"
)

// MenuLink is one entry of a menu. A built-in page has a Label, which is a label's key, and a project's own has a Title.
type MenuLink struct{ Kind, Href, Label, Title string }

// menuLinks gives the main menu. It takes the relative path to the language's folder.
func (l *language) menuLinks(up string) []MenuLink {
	var links []MenuLink
	for _, spec := range slices.SortedStableFunc(slices.Values(pages), func(a, b pageSpec) int { return a.menuOrder - b.menuOrder }) {
		if spec.menuLabel != "" {
			links = append(links, MenuLink{Kind: spec.kind, Href: up + spec.path, Label: spec.menuLabel})
		}
	}
	return append(links, l.ownLinks(up, article.MainMenu)...)
}

// ownLinks gives the project's own pages in each of the menus.
func (l *language) ownLinks(up string, menus ...article.Menu) []MenuLink {
	var links []MenuLink
	for _, menu := range menus {
		for _, page := range l.site.ownPages {
			if text := l.Texts[page.Name]; page.Menu == menu {
				links = append(links, MenuLink{Kind: ownKind(page), Href: up + address.Page(page.Name), Title: cmp.Or(text.MenuTitle, text.Title)})
			}
		}
	}
	return links
}

// ownKind keeps the project's pages apart from the built-in kinds, such as "server".
func ownKind(page content.OwnPage) string { return "own-" + page.Name }

// noteHiddenMenus tells of pages that the project's own layout cannot link to.
func (s *site) noteHiddenMenus() {
	fields := map[article.Menu]string{article.MainMenu: ".MenuLinks", article.FooterMenu: ".FooterLinks"}
	for _, page := range s.ownPages {
		field, inMenu := fields[page.Menu]
		if inMenu && !slices.ContainsFunc(s.Theme.Templates, func(file theme.Template) bool { return strings.Contains(file.Text, field) }) {
			s.faults.Noticef(page.Pos, "the project's own templates/layout.html does not show this menu; copy the lines with %s from the built-in one", field)
		}
	}
}
