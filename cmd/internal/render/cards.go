package render

import (
	"toolcount/cmd/internal/address"
	"toolcount/cmd/internal/content"
	"toolcount/cmd/internal/content/locale"
	"toolcount/cmd/internal/render/card"
)

func (r *renderer) cards() error {
	count := r.site.Report.Counted.Count
	return r.inEachLanguage(func() error {
		c := card.Card{Title: r.Texts[content.Article].Title, Count: count}
		if count.Tools > 0 {
			c.Read, c.Write = r.Locale.T("count.read", "n", count.Read), r.Locale.T("count.write", "n", count.Write)
			c.ReadShare, c.WriteShare = r.Locale.Format(count.ReadShare()), r.Locale.Format(count.WriteShare())
		}
		c.Title, c.Read, c.Write = locale.Unmarked(c.Title), locale.Unmarked(c.Read), locale.Unmarked(c.Write)
		picture, err := c.PNG()
		if err != nil {
			return err
		}
		return r.site.writeFile(r.Code+"/"+address.Card, picture)
	})
}
