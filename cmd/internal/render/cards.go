package render

import (
	"cmp"

	"toolcount/cmd/internal/address"
	"toolcount/cmd/internal/card"
	"toolcount/cmd/internal/content"
	"toolcount/cmd/internal/locale"
)

// cards draws the report's card, and one for each page of the project's own. That has the page's
// description in place of the report's totals, which may not be what the page is about.
func (r *renderer) cards() error {
	count, drawer := r.site.Report.Counted.Count, new(card.Drawer)
	return r.inEachLanguage(func() error {
		c := card.Card{Title: r.Texts[content.Article].Title, Count: count}
		if count.Tools > 0 {
			c.Read, c.Write = r.Locale.T("count.read", "n", count.Read), r.Locale.T("count.write", "n", count.Write)
			c.ReadShare, c.WriteShare = r.Locale.Format(count.ReadShare()), r.Locale.Format(count.WriteShare())
		}
		err := r.writeCard(drawer, address.Card, c)
		for _, page := range r.site.ownPages {
			text := r.Texts[page.Name]
			own := card.Card{Title: text.Title, Summary: text.Description}
			err = cmp.Or(err, r.writeCard(drawer, address.PageCard(page.Name), own))
		}
		return err
	})
}

// writeCard chooses the font for the headline, and leaves out the smaller texts that this font cannot draw.
func (l *language) writeCard(drawer *card.Drawer, name string, c card.Card) error {
	s := l.site
	c.Title, c.Read, c.Write = locale.Unmarked(c.Title), locale.Unmarked(c.Read), locale.Unmarked(c.Write)
	c.Colours, c.Font = s.Settings.Colours.Light, l.cardFont(c)
	if c.Font == nil && c.Count.Tools == 0 { // it has no figures to show in place of the headline
		c.Title, c.Font = "MCP", card.BuiltinFont()
	}
	font := cmp.Or(c.Font, card.BuiltinFont())
	ifDrawable := func(text string) string {
		text = locale.Unmarked(text)
		if font.CanDraw(text) {
			return text
		}
		return ""
	}
	c.Summary, c.Publisher = ifDrawable(c.Summary), ifDrawable(s.Settings.Publisher)
	if c.Font != nil && c.Publisher == "" && s.Settings.Publisher != "" {
		s.diags.Noticef(s.Settings.LanguagesPos,
			"the social card of %q names no publisher, because it cannot draw %q in its font; card_font names another",
			l.Code, s.Settings.Publisher)
	}
	if s.frozenAs != "" {
		c.Edition = cmp.Or(ifDrawable(l.editionName()), s.frozenAs)
	}
	picture, err := drawer.PNG(c)
	if err != nil {
		return err
	}
	return s.writeFile(l.Code+"/"+name, picture)
}

// cardFont returns a font that can draw the text, or nil. It says why, if that is not the expected font.
func (l *language) cardFont(c card.Card) *card.Font {
	text, bare := c.Text(), "the social card of %q shows figures without its headline, because "
	if c.Count.Tools == 0 {
		bare = "the social card of a page in %q has no headline, because "
	}
	diags, setting := l.site.diags, l.site.Settings.CardFonts[l.Code]
	if setting.Name == "" {
		setting.Pos = l.site.Settings.LanguagesPos
	}
	own, builtin := l.site.CardFonts[l.Code], card.BuiltinFont()
	switch {
	case card.NeedsShaping(text):
		diags.Noticef(setting.Pos, bare+"the card cannot join or reorder the letters of its script; "+
			"no font changes that, and the link's own title still has the headline", l.Code)
	case own == nil && builtin.Lacks(text) == "":
		return builtin
	case own == nil:
		diags.Noticef(setting.Pos, bare+`the built-in font lacks %q; `+
			`put a font that has it into the project, and add a line such as card_font.%[1]s = "fonts/card.otf"`,
			l.Code, builtin.Lacks(text))
	case own.Lacks(text) == "":
		return own
	case builtin.Lacks(text) == "":
		diags.Noticef(setting.Pos,
			"the social card of %q is set in the built-in font, because %s lacks %q; name a font that has it",
			l.Code, setting.Name, own.Lacks(text))
		return builtin
	default:
		diags.Noticef(setting.Pos, bare+"%s lacks %q; name a font that has it", l.Code, setting.Name, own.Lacks(text))
	}
	return nil
}
