package article

import "toolcount/cmd/internal/diag"

// Menu is a place that links to a page from every other page.
type Menu string

// The values of the key "menu". The empty one is for a page that only the text links to.
const (
	MainMenu   Menu = "main"
	FooterMenu Menu = "footer"
)

// MenuEntry is what a page's front matter says of the menu.
type MenuEntry struct {
	Menu Menu
	// Pos is the line of "menu" or, failing that, of "menu_title". It is zero if the page has neither.
	Pos diag.Pos
}
