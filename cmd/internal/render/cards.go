package render

import (
	"toolcount/cmd/internal/address"
	"toolcount/cmd/internal/card"
	"toolcount/cmd/internal/content"
	"toolcount/cmd/internal/locale"
)

func (r *renderer) cards() error {
	count := r.site.Report.Counted.Count
	return r.inEachLanguage(func() error {
		c := card.Card{Title: r.Texts[content.Article].Title, Count: count, Colours: r.site.Settings.Colours.Light}
		if count.Tools > 0 {
			c.Read, c.Write = r.Locale.T("count.read", "n", count.Read), r.Locale.T("count.write", "n", count.Write)
			c.ReadShare, c.WriteShare = r.Locale.Format(count.ReadShare()), r.Locale.Format(count.WriteShare())
		}
		c.Title, c.Read, c.Write = locale.Unmarked(c.Title), locale.Unmarked(c.Read), locale.Unmarked(c.Write)
		c.Font = r.cardFont(c.Text())
		picture, err := c.PNG()
		if err != nil {
			return err
		}
		return r.site.writeFile(r.Code+"/"+address.Card, picture)
	})
}

// cardFont gives a font that can draw the text, or nil. It says why, if that is not the font that the project expects.
func (l *language) cardFont(text string) *card.Font {
	const bare = "the social card of %q shows figures without its headline, because "
	faults, setting := l.site.faults, l.site.Settings.CardFonts[l.Code]
	if setting.Name == "" {
		setting.Pos = l.site.Settings.LanguagesPos
	}
	own, builtin := l.site.Theme.CardFonts[l.Code], card.BuiltinFont()
	switch {
	case card.NeedsShaping(text):
		faults.Noticef(setting.Pos, bare+"the card cannot join or reorder the letters of its script; no font changes that, and the link's own title still has the headline", l.Code)
	case own == nil && builtin.Lacks(text) == "":
		return builtin
	case own == nil:
		faults.Noticef(setting.Pos, bare+`the built-in font lacks %q; put a font that has it into the project, and add a line such as card_font.%[1]s = "fonts/card.otf"`, l.Code, builtin.Lacks(text))
	case own.Lacks(text) == "":
		return own
	case builtin.Lacks(text) == "":
		faults.Noticef(setting.Pos, "the social card of %q is set in the built-in font, because %s lacks %q; name a font that has it", l.Code, setting.Name, own.Lacks(text))
		return builtin
	default:
		faults.Noticef(setting.Pos, bare+"%s lacks %q; name a font that has it", l.Code, setting.Name, own.Lacks(text))
	}
	return nil
}
