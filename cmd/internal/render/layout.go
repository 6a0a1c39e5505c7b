package render

import (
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
}

// Menu is a frame with the kind of page that is current.
type Menu struct {
	Frame *Frame
	Kind  string
	// Root is the frame's, for the hook "head".
	Root string
}

// Page is what the layout needs.
type Page struct {
	Frame              *Frame
	Menu               Menu
	Title, Description string
	// Canonical and DefaultURL are empty with no base URL.
	Canonical, DefaultURL string
	Alternates            []Alternate
}

// Alternate is the same page in one language.
type Alternate struct {
	Language  Language
	Href, URL string
}

// Language is one entry of the language switch.
type Language struct {
	Code, Name string
	Current    bool
}

func (l *language) newFrame(up string) *Frame {
	return &Frame{
		Lang: l.Code, Dir: l.Locale.Direction(), Up: up, Root: up + "../", Settings: l.site.Settings,
		Card: l.url(address.Card), StaleLabels: l.IsStale(content.Strings),
		MenuLinks: l.menuLinks(up), FooterLinks: l.ownLinks(up, article.FooterMenu),
		HasFeed: l.site.hasFeed(),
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
	frame := l.frames[address.Depth(name)]
	page := Page{
		Frame: frame, Menu: Menu{frame, kind, frame.Root},
		Title: title, Description: description,
		Canonical: l.url(name), DefaultURL: l.site.languages[0].url(name),
	}
	if name == address.Article {
		page.DefaultURL = l.site.url(rootPath)
	}
	for _, other := range l.site.languages {
		page.Alternates = append(page.Alternates, Alternate{
			Language{other.Code, other.Locale.Name(), other == l}, frame.Root + other.Code + "/" + name, other.url(name),
		})
	}
	return page
}
