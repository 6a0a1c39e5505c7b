package render

import (
	"cmp"
	"fmt"
	"html"
	"html/template"
	"slices"
	"strings"

	"toolcount/cmd/internal/address"
	"toolcount/cmd/internal/content"
	"toolcount/cmd/internal/content/article"
	"toolcount/cmd/internal/project/settings"
)

// Frame is what the pages of one language and one depth share.
type Frame struct {
	Lang, Dir string
	// Up is the relative path to the language's folder, and Root that to the site's root.
	Up, Root string
	Settings *settings.Settings
	// Card is the address of the social card. It is empty with no base URL.
	Card        string
	StaleLabels bool
	MenuLinks   []MenuLink
	FooterLinks []MenuLink
	// HasFeed says whether the language has changes.xml.
	HasFeed bool
	// Edition and EditionName are set in an archived edition.
	Edition     *Edition
	EditionName string
}

// Menu is a frame with the kind of page that is current.
type Menu struct {
	Frame *Frame
	Kind  string
}

// Hook is what the parts "head", "page-start" and "page-end" are given. The manual promises each field.
type Hook struct{ Lang, Dir, Root, Kind, Title string }

// Page is what the layout needs.
type Page struct {
	Frame              *Frame
	Menu               Menu
	Hook               Hook
	Title, Description string
	Byline             article.Byline
	// Canonical and DefaultURL are empty with no base URL.
	Canonical, DefaultURL string
	Alternates            []Alternate
}

// Alternate is the same page in one language.
type Alternate struct {
	Code, Name string
	Href, URL  string
	current    bool
}

func (l *language) newFrame(up string) *Frame {
	return &Frame{
		Lang: l.Code, Dir: l.Locale.Direction(), Up: up, Root: up + "../", Settings: l.site.Settings,
		Card: l.url(address.Card), StaleLabels: l.IsStale(content.Strings),
		MenuLinks: l.menuLinks(up), FooterLinks: l.ownLinks(up, article.FooterMenu),
		HasFeed: l.site.hasFeed(),
		Edition: l.site.banner(up+"../", l.Code+"/"+address.Article), EditionName: l.editionName(),
	}
}

func (s *site) url(name string) string {
	if s.Settings.BaseURL == "" {
		return ""
	}
	return s.Settings.BaseURL + name
}

func (l *language) url(name string) string { return l.site.url(l.Code + "/" + name) }

func (l *language) newPage(name, kind, title, description string) Page {
	return l.newPageIn(l.frames[address.Depth(name)], name, kind, title, description)
}

func (l *language) newPageIn(frame *Frame, name, kind, title, description string) Page {
	page := Page{
		Frame: frame, Menu: Menu{frame, kind},
		Hook:  Hook{Lang: frame.Lang, Dir: frame.Dir, Root: frame.Root, Kind: kind, Title: title},
		Title: title, Description: description,
		Canonical: l.url(name), DefaultURL: l.site.languages[0].url(name),
	}
	if name == address.Article {
		page.DefaultURL = l.site.url(rootPath)
	}
	for _, other := range l.site.languages {
		page.Alternates = append(page.Alternates, Alternate{
			Code: other.Code, Name: other.Locale.Name(), current: other == l,
			Href: frame.Root + other.Code + "/" + name, URL: other.url(name),
		})
	}
	return page
}

// languageLinks are the entries of the language switch. Like bars, they are made in Go for speed.
func languageLinks(alternates []Alternate) template.HTML {
	var links strings.Builder
	for _, a := range alternates {
		current := ""
		if a.current {
			current = ` aria-current="true"`
		}
		fmt.Fprintf(&links, "\n"+`<a href="%s" lang="%s" hreflang="%[2]s"%s>%s</a>`,
			html.EscapeString(a.Href), html.EscapeString(a.Code), current, html.EscapeString(a.Name))
	}
	return template.HTML(links.String())
}

// MenuLink is one entry of a menu. A built-in page has a label's key, and a project's own has a Title.
type MenuLink struct{ Kind, Href, Label, Title string }

// menuLinks returns the main menu. It takes the relative path to the language's folder.
func (l *language) menuLinks(up string) []MenuLink {
	var entries []MenuLink
	byOrder := func(a, b pageSpec) int { return a.menuOrder - b.menuOrder }
	for _, spec := range slices.SortedStableFunc(slices.Values(pages), byOrder) {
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
			if page.Menu == menu {
				title := cmp.Or(l.Texts[page.Name].MenuTitle, l.Texts[page.Name].Title)
				entries = append(entries, MenuLink{Kind: ownKind(page), Href: up + address.Page(page.Name), Title: title})
			}
		}
	}
	return entries
}

// ownKind keeps the project's pages apart from the built-in kinds, such as "server".
func ownKind(page content.OwnPage) string { return "own-" + page.Name }
